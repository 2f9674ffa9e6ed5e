// The one device. What its architecture fixes is true; what differs between boards is small.
#include "api.h"

#include <cstdio>
#include <cstdlib>
#include <hip/hip_version.h>
#include <string>

// cpuhipcc defines it in each program.
extern "C" const char cpuhip_architecture[];

namespace {

size_t stack_limit = 1024, heap_limit = 8 << 20;

// The name is "gfx", the major version, and a digit each for the minor version and the stepping.
void set_architecture(hipDeviceProp_t &device, const std::string &name) {
    (void)snprintf(device.gcnArchName, sizeof device.gcnArchName, "%s", name.c_str());
    device.major = std::stoi(name.substr(3, name.size() - 5));
    device.minor = name[name.size() - 2] - '0';
    device.warpSize = device.major < 10 ? 64 : 32;
}

hipDeviceProp_t describe_device() {
    hipDeviceProp_t device{};
    (void)snprintf(device.name, sizeof device.name, "cpuhip");
    set_architecture(device, cpuhip_architecture);
    device.multiProcessorCount = UNITS;
    device.maxThreadsPerMultiProcessor = UNIT_THREADS;
    device.maxThreadsPerBlock = MAX_THREADS;
    device.maxBlocksPerMultiProcessor = UNIT_THREADS / MAX_THREADS;
    device.sharedMemPerBlock = device.sharedMemPerBlockOptin = device.maxSharedMemoryPerMultiProcessor =
        SHARED_LIMIT;
    device.sharedMemPerMultiprocessor = SHARED_LIMIT * UNITS;
    device.regsPerBlock = device.regsPerMultiprocessor = 64 << 10;
    device.totalGlobalMem = DEVICE_BYTES;
    device.totalConstMem = device.memPitch = INT32_MAX;
    device.clockRate = device.memoryClockRate = 1'000'000;
    device.memoryBusWidth = 64;
    device.l2CacheSize = 1 << 20;
    device.cooperativeLaunch = device.concurrentKernels = device.canMapHostMemory = 1;
    device.managedMemory = device.concurrentManagedAccess = 1;
    for (int i = 0; i < 3; i++) {
        device.maxThreadsDim[i] = MAX_THREADS;
        device.maxGridSize[i] = i ? 65536 : INT32_MAX;
    }
    return device;
}

int attribute_of(const hipDeviceProp_t &device, hipDeviceAttribute_t attribute) {
    const std::pair<hipDeviceAttribute_t, size_t> values[] = {
        {hipDeviceAttributeWarpSize, device.warpSize},
        {hipDeviceAttributeComputeCapabilityMajor, device.major},
        {hipDeviceAttributeComputeCapabilityMinor, device.minor},
        {hipDeviceAttributeComputeMode, device.computeMode},
        {hipDeviceAttributeIntegrated, device.integrated},
        {hipDeviceAttributeMultiprocessorCount, device.multiProcessorCount},
        {hipDeviceAttributeMaxThreadsPerMultiProcessor, device.maxThreadsPerMultiProcessor},
        {hipDeviceAttributeMaxBlocksPerMultiProcessor, device.maxBlocksPerMultiProcessor},
        {hipDeviceAttributeMaxThreadsPerBlock, device.maxThreadsPerBlock},
        {hipDeviceAttributeMaxBlockDimX, device.maxThreadsDim[0]},
        {hipDeviceAttributeMaxBlockDimY, device.maxThreadsDim[1]},
        {hipDeviceAttributeMaxBlockDimZ, device.maxThreadsDim[2]},
        {hipDeviceAttributeMaxGridDimX, device.maxGridSize[0]},
        {hipDeviceAttributeMaxGridDimY, device.maxGridSize[1]},
        {hipDeviceAttributeMaxGridDimZ, device.maxGridSize[2]},
        {hipDeviceAttributeMaxSharedMemoryPerBlock, device.sharedMemPerBlock},
        {hipDeviceAttributeSharedMemPerBlockOptin, device.sharedMemPerBlockOptin},
        {hipDeviceAttributeSharedMemPerMultiprocessor, device.sharedMemPerMultiprocessor},
        {hipDeviceAttributeMaxSharedMemoryPerMultiprocessor, device.maxSharedMemoryPerMultiProcessor},
        {hipDeviceAttributeMaxRegistersPerBlock, device.regsPerBlock},
        {hipDeviceAttributeMaxRegistersPerMultiprocessor, device.regsPerMultiprocessor},
        {hipDeviceAttributeTotalConstantMemory, device.totalConstMem},
        {hipDeviceAttributeMaxPitch, device.memPitch},
        {hipDeviceAttributeClockRate, device.clockRate},
        {hipDeviceAttributeMemoryClockRate, device.memoryClockRate},
        {hipDeviceAttributeMemoryBusWidth, device.memoryBusWidth},
        {hipDeviceAttributeL2CacheSize, device.l2CacheSize},
        {hipDeviceAttributeCooperativeLaunch, device.cooperativeLaunch},
        {hipDeviceAttributeConcurrentKernels, device.concurrentKernels},
        {hipDeviceAttributeCanMapHostMemory, device.canMapHostMemory},
        {hipDeviceAttributeManagedMemory, device.managedMemory},
        {hipDeviceAttributeConcurrentManagedAccess, device.concurrentManagedAccess},
        {hipDeviceAttributePageableMemoryAccess, device.pageableMemoryAccess},
    };
    for (auto [known, value] : values)
        if (known == attribute)
            return value;
    fail("not modelled: device attribute ", std::to_string(attribute).c_str());
}

template <class Result, class Value> hipError_t give_for(int device, Result *result, const Value &value) {
    return device == 0 ? give(result, value) : finish(hipErrorInvalidDevice);
}

size_t *place_of(hipLimit_t limit) {
    if (limit == hipLimitStackSize)
        return &stack_limit;
    return limit == hipLimitMallocHeapSize ? &heap_limit : nullptr;
}

} // namespace

