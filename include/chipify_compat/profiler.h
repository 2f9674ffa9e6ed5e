/* cudaProfilerStart and cudaProfilerStop. HIP's always fail, which ends a program that checks them. These do
 * what CUDA's do when no profiler is attached: nothing. ROCm's profilers then record the whole run. */
#ifndef CHIPIFY_COMPAT_PROFILER_H
#define CHIPIFY_COMPAT_PROFILER_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>

static inline hipError_t chipify_profiler_start(void) {
#if CHIPIFY_NVIDIA
    return hipProfilerStart();
#else
    return hipSuccess;
#endif
}

static inline hipError_t chipify_profiler_stop(void) {
#if CHIPIFY_NVIDIA
    return hipProfilerStop();
#else
    return hipSuccess;
#endif
}
#endif

#endif
