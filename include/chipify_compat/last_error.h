/* CUDA keeps an error until it is read. In HIP 6 the next call that succeeds clears it, so it is kept here.
 */
#ifndef CHIPIFY_COMPAT_LAST_ERROR_H
#define CHIPIFY_COMPAT_LAST_ERROR_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>
#endif

/* It takes a block, since PyTorch's extension builder turns a launch into a statement. */
#define CHIPIFY_KEEP_LAUNCH_ERROR(...) __extension__({ __VA_ARGS__ chipify_keep_launch_error(); })

#if !CHIPIFY_HAS_HIP || CHIPIFY_NVIDIA || HIP_VERSION_MAJOR >= 7 || defined(__HIP_DEVICE_COMPILE__)
#define chipify_keep_error(...) (__VA_ARGS__)
#define chipify_keep_launch_error() ((void)0)
#define chipify_get_last_error hipGetLastError
#define chipify_peek_at_last_error hipPeekAtLastError
#else
#ifdef __cplusplus
extern "C" {
#endif

/* Weak, so that all of a program's files and libraries share one for each thread. */
// NOLINTNEXTLINE(misc-definitions-in-headers)
__attribute__((weak, visibility("default"))) __thread int chipify_kept_error;

static inline hipError_t chipify_keep_error(hipError_t status_) {
    if (status_ != hipSuccess && status_ != hipErrorNotReady)
        chipify_kept_error = status_;
    return status_;
}

static inline void chipify_keep_launch_error(void) {
    (void)chipify_keep_error(hipPeekAtLastError());
}

static inline hipError_t chipify_peek_at_last_error(void) {
    chipify_keep_launch_error();
    return (hipError_t)chipify_kept_error;
}

static inline hipError_t chipify_get_last_error(void) {
    hipError_t status_ = chipify_peek_at_last_error();
    (void)hipGetLastError();
    chipify_kept_error = hipSuccess;
    return status_;
}

#ifdef __cplusplus
}
#endif
#endif

#endif
