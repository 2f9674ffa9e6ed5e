// A stand-in for libamdhip64, with one device. Everything happens at once, so streams and events order
// nothing.
#include "lanes.h"

#include <hip/hip_runtime_api.h>

#include <chrono>
#include <cstring>
#include <dlfcn.h>
#include <elf.h>
#include <map>
#include <mutex>
#include <string>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>
#include <vector>

struct ihipStream_t {};
struct ihipEvent_t {
    std::chrono::steady_clock::time_point time;
};

namespace {

struct Variable {
    char *address;
    size_t size;
};

struct Configuration {
    dim3 grid, block;
    size_t shared;
    hipStream_t stream;
};

std::map<const void *, const Kernel *> kernels;
std::map<const void *, Variable> variables;
std::mutex device;
thread_local std::vector<Configuration> configurations;
thread_local hipError_t last_error;

hipError_t error(hipError_t code) {
    return last_error = code;
}

template <class T, class U> hipError_t give(T *out, U value) {
    *out = value;
    return hipSuccess;
}

void *find(void **module, const std::string &name) {
    void *address = dlsym(module, name.c_str());
    return address ? address : (fail("the device code lacks ", name.c_str()), nullptr);
}

int wave_size() {
    return kernels.empty() ? 64 : kernels.begin()->second->wave_size;
}

hipError_t allocate(void **out, size_t size) {
    *out = size ? aligned_alloc(256, (size + 255) / 256 * 256) : nullptr;
    if (size && !*out)
        return error(hipErrorOutOfMemory);
    memset(*out, FILL, size);
    return hipSuccess;
}

hipError_t locate(const void *symbol, size_t offset, size_t size, char **address) {
    auto found = variables.find(symbol);
    if (found == variables.end())
        return error(hipErrorInvalidSymbol);
    *address = found->second.address + offset;
    return offset + size > found->second.size ? error(hipErrorInvalidValue) : hipSuccess;
}

hipError_t run(const void *stub, Extent grid, Extent block, void **arguments, size_t shared,
               bool cooperative) {
    auto found = kernels.find(stub);
    if (found == kernels.end())
        return error(hipErrorInvalidDeviceFunction);
    if (!grid.count() || !block.count() || block.count() > 1024)
        return error(hipErrorInvalidConfiguration);
    if (shared > SHARED_LIMIT)
        return error(hipErrorInvalidValue);
    if (block.count() > found->second->max_threads)
        return error(hipErrorLaunchFailure);
    if (cooperative && grid.count() * block.count() > MAX_LANES)
        return error(hipErrorCooperativeLaunchTooLarge);
    std::lock_guard<std::mutex> lock(device);
    launch = {found->second, arguments, grid, block, uint32_t(shared), cooperative, {}, 0, {}, {}};
    run_grid();
    return hipSuccess;
}

} // namespace

extern "C" {

// In the place of a fat binary, the program holds a shared object for x86-64.
void **__hipRegisterFatBinary(const char *const *wrapper) {
    const auto *elf = (const Elf64_Ehdr *)wrapper[1];
    ssize_t size = elf->e_shoff + elf->e_shnum * elf->e_shentsize;
    int file = memfd_create("device code", MFD_CLOEXEC);
    if (write(file, elf, size) != size)
        fail("cannot unpack the device code");
    void *module = dlopen(("/proc/self/fd/" + std::to_string(file)).c_str(), RTLD_LAZY);
    return module ? (void **)module : (fail(dlerror()), nullptr);
}
void __hipUnregisterFatBinary(void **) {}
void __hipRegisterFunction(void **module, const void *stub, const char *name) {
    kernels[stub] = (const Kernel *)find(module, name + std::string(".kernel"));
}
void __hipRegisterVar(void **module, void *shadow, const char *name, const char *, int, size_t size) {
    variables[shadow] = {(char *)dlsym(module, name), size};
}
void __hipRegisterManagedVar(void **module, void **pointer, void *initial, const char *name, size_t size) {
    *pointer = *(void **)find(module, name) = initial;
    variables[initial] = {(char *)initial, size};
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, hipStream_t stream) {
    configurations.push_back({grid, block, shared, stream});
    return hipSuccess;
}
hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, hipStream_t *stream) {
    Configuration top = configurations.back();
    configurations.pop_back();
    *grid = top.grid, *block = top.block, *shared = top.shared, *stream = top.stream;
    return hipSuccess;
}

hipError_t hipLaunchKernel(const void *stub, dim3 grid, dim3 block, void **arguments, size_t shared,
                           hipStream_t) {
    return run(stub, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, arguments, shared, false);
}
hipError_t hipLaunchCooperativeKernel(const void *stub, dim3 grid, dim3 block, void **arguments,
                                      unsigned shared, hipStream_t) {
    return run(stub, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, arguments, shared, true);
}
hipError_t hipFuncSetAttribute(const void *, hipFuncAttribute, int) {
    return hipSuccess;
}
hipError_t hipFuncGetAttributes(hipFuncAttributes *out, const void *stub) {
    auto found = kernels.find(stub);
    if (found == kernels.end())
        return error(hipErrorInvalidDeviceFunction);
    *out = {};
    out->binaryVersion = wave_size() == 64 ? 90 : 110;
    out->maxThreadsPerBlock = found->second->max_threads;
    return hipSuccess;
}

