/* chipify_convert<To>(x) stands where x is converted to To, and gives what then converts as in CUDA. Between
 * types that convert alike in HIP it is x itself, so it serves in macros and templates too. */
#ifndef CHIPIFY_COMPAT_CONVERSIONS_H
#define CHIPIFY_COMPAT_CONVERSIONS_H

#include "detail/half_types.h"
#include "detail/traits.h"

#ifdef __cplusplus
extern "C++" {

enum chipify_conversion {
    chipify_alike,
    chipify_half_to_integer, /* saturates */
    chipify_real_to_integer, /* saturates, in device code */
    chipify_to_bfloat16,     /* rounds once */
    chipify_through_float    /* HIP lacks it, or lacks it on the host */
};

/* This header is C++11, since code that a host compiler reads uses it too. */
template <class Type_>
constexpr bool chipify_is_word = chipify_is_integer<Type_> && !chipify_is_same<Type_, bool> &&
                                 sizeof(chipify_conditional<chipify_is_integer<Type_>, Type_, char>) <= 8;

template <class To_, class From_>
CHIPIFY_HOST_DEVICE constexpr chipify_conversion chipify_conversion_between() {
    return CHIPIFY_NVIDIA || chipify_is_same<To_, From_>    ? chipify_alike
           : chipify_is_word<To_> && chipify_is_half<From_> ? chipify_half_to_integer
           : chipify_is_word<To_> && (chipify_is_same<From_, double> || chipify_is_same<From_, float>)
               ? chipify_real_to_integer
           : chipify_is_same<To_, chipify_bfloat16> &&
                   (chipify_is_integer<From_> || chipify_is_same<From_, double>)
               ? chipify_to_bfloat16
           : chipify_is_half<To_> && (chipify_is_integer<From_> || chipify_is_half<From_>)
               ? chipify_through_float
               : chipify_alike;
}

template <class To_, class From_, chipify_conversion Kind_, class Result_>
using chipify_if_conversion =
    chipify_enable_if<chipify_conversion_between<chipify_decay<To_>, chipify_decay<From_>>() == Kind_,
                      Result_>;

/* A number is passed by value, because it may be a bit-field. */
template <class To_, class From_, chipify_enable_if<chipify_is_arithmetic<From_>, int> = 0>
CHIPIFY_HOST_DEVICE constexpr chipify_if_conversion<To_, From_, chipify_alike, From_>
chipify_convert(From_ value_) {
    return value_;
}

template <class To_, class From_, chipify_enable_if<!chipify_is_arithmetic<chipify_decay<From_>>, int> = 0>
CHIPIFY_HOST_DEVICE constexpr chipify_if_conversion<To_, From_, chipify_alike, From_ &&>
chipify_convert(From_ &&value_) {
    return static_cast<From_ &&>(value_);
}

template <class To_, class From_>
CHIPIFY_HOST_DEVICE chipify_if_conversion<To_, From_, chipify_half_to_integer, chipify_decay<To_>>
chipify_convert(From_ value_) {
    return chipify_to_integer<chipify_decay<To_>>(chipify_widen(chipify_half_bits(value_)), chipify_rz);
}

/* NVIDIA GPUs go through 32 bits of the same signedness, which AMD's saturate too unless the compiler can see
 * the value. */
template <class To_, class From_, class Int_ = chipify_decay<To_>>
CHIPIFY_HOST_DEVICE constexpr chipify_if_conversion<To_, From_, chipify_real_to_integer, Int_>
chipify_convert(From_ value_) {
    typedef chipify_conditional<sizeof(Int_) == 8, Int_,
                                chipify_conditional<chipify_is_signed<Int_>, int, unsigned>>
        Word_;
    return __builtin_constant_p(value_) || (CHIPIFY_AMD_DEVICE_PASS && sizeof(Int_) == 8)
               ? static_cast<Int_>(chipify_truncate<Word_>(value_))
           : CHIPIFY_AMD_DEVICE_PASS ? static_cast<Int_>(static_cast<Word_>(value_))
                                     : static_cast<Int_>(value_);
}

CHIPIFY_HOST_DEVICE chipify_bf16 chipify_nearest_bfloat16(double value_) {
    return chipify_narrow<7>(chipify_odd_float(value_), chipify_rn);
}

template <class Int_> CHIPIFY_HOST_DEVICE chipify_bf16 chipify_nearest_bfloat16(Int_ value_) {
    return chipify_narrow<7>(+value_, chipify_rn);
}

template <class To_, class From_>
CHIPIFY_HOST_DEVICE chipify_if_conversion<To_, From_, chipify_to_bfloat16, chipify_decay<To_>>
chipify_convert(From_ value_) {
    return chipify_bit_cast<chipify_decay<To_>>(chipify_nearest_bfloat16(value_));
}

template <class To_, class From_>
CHIPIFY_HOST_DEVICE chipify_if_conversion<To_, From_, chipify_through_float, float>
chipify_convert(From_ value_) {
    return static_cast<float>(value_);
}

/* For an argument, a result or an initializer, where no type is written: it waits to be told the type. */
template <class From_> struct chipify_pending {
    From_ value_;

    template <class To_,
              chipify_enable_if<chipify_is_convertible<From_, To_> || chipify_is_half<To_>, int> = 0>
    CHIPIFY_HOST_DEVICE constexpr operator To_() const {
        return chipify_convert<To_>(value_);
    }
};

template <class Type_>
constexpr bool chipify_is_number = chipify_is_arithmetic<Type_> || chipify_is_half<Type_>;

template <class From_, chipify_enable_if<chipify_is_number<From_>, int> = 0>
CHIPIFY_HOST_DEVICE constexpr chipify_pending<From_> chipify_converted(From_ value_) {
    return {value_};
}

template <class From_, chipify_enable_if<!chipify_is_number<chipify_decay<From_>>, int> = 0>
CHIPIFY_HOST_DEVICE constexpr From_ &&chipify_converted(From_ &&value_) {
    return static_cast<From_ &&>(value_);
}
}
#endif

#endif
