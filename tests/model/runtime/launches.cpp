// Launches, and the questions that a host asks about a kernel.
#include "api.h"

#include <algorithm>
#include <mutex>
#include <vector>

namespace {

struct Configuration {
    dim3 grid, block;
    size_t shared;
    hipStream_t stream;
};

// A launch's arguments may hold another launch.
thread_local std::vector<Configuration> configurations;

// Registers limit nothing here, so this is the most that the GPU could hold.
unsigned blocks_per_unit(const Kernel &kernel, unsigned threads, size_t dynamic_shared) {
    unsigned wave = device_properties().warpSize;
    size_t shared = std::max<size_t>(kernel.shared_bytes + dynamic_shared, 1);
    if (threads > MAX_THREADS)
        return 0;
    return std::min<size_t>(UNIT_THREADS / ((threads + wave - 1) / wave * wave), SHARED_LIMIT / shared);
}

// In HIP's order. An empty or oversized block is an invalid value here, not an invalid configuration.
hipError_t validate(const Launch &wanted, size_t shared) {
    Extent grid = wanted.grid, block = wanted.block;
    uint64_t longest =
        std::max({uint64_t(grid.x) * block.x, uint64_t(grid.y) * block.y, uint64_t(grid.z) * block.z});
    if (!wanted.kernel)
        return hipErrorInvalidDeviceFunction;
    if (longest > UINT32_MAX || (wanted.cooperative && block.count() > MAX_THREADS))
        return hipErrorInvalidConfiguration;
    if (wanted.cooperative && shared > SHARED_LIMIT)
        return hipErrorCooperativeLaunchTooLarge;
    if (!grid.count() || !block.count() || shared > SHARED_LIMIT || block.count() > MAX_THREADS)
        return hipErrorInvalidValue;
    if (block.count() > wanted.kernel->max_threads)
        return hipErrorLaunchFailure;
    if (wanted.cooperative && grid.count() > UNITS * blocks_per_unit(*wanted.kernel, block.count(), shared))
        return hipErrorCooperativeLaunchTooLarge;
    return wanted.kernel->shared_bytes + shared > SHARED_LIMIT ? hipErrorIllegalState : hipSuccess;
}

hipError_t run(const void *stub, dim3 grid, dim3 block, void **arguments, size_t shared, bool cooperative) {
    Launch wanted{};
    wanted.kernel = kernel_of(stub);
    wanted.arguments = arguments;
    wanted.grid = {grid.x, grid.y, grid.z};
    wanted.block = {block.x, block.y, block.z};
    wanted.wave_size = device_properties().warpSize;
    wanted.dynamic_shared_bytes = shared;
    wanted.cooperative = cooperative;
    if (hipError_t code = validate(wanted, shared))
        return finish(code);
    static std::mutex device;
    std::lock_guard lock(device);
    launch = wanted;
    run_grid();
    return finish();
}

} // namespace

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, hipStream_t stream) {
    configurations.push_back({grid, block, shared, stream});
    return finish();
}

hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, hipStream_t *stream) {
    Configuration top = configurations.back();
    configurations.pop_back();
    *grid = top.grid;
    *block = top.block;
    *shared = top.shared;
    return give(stream, top.stream);
}

hipError_t hipLaunchKernel(const void *stub, dim3 grid, dim3 block, void **arguments, size_t shared,
                           hipStream_t) {
    return run(stub, grid, block, arguments, shared, false);
}

hipError_t hipLaunchCooperativeKernel(const void *stub, dim3 grid, dim3 block, void **arguments,
                                      unsigned shared, hipStream_t) {
    return run(stub, grid, block, arguments, shared, true);
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *result, const void *stub) {
    const Kernel *kernel = kernel_of(stub);
    if (!kernel)
        return finish(hipErrorInvalidDeviceFunction);
    hipFuncAttributes attributes{};
    attributes.binaryVersion = attributes.ptxVersion =
        device_properties().major * 10 + device_properties().minor;
    attributes.maxThreadsPerBlock = kernel->max_threads;
    attributes.sharedSizeBytes = kernel->shared_bytes;
    attributes.maxDynamicSharedSizeBytes = SHARED_LIMIT - kernel->shared_bytes;
    return give(result, attributes);
}

hipError_t hipFuncSetAttribute(const void *stub, hipFuncAttribute attribute, int value) {
    const Kernel *kernel = kernel_of(stub);
    if (!kernel)
        return finish(hipErrorInvalidDeviceFunction);
    bool valid = attribute == hipFuncAttributeMaxDynamicSharedMemorySize
                     ? unsigned(value) <= SHARED_LIMIT - kernel->shared_bytes
                     : value >= -1 && value <= 100;
    return finish(valid ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipFuncSetCacheConfig(const void *stub, hipFuncCache_t) {
    return finish(stub ? hipSuccess : hipErrorInvalidDeviceFunction);
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *stub, int threads,
                                                        size_t shared) {
    const Kernel *kernel = kernel_of(stub);
    if (!kernel)
        return finish(hipErrorInvalidDeviceFunction);
    return threads > 0 ? give(blocks, blocks_per_unit(*kernel, threads, shared))
                       : finish(hipErrorInvalidValue);
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *stub, int threads,
                                                                 size_t shared, unsigned) {
    return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, stub, threads, shared);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *stub, size_t shared,
                                             int limit) {
    const Kernel *kernel = kernel_of(stub);
    if (!kernel)
        return finish(hipErrorInvalidDeviceFunction);
    unsigned wave = device_properties().warpSize;
    unsigned best =
        limit <= 0 || unsigned(limit) > MAX_THREADS ? MAX_THREADS : (limit + wave - 1) / wave * wave;
    if (hipError_t code = give(threads, best))
        return code;
    return give(blocks, UNITS * blocks_per_unit(*kernel, best, shared));
}
