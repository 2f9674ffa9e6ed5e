/* PTX integer arithmetic. Sums and products are taken in 64 unsigned bits, where they wrap as in PTX. */
#ifndef CHIPIFY_COMPAT_PTX_INTEGER_H
#define CHIPIFY_COMPAT_PTX_INTEGER_H

#include "dot.h"
#include "ptx.h"

#if CHIPIFY_DEVICE_CXX
extern "C++" {

CHIPIFY_HOST_DEVICE chipify_u64 chipify_high_product(chipify_u64 a_, chipify_u64 b_) {
    const chipify_u64 a_low_ = a_ & 0xffffffff, b_low_ = b_ & 0xffffffff;
    const chipify_u64 middle_ = (a_ >> 32) * b_low_ + (a_low_ * b_low_ >> 32);
    return (a_ >> 32) * (b_ >> 32) + (middle_ >> 32) + ((a_low_ * (b_ >> 32) + (middle_ & 0xffffffff)) >> 32);
}

template <class Type_> CHIPIFY_HOST_DEVICE chipify_u64 chipify_ptx_product(Type_ a_, Type_ b_) {
    return static_cast<chipify_u64>(a_) * static_cast<chipify_u64>(b_);
}

template <class Type_> CHIPIFY_HOST_DEVICE bool chipify_is_negative(Type_ value_) {
    return chipify_is_signed<Type_> && static_cast<chipify_s64>(value_) < 0;
}

template <class Type_> CHIPIFY_HOST_DEVICE chipify_u64 chipify_ptx_high(Type_ a_, Type_ b_) {
    if (sizeof(Type_) < 8)
        return chipify_ptx_product(a_, b_) >> 8 * sizeof(Type_) % 64;
    return chipify_high_product(a_, b_) - (chipify_is_negative(a_) ? b_ : 0) -
           (chipify_is_negative(b_) ? a_ : 0);
}

template <class Type_> CHIPIFY_HOST_DEVICE chipify_u64 chipify_ptx_product24(Type_ a_, Type_ b_) {
    return chipify_ptx_product<Type_>(static_cast<Type_>(chipify_bits(a_) << 8) >> 8,
                                      static_cast<Type_>(chipify_bits(b_) << 8) >> 8);
}

template <class Type_> CHIPIFY_HOST_DEVICE chipify_u64 chipify_distance(Type_ a_, Type_ b_) {
    return static_cast<chipify_u64>(chipify_larger(a_, b_)) -
           static_cast<chipify_u64>(chipify_lesser(a_, b_));
}

/* PTX leaves a division by zero unspecified, and C++ leaves it undefined, as it does one that overflows. */
template <class Type_> CHIPIFY_HOST_DEVICE chipify_u64 chipify_ptx_quotient(Type_ a_, Type_ b_) {
    if (chipify_is_signed<Type_> && b_ == static_cast<Type_>(-1))
        return 0 - static_cast<chipify_u64>(a_);
    return b_ == 0 ? ~0ull : static_cast<chipify_u64>(a_ / b_);
}

CHIPIFY_PTX2(chipify_ptx_add, chipify_u64, chipify_u64, a_ + b_)
CHIPIFY_PTX2(chipify_ptx_sub, chipify_u64, chipify_u64, a_ - b_)
CHIPIFY_PTX2(chipify_ptx_add_sat, Type_, Type_, chipify_saturate<Type_>(static_cast<chipify_s64>(a_) + b_))
CHIPIFY_PTX2(chipify_ptx_sub_sat, Type_, Type_, chipify_saturate<Type_>(static_cast<chipify_s64>(a_) - b_))
CHIPIFY_PTX2(chipify_ptx_mul_lo, Type_, Type_, chipify_ptx_product(a_, b_))
CHIPIFY_PTX2(chipify_ptx_mul_wide, Type_, Type_, chipify_ptx_product(a_, b_))
CHIPIFY_PTX2(chipify_ptx_mul_hi, Type_, Type_, chipify_ptx_high(a_, b_))
CHIPIFY_PTX2(chipify_ptx_mul24_lo, Type_, Type_, chipify_ptx_product24(a_, b_))
CHIPIFY_PTX2(chipify_ptx_mul24_hi, Type_, Type_, chipify_ptx_product24(a_, b_) >> 16)
CHIPIFY_PTX3(chipify_ptx_mad_lo, Type_, Type_, chipify_u64, chipify_ptx_product(a_, b_) + c_)
CHIPIFY_PTX3(chipify_ptx_mad_wide, Type_, Type_, chipify_u64, chipify_ptx_product(a_, b_) + c_)
CHIPIFY_PTX3(chipify_ptx_mad_hi, Type_, Type_, chipify_u64, chipify_ptx_high(a_, b_) + c_)
CHIPIFY_PTX3(chipify_ptx_mad24_lo, Type_, Type_, chipify_u64, chipify_ptx_product24(a_, b_) + c_)
CHIPIFY_PTX3(chipify_ptx_mad24_hi, Type_, Type_, chipify_u64, (chipify_ptx_product24(a_, b_) >> 16) + c_)
CHIPIFY_PTX3(chipify_ptx_mad_hi_sat, Type_, Type_, Type_,
             chipify_saturate<Type_>(static_cast<chipify_s64>(static_cast<Type_>(chipify_ptx_high(a_, b_))) +
                                     c_))
CHIPIFY_PTX2(chipify_ptx_div, Type_, Type_, chipify_ptx_quotient(a_, b_))
CHIPIFY_PTX2(chipify_ptx_rem, Type_, Type_, a_ - chipify_ptx_quotient(a_, b_) * b_)
CHIPIFY_PTX1(chipify_ptx_neg, chipify_u64, 0 - a_)
CHIPIFY_PTX1(chipify_ptx_abs, Type_, chipify_distance<Type_>(a_, 0))
CHIPIFY_PTX2(chipify_ptx_min, Type_, Type_, chipify_lesser(a_, b_))
CHIPIFY_PTX2(chipify_ptx_max, Type_, Type_, chipify_larger(a_, b_))
CHIPIFY_PTX2(chipify_ptx_min_relu, Type_, Type_, chipify_larger<Type_>(chipify_lesser(a_, b_), 0))
CHIPIFY_PTX2(chipify_ptx_max_relu, Type_, Type_, chipify_larger<Type_>(chipify_larger(a_, b_), 0))
CHIPIFY_PTX3(chipify_ptx_sad, Type_, Type_, chipify_u64, chipify_distance(a_, b_) + c_)

/* One of Count_ lanes of a register, as signed as Type_. */
template <class Type_, int Count_>
using chipify_ptx_lane =
    std::conditional_t<std::is_signed<Type_>{}, std::make_signed_t<chipify_unsigned<4 / Count_>>,
                       chipify_unsigned<4 / Count_>>;

#define CHIPIFY_PTX_DOT(name_, lanes_, shift_)                                                               \
    template <class A_, class B_, class D_>                                                                  \
    CHIPIFY_HOST_DEVICE void name_(D_ &d_, chipify_ptx_in a_, chipify_ptx_in b_, chipify_ptx_in c_) {        \
        chipify_ptx_mov(d_, chipify_dot<chipify_ptx_lane<A_, lanes_>, chipify_ptx_lane<B_, 4>>(              \
                                chipify_ptx_get<unsigned>(a_), chipify_ptx_get<unsigned>(b_) >> shift_,      \
                                chipify_ptx_get<unsigned>(c_)));                                             \
    }

CHIPIFY_PTX_DOT(chipify_ptx_dp4a, 4, 0)
CHIPIFY_PTX_DOT(chipify_ptx_dp2a_lo, 2, 0)
CHIPIFY_PTX_DOT(chipify_ptx_dp2a_hi, 2, 16)
}
#endif

#endif
