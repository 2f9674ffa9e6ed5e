/* __syncwarp, for warps of any size. */
#ifndef CHIPIFY_COMPAT_WARP_SYNC_H
#define CHIPIFY_COMPAT_WARP_SYNC_H

#include "detail/base.h"

#if CHIPIFY_NVIDIA
#define chipify_syncwarp __syncwarp
#elif CHIPIFY_GPU_COMPILER
extern "C++" {

/* A wavefront's lanes advance together, whatever the mask. What is left to do is to keep the compiler from
 * moving memory accesses across the call. */
CHIPIFY_DEVICE void chipify_syncwarp(unsigned long long = ~0ULL) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}
}
#endif

#endif
