/* PTX's 16 barriers for a given count of threads. AMD's own barrier is for the whole block, so these are
 * counters in shared memory, which a kernel clears as it starts. */
#ifndef CHIPIFY_COMPAT_PTX_BARRIER_H
#define CHIPIFY_COMPAT_PTX_BARRIER_H

#include "ptx.h"
#include "warp.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

/* The low half counts the warps that have come, and the high half the rounds that are over. */
CHIPIFY_DEVICE unsigned *chipify_ptx_bar_counters() {
    __shared__ unsigned counters_[16];
    return counters_;
}

/* Clears the counters of the kernel's barriers, since shared memory starts with any value. */
CHIPIFY_DEVICE void chipify_ptx_bar_prepare() {
    for (int index_ = 0; index_ < 16 && chipify_thread_in_block() == 0; index_++)
        chipify_ptx_bar_counters()[index_] = 0;
    __syncthreads();
}

/* bar.arrive: counts the warp, and returns the round that it has come in. */
CHIPIFY_DEVICE unsigned chipify_ptx_bar_arrive(chipify_ptx_in barrier_, chipify_ptx_in threads_) {
    unsigned *counter_ = chipify_ptx_bar_counters() + (barrier_.bits_ & 15);
    const unsigned warps_ = chipify_ptx_get<unsigned>(threads_) / 32, lanes_ = chipify_activemask();
    const int first_ = static_cast<int>(__popc((lanes_ & (0 - lanes_)) - 1));
    unsigned seen_ = 0;
    __threadfence_block();
    chipify_syncwarp(lanes_);
    if (static_cast<int>(chipify_laneid()) == first_) {
        for (unsigned tried_ = 1; tried_ != seen_;) {
            tried_ = seen_;
            seen_ = atomicCAS(counter_, tried_,
                              (tried_ & 0xffff) + 1 >= warps_ ? (tried_ | 0xffff) + 1 : tried_ + 1);
        }
    }
    return chipify_shfl_sync(lanes_, seen_, first_) >> 16;
}

/* bar.sync with a count of threads: arrives, and waits for the others. */
CHIPIFY_DEVICE void chipify_ptx_bar_sync(chipify_ptx_in barrier_, chipify_ptx_in threads_) {
    const volatile unsigned *counter_ = chipify_ptx_bar_counters() + (barrier_.bits_ & 15);
    const unsigned round_ = chipify_ptx_bar_arrive(barrier_, threads_);
    while (*counter_ >> 16 == round_) {
#if CHIPIFY_AMD_DEVICE_PASS
        __builtin_amdgcn_s_sleep(1);
#endif
    }
    __threadfence_block();
}
}
#endif

#endif
