/* The two 16-bit floating-point formats, on their bits: what the half, bf16 and PTX stand-ins compute with.
 */
#ifndef CHIPIFY_COMPAT_FLOAT16_H
#define CHIPIFY_COMPAT_FLOAT16_H

#include "rounding.h"

#ifdef __cplusplus
extern "C++" {

template <int Fraction_> struct chipify_float16 {
    unsigned short bits_;
};

template <int Fraction_> struct chipify_float16x2 {
    chipify_float16<Fraction_> low_, high_;
};

typedef chipify_float16<10> chipify_f16;
typedef chipify_float16<7> chipify_bf16;
typedef chipify_float16x2<10> chipify_f16x2;
typedef chipify_float16x2<7> chipify_bf16x2;

template <int Fraction_> CHIPIFY_HOST_DEVICE float chipify_widen(chipify_float16<Fraction_> value_) {
    if (Fraction_ == 7)
        return chipify_from_bits<float>(static_cast<unsigned>(value_.bits_) << 16);
#if defined(__FLT16_MAX__) && (defined(__clang__) || __GNUC__ >= 12) && !CHIPIFY_NVIDIA
#define CHIPIFY_HAS_FLOAT16 1
    return static_cast<float>(chipify_bit_cast<_Float16>(value_));
#else
    const int power_ = value_.bits_ >> 10 & 31, fraction_ = value_.bits_ & 1023;
    const float size_ = power_ == 31 ? chipify_from_bits<float>(0x7f800000 | fraction_ << 13)
                                     : ::ldexpf(power_ ? 1024 + fraction_ : 2 * fraction_, power_ - 25);
    return value_.bits_ >> 15 ? -size_ : size_;
#endif
}

/* Rounds once, in any direction. */
template <int Fraction_>
CHIPIFY_HOST_DEVICE chipify_float16<Fraction_> chipify_narrow(double value_, chipify_rounding mode_) {
    const unsigned long long infinity_ = 0x7fff >> Fraction_ << Fraction_, bits_ = chipify_bits(value_);
    const unsigned long long sign_ = bits_ >> 63 << 15;
    const int power_ = bits_ >> 52 & 2047, above_subnormal_ = power_ - 1025 + (1 << (14 - Fraction_));
    if (power_ == 2047)
        return chipify_from_bits<chipify_float16<Fraction_>>(bits_ << 12 ? 0x7fff : sign_ | infinity_);
    const unsigned long long digits_ = bits_ << 12 >> 12 | (power_ ? 1ull << 52 : 0);
    const int dropped_ = chipify_lesser(52 - Fraction_ - chipify_lesser(above_subnormal_, 0), 63);
    const unsigned long long kept_ = digits_ >> dropped_, rest_ = digits_ << (64 - dropped_);
    const bool outward_ = chipify_rounds_outward(mode_, sign_);
    const bool up_ = mode_ == chipify_rn ? (rest_ | (kept_ & 1)) > 1ull << 63 : outward_ && rest_;
    const unsigned long long size_ = (chipify_larger(above_subnormal_, 0) << Fraction_) + kept_ + up_;
    const unsigned long long limit_ = mode_ == chipify_rn || outward_ ? infinity_ : infinity_ - 1;
    return chipify_from_bits<chipify_float16<Fraction_>>(sign_ | chipify_lesser(size_, limit_));
}

/* The common case, float to nearest, is an instruction or a few. */
template <int Fraction_>
CHIPIFY_HOST_DEVICE chipify_float16<Fraction_> chipify_narrow(float value_, chipify_rounding mode_) {
    if (mode_ == chipify_rn && Fraction_ == 7) {
        const unsigned bits_ = chipify_bits(value_), nearest_ = (bits_ + 0x7fff + (bits_ >> 16 & 1)) >> 16;
        return chipify_from_bits<chipify_float16<Fraction_>>(value_ != value_ ? 0x7fff : nearest_);
    }
#ifdef CHIPIFY_HAS_FLOAT16
    if (mode_ == chipify_rn)
        return chipify_bit_cast<chipify_float16<Fraction_>>(static_cast<_Float16>(value_));
#endif
    return chipify_narrow<Fraction_>(static_cast<double>(value_), mode_);
}

/* Of the doubles just below and above a number, the odd one: it then narrows as the number itself would. */
CHIPIFY_HOST_DEVICE double chipify_odd_of(double below_, double above_) {
    return chipify_bits(below_) & 1 ? below_ : above_;
}

template <int Fraction_, class Int_, chipify_enable_if<std::is_integral<Int_>{}, int> = 0>
CHIPIFY_HOST_DEVICE chipify_float16<Fraction_> chipify_narrow(Int_ value_, chipify_rounding mode_) {
    if (mode_ == chipify_rn &&
        (Fraction_ == 10 || sizeof(Int_) < 4)) /* Exact, or beyond the format's range. */
        return chipify_narrow<Fraction_>(static_cast<float>(value_), mode_);
    if (mode_ == chipify_rn && sizeof(Int_) == 4)
        return chipify_narrow<Fraction_>(chipify_odd_float(static_cast<double>(value_)), mode_);
    return chipify_narrow<Fraction_>(chipify_odd_of(chipify_from_integer<double>(value_, chipify_rd),
                                                    chipify_from_integer<double>(value_, chipify_ru)),
                                     mode_);
}

/* For bfloat16 operands. Rounding twice matters only if the first lands halfway between two such values, and
 * then a step towards the exact result decides. */
CHIPIFY_HOST_DEVICE float chipify_fma_off_ties(float a_, float b_, float c_) {
    const float nearest_ = ::fmaf(a_, b_, c_);
    if (__builtin_expect((chipify_bits(nearest_) & 0xffff) != 0x8000, 1))
        return nearest_;
    const double error_ =
        ::fma(static_cast<double>(a_), static_cast<double>(b_), -static_cast<double>(nearest_)) +
        static_cast<double>(c_);
    const double outward_ = error_ * static_cast<double>(nearest_);
    return chipify_from_bits<float>(chipify_bits(nearest_) + (outward_ > 0) - (outward_ < 0));
}

template <int Fraction_>
CHIPIFY_HOST_DEVICE chipify_float16<Fraction_> chipify_float16_fma(float a_, float b_, float c_) {
#if CHIPIFY_AMD_DEVICE_PASS
    if (Fraction_ == 10)
        return chipify_bit_cast<chipify_float16<Fraction_>>(__builtin_fmaf16(a_, b_, c_));
#endif
    if (Fraction_ == 7)
        return chipify_narrow<Fraction_>(chipify_fma_off_ties(a_, b_, c_), chipify_rn);
    const double product_ = static_cast<double>(a_) * static_cast<double>(b_); /* exact */
    return chipify_narrow<Fraction_>(chipify_odd_of(chipify_rounded_add<double>(product_, c_, chipify_rd),
                                                    chipify_rounded_add<double>(product_, c_, chipify_ru)),
                                     chipify_rn);
}

/* The larger or the lesser, where -0 is below +0 and a NaN loses to a number. */
template <int Fraction_>
CHIPIFY_HOST_DEVICE chipify_float16<Fraction_>
chipify_float16_extreme(chipify_float16<Fraction_> a_, chipify_float16<Fraction_> b_, bool larger_) {
    const float x_ = chipify_widen(a_), y_ = chipify_widen(b_);
    const int of_equals_ = larger_ ? a_.bits_ & b_.bits_ : a_.bits_ | b_.bits_;
    const int of_others_ = y_ != y_ || (larger_ ? x_ > y_ : x_ < y_) ? a_.bits_ : b_.bits_;
    return {static_cast<unsigned short>(x_ == y_ ? of_equals_ : of_others_)};
}

enum chipify_float16_operation {
    chipify_float16_add,
    chipify_float16_sub,
    chipify_float16_mul,
    chipify_float16_mad,
    chipify_float16_max,
    chipify_float16_min,
    chipify_float16_neg,
    chipify_float16_abs,
    chipify_float16_tanh,
    chipify_float16_ex2
};

/* What is done besides rounding. The lowest two bits are left for a chipify_rounding. */
enum chipify_modifier {
    chipify_ftz = 4,
    chipify_sat = 8,
    chipify_relu = 16,
    chipify_keep_nan = 32,
    chipify_finite = 64
};

template <int Fraction_>
CHIPIFY_HOST_DEVICE chipify_float16<Fraction_> chipify_flush(chipify_float16<Fraction_> value_,
                                                             int modifiers_) {
    const bool flushed_ = (modifiers_ & chipify_ftz) && (value_.bits_ & 0x7fff) >> Fraction_ == 0;
    return flushed_ ? chipify_from_bits<chipify_float16<Fraction_>>(value_.bits_ & 0x8000) : value_;
}

template <int Fraction_>
CHIPIFY_HOST_DEVICE chipify_float16<Fraction_> chipify_finish(chipify_float16<Fraction_> value_,
                                                              int modifiers_) {
    const float wide_ = chipify_widen(value_);
    if (modifiers_ & chipify_sat)
        value_ = chipify_narrow<Fraction_>(chipify_clamp_to_unit(wide_), chipify_rn);
    if ((modifiers_ & chipify_relu) && wide_ <= 0)
        value_.bits_ = 0;
    if ((modifiers_ & chipify_finite) && (value_.bits_ & 0x7fff) == 0x7fff >> Fraction_ << Fraction_)
        --value_.bits_;
    return chipify_flush(value_, modifiers_);
}

/* Float has over twice the digits of either format, so rounding to it first changes no sum or product. */
CHIPIFY_HOST_DEVICE float chipify_float16_in_float(chipify_float16_operation operation_, float a_, float b_) {
    switch (operation_) {
    case chipify_float16_add:
        return chipify_rounded_add(a_, b_, chipify_rn);
    case chipify_float16_sub:
        return chipify_rounded_add(a_, -b_, chipify_rn);
    case chipify_float16_mul:
        return chipify_rounded_mul(a_, b_, chipify_rn);
    case chipify_float16_neg:
        return -a_;
    case chipify_float16_abs:
        return ::fabsf(a_);
    case chipify_float16_tanh:
        return ::tanhf(a_);
    default:
        return ::exp2f(a_);
    }
}

/* An operation ignores the operands that it has no use for. */
template <int Fraction_>
CHIPIFY_HOST_DEVICE chipify_float16<Fraction_>
chipify_float16_apply(chipify_float16_operation operation_, int modifiers_, chipify_float16<Fraction_> a_,
                      chipify_float16<Fraction_> b_, chipify_float16<Fraction_> c_) {
    const float x_ = chipify_widen(chipify_flush(a_, modifiers_)),
                y_ = chipify_widen(chipify_flush(b_, modifiers_));
    if ((modifiers_ & chipify_keep_nan) && chipify_holds(chipify_nan, x_, y_))
        return {0x7fff};
    if (operation_ == chipify_float16_max || operation_ == chipify_float16_min)
        return chipify_finish(chipify_float16_extreme(a_, b_, operation_ == chipify_float16_max), modifiers_);
    if (operation_ == chipify_float16_mad)
        return chipify_finish(
            chipify_float16_fma<Fraction_>(x_, y_, chipify_widen(chipify_flush(c_, modifiers_))), modifiers_);
    return chipify_finish(chipify_narrow<Fraction_>(chipify_float16_in_float(operation_, x_, y_), chipify_rn),
                          modifiers_);
}

template <int Fraction_>
CHIPIFY_HOST_DEVICE chipify_float16x2<Fraction_>
chipify_float16_apply(chipify_float16_operation operation_, int modifiers_, chipify_float16x2<Fraction_> a_,
                      chipify_float16x2<Fraction_> b_, chipify_float16x2<Fraction_> c_) {
#if CHIPIFY_AMD_DEVICE_PASS
    typedef _Float16 Packed_ __attribute__((ext_vector_type(2)));
    if (Fraction_ == 10 && operation_ == chipify_float16_mad && !modifiers_)
        return chipify_bit_cast<chipify_float16x2<Fraction_>>(__builtin_elementwise_fma(
            chipify_bit_cast<Packed_>(a_), chipify_bit_cast<Packed_>(b_), chipify_bit_cast<Packed_>(c_)));
#endif
    return {chipify_float16_apply(operation_, modifiers_, a_.low_, b_.low_, c_.low_),
            chipify_float16_apply(operation_, modifiers_, a_.high_, b_.high_, c_.high_)};
}

template <int Fraction_>
CHIPIFY_HOST_DEVICE bool chipify_holds(chipify_comparison test_, chipify_float16<Fraction_> a_,
                                       chipify_float16<Fraction_> b_) {
    return chipify_holds(test_, chipify_widen(a_), chipify_widen(b_));
}

/* 0xffff in each half for which the comparison holds. */
template <int Fraction_>
CHIPIFY_HOST_DEVICE unsigned chipify_float16_mask(chipify_comparison test_, chipify_float16x2<Fraction_> a_,
                                                  chipify_float16x2<Fraction_> b_) {
    return (chipify_holds(test_, a_.low_, b_.low_) ? 0xffffu : 0) |
           (chipify_holds(test_, a_.high_, b_.high_) ? 0xffff0000u : 0);
}

/* 1.0 in each half for which the comparison holds. */
template <int Fraction_>
CHIPIFY_HOST_DEVICE unsigned chipify_float16_ones(chipify_comparison test_, chipify_float16x2<Fraction_> a_,
                                                  chipify_float16x2<Fraction_> b_) {
    return chipify_float16_mask(test_, a_, b_) & (0x3fffu >> Fraction_ << Fraction_) * 0x10001u;
}
}
#endif

#endif
