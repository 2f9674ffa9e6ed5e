/* The driver's old launch sequence: a kernel keeps its block shape and its arguments until it is launched. */
#ifndef CHIPIFY_COMPAT_OLD_LAUNCH_H
#define CHIPIFY_COMPAT_OLD_LAUNCH_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CHIPIFY_ARGUMENT_BYTES = 4096 };

struct chipify_kept_kernel {
    hipFunction_t function;
    struct chipify_kept_kernel *next;
    int block[3];
    unsigned shared_bytes;
    size_t argument_bytes;
    char arguments[CHIPIFY_ARGUMENT_BYTES];
};

/* Weak, so that all of a program's files share it. */
// NOLINTNEXTLINE(misc-definitions-in-headers)
__attribute__((weak, visibility("default"))) struct chipify_kept_kernel *chipify_kept_kernels;

/* Null if memory has run out. Threads may add kernels at the same time. */
static inline struct chipify_kept_kernel *chipify_kept_kernel_of(hipFunction_t function_) {
    struct chipify_kept_kernel *kept_ = __atomic_load_n(&chipify_kept_kernels, __ATOMIC_ACQUIRE);
    while (kept_ && kept_->function != function_)
        kept_ = kept_->next;
    if (kept_ || !(kept_ = (struct chipify_kept_kernel *)calloc(1, sizeof *kept_)))
        return kept_;
    kept_->function = function_;
    kept_->block[0] = kept_->block[1] = kept_->block[2] = 1;
    while (!__atomic_compare_exchange_n(&chipify_kept_kernels, &kept_->next, kept_, 0, __ATOMIC_RELEASE,
                                        __ATOMIC_RELAXED)) {
    }
    return kept_;
}

static inline hipError_t chipify_func_set_block_shape(hipFunction_t function_, int x_, int y_, int z_) {
    struct chipify_kept_kernel *kept_ = chipify_kept_kernel_of(function_);
    if (!kept_)
        return hipErrorOutOfMemory;
    kept_->block[0] = x_;
    kept_->block[1] = y_;
    kept_->block[2] = z_;
    return hipSuccess;
}

static inline hipError_t chipify_func_set_shared_size(hipFunction_t function_, unsigned bytes_) {
    struct chipify_kept_kernel *kept_ = chipify_kept_kernel_of(function_);
    if (!kept_)
        return hipErrorOutOfMemory;
    kept_->shared_bytes = bytes_;
    return hipSuccess;
}

static inline hipError_t chipify_param_set_size(hipFunction_t function_, unsigned bytes_) {
    struct chipify_kept_kernel *kept_ = chipify_kept_kernel_of(function_);
    if (!kept_ || bytes_ > CHIPIFY_ARGUMENT_BYTES)
        return kept_ ? hipErrorInvalidValue : hipErrorOutOfMemory;
    kept_->argument_bytes = bytes_;
    return hipSuccess;
}

static inline hipError_t chipify_param_setv(hipFunction_t function_, int offset_, const void *value_,
                                            unsigned bytes_) {
    struct chipify_kept_kernel *kept_ = chipify_kept_kernel_of(function_);
    if (!kept_ || offset_ < 0 || (size_t)offset_ + bytes_ > CHIPIFY_ARGUMENT_BYTES)
        return kept_ ? hipErrorInvalidValue : hipErrorOutOfMemory;
    memcpy(kept_->arguments + offset_, value_, bytes_);
    return hipSuccess;
}

static inline hipError_t chipify_param_seti(hipFunction_t function_, int offset_, unsigned value_) {
    return chipify_param_setv(function_, offset_, &value_, sizeof value_);
}

static inline hipError_t chipify_param_setf(hipFunction_t function_, int offset_, float value_) {
    return chipify_param_setv(function_, offset_, &value_, sizeof value_);
}

static inline hipError_t chipify_launch_grid_async(hipFunction_t function_, int width_, int height_,
                                                   hipStream_t stream_) {
    struct chipify_kept_kernel *kept_ = chipify_kept_kernel_of(function_);
    if (!kept_)
        return hipErrorOutOfMemory;
    void *extra_[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, kept_->arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                      &kept_->argument_bytes, HIP_LAUNCH_PARAM_END};
    return hipModuleLaunchKernel(function_, (unsigned)width_, (unsigned)height_, 1, (unsigned)kept_->block[0],
                                 (unsigned)kept_->block[1], (unsigned)kept_->block[2], kept_->shared_bytes,
                                 stream_, NULL, extra_);
}

static inline hipError_t chipify_launch_grid(hipFunction_t function_, int width_, int height_) {
    return chipify_launch_grid_async(function_, width_, height_, NULL);
}

static inline hipError_t chipify_launch_block(hipFunction_t function_) {
    return chipify_launch_grid(function_, 1, 1);
}

#ifdef __cplusplus
}
#endif
#endif

#endif
