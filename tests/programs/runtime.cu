// What the host learns from the runtime: the architecture, the warp size and the last error.
#include <cstdio>

#define LAUNCH(kernel, threads, ...) kernel<<<1, threads>>>(__VA_ARGS__)

#if defined(__CUDACC__) && !defined(__clang__)
#define BY_NVCC 1
#else
#define BY_NVCC 0
#endif

__global__ void __launch_bounds__(256, 6) report(int *out) {
#ifdef __CUDA_ARCH__
    out[0] = __CUDA_ARCH__;
    out[1] = warpSize;
#endif
}

static int attribute(cudaDeviceAttr which) {
    int value = 0;
    return cudaDeviceGetAttribute(&value, which, 0) == cudaSuccess ? value : -1;
}

static void launch_too_many(int *out) {
    LAUNCH(report, 4096, out);
}

int main() {
    int *device, seen[2], major = 0;
    cudaDeviceProp properties;
    cudaFuncAttributes kernel;
    if (cudaMalloc(&device, sizeof seen) || cudaGetDeviceProperties(&properties, 0) ||
        cudaFuncGetAttributes(&kernel, report))
        return 1;
    report<<<1, 1>>>(device);
    cudaMemcpy(seen, device, sizeof seen, cudaMemcpyDeviceToHost);
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
    const auto &same = properties;
    const int listed[] = {__CUDA_ARCH_LIST__};
    printf("architecture %d %d %d %d\n", same.major * 100 + same.minor * 10 == seen[0],
           kernel.binaryVersion * 10 == seen[0],
           major * 100 + attribute(cudaDevAttrComputeCapabilityMinor) * 10 == seen[0], listed[0] == seen[0]);
    printf("warp %d %d %d, nvcc %d\n", seen[1], attribute(cudaDevAttrWarpSize), attribute((cudaDeviceAttr)10),
           BY_NVCC);

    launch_too_many(device);
    cudaDeviceSynchronize();
    int peeked = cudaPeekAtLastError() != cudaSuccess;
    cudaMemset(device, 0, sizeof seen);
    int read = cudaGetLastError() != cudaSuccess;
    printf("launch %d %d %d\n", peeked, read, cudaGetLastError() != cudaSuccess);

    void *vast;
    cudaMalloc(&vast, ~0ull / 4);
    report<<<1, 1>>>(device);
    printf("allocation %d\n", cudaGetLastError() == cudaErrorMemoryAllocation);
}
