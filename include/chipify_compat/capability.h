/* What the host sees of the GPU. Its compute capability is 8.0, as __CUDA_ARCH__ is in version.h, so that the
 * host never picks a kernel that was compiled empty. */
#ifndef CHIPIFY_COMPAT_CAPABILITY_H
#define CHIPIFY_COMPAT_CAPABILITY_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>

CHIPIFY_HOST_DEVICE int chipify_major(int reported_) {
    return CHIPIFY_NVIDIA ? reported_ : 8;
}

CHIPIFY_HOST_DEVICE int chipify_minor(int reported_) {
    return CHIPIFY_NVIDIA ? reported_ : 0;
}

/* Both as one number, as a kernel's attributes have it. */
CHIPIFY_HOST_DEVICE int chipify_capability(int reported_) {
    return 10 * chipify_major(reported_ / 10) + chipify_minor(reported_ % 10);
}

/* The shared memory of a multiprocessor, all of which a block may have. Some releases of ROCm report 0, or
 * the sum over the GPU. */
CHIPIFY_HOST_DEVICE size_t chipify_shared_limit(size_t reported_) {
    return CHIPIFY_NVIDIA || (reported_ && reported_ <= 160 * 1024) ? reported_ : 64 * 1024;
}

/* HIP always has one space of addresses. Its property of this name says something else. */
CHIPIFY_HOST_DEVICE int chipify_unified_addressing(int reported_) {
    return CHIPIFY_NVIDIA ? reported_ : 1;
}

#if CHIPIFY_NVIDIA
#define CHIPIFY_SHARED_LIMIT_ATTRIBUTE hipDeviceAttributeSharedMemPerBlockOptin
#else
#define CHIPIFY_SHARED_LIMIT_ATTRIBUTE hipDeviceAttributeMaxSharedMemoryPerBlock
#endif

static inline hipError_t chipify_capability_attribute(int *result_, hipDeviceAttribute_t attribute_,
                                                      int device_) {
    hipError_t status_ = hipDeviceGetAttribute(result_, attribute_, device_);
    if (status_ == hipSuccess && attribute_ == hipDeviceAttributeComputeCapabilityMajor)
        *result_ = chipify_major(*result_);
    if (status_ == hipSuccess && attribute_ == hipDeviceAttributeComputeCapabilityMinor)
        *result_ = chipify_minor(*result_);
    return status_;
}

static inline hipError_t chipify_compute_capability(int *major_, int *minor_, hipDevice_t device_) {
    hipError_t status_ =
        chipify_capability_attribute(major_, hipDeviceAttributeComputeCapabilityMajor, device_);
    return status_ == hipSuccess
               ? chipify_capability_attribute(minor_, hipDeviceAttributeComputeCapabilityMinor, device_)
               : status_;
}

static inline hipError_t chipify_function_attribute(int *result_, hipFunction_attribute attribute_,
                                                    hipFunction_t function_) {
    hipError_t status_ = hipFuncGetAttribute(result_, attribute_, function_);
    if (status_ == hipSuccess &&
        (attribute_ == HIP_FUNC_ATTRIBUTE_BINARY_VERSION || attribute_ == HIP_FUNC_ATTRIBUTE_PTX_VERSION))
        *result_ = chipify_capability(*result_);
    return status_;
}
#endif

#endif
