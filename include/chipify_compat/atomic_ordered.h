/* The __nv_atomic_* functions, which take a memory order and a thread scope. */
#ifndef CHIPIFY_COMPAT_ATOMIC_ORDERED_H
#define CHIPIFY_COMPAT_ATOMIC_ORDERED_H

#include "detail/atomic_update.h"

#if CHIPIFY_NVIDIA
#define CHIPIFY_ATOMIC_RELAXED __NV_ATOMIC_RELAXED
#define CHIPIFY_ATOMIC_CONSUME __NV_ATOMIC_CONSUME
#define CHIPIFY_ATOMIC_ACQUIRE __NV_ATOMIC_ACQUIRE
#define CHIPIFY_ATOMIC_RELEASE __NV_ATOMIC_RELEASE
#define CHIPIFY_ATOMIC_ACQ_REL __NV_ATOMIC_ACQ_REL
#define CHIPIFY_ATOMIC_SEQ_CST __NV_ATOMIC_SEQ_CST
#define CHIPIFY_THREAD_SCOPE_THREAD __NV_THREAD_SCOPE_THREAD
#define CHIPIFY_THREAD_SCOPE_BLOCK __NV_THREAD_SCOPE_BLOCK
#define CHIPIFY_THREAD_SCOPE_CLUSTER __NV_THREAD_SCOPE_CLUSTER
#define CHIPIFY_THREAD_SCOPE_DEVICE __NV_THREAD_SCOPE_DEVICE
#define CHIPIFY_THREAD_SCOPE_SYSTEM __NV_THREAD_SCOPE_SYSTEM
#define chipify_atomic_add __nv_atomic_add
#define chipify_atomic_and __nv_atomic_and
#define chipify_atomic_compare_exchange __nv_atomic_compare_exchange
#define chipify_atomic_compare_exchange_n __nv_atomic_compare_exchange_n
#define chipify_atomic_exchange __nv_atomic_exchange
#define chipify_atomic_exchange_n __nv_atomic_exchange_n
#define chipify_atomic_fetch_add __nv_atomic_fetch_add
#define chipify_atomic_fetch_and __nv_atomic_fetch_and
#define chipify_atomic_fetch_max __nv_atomic_fetch_max
#define chipify_atomic_fetch_min __nv_atomic_fetch_min
#define chipify_atomic_fetch_or __nv_atomic_fetch_or
#define chipify_atomic_fetch_sub __nv_atomic_fetch_sub
#define chipify_atomic_fetch_xor __nv_atomic_fetch_xor
#define chipify_atomic_load __nv_atomic_load
#define chipify_atomic_load_n __nv_atomic_load_n
#define chipify_atomic_max __nv_atomic_max
#define chipify_atomic_min __nv_atomic_min
#define chipify_atomic_or __nv_atomic_or
#define chipify_atomic_store __nv_atomic_store
#define chipify_atomic_store_n __nv_atomic_store_n
#define chipify_atomic_sub __nv_atomic_sub
#define chipify_atomic_thread_fence __nv_atomic_thread_fence
#define chipify_atomic_xor __nv_atomic_xor
#elif CHIPIFY_GPU_COMPILER
extern "C++" {

enum {
    CHIPIFY_ATOMIC_RELAXED = __ATOMIC_RELAXED,
    CHIPIFY_ATOMIC_CONSUME = __ATOMIC_CONSUME,
    CHIPIFY_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
    CHIPIFY_ATOMIC_RELEASE = __ATOMIC_RELEASE,
    CHIPIFY_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
    CHIPIFY_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};

/* Numbered as in CUDA. */
enum {
    CHIPIFY_THREAD_SCOPE_THREAD,
    CHIPIFY_THREAD_SCOPE_BLOCK,
    CHIPIFY_THREAD_SCOPE_CLUSTER,
    CHIPIFY_THREAD_SCOPE_DEVICE,
    CHIPIFY_THREAD_SCOPE_SYSTEM
};

/* AMD GPUs have no clusters; the device is the next wider scope. */
CHIPIFY_DEVICE int chipify_hip_scope(int scope_) {
    if (scope_ == CHIPIFY_THREAD_SCOPE_THREAD)
        return __HIP_MEMORY_SCOPE_SINGLETHREAD;
    if (scope_ == CHIPIFY_THREAD_SCOPE_BLOCK)
        return __HIP_MEMORY_SCOPE_WORKGROUP;
    return scope_ == CHIPIFY_THREAD_SCOPE_SYSTEM ? __HIP_MEMORY_SCOPE_SYSTEM : __HIP_MEMORY_SCOPE_AGENT;
}

/* Any order but relaxed gets the strongest fence. */
CHIPIFY_DEVICE void chipify_atomic_thread_fence(int order_, int scope_ = CHIPIFY_THREAD_SCOPE_SYSTEM) {
    if (order_ == CHIPIFY_ATOMIC_RELAXED)
        return;
    if (scope_ <= CHIPIFY_THREAD_SCOPE_BLOCK)
        __threadfence_block();
    else if (scope_ <= CHIPIFY_THREAD_SCOPE_DEVICE)
        __threadfence();
    else
        __threadfence_system();
}

template <class Value_>
CHIPIFY_DEVICE chipify_plain<Value_> chipify_atomic_load_n(Value_ *address_, int order_,
                                                           int scope_ = CHIPIFY_THREAD_SCOPE_SYSTEM) {
    return chipify_bit_cast<chipify_plain<Value_>>(
        __hip_atomic_load(chipify_bits_at(address_), order_, chipify_hip_scope(scope_)));
}

template <class Value_>
CHIPIFY_DEVICE void chipify_atomic_store_n(Value_ *address_, chipify_plain<Value_> value_, int order_,
                                           int scope_ = CHIPIFY_THREAD_SCOPE_SYSTEM) {
    __hip_atomic_store(chipify_bits_at(address_), chipify_bit_cast<chipify_bits_of<Value_>>(value_), order_,
                       chipify_hip_scope(scope_));
}

template <class Value_>
CHIPIFY_DEVICE chipify_plain<Value_> chipify_atomic_exchange_n(Value_ *address_, chipify_plain<Value_> value_,
                                                               int order_,
                                                               int scope_ = CHIPIFY_THREAD_SCOPE_SYSTEM) {
    const auto bits_ = chipify_bit_cast<chipify_bits_of<Value_>>(value_);
    return chipify_bit_cast<chipify_plain<Value_>>(
        __hip_atomic_exchange(chipify_bits_at(address_), bits_, order_, chipify_hip_scope(scope_)));
}

/* A strong exchange also serves for a weak one. */
template <class Value_>
CHIPIFY_DEVICE bool chipify_atomic_compare_exchange_n(Value_ *address_, chipify_plain<Value_> *expected_,
                                                      chipify_plain<Value_> desired_, bool, int success_,
                                                      int failure_,
                                                      int scope_ = CHIPIFY_THREAD_SCOPE_SYSTEM) {
    auto seen_ = chipify_bit_cast<chipify_bits_of<Value_>>(*expected_);
    const auto bits_ = chipify_bit_cast<chipify_bits_of<Value_>>(desired_);
    if (__hip_atomic_compare_exchange_strong(chipify_bits_at(address_), &seen_, bits_, success_, failure_,
                                             chipify_hip_scope(scope_)))
        return true;
    *expected_ = chipify_bit_cast<chipify_plain<Value_>>(seen_);
    return false;
}

template <class Value_>
CHIPIFY_DEVICE void chipify_atomic_load(Value_ *address_, chipify_plain<Value_> *result_, int order_,
                                        int scope_ = CHIPIFY_THREAD_SCOPE_SYSTEM) {
    *result_ = chipify_atomic_load_n(address_, order_, scope_);
}

template <class Value_>
CHIPIFY_DEVICE void chipify_atomic_store(Value_ *address_, const chipify_plain<Value_> *value_, int order_,
                                         int scope_ = CHIPIFY_THREAD_SCOPE_SYSTEM) {
    chipify_atomic_store_n(address_, *value_, order_, scope_);
}

template <class Value_>
CHIPIFY_DEVICE void chipify_atomic_exchange(Value_ *address_, const chipify_plain<Value_> *value_,
                                            chipify_plain<Value_> *result_, int order_,
                                            int scope_ = CHIPIFY_THREAD_SCOPE_SYSTEM) {
    *result_ = chipify_atomic_exchange_n(address_, *value_, order_, scope_);
}

template <class Value_>
CHIPIFY_DEVICE bool chipify_atomic_compare_exchange(Value_ *address_, chipify_plain<Value_> *expected_,
                                                    const chipify_plain<Value_> *desired_, bool weak_,
                                                    int success_, int failure_,
                                                    int scope_ = CHIPIFY_THREAD_SCOPE_SYSTEM) {
    return chipify_atomic_compare_exchange_n(address_, expected_, *desired_, weak_, success_, failure_,
                                             scope_);
}

/* An operation in its two forms: one returns the old value, the other nothing. */
#define CHIPIFY_ORDERED_ATOMIC(fetching_, plain_, builtin_)                                                  \
    template <class Value_>                                                                                  \
    CHIPIFY_DEVICE chipify_plain<Value_> fetching_(Value_ *address_, chipify_plain<Value_> value_,           \
                                                   int order_, int scope_ = CHIPIFY_THREAD_SCOPE_SYSTEM) {   \
        return builtin_(const_cast<chipify_plain<Value_> *>(address_), value_, order_,                       \
                        chipify_hip_scope(scope_));                                                          \
    }                                                                                                        \
    template <class Value_>                                                                                  \
    CHIPIFY_DEVICE void plain_(Value_ *address_, chipify_plain<Value_> value_, int order_,                   \
                               int scope_ = CHIPIFY_THREAD_SCOPE_SYSTEM) {                                   \
        fetching_(address_, value_, order_, scope_);                                                         \
    }

CHIPIFY_ORDERED_ATOMIC(chipify_atomic_fetch_add, chipify_atomic_add, __hip_atomic_fetch_add)
CHIPIFY_ORDERED_ATOMIC(chipify_atomic_fetch_sub, chipify_atomic_sub, __hip_atomic_fetch_sub)
CHIPIFY_ORDERED_ATOMIC(chipify_atomic_fetch_and, chipify_atomic_and, __hip_atomic_fetch_and)
CHIPIFY_ORDERED_ATOMIC(chipify_atomic_fetch_or, chipify_atomic_or, __hip_atomic_fetch_or)
CHIPIFY_ORDERED_ATOMIC(chipify_atomic_fetch_xor, chipify_atomic_xor, __hip_atomic_fetch_xor)
CHIPIFY_ORDERED_ATOMIC(chipify_atomic_fetch_min, chipify_atomic_min, __hip_atomic_fetch_min)
CHIPIFY_ORDERED_ATOMIC(chipify_atomic_fetch_max, chipify_atomic_max, __hip_atomic_fetch_max)

#undef CHIPIFY_ORDERED_ATOMIC
}
#endif

#endif
