/* How a stand-in for a CUDA intrinsic is declared, and how it gives way to the real one. The headers that
 * host code needs keep to what GCC takes as C++11. */
#ifndef CHIPIFY_COMPAT_NATIVE_H
#define CHIPIFY_COMPAT_NATIVE_H

#include "base.h"

#ifdef __cplusplus
#include <type_traits>

#include "traits.h"

extern "C++" {

/* CUDA's own call in device code for NVIDIA, and the portable expression everywhere else. */
#if CHIPIFY_NVIDIA && defined(__CUDA_ARCH__)
#define CHIPIFY_NATIVE_OR(native_, ...) (native_)
#else
#define CHIPIFY_NATIVE_OR(native_, ...) (__VA_ARGS__)
#endif

/* clang defines the GPU's macros in the host's pass too. */
#if defined(__AMDGCN__) && defined(__HIP_DEVICE_COMPILE__)
#define CHIPIFY_AMD_DEVICE_PASS 1
#else
#define CHIPIFY_AMD_DEVICE_PASS 0
#endif

/* A function declared so loses to a plain one of the same signature, from HIP or from the project, instead
 * of colliding with it; yet it is more specialised than a template such as std::min. */
#define CHIPIFY_WEAK template <int = 0>
#define CHIPIFY_INTRINSIC CHIPIFY_WEAK CHIPIFY_HOST_DEVICE

/* A function declared so, for clang, wins against HIP's of the same signature. */
#if defined(__clang__) && !CHIPIFY_NVIDIA
#define CHIPIFY_PREFERRED __attribute__((enable_if(true, "")))
#else
#define CHIPIFY_PREFERRED
#endif

/* Constants, as nvcc lets device code call none of the standard library's functions. */
template <class Type_> constexpr bool chipify_is_signed = std::is_signed<Type_>{};
template <class Type_> constexpr bool chipify_is_integer = std::is_integral<Type_>{};
template <class Type_> constexpr bool chipify_is_arithmetic = std::is_arithmetic<Type_>{};
template <class From_, class To_> constexpr bool chipify_is_convertible = std::is_convertible<From_, To_>{};
template <class A_, class B_> constexpr bool chipify_is_same = std::is_same<A_, B_>{};

/* The unsigned integer of a size in bytes. */
template <unsigned Size_>
using chipify_unsigned =
    chipify_conditional<Size_ == 1, unsigned char,
                        chipify_conditional<Size_ == 2, unsigned short,
                                            chipify_conditional<Size_ == 4, unsigned, unsigned long long>>>;

template <class Value_> CHIPIFY_HOST_DEVICE chipify_unsigned<sizeof(Value_)> chipify_bits(Value_ value_) {
    return chipify_bit_cast<chipify_unsigned<sizeof(Value_)>>(value_);
}

template <class Value_> CHIPIFY_HOST_DEVICE Value_ chipify_from_bits(unsigned long long bits_) {
    return chipify_bit_cast<Value_>(static_cast<chipify_unsigned<sizeof(Value_)>>(bits_));
}

template <class Value_> CHIPIFY_HOST_DEVICE constexpr Value_ chipify_lesser(Value_ a_, Value_ b_) {
    return b_ < a_ ? b_ : a_;
}

template <class Value_> CHIPIFY_HOST_DEVICE constexpr Value_ chipify_larger(Value_ a_, Value_ b_) {
    return a_ < b_ ? b_ : a_;
}

template <class Int_> CHIPIFY_HOST_DEVICE constexpr Int_ chipify_highest() {
    return static_cast<Int_>(~0ull >> (64 - 8 * sizeof(Int_) + chipify_is_signed<Int_>));
}

template <class Int_> CHIPIFY_HOST_DEVICE constexpr Int_ chipify_lowest() {
    return static_cast<Int_>(~chipify_highest<Int_>());
}

/* The nearest integer that To_ can hold. */
template <class To_, class From_> CHIPIFY_HOST_DEVICE To_ chipify_saturate(From_ value_) {
    if (sizeof(From_) < 8 && sizeof(To_) < 8) /* The common case, in a form that becomes one instruction. */
        return static_cast<To_>(chipify_lesser<long long>(
            chipify_larger<long long>(value_, chipify_lowest<To_>()), chipify_highest<To_>()));
    if (value_ > 0)
        return static_cast<To_>(chipify_lesser<unsigned long long>(value_, chipify_highest<To_>()));
    return static_cast<To_>(chipify_larger<long long>(value_, chipify_lowest<To_>()));
}
}
#endif

#endif
