// What the files that stand in for libamdhip64 share. They follow its source of ROCm 6.4, for one device.
#ifndef MODEL_API_H
#define MODEL_API_H

#include "lanes.h"

#include <hip/hip_runtime_api.h>

constexpr unsigned MAX_THREADS = 1024;  // of a block
constexpr unsigned UNIT_THREADS = 2048; // that a compute unit holds
constexpr unsigned UNITS = MAX_LANES / UNIT_THREADS;
constexpr size_t DEVICE_BYTES = size_t(4) << 30;

// Every call ends here, to become the thread's last error.
hipError_t finish(hipError_t code = hipSuccess);

// Ends a call that has one result.
template <class Result, class Value> hipError_t give(Result *result, Value value) {
    if (!result)
        return finish(hipErrorInvalidValue);
    *result = value;
    return finish();
}

const hipDeviceProp_t &device_properties();

// The kernel that a host function launches, or null.
const Kernel *kernel_of(const void *stub);

// Tells the runtime where the device keeps the variable that the host knows as `symbol`.
void add_variable(const void *symbol, void *address, size_t size);

#endif
