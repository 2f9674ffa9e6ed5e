/* Loads and stores with a cache hint: __ldcs, __stcg and kin, for scalars, vectors and 16-bit floats.
 * A hint that code uses to see what other blocks wrote (cg, cv, wt) becomes a volatile access, which on AMD
 * GPUs goes past the caches that are not coherent. A streaming hint (cs, lu) becomes a non-temporal one. */
#ifndef CHIPIFY_COMPAT_CACHE_H
#define CHIPIFY_COMPAT_CACHE_H

#include "detail/native.h"

#if CHIPIFY_DEVICE_CXX
extern "C++" {

#if CHIPIFY_NVIDIA && CHIPIFY_GPU_COMPILER
#define CHIPIFY_CACHE_ACCESS CHIPIFY_DEVICE
#define CHIPIFY_CACHE_OR(native_, ...) native_

/* For translated PTX, whose vectors are not among the types that CUDA's functions take. */
template <class Value_>
using chipify_carrier = std::conditional_t<sizeof(Value_) == 16, uint4, chipify_unsigned<sizeof(Value_)>>;

template <class Value_> CHIPIFY_DEVICE Value_ chipify_load_fresh(const Value_ *from_) {
    return chipify_bit_cast<Value_>(__ldcv(reinterpret_cast<const chipify_carrier<Value_> *>(from_)));
}

template <class Value_> CHIPIFY_DEVICE void chipify_store_through(Value_ *to_, Value_ value_) {
    __stwt(reinterpret_cast<chipify_carrier<Value_> *>(to_),
           chipify_bit_cast<chipify_carrier<Value_>>(value_));
}
#else
#define CHIPIFY_CACHE_ACCESS CHIPIFY_HOST_DEVICE
#define CHIPIFY_CACHE_OR(native_, ...) __VA_ARGS__

/* A built-in type that moves a Value_ in one access: a struct can be neither volatile nor non-temporal. */
template <class Value_, bool = (sizeof(Value_) > 8)> struct chipify_carrier {
    typedef chipify_unsigned<sizeof(Value_)> __attribute__((may_alias, aligned(alignof(Value_)))) type_;
};

template <class Value_> struct chipify_carrier<Value_, true> {
    typedef unsigned __attribute__((vector_size(sizeof(Value_)), may_alias, aligned(alignof(Value_)))) type_;
};

template <class Value_> CHIPIFY_HOST_DEVICE Value_ chipify_load_fresh(const Value_ *from_) {
    typedef typename chipify_carrier<Value_>::type_ Carrier_;
    const Carrier_ bits_ = *reinterpret_cast<const volatile Carrier_ *>(from_);
    return chipify_bit_cast<Value_>(bits_);
}

template <class Value_> CHIPIFY_HOST_DEVICE void chipify_store_through(Value_ *to_, Value_ value_) {
    typedef typename chipify_carrier<Value_>::type_ Carrier_;
    *reinterpret_cast<volatile Carrier_ *>(to_) = chipify_bit_cast<Carrier_>(value_);
}

template <class Value_> CHIPIFY_HOST_DEVICE Value_ chipify_load_once(const Value_ *from_) {
#ifdef __clang__
    typedef typename chipify_carrier<Value_>::type_ Carrier_;
    return chipify_bit_cast<Value_>(__builtin_nontemporal_load(reinterpret_cast<const Carrier_ *>(from_)));
#else
    return *from_;
#endif
}

template <class Value_> CHIPIFY_HOST_DEVICE void chipify_store_once(Value_ *to_, Value_ value_) {
#ifdef __clang__
    typedef typename chipify_carrier<Value_>::type_ Carrier_;
    __builtin_nontemporal_store(chipify_bit_cast<Carrier_>(value_), reinterpret_cast<Carrier_ *>(to_));
#else
    *to_ = value_;
#endif
}
#endif

#define CHIPIFY_CACHE_LOAD(ours_, cuda_, ...)                                                                \
    template <class Value_> CHIPIFY_CACHE_ACCESS Value_ ours_(const Value_ *from_) {                         \
        return CHIPIFY_CACHE_OR(cuda_(from_), __VA_ARGS__);                                                  \
    }

/* The pointer alone gives the type, so that the value converts as it does for CUDA's overloads. */
#define CHIPIFY_CACHE_STORE(ours_, cuda_, ...)                                                               \
    template <class Value_> CHIPIFY_CACHE_ACCESS void ours_(Value_ *to_, std::remove_cv_t<Value_> value_) {  \
        CHIPIFY_CACHE_OR(cuda_(to_, value_), __VA_ARGS__);                                                   \
    }

CHIPIFY_CACHE_LOAD(chipify_ldca, __ldca, *from_)
CHIPIFY_CACHE_LOAD(chipify_ldcg, __ldcg, chipify_load_fresh(from_))
CHIPIFY_CACHE_LOAD(chipify_ldcv, __ldcv, chipify_load_fresh(from_))
CHIPIFY_CACHE_LOAD(chipify_ldcs, __ldcs, chipify_load_once(from_))
CHIPIFY_CACHE_LOAD(chipify_ldlu, __ldlu, chipify_load_once(from_))
CHIPIFY_CACHE_STORE(chipify_stwb, __stwb, *to_ = value_)
CHIPIFY_CACHE_STORE(chipify_stcg, __stcg, chipify_store_through(to_, value_))
CHIPIFY_CACHE_STORE(chipify_stwt, __stwt, chipify_store_through(to_, value_))
CHIPIFY_CACHE_STORE(chipify_stcs, __stcs, chipify_store_once(to_, value_))
}
#endif

#endif
