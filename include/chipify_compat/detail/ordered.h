/* Atomic accesses with a memory order, among the threads of a scope, for host and device. */
#ifndef CHIPIFY_COMPAT_ORDERED_H
#define CHIPIFY_COMPAT_ORDERED_H

#include "native.h"

#if defined(__cplusplus) && !CHIPIFY_NVIDIA
extern "C++" {

/* The widest set of threads that an access is atomic for. The numbers are libcu++'s. */
enum chipify_reach {
    chipify_reach_system = 0,
    chipify_reach_device = 1,
    chipify_reach_block = 2,
    chipify_reach_thread = 10
};

#if CHIPIFY_AMD_DEVICE_PASS
#define CHIPIFY_ORDERED(own_, plain_, reach_, ...)                                                           \
    own_(__VA_ARGS__, reach_ == chipify_reach_system   ? __HIP_MEMORY_SCOPE_SYSTEM                           \
                      : reach_ == chipify_reach_device ? __HIP_MEMORY_SCOPE_AGENT                            \
                                                       : __HIP_MEMORY_SCOPE_WORKGROUP)
#else
#define CHIPIFY_ORDERED(own_, plain_, reach_, ...) plain_(__VA_ARGS__)
#endif

/* Accesses of an unsigned integer. An order is one of the __ATOMIC_ constants. */
template <int Reach_> struct chipify_ordered {
    template <class Word_> static CHIPIFY_HOST_DEVICE Word_ load_(const Word_ *word_, int order_) {
        return CHIPIFY_ORDERED(__hip_atomic_load, __atomic_load_n, Reach_, word_, order_);
    }

    template <class Word_> static CHIPIFY_HOST_DEVICE void store_(Word_ *word_, Word_ bits_, int order_) {
        CHIPIFY_ORDERED(__hip_atomic_store, __atomic_store_n, Reach_, word_, bits_, order_);
    }

#define CHIPIFY_FETCH(name_, own_, plain_)                                                                   \
    template <class Word_> static CHIPIFY_HOST_DEVICE Word_ name_(Word_ *word_, Word_ bits_, int order_) {   \
        return CHIPIFY_ORDERED(own_, plain_, Reach_, word_, bits_, order_);                                  \
    }

    CHIPIFY_FETCH(exchange_, __hip_atomic_exchange, __atomic_exchange_n)
    CHIPIFY_FETCH(add_, __hip_atomic_fetch_add, __atomic_fetch_add)
    CHIPIFY_FETCH(and_, __hip_atomic_fetch_and, __atomic_fetch_and)
    CHIPIFY_FETCH(or_, __hip_atomic_fetch_or, __atomic_fetch_or)
    CHIPIFY_FETCH(xor_, __hip_atomic_fetch_xor, __atomic_fetch_xor)
#undef CHIPIFY_FETCH

    template <class Word_>
    static CHIPIFY_HOST_DEVICE bool swap_if_(Word_ *word_, Word_ &expected_, Word_ bits_, int order_,
                                             int else_) {
#if CHIPIFY_AMD_DEVICE_PASS
        return CHIPIFY_ORDERED(__hip_atomic_compare_exchange_strong, , Reach_, word_, &expected_, bits_,
                               order_, else_);
#else
        return __atomic_compare_exchange_n(word_, &expected_, bits_, false, order_, else_);
#endif
    }

    static CHIPIFY_HOST_DEVICE void fence_(int order_) {
#if CHIPIFY_AMD_DEVICE_PASS
        if (order_ != __ATOMIC_RELAXED)
            Reach_ == chipify_reach_system   ? __threadfence_system()
            : Reach_ == chipify_reach_device ? __threadfence()
                                             : __threadfence_block();
#else
        __atomic_thread_fence(order_);
#endif
    }
};

/* Keeps the compiler from putting off what some lanes do before this until the others have stopped waiting.
 */
CHIPIFY_HOST_DEVICE void chipify_lanes_meet() {
#if CHIPIFY_AMD_DEVICE_PASS
    __builtin_amdgcn_wave_barrier();
#endif
}

template <class Test_> CHIPIFY_HOST_DEVICE void chipify_spin_until(Test_ is_done_) {
    chipify_lanes_meet();
    while (!is_done_()) {
#if CHIPIFY_AMD_DEVICE_PASS
        __builtin_amdgcn_s_sleep(1);
#endif
    }
    chipify_lanes_meet();
}
}
#endif

#endif