const hipDeviceProp_t &device_properties() {
    static const hipDeviceProp_t properties = describe_device();
    return properties;
}

hipError_t hipInit(unsigned flags) {
    return finish(flags ? hipErrorInvalidValue : hipSuccess);
}
hipError_t hipRuntimeGetVersion(int *result) {
    return give(result, HIP_VERSION);
}
hipError_t hipDriverGetVersion(int *result) {
    return give(result, HIP_VERSION);
}
hipError_t hipGetDeviceCount(int *result) {
    return give(result, 1);
}
hipError_t hipGetDevice(int *result) {
    return give(result, 0);
}
hipError_t hipDeviceGet(hipDevice_t *result, int device) {
    return give_for(device, result, device);
}
hipError_t hipSetDevice(int device) {
    return finish(device ? hipErrorInvalidDevice : hipSuccess);
}
hipError_t hipDeviceSynchronize() {
    return finish();
}
hipError_t hipDeviceReset() {
    return finish();
}
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t) {
    return finish();
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *result, int device) {
    return give_for(device, result, device_properties());
}

hipError_t hipDeviceGetAttribute(int *result, hipDeviceAttribute_t attribute, int device) {
    return give_for(device, result, attribute_of(device_properties(), attribute));
}

hipError_t hipDeviceComputeCapability(int *major, int *minor, hipDevice_t device) {
    hipError_t code = give_for(device, major, device_properties().major);
    return code ? code : give(minor, device_properties().minor);
}

hipError_t hipDeviceGetLimit(size_t *result, hipLimit_t limit) {
    const size_t *place = place_of(limit);
    return place ? give(result, *place) : finish(hipErrorUnsupportedLimit);
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
    size_t *place = place_of(limit);
    return place ? give(place, value) : finish(hipErrorUnsupportedLimit);
}
