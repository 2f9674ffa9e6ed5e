// What the runtime of ROCm 6.4 answers, by its source.
#include "expect.h"

__device__ int table[4] = {1, 2, 3, 4};

__global__ void __launch_bounds__(128) bounded(int *lanes) {
    __shared__ volatile int cells[5000];
    cells[threadIdx.x] = warpSize;
    *lanes = cells[threadIdx.x];
}

hipError_t launch(dim3 grid, dim3 block, size_t shared, int *lanes) {
    bounded<<<grid, block, shared>>>(lanes);
    return hipGetLastError();
}

void last_error() {
    void *memory = nullptr;
    expect(hipMalloc(&memory, ~size_t(0)) == hipErrorOutOfMemory);
    expect(hipPeekAtLastError() == hipErrorOutOfMemory);
    expect(hipGetLastError() == hipErrorOutOfMemory);
    expect(hipGetLastError() == hipSuccess);
    expect(hipSetDevice(1) == hipErrorInvalidDevice && hipDeviceSynchronize() == hipSuccess);
    printf("after a success: %s\n", hipGetErrorName(hipGetLastError()));
}

void launches() {
    int *lanes = nullptr;
    expect(hipMallocManaged(&lanes, sizeof *lanes) == hipSuccess);
    expect(launch(0, 1, 0, lanes) == hipErrorInvalidValue);
    expect(launch(1, 2048, 0, lanes) == hipErrorInvalidValue);
    expect(launch(1 << 30, 64, 0, lanes) == hipErrorInvalidConfiguration);
    expect(launch(1, 256, 0, lanes) == hipErrorLaunchFailure);
    expect(launch(1, 128, 50000, lanes) == hipErrorIllegalState);
    expect(launch(1, 128, 45000, lanes) == hipSuccess);

    hipDeviceProp_t device;
    hipFuncAttributes kernel;
    int size = 0, major = 0, minor = 0, blocks = 0;
    expect(hipGetDeviceProperties(&device, 0) == hipSuccess && device.warpSize == *lanes);
    expect(hipDeviceGetAttribute(&size, hipDeviceAttributeWarpSize, 0) == hipSuccess && size == *lanes);
    expect(hipDeviceComputeCapability(&major, &minor, 0) == hipSuccess);
    expect(hipFuncGetAttributes(&kernel, reinterpret_cast<const void *>(bounded)) == hipSuccess);
    expect(kernel.maxThreadsPerBlock == 128 && kernel.sharedSizeBytes == 20000);
    expect(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, bounded, 128, 0) == hipSuccess &&
           blocks == 3);
    printf("%s: %d.%d, %d, %d lanes\n", device.gcnArchName, major, minor, kernel.binaryVersion, *lanes);
}

void copies() {
    char *rows = nullptr, text[7] = {};
    size_t pitch = 0;
    expect(hipMallocPitch(&rows, &pitch, 3, 2) == hipSuccess && pitch == 256);
    expect(hipMemcpy2D(rows, pitch, "abc-def", 4, 3, 2, hipMemcpyHostToDevice) == hipSuccess);
    expect(hipMemcpy2D(text, 3, rows, pitch, 3, 2, hipMemcpyDeviceToHost) == hipSuccess);
    expect(strcmp(text, "abcdef") == 0);
    expect(hipMemcpy2D(text, 2, rows, pitch, 3, 2, hipMemcpyDeviceToHost) == hipErrorInvalidPitchValue);
    expect(hipMemcpy(rows + 510, text, 3, hipMemcpyHostToDevice) == hipErrorInvalidValue);
    expect(hipMemset(text, 0, 1) == hipErrorInvalidValue);
    expect(hipFree(rows + 1) == hipErrorInvalidValue && hipFree(rows) == hipSuccess);
}

void symbols() {
    int value = 0;
    void *address = nullptr;
    expect(hipMemcpyFromSymbol(&value, table, sizeof value, 8) == hipSuccess && value == 3);
    expect(hipGetSymbolAddress(&address, table) == hipSuccess && hipMemset(address, 0, 16) == hipSuccess);
    expect(hipMemcpyFromSymbol(&value, table, sizeof value, 8) == hipSuccess && value == 0);
    expect(hipMemcpyToSymbol(table, &value, sizeof value, 16) == hipErrorInvalidValue);
    expect(hipMemcpyToSymbol(table, &value, sizeof value, 0, hipMemcpyDefault) ==
           hipErrorInvalidMemcpyDirection);
    expect(hipGetSymbolAddress(&address, value) == hipErrorInvalidSymbol);
}

void events() {
    hipStream_t stream = nullptr;
    hipEvent_t start = nullptr, stop = nullptr;
    float time = -1;
    expect(hipStreamCreate(&stream) == hipSuccess);
    expect(hipEventCreate(&start) == hipSuccess && hipEventCreate(&stop) == hipSuccess);
    expect(hipEventRecord(start, stream) == hipSuccess);
    expect(hipEventElapsedTime(&time, start, stop) == hipErrorInvalidHandle);
    expect(hipEventRecord(stop, stream) == hipSuccess);
    expect(hipEventElapsedTime(&time, start, stop) == hipSuccess && time >= 0);
    expect(hipStreamDestroy(stream) == hipSuccess && hipStreamDestroy(nullptr) == hipErrorInvalidHandle);
}

int main() {
    last_error();
    launches();
    copies();
    symbols();
    events();
    return report();
}
