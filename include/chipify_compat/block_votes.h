/* Votes of a whole block. HIP's leave the work to each wavefront's lane 0, which may have returned. */
#ifndef CHIPIFY_COMPAT_BLOCK_VOTES_H
#define CHIPIFY_COMPAT_BLOCK_VOTES_H

#include "detail/base.h"

#if CHIPIFY_NVIDIA
#define chipify_syncthreads_and __syncthreads_and
#define chipify_syncthreads_count __syncthreads_count
#define chipify_syncthreads_or __syncthreads_or
#define chipify_block_and syncthreads_and
#define chipify_block_count syncthreads_count
#define chipify_block_or syncthreads_or
#elif CHIPIFY_GPU_COMPILER
extern "C++" {

CHIPIFY_DEVICE int chipify_syncthreads_count(int holds_) {
    __shared__ int count_;
    const int in_wavefront_ = static_cast<int>(__popcll(__ballot(holds_)));
    count_ = 0;
    __syncthreads();
    if (__lane_id() == static_cast<unsigned>(__builtin_ctzll(__ballot(1))))
        __hip_atomic_fetch_add(&count_, in_wavefront_, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    __syncthreads();
    const int in_block_ = count_;
    __syncthreads();
    return in_block_;
}

CHIPIFY_DEVICE int chipify_syncthreads_or(int holds_) {
    return chipify_syncthreads_count(holds_) != 0;
}

CHIPIFY_DEVICE int chipify_syncthreads_and(int holds_) {
    return chipify_syncthreads_count(!holds_) == 0;
}

/* CUDA's names without underscores take a bool. */
CHIPIFY_DEVICE int chipify_block_count(bool holds_) {
    return chipify_syncthreads_count(holds_);
}

CHIPIFY_DEVICE bool chipify_block_or(bool holds_) {
    return chipify_syncthreads_or(holds_);
}

CHIPIFY_DEVICE bool chipify_block_and(bool holds_) {
    return chipify_syncthreads_and(holds_);
}
}
#endif

#endif
