/* A thread's indexes for a host compiler, which may read a kernel's body but never runs it. */
#ifndef CHIPIFY_COMPAT_HOST_INDEXES_H
#define CHIPIFY_COMPAT_HOST_INDEXES_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP && !CHIPIFY_GPU_COMPILER
#if CHIPIFY_NVIDIA
#include <device_launch_parameters.h>
#else
#include <hip/hip_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
#ifdef __cplusplus
}
#endif
#endif
#endif

#endif
