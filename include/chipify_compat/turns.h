/* A lane that spins on a lock keeps its whole wavefront spinning, the lane that holds the lock included. So
 * the lanes take turns at all that lies between taking the lock and releasing it. */
#ifndef CHIPIFY_COMPAT_TURNS_H
#define CHIPIFY_COMPAT_TURNS_H

#include "detail/base.h"

#if CHIPIFY_NVIDIA || !defined(__HIP_DEVICE_COMPILE__)
#define CHIPIFY_IN_TURNS
#else
/* The barrier keeps the compiler from seeing that each lane has one turn, and moving that out of the loop. */
#define CHIPIFY_IN_TURNS                                                                                     \
    for (unsigned long long chipify_waiting_ = __ballot(1); chipify_waiting_;                                \
         __builtin_amdgcn_wave_barrier(), chipify_waiting_ &= chipify_waiting_ - 1)                          \
        if (__lane_id() == static_cast<unsigned>(__builtin_ctzll(chipify_waiting_)))
#endif

#endif