hipError_t hipMalloc(void **out, size_t size) {
    return allocate(out, size);
}
hipError_t hipMallocAsync(void **out, size_t size, hipStream_t) {
    return allocate(out, size);
}
hipError_t hipMallocManaged(void **out, size_t size, unsigned) {
    return allocate(out, size);
}
hipError_t hipHostMalloc(void **out, size_t size, unsigned) {
    return allocate(out, size);
}
hipError_t hipHostAlloc(void **out, size_t size, unsigned) {
    return allocate(out, size);
}
hipError_t hipFree(void *address) {
    return free(address), hipSuccess;
}
hipError_t hipFreeAsync(void *address, hipStream_t) {
    return hipFree(address);
}
hipError_t hipHostFree(void *address) {
    return hipFree(address);
}
hipError_t hipHostGetDevicePointer(void **out, void *address, unsigned) {
    return give(out, address);
}
hipError_t hipMemset(void *to, int byte, size_t size) {
    return memset(to, byte, size), hipSuccess;
}
hipError_t hipMemsetAsync(void *to, int byte, size_t size, hipStream_t) {
    return hipMemset(to, byte, size);
}
hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind) {
    return memmove(to, from, size), hipSuccess;
}
hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t) {
    return hipMemcpy(to, from, size, kind);
}
hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t) {
    return hipMemcpy(to, from, size, kind);
}
hipError_t hipGetSymbolAddress(void **out, const void *symbol) {
    return locate(symbol, 0, 0, (char **)out);
}
hipError_t hipMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                             hipMemcpyKind kind) {
    char *to;
    return locate(symbol, offset, size, &to) ? last_error : hipMemcpy(to, from, size, kind);
}
hipError_t hipMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind) {
    char *from;
    return locate(symbol, offset, size, &from) ? last_error : hipMemcpy(to, from, size, kind);
}

hipError_t hipStreamCreate(hipStream_t *out) {
    return give(out, new ihipStream_t);
}
hipError_t hipStreamCreateWithFlags(hipStream_t *out, unsigned) {
    return hipStreamCreate(out);
}
hipError_t hipStreamDestroy(hipStream_t stream) {
    return delete stream, hipSuccess;
}
hipError_t hipStreamSynchronize(hipStream_t) {
    return hipSuccess;
}
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned) {
    return hipSuccess;
}
int hipGetStreamDeviceId(hipStream_t) {
    return 0;
}
hipError_t hipEventCreate(hipEvent_t *out) {
    return give(out, new ihipEvent_t);
}
hipError_t hipEventCreateWithFlags(hipEvent_t *out, unsigned) {
    return hipEventCreate(out);
}
hipError_t hipEventDestroy(hipEvent_t event) {
    return delete event, hipSuccess;
}
hipError_t hipEventRecord(hipEvent_t event, hipStream_t) {
    return give(&event->time, std::chrono::steady_clock::now());
}
hipError_t hipEventQuery(hipEvent_t) {
    return hipSuccess;
}
hipError_t hipEventSynchronize(hipEvent_t) {
    return hipSuccess;
}
hipError_t hipEventElapsedTime(float *out, hipEvent_t start, hipEvent_t stop) {
    return give(out, std::chrono::duration<float, std::milli>(stop->time - start->time).count());
}

hipError_t hipDeviceSynchronize() {
    return hipSuccess;
}
hipError_t hipDeviceReset() {
    return hipSuccess;
}
hipError_t hipGetDeviceCount(int *out) {
    return give(out, 1);
}
hipError_t hipGetDevice(int *out) {
    return give(out, 0);
}
hipError_t hipSetDevice(int number) {
    return number ? error(hipErrorInvalidDevice) : hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *out, int) {
    *out = {};
    strcpy(out->name, "cpuhip");
    strcpy(out->gcnArchName, wave_size() == 64 ? "gfx90a" : "gfx1100");
    out->major = wave_size() == 64 ? 9 : 11;
    out->warpSize = wave_size();
    out->multiProcessorCount = 4;
    out->maxThreadsPerMultiProcessor = MAX_LANES / out->multiProcessorCount;
    out->maxThreadsPerBlock = 1024;
    out->sharedMemPerBlock = SHARED_LIMIT;
    out->totalGlobalMem = 4ull << 30;
    out->clockRate = 1'000'000;
    out->cooperativeLaunch = out->managedMemory = out->canMapHostMemory = 1;
    for (int i = 0; i < 3; i++)
        out->maxThreadsDim[i] = 1024, out->maxGridSize[i] = i ? 65536 : INT32_MAX;
    return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *out, hipDeviceAttribute_t attribute, int) {
    hipDeviceProp_t all;
    (void)hipGetDeviceProperties(&all, 0);
    switch (attribute) {
    case hipDeviceAttributeWarpSize:
        return give(out, all.warpSize);
    case hipDeviceAttributeComputeMode:
        return give(out, all.computeMode);
    case hipDeviceAttributeComputeCapabilityMajor:
        return give(out, all.major);
    case hipDeviceAttributeComputeCapabilityMinor:
        return give(out, all.minor);
    case hipDeviceAttributeMultiprocessorCount:
        return give(out, all.multiProcessorCount);
    case hipDeviceAttributeMaxThreadsPerBlock:
        return give(out, all.maxThreadsPerBlock);
    case hipDeviceAttributeMaxSharedMemoryPerBlock:
        return give(out, all.sharedMemPerBlock);
    case hipDeviceAttributeMaxGridDimX:
        return give(out, all.maxGridSize[0]);
    case hipDeviceAttributeClockRate:
        return give(out, all.clockRate);
    default:
        fail("not modelled: device attribute ", std::to_string(attribute).c_str());
    }
}

hipError_t hipPeekAtLastError() {
    return last_error;
}
hipError_t hipGetLastError() {
    return std::exchange(last_error, hipSuccess);
}
const char *hipGetErrorName(hipError_t code) {
    return code ? "hipError" : "hipSuccess";
}
const char *hipGetErrorString(hipError_t code) {
    return code ? "an error of HIP" : "no error";
}
}
