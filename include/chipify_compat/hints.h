/* Calls that only tune NVIDIA's GPUs or libraries. HIP lacks them, or refuses them, which ends a program that
 * checks its calls. These succeed, and change nothing. */
#ifndef CHIPIFY_COMPAT_HINTS_H
#define CHIPIFY_COMPAT_HINTS_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>

/* Before HIP had attributes of streams, those of kernel nodes had the same members. */
#if !CHIPIFY_NVIDIA && !defined(hipStreamAttrValue)
#define hipStreamAttrValue hipKernelNodeAttrValue
#define hipStreamAttrID hipKernelNodeAttrID
#define hipStreamAttributeAccessPolicyWindow hipKernelNodeAttributeAccessPolicyWindow
#endif

/* The arguments are still worked out, and count as used. */
static inline int chipify_unused_hint(int status_, ...) {
    return status_;
}

#define CHIPIFY_HINT(Status_, ...) ((Status_)chipify_unused_hint(0, __VA_ARGS__))

#define chipify_stream_set_attribute(...) CHIPIFY_HINT(hipError_t, __VA_ARGS__)
#define chipify_reset_persisting_cache() CHIPIFY_HINT(hipError_t, 0)
#define chipify_profiler_initialize(...) CHIPIFY_HINT(hipError_t, __VA_ARGS__)
#define chipify_func_set_cache_config(...) CHIPIFY_HINT(hipError_t, __VA_ARGS__)
#define chipify_func_set_shared_config(...) CHIPIFY_HINT(hipError_t, __VA_ARGS__)
#define chipify_set_map_flags(...) CHIPIFY_HINT(hipError_t, __VA_ARGS__)
#define chipify_blas_set_sm_count(...) CHIPIFY_HINT(hipblasStatus_t, __VA_ARGS__)
#define chipify_blaslt_set_hint(...) CHIPIFY_HINT(hipblasStatus_t, __VA_ARGS__)
#define chipify_blaslt_set_cache_capacity(...) CHIPIFY_HINT(hipblasStatus_t, __VA_ARGS__)

/* A limit reads as it was set, and as 0 before that. Weak, so that all of a program's files share them. */
// NOLINTNEXTLINE(misc-definitions-in-headers)
__attribute__((weak, visibility("default"))) size_t chipify_unused_limits[5];

static inline hipError_t chipify_set_unused_limit(int limit_, size_t value_) {
    chipify_unused_limits[limit_] = value_;
    return hipSuccess;
}

static inline hipError_t chipify_get_unused_limit(size_t *value_, int limit_) {
    *value_ = chipify_unused_limits[limit_];
    return hipSuccess;
}

/* On AMD GPUs a launch may use all the shared memory without asking. */
#if CHIPIFY_NVIDIA
#define chipify_func_set_attribute(...) hipCUResultTohipError(cuFuncSetAttribute(__VA_ARGS__))
#else
#define chipify_func_set_attribute(...) CHIPIFY_HINT(hipError_t, __VA_ARGS__)
#endif

/* The kernels of a stream never overlap on AMD GPUs, so there is nothing to start early or to wait for. */
#if CHIPIFY_NVIDIA
#define chipify_trigger_launch_completion cudaTriggerProgrammaticLaunchCompletion
#define chipify_grid_dependency_synchronize cudaGridDependencySynchronize
#else
#define chipify_trigger_launch_completion() ((void)0)
#define chipify_grid_dependency_synchronize() ((void)0)
#endif
#endif

#endif
