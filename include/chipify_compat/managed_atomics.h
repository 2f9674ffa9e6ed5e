/* On gfx90a, the instructions for the least and the greatest integer do nothing in managed memory.
 * Compare-and-swap works there, so these overloads use it, and win against HIP's. */
#ifndef CHIPIFY_COMPAT_MANAGED_ATOMICS_H
#define CHIPIFY_COMPAT_MANAGED_ATOMICS_H

#include "detail/native.h"

#if CHIPIFY_AMD_DEVICE_PASS && defined(__gfx90a__)
extern "C++" {

/* `wins_` tells whether a value is to replace another. Most calls end after the load. */
template <class Integer_, class Test_>
CHIPIFY_DEVICE Integer_ chipify_atomic_extreme(Integer_ *address_, Integer_ value_, Test_ wins_) {
    Integer_ seen_ = __hip_atomic_load(address_, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    while (wins_(value_, seen_) &&
           !__hip_atomic_compare_exchange_strong(address_, &seen_, value_, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                                 __HIP_MEMORY_SCOPE_AGENT)) {
    }
    return seen_;
}

#define CHIPIFY_EXTREMES(Integer_)                                                                           \
    CHIPIFY_DEVICE Integer_ atomicMin(Integer_ *address_, Integer_ value_) CHIPIFY_PREFERRED {               \
        return chipify_atomic_extreme(address_, value_, [](Integer_ a_, Integer_ b_) { return a_ < b_; });   \
    }                                                                                                        \
    CHIPIFY_DEVICE Integer_ atomicMax(Integer_ *address_, Integer_ value_) CHIPIFY_PREFERRED {               \
        return chipify_atomic_extreme(address_, value_, [](Integer_ a_, Integer_ b_) { return a_ > b_; });   \
    }

CHIPIFY_EXTREMES(int)
CHIPIFY_EXTREMES(unsigned)
CHIPIFY_EXTREMES(long long)
CHIPIFY_EXTREMES(unsigned long long)

#undef CHIPIFY_EXTREMES
}
#endif

#endif
