/* The primitives of cuda_pipeline.h. For AMD the copy is made at once, so there is never one to wait for. */
#ifndef CHIPIFY_COMPAT_PIPELINE_H
#define CHIPIFY_COMPAT_PIPELINE_H

#include "detail/native.h"

#ifdef __cplusplus
#include <stddef.h>

extern "C++" {

#if CHIPIFY_NVIDIA && CHIPIFY_GPU_COMPILER
#include <cuda_pipeline_primitives.h>

CHIPIFY_WEAK CHIPIFY_DEVICE void chipify_pipeline_memcpy_async(void *to_, const void *from_, size_t size_,
                                                               size_t zeros_ = 0) {
    __pipeline_memcpy_async(to_, from_, size_, zeros_);
}

CHIPIFY_WEAK CHIPIFY_DEVICE void chipify_pipeline_commit() {
    __pipeline_commit();
}
CHIPIFY_WEAK CHIPIFY_DEVICE void chipify_pipeline_wait_prior(size_t pending_) {
    __pipeline_wait_prior(pending_);
}
#else
/* Fills size_ bytes, of which the last zeros_ are zero and are not read. CUDA wants 4, 8 or 16, aligned. */
CHIPIFY_INTRINSIC void chipify_pipeline_memcpy_async(void *to_, const void *from_, size_t size_,
                                                     size_t zeros_ = 0) {
    if (zeros_ < size_)
        __builtin_memcpy(__builtin_assume_aligned(to_, 4), __builtin_assume_aligned(from_, 4),
                         size_ - zeros_);
    __builtin_memset(static_cast<char *>(to_) + size_ - zeros_, 0, zeros_);
}

CHIPIFY_INTRINSIC void chipify_pipeline_commit() {}
CHIPIFY_INTRINSIC void chipify_pipeline_wait_prior(size_t) {}
#endif
}
#endif

#endif
