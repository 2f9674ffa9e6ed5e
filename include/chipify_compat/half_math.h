/* Arithmetic and comparisons of __half, bfloat16 and their pairs that HIP lacks for one of the types, or
 * answers otherwise: its saturation keeps NaN, its __hne holds for NaN, and its __hisinf drops the sign. */
#ifndef CHIPIFY_COMPAT_HALF_MATH_H
#define CHIPIFY_COMPAT_HALF_MATH_H

#include "detail/half_types.h"

#ifdef __cplusplus
extern "C++" {

#define CHIPIFY_HALF_APPLY(operation_, modifiers_, a_, b_, c_)                                               \
    chipify_bit_cast<Half_>(chipify_float16_apply(operation_, modifiers_, chipify_half_bits<Half_>(a_),      \
                                                  chipify_half_bits<Half_>(b_),                              \
                                                  chipify_half_bits<Half_>(c_)))

#define CHIPIFY_HALF_UNARY(ours_, cuda_, Result_, ...)                                                       \
    template <class A_, class Half_ = chipify_half_type<A_>>                                                 \
    CHIPIFY_HOST_DEVICE Result_ ours_(const A_ &a_) {                                                        \
        return CHIPIFY_NATIVE_OR(cuda_(a_), __VA_ARGS__);                                                    \
    }

#define CHIPIFY_HALF_BINARY(ours_, cuda_, Result_, ...)                                                      \
    template <class A_, class B_, class Half_ = chipify_half_type<A_, B_>>                                   \
    CHIPIFY_HOST_DEVICE Result_ ours_(const A_ &a_, const B_ &b_) {                                          \
        return CHIPIFY_NATIVE_OR(cuda_(a_, b_), __VA_ARGS__);                                                \
    }

#define CHIPIFY_HALF_TANH(ours_, cuda_)                                                                      \
    CHIPIFY_HALF_UNARY(ours_, cuda_, Half_, CHIPIFY_HALF_APPLY(chipify_float16_tanh, 0, a_, a_, a_))

#define CHIPIFY_HALF_ARITHMETIC(ours_, cuda_, operation_, modifiers_)                                        \
    CHIPIFY_HALF_BINARY(ours_, cuda_, Half_, CHIPIFY_HALF_APPLY(operation_, modifiers_, a_, b_, b_))

#define CHIPIFY_HALF_FMA(ours_, cuda_, modifiers_)                                                           \
    template <class A_, class B_, class C_, class Half_ = chipify_half_type<A_, B_, C_>>                     \
    CHIPIFY_HOST_DEVICE Half_ ours_(const A_ &a_, const B_ &b_, const C_ &c_) {                              \
        return CHIPIFY_NATIVE_OR(cuda_(a_, b_, c_),                                                          \
                                 CHIPIFY_HALF_APPLY(chipify_float16_mad, modifiers_, a_, b_, c_));           \
    }

/* Comparisons of pairs: the answer as a mask, as 1.0 or 0.0 in each half, and whether it holds for both. */
#define CHIPIFY_HALF_OPERANDS chipify_half_bits<Half_>(a_), chipify_half_bits<Half_>(b_)
#define CHIPIFY_HALF_MASK(ours_, cuda_, test_)                                                               \
    CHIPIFY_HALF_BINARY(ours_, cuda_, unsigned, chipify_float16_mask(test_, CHIPIFY_HALF_OPERANDS))
#define CHIPIFY_HALF_EACH(ours_, cuda_, test_)                                                               \
    CHIPIFY_HALF_BINARY(ours_, cuda_, Half_,                                                                 \
                        chipify_bit_cast<Half_>(chipify_float16_ones(test_, CHIPIFY_HALF_OPERANDS)))
#define CHIPIFY_HALF_BOTH(ours_, cuda_, test_)                                                               \
    CHIPIFY_HALF_BINARY(ours_, cuda_, bool, chipify_float16_mask(test_, CHIPIFY_HALF_OPERANDS) == ~0u)

CHIPIFY_HALF_TANH(chipify_htanh, htanh)
CHIPIFY_HALF_TANH(chipify_h2tanh, h2tanh)
CHIPIFY_HALF_TANH(chipify_htanh_approx, htanh_approx)
CHIPIFY_HALF_TANH(chipify_h2tanh_approx, h2tanh_approx)

CHIPIFY_HALF_ARITHMETIC(chipify_hadd_rn, __hadd_rn, chipify_float16_add, 0)
CHIPIFY_HALF_ARITHMETIC(chipify_hadd_sat, __hadd_sat, chipify_float16_add, chipify_sat)
CHIPIFY_HALF_ARITHMETIC(chipify_hadd2_rn, __hadd2_rn, chipify_float16_add, 0)
CHIPIFY_HALF_ARITHMETIC(chipify_hadd2_sat, __hadd2_sat, chipify_float16_add, chipify_sat)
CHIPIFY_HALF_ARITHMETIC(chipify_hsub_rn, __hsub_rn, chipify_float16_sub, 0)
CHIPIFY_HALF_ARITHMETIC(chipify_hsub_sat, __hsub_sat, chipify_float16_sub, chipify_sat)
CHIPIFY_HALF_ARITHMETIC(chipify_hsub2_rn, __hsub2_rn, chipify_float16_sub, 0)
CHIPIFY_HALF_ARITHMETIC(chipify_hsub2_sat, __hsub2_sat, chipify_float16_sub, chipify_sat)
CHIPIFY_HALF_ARITHMETIC(chipify_hmul_rn, __hmul_rn, chipify_float16_mul, 0)
CHIPIFY_HALF_ARITHMETIC(chipify_hmul_sat, __hmul_sat, chipify_float16_mul, chipify_sat)
CHIPIFY_HALF_ARITHMETIC(chipify_hmul2_rn, __hmul2_rn, chipify_float16_mul, 0)
CHIPIFY_HALF_ARITHMETIC(chipify_hmul2_sat, __hmul2_sat, chipify_float16_mul, chipify_sat)
CHIPIFY_HALF_ARITHMETIC(chipify_hmax, __hmax, chipify_float16_max, 0)
CHIPIFY_HALF_ARITHMETIC(chipify_hmax2, __hmax2, chipify_float16_max, 0)
CHIPIFY_HALF_ARITHMETIC(chipify_hmax_nan, __hmax_nan, chipify_float16_max, chipify_keep_nan)
CHIPIFY_HALF_ARITHMETIC(chipify_hmax2_nan, __hmax2_nan, chipify_float16_max, chipify_keep_nan)
CHIPIFY_HALF_ARITHMETIC(chipify_hmin, __hmin, chipify_float16_min, 0)
CHIPIFY_HALF_ARITHMETIC(chipify_hmin2, __hmin2, chipify_float16_min, 0)
CHIPIFY_HALF_ARITHMETIC(chipify_hmin_nan, __hmin_nan, chipify_float16_min, chipify_keep_nan)
CHIPIFY_HALF_ARITHMETIC(chipify_hmin2_nan, __hmin2_nan, chipify_float16_min, chipify_keep_nan)
CHIPIFY_HALF_FMA(chipify_hfma, __hfma, 0)
CHIPIFY_HALF_FMA(chipify_hfma2, __hfma2, 0)
CHIPIFY_HALF_FMA(chipify_hfma_sat, __hfma_sat, chipify_sat)
CHIPIFY_HALF_FMA(chipify_hfma_relu, __hfma_relu, chipify_relu)
CHIPIFY_HALF_FMA(chipify_hfma2_sat, __hfma2_sat, chipify_sat)
CHIPIFY_HALF_FMA(chipify_hfma2_relu, __hfma2_relu, chipify_relu)

CHIPIFY_HALF_MASK(chipify_heq2_mask, __heq2_mask, chipify_eq)
CHIPIFY_HALF_MASK(chipify_hne2_mask, __hne2_mask, chipify_ne)
CHIPIFY_HALF_MASK(chipify_hlt2_mask, __hlt2_mask, chipify_lt)
CHIPIFY_HALF_MASK(chipify_hle2_mask, __hle2_mask, chipify_le)
CHIPIFY_HALF_MASK(chipify_hgt2_mask, __hgt2_mask, chipify_gt)
CHIPIFY_HALF_MASK(chipify_hge2_mask, __hge2_mask, chipify_ge)
CHIPIFY_HALF_MASK(chipify_hequ2_mask, __hequ2_mask, chipify_equ)
CHIPIFY_HALF_MASK(chipify_hneu2_mask, __hneu2_mask, chipify_neu)
CHIPIFY_HALF_MASK(chipify_hltu2_mask, __hltu2_mask, chipify_ltu)
CHIPIFY_HALF_MASK(chipify_hleu2_mask, __hleu2_mask, chipify_leu)
CHIPIFY_HALF_MASK(chipify_hgtu2_mask, __hgtu2_mask, chipify_gtu)
CHIPIFY_HALF_MASK(chipify_hgeu2_mask, __hgeu2_mask, chipify_geu)
CHIPIFY_HALF_EACH(chipify_hne2, __hne2, chipify_ne)
CHIPIFY_HALF_EACH(chipify_hgt2, __hgt2, chipify_gt)
CHIPIFY_HALF_EACH(chipify_hequ2, __hequ2, chipify_equ)
CHIPIFY_HALF_EACH(chipify_hneu2, __hneu2, chipify_neu)
CHIPIFY_HALF_EACH(chipify_hltu2, __hltu2, chipify_ltu)
CHIPIFY_HALF_EACH(chipify_hleu2, __hleu2, chipify_leu)
CHIPIFY_HALF_EACH(chipify_hgtu2, __hgtu2, chipify_gtu)
CHIPIFY_HALF_EACH(chipify_hgeu2, __hgeu2, chipify_geu)
CHIPIFY_HALF_BOTH(chipify_hbne2, __hbne2, chipify_ne)
CHIPIFY_HALF_BOTH(chipify_hbequ2, __hbequ2, chipify_equ)
CHIPIFY_HALF_BOTH(chipify_hbneu2, __hbneu2, chipify_neu)
CHIPIFY_HALF_BOTH(chipify_hbltu2, __hbltu2, chipify_ltu)
CHIPIFY_HALF_BOTH(chipify_hbleu2, __hbleu2, chipify_leu)
CHIPIFY_HALF_BOTH(chipify_hbgtu2, __hbgtu2, chipify_gtu)
CHIPIFY_HALF_BOTH(chipify_hbgeu2, __hbgeu2, chipify_geu)
CHIPIFY_HALF_BINARY(chipify_hne, __hne, bool, chipify_holds(chipify_ne, CHIPIFY_HALF_OPERANDS))

CHIPIFY_HALF_UNARY(chipify_hisnan2, __hisnan2, Half_, chipify_hneu2(a_, a_))

CHIPIFY_HOST_DEVICE int chipify_sign_of_infinity(float value_) {
    return chipify_bits(value_) << 1 != 0xff000000 ? 0 : value_ < 0 ? -1 : 1;
}

CHIPIFY_HALF_UNARY(chipify_hisinf, __hisinf, int,
                   chipify_sign_of_infinity(chipify_widen(chipify_half_bits<Half_>(a_))))

/* a_ * b_ + c_ for complex numbers, with the real part in the low half, rounded in CUDA's order. */
template <int Fraction_>
CHIPIFY_HOST_DEVICE chipify_float16x2<Fraction_> chipify_complex_fma(chipify_float16x2<Fraction_> a_,
                                                                     chipify_float16x2<Fraction_> b_,
                                                                     chipify_float16x2<Fraction_> c_) {
    typedef chipify_float16x2<Fraction_> Pair_;
    const Pair_ partial_ = chipify_float16_apply(chipify_float16_mad, 0, Pair_{a_.low_, a_.low_}, b_, c_);
    const auto negated_ = chipify_float16_apply(chipify_float16_neg, 0, a_.high_, a_.high_, a_.high_);
    return chipify_float16_apply(chipify_float16_mad, 0, Pair_{negated_, a_.high_}, Pair_{b_.high_, b_.low_},
                                 partial_);
}

template <class Half_>
CHIPIFY_HOST_DEVICE Half_ chipify_hcmadd(const Half_ &a_, const Half_ &b_, const Half_ &c_) {
    return CHIPIFY_NATIVE_OR(__hcmadd(a_, b_, c_), chipify_bit_cast<Half_>(chipify_complex_fma(
                                                       CHIPIFY_HALF_OPERANDS, chipify_half_bits(c_))));
}
}
#endif

#endif
