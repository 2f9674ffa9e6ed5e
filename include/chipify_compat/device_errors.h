/* The name and the text of an error, for device code. HIP's own functions run only on the host. */
#ifndef CHIPIFY_COMPAT_DEVICE_ERRORS_H
#define CHIPIFY_COMPAT_DEVICE_ERRORS_H

#include "detail/base.h"

#if CHIPIFY_GPU_COMPILER && CHIPIFY_NVIDIA
CHIPIFY_HOST_DEVICE const char *chipify_device_error_name(hipError_t error_) {
    return cudaGetErrorName(hipErrorToCudaError(error_));
}

CHIPIFY_HOST_DEVICE const char *chipify_device_error_string(hipError_t error_) {
    return cudaGetErrorString(hipErrorToCudaError(error_));
}
#elif defined(__HIP_DEVICE_COMPILE__)
/* Device code meets few errors but those that a project passes around itself. */
CHIPIFY_HOST_DEVICE const char *chipify_device_error_name(hipError_t error_) {
    switch (error_) {
    case hipSuccess:
        return "hipSuccess";
    case hipErrorInvalidValue:
        return "hipErrorInvalidValue";
    case hipErrorOutOfMemory:
        return "hipErrorOutOfMemory";
    case hipErrorInvalidConfiguration:
        return "hipErrorInvalidConfiguration";
    case hipErrorNotReady:
        return "hipErrorNotReady";
    case hipErrorIllegalAddress:
        return "hipErrorIllegalAddress";
    case hipErrorLaunchFailure:
        return "hipErrorLaunchFailure";
    case hipErrorNotSupported:
        return "hipErrorNotSupported";
    default:
        return "an error that only the host can name";
    }
}

CHIPIFY_HOST_DEVICE const char *chipify_device_error_string(hipError_t error_) {
    return error_ == hipSuccess ? "no error" : chipify_device_error_name(error_);
}
#elif CHIPIFY_GPU_COMPILER
CHIPIFY_HOST_DEVICE const char *chipify_device_error_name(hipError_t error_) {
    return hipGetErrorName(error_);
}

CHIPIFY_HOST_DEVICE const char *chipify_device_error_string(hipError_t error_) {
    return hipGetErrorString(error_);
}
#else
#define chipify_device_error_name hipGetErrorName
#define chipify_device_error_string hipGetErrorString
#endif

#endif
