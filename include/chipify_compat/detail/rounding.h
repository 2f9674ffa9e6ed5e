/* IEEE arithmetic and conversions in each rounding direction, without touching the rounding mode.
 * An operation takes the nearest result, finds the sign of its error exactly, and steps to the neighbouring
 * number if the direction asks for that. Operands are scaled first, so that the error cannot underflow. */
#ifndef CHIPIFY_COMPAT_ROUNDING_H
#define CHIPIFY_COMPAT_ROUNDING_H

#include "native.h"

#ifdef __cplusplus
#include <math.h>

extern "C++" {

/* Opens a function whose operations must each be rounded, as written. */
#if defined(__clang__) && !CHIPIFY_NVIDIA
#define CHIPIFY_AS_WRITTEN _Pragma("clang fp contract(off) reassociate(off)")
#else
#define CHIPIFY_AS_WRITTEN
#endif

enum chipify_rounding { chipify_rn, chipify_rz, chipify_rd, chipify_ru };

/* Hides where a value came from. Only fast math needs it, which fuses operations in spite of the pragma. */
template <class Real_> CHIPIFY_HOST_DEVICE Real_ chipify_settled(Real_ value_) {
#if CHIPIFY_AMD_DEVICE_PASS && defined(__FAST_MATH__)
    __asm__("" : "+v"(value_));
#endif
    return value_;
}

template <class Real_> CHIPIFY_HOST_DEVICE bool chipify_sign_bit(Real_ value_) {
    return chipify_bits(value_) >> (8 * sizeof value_ - 1);
}

CHIPIFY_HOST_DEVICE bool chipify_rounds_outward(chipify_rounding mode_, bool negative_) {
    return mode_ == (negative_ ? chipify_rd : chipify_ru);
}

/* error_ has the sign of the exact result less nearest_. It is zero or NaN if nearest_ is exact. */
template <class Real_, class Error_>
CHIPIFY_HOST_DEVICE Real_ chipify_redirect(Real_ nearest_, Error_ error_, chipify_rounding mode_) {
    if (mode_ == chipify_rn || !(error_ < 0 || error_ > 0))
        return nearest_;
    const bool negative_ = chipify_sign_bit(nearest_), exact_is_outward_ = (error_ < 0) == negative_;
    if (exact_is_outward_ != chipify_rounds_outward(mode_, negative_))
        return nearest_;
    return chipify_from_bits<Real_>(exact_is_outward_ ? chipify_bits(nearest_) + 1
                                                      : chipify_bits(nearest_) - 1);
}

/* Returns the nearest sum, and leaves in error_ exactly what that lacks. */
template <class Real_> CHIPIFY_HOST_DEVICE Real_ chipify_split_sum(Real_ a_, Real_ b_, Real_ &error_) {
    CHIPIFY_AS_WRITTEN
    const Real_ sum_ = chipify_settled(chipify_settled(a_) + chipify_settled(b_));
    error_ = ::fabs(a_) < ::fabs(b_) ? a_ - (sum_ - b_) : b_ - (sum_ - a_);
    return sum_;
}

template <class Real_>
CHIPIFY_HOST_DEVICE Real_ chipify_rounded_add(Real_ a_, Real_ b_, chipify_rounding mode_) {
    Real_ error_;
    const Real_ sum_ = chipify_split_sum(a_, b_, error_);
    if (mode_ == chipify_rd && sum_ == 0) /* Rounding down, numbers that cancel give -0. */
        return chipify_sign_bit(a_) || chipify_sign_bit(b_) ? -Real_(0) : Real_(0);
    return chipify_redirect(sum_, error_, mode_);
}

template <class Real_>
CHIPIFY_HOST_DEVICE Real_ chipify_rounded_mul(Real_ a_, Real_ b_, chipify_rounding mode_) {
    CHIPIFY_AS_WRITTEN
    const Real_ product_ = chipify_settled(a_ * b_);
    if (mode_ == chipify_rn)
        return product_;
    int a_power_, b_power_;
    const Real_ x_ = ::frexp(a_, &a_power_), y_ = ::frexp(b_, &b_power_);
    return chipify_redirect(product_, ::fma(x_, y_, -::ldexp(product_, -a_power_ - b_power_)), mode_);
}

/* Quotients and roots go through double, since a compiler flag makes those of float approximate. */
template <class Real_>
CHIPIFY_HOST_DEVICE Real_ chipify_rounded_div(Real_ a_, Real_ b_, chipify_rounding mode_) {
    const Real_ quotient_ = static_cast<Real_>(static_cast<double>(a_) / static_cast<double>(b_));
    if (mode_ == chipify_rn)
        return quotient_;
    int a_power_, b_power_;
    const Real_ x_ = ::frexp(a_, &a_power_), y_ = ::frexp(b_, &b_power_);
    const Real_ remainder_ = ::fma(-::ldexp(quotient_, b_power_ - a_power_), y_, x_);
    return chipify_redirect(quotient_, b_ < 0 ? -remainder_ : remainder_, mode_);
}

template <class Real_> CHIPIFY_HOST_DEVICE Real_ chipify_rounded_sqrt(Real_ a_, chipify_rounding mode_) {
    const Real_ root_ = static_cast<Real_>(::sqrt(static_cast<double>(a_)));
    if (mode_ == chipify_rn)
        return root_;
    int power_;
    const Real_ x_ = ::frexp(root_, &power_);
    return chipify_redirect(root_, ::fma(-x_, x_, ::ldexp(a_, -2 * power_)), mode_);
}

/* A number with the sign of the exact sum of four. */
template <class Real_> CHIPIFY_HOST_DEVICE Real_ chipify_sign_of_sum(Real_ a_, Real_ b_, Real_ c_, Real_ d_) {
    /* Turn the terms, one at a time, into parts that do not overlap, smallest first. */
    Real_ parts_[4] = {a_, b_, c_, d_};
    for (int next_ = 1; next_ < 4; ++next_)
        for (int part_ = 0; part_ < next_; ++part_)
            parts_[next_] = chipify_split_sum(parts_[next_], parts_[part_], parts_[part_]);
    return parts_[3] != 0 ? parts_[3] : parts_[2] != 0 ? parts_[2] : parts_[1] != 0 ? parts_[1] : parts_[0];
}

/* A number with the sign of a_ * b_ + c_ - nearest_, for finite operands. */
template <class Real_>
CHIPIFY_HOST_DEVICE Real_ chipify_fma_error(Real_ a_, Real_ b_, Real_ c_, Real_ nearest_) {
    CHIPIFY_AS_WRITTEN
    if (nearest_ * 0 != 0)
        return -nearest_;
    int a_power_, b_power_, c_power_;
    const Real_ x_ = ::frexp(a_, &a_power_), y_ = ::frexp(b_, &b_power_), z_ = ::frexp(c_, &c_power_);
    const Real_ high_ = chipify_settled(x_ * y_);
    /* A term this many bits below the other counts only by its sign. */
    const int far_ = 16 * sizeof(Real_), power_ = a_power_ + b_power_, gap_ = c_power_ - power_;
    if (high_ == 0 || (c_ != 0 && gap_ > far_))
        return high_;
    return chipify_sign_of_sum<Real_>(::fma(x_, y_, -high_), high_, ::ldexp(z_, chipify_larger(gap_, -far_)),
                                      -::ldexp(nearest_, -power_));
}

template <class Real_>
CHIPIFY_HOST_DEVICE Real_ chipify_rounded_fma(Real_ a_, Real_ b_, Real_ c_, chipify_rounding mode_) {
    const Real_ nearest_ = ::fma(a_, b_, c_);
    if (mode_ == chipify_rn || a_ * 0 + b_ * 0 + c_ * 0 != 0) /* An infinity or a NaN needs no rounding. */
        return nearest_;
    const Real_ error_ = chipify_fma_error(a_, b_, c_, nearest_);
    if (mode_ == chipify_rd && nearest_ == 0 && error_ == 0)
        return chipify_sign_bit(a_) != chipify_sign_bit(b_) || chipify_sign_bit(c_) ? -Real_(0) : Real_(0);
    return chipify_redirect(nearest_, error_, mode_);
}

template <class Real_>
CHIPIFY_HOST_DEVICE Real_ chipify_round_to_whole(Real_ value_, chipify_rounding mode_) {
    if (mode_ == chipify_rn)
        return ::rint(value_);
    return mode_ == chipify_rz ? ::trunc(value_) : mode_ == chipify_rd ? ::floor(value_) : ::ceil(value_);
}

#if CHIPIFY_AMD_DEVICE_PASS
/* AMD's conversion to 32 bits saturates, but the compiler drops one that it can see is out of range. */
template <class Int_, class Real_> CHIPIFY_HOST_DEVICE Int_ chipify_convert_unseen(Real_ value_) {
    typedef chipify_conditional<chipify_is_signed<Int_>, int, unsigned> Word_;
    __asm__("" : "+v"(value_));
    return chipify_saturate<Int_>(static_cast<Word_>(value_));
}
#endif

/* NVIDIA GPUs turn NaN into 0, or into the top bit alone if either type has 64 bits. */
template <class Int_, class Real_> CHIPIFY_HOST_DEVICE constexpr Int_ chipify_integer_for_nan() {
    return static_cast<Int_>(sizeof(Int_) == 8 || sizeof(Real_) == 8 ? 1ull << (8 * sizeof(Int_) - 1) : 0);
}

/* These two saturate, as NVIDIA GPUs do. */
template <class Int_, class Real_> CHIPIFY_HOST_DEVICE constexpr Int_ chipify_truncate(Real_ value_) {
    constexpr Real_ lowest_ = static_cast<Real_>(chipify_lowest<Int_>());
    constexpr Real_ for_nan_ = static_cast<Real_>(chipify_integer_for_nan<Int_, Real_>());
    const Real_ raised_ = value_ > lowest_ ? value_ : value_ != value_ ? for_nan_ : lowest_;
    return value_ >= static_cast<Real_>(chipify_highest<Int_>()) ? chipify_highest<Int_>()
                                                                 : static_cast<Int_>(raised_);
}

template <class Int_, class Real_>
CHIPIFY_HOST_DEVICE Int_ chipify_to_integer(Real_ value_, chipify_rounding mode_) {
    const Real_ whole_ = mode_ == chipify_rz ? value_ : chipify_round_to_whole(value_, mode_);
#if CHIPIFY_AMD_DEVICE_PASS
    if (sizeof(Int_) < 8 && !__builtin_constant_p(value_)) {
        const Int_ converted_ = chipify_convert_unseen<Int_>(whole_);
        return sizeof(Real_) == 8 && value_ != value_ ? chipify_integer_for_nan<Int_, Real_>() : converted_;
    }
#endif
    return chipify_truncate<Int_>(whole_);
}

template <class Real_, class Int_>
CHIPIFY_HOST_DEVICE Real_ chipify_from_integer(Int_ value_, chipify_rounding mode_) {
    const Real_ nearest_ = static_cast<Real_>(value_);
    if (nearest_ >=
        2 * static_cast<Real_>(chipify_highest<Int_>() / 2 + 1)) /* Rounded out of Int_'s range. */
        return chipify_redirect(nearest_, -1, mode_);
    const Int_ back_ = static_cast<Int_>(nearest_);
    return chipify_redirect(nearest_, (value_ > back_) - (value_ < back_), mode_);
}

/* The float that narrows further as the double itself would: the odd one of its two neighbours. */
CHIPIFY_HOST_DEVICE float chipify_odd_float(double value_) {
    const float nearest_ = static_cast<float>(value_);
    const double back_ = static_cast<double>(nearest_);
    return chipify_from_bits<float>((chipify_bits(nearest_) - (::fabs(back_) > ::fabs(value_))) |
                                    (back_ != value_));
}

/* Clamps to [0, 1], and turns NaN into 0. */
template <class Real_> CHIPIFY_HOST_DEVICE Real_ chipify_clamp_to_unit(Real_ value_) {
    return value_ > 0 ? chipify_lesser(value_, Real_(1)) : Real_(0);
}

/* The larger or the lesser, where -0 is below +0 and a NaN loses to a number. */
template <class Real_> CHIPIFY_HOST_DEVICE Real_ chipify_extreme(Real_ a_, Real_ b_, bool larger_) {
    if (a_ == b_)
        return chipify_sign_bit(a_) == larger_ ? b_ : a_;
    return b_ != b_ || (larger_ ? a_ > b_ : a_ < b_) ? a_ : b_;
}

/* A comparison is the set of outcomes for which it holds: less, equal, greater and unordered, a bit each. */
enum chipify_comparison {
    chipify_lt = 1,
    chipify_eq,
    chipify_le,
    chipify_gt,
    chipify_ne,
    chipify_ge,
    chipify_num,
    chipify_nan,
    chipify_ltu,
    chipify_equ,
    chipify_leu,
    chipify_gtu,
    chipify_neu,
    chipify_geu,
    chipify_lo = chipify_lt,
    chipify_ls = chipify_le,
    chipify_hi = chipify_gt,
    chipify_hs = chipify_ge
};

template <class Value_>
CHIPIFY_HOST_DEVICE bool chipify_holds(chipify_comparison test_, Value_ a_, Value_ b_) {
    return test_ & (a_ < b_ ? chipify_lt : a_ == b_ ? chipify_eq : a_ > b_ ? chipify_gt : chipify_nan);
}
}
#endif

#endif
