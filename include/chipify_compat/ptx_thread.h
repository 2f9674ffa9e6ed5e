/* PTX's special registers for a thread's place and for the clock, and the barrier of a whole block. */
#ifndef CHIPIFY_COMPAT_PTX_THREAD_H
#define CHIPIFY_COMPAT_PTX_THREAD_H

#include "block_votes.h"
#include "control.h"
#include "ptx.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

#define CHIPIFY_PTX_AXES(name_, builtin_)                                                                    \
    CHIPIFY_DEVICE unsigned name_##_x() {                                                                    \
        return builtin_.x;                                                                                   \
    }                                                                                                        \
    CHIPIFY_DEVICE unsigned name_##_y() {                                                                    \
        return builtin_.y;                                                                                   \
    }                                                                                                        \
    CHIPIFY_DEVICE unsigned name_##_z() {                                                                    \
        return builtin_.z;                                                                                   \
    }

CHIPIFY_PTX_AXES(chipify_ptx_tid, threadIdx)
CHIPIFY_PTX_AXES(chipify_ptx_ntid, blockDim)
CHIPIFY_PTX_AXES(chipify_ptx_ctaid, blockIdx)
CHIPIFY_PTX_AXES(chipify_ptx_nctaid, gridDim)

CHIPIFY_DEVICE unsigned chipify_ptx_clock() {
    return static_cast<unsigned>(clock64());
}
CHIPIFY_DEVICE chipify_u64 chipify_ptx_clock64() {
    return static_cast<chipify_u64>(clock64());
}

/* %globaltimer: nanoseconds, from a clock that ticks at 25 MHz before gfx940 and at 100 MHz since. */
CHIPIFY_DEVICE chipify_u64 chipify_ptx_globaltimer() {
#if CHIPIFY_NVIDIA
    chipify_u64 time_;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time_));
    return time_;
#elif defined(__GFX9__) && !defined(__gfx940__) && !defined(__gfx941__) && !defined(__gfx942__) &&           \
    !defined(__gfx950__)
    return 40 * static_cast<chipify_u64>(wall_clock64());
#else
    return 10 * static_cast<chipify_u64>(wall_clock64());
#endif
}
CHIPIFY_DEVICE unsigned chipify_ptx_globaltimer_lo() {
    return static_cast<unsigned>(chipify_ptx_globaltimer());
}
CHIPIFY_DEVICE unsigned chipify_ptx_globaltimer_hi() {
    return static_cast<unsigned>(chipify_ptx_globaltimer() >> 32);
}

/* %nsmid: a number above every %smid. */
CHIPIFY_DEVICE unsigned chipify_ptx_nsmid() {
#if CHIPIFY_NVIDIA
    unsigned count_;
    asm("mov.u32 %0, %%nsmid;" : "=r"(count_));
    return count_;
#else
    return 1024;
#endif
}

/* %smid: names the compute unit. The numbers have gaps. */
CHIPIFY_DEVICE unsigned chipify_ptx_smid() {
#if CHIPIFY_NVIDIA
    unsigned unit_;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(unit_));
    return unit_;
#else
    return __smid() % chipify_ptx_nsmid();
#endif
}

CHIPIFY_DEVICE void chipify_ptx_nanosleep(chipify_ptx_in time_) {
    chipify_nanosleep(chipify_ptx_get<unsigned>(time_));
}

/* Without a count of threads every barrier waits for the whole block, so its number does not matter. */
CHIPIFY_DEVICE void chipify_ptx_bar_sync(chipify_ptx_in) {
    __syncthreads();
}

#define CHIPIFY_PTX_BAR_RED(name_, vote_)                                                                    \
    template <class D_> CHIPIFY_DEVICE void name_(D_ &d_, chipify_ptx_in, chipify_ptx_in holds_) {           \
        chipify_ptx_mov(d_, vote_(chipify_ptx_get<bool>(holds_)));                                           \
    }

CHIPIFY_PTX_BAR_RED(chipify_ptx_bar_popc, chipify_syncthreads_count)
CHIPIFY_PTX_BAR_RED(chipify_ptx_bar_and, chipify_syncthreads_and)
CHIPIFY_PTX_BAR_RED(chipify_ptx_bar_or, chipify_syncthreads_or)
}
#endif

#endif
