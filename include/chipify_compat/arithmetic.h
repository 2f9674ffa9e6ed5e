/* Floating-point intrinsics with a stated rounding: __fadd_rz, __dmul_ru, __float2ll_rn and kin.
 * HIP has the _rn forms, but as plain operators, which the compiler fuses: the very thing that they forbid.
 */
#ifndef CHIPIFY_COMPAT_ARITHMETIC_H
#define CHIPIFY_COMPAT_ARITHMETIC_H

#include "detail/rounding.h"

#ifdef __cplusplus
extern "C++" {

#define CHIPIFY_ROUNDED_AS(direction_, ours_, cuda_, Result_, parameters_, arguments_, ...)                  \
    CHIPIFY_INTRINSIC Result_ ours_##direction_ parameters_ {                                                \
        const chipify_rounding mode_ = chipify##direction_;                                                  \
        return (void)mode_, CHIPIFY_NATIVE_OR(cuda_##direction_ arguments_, __VA_ARGS__);                    \
    }

/* Each defines NAME_rn, NAME_rz, NAME_rd and NAME_ru from an expression of the parameters and mode_. */
#define CHIPIFY_ROUNDED(...)                                                                                 \
    CHIPIFY_ROUNDED_AS(_rn, __VA_ARGS__)                                                                     \
    CHIPIFY_ROUNDED_AS(_rz, __VA_ARGS__)                                                                     \
    CHIPIFY_ROUNDED_AS(_rd, __VA_ARGS__) CHIPIFY_ROUNDED_AS(_ru, __VA_ARGS__)
#define CHIPIFY_ROUNDED1(ours_, cuda_, Result_, Real_, ...)                                                  \
    CHIPIFY_ROUNDED(ours_, cuda_, Result_, (Real_ a_), (a_), __VA_ARGS__)
#define CHIPIFY_ROUNDED2(ours_, cuda_, Real_, ...)                                                           \
    CHIPIFY_ROUNDED(ours_, cuda_, Real_, (Real_ a_, Real_ b_), (a_, b_), __VA_ARGS__)
#define CHIPIFY_ROUNDED_FMA(ours_, cuda_, Real_)                                                             \
    CHIPIFY_ROUNDED(ours_, cuda_, Real_, (Real_ a_, Real_ b_, Real_ c_), (a_, b_, c_),                       \
                    chipify_rounded_fma(a_, b_, c_, mode_))

CHIPIFY_ROUNDED2(chipify_fadd, __fadd, float, chipify_rounded_add(a_, b_, mode_))
CHIPIFY_ROUNDED2(chipify_fsub, __fsub, float, chipify_rounded_add(a_, -b_, mode_))
CHIPIFY_ROUNDED2(chipify_fmul, __fmul, float, chipify_rounded_mul(a_, b_, mode_))
CHIPIFY_ROUNDED2(chipify_fdiv, __fdiv, float, chipify_rounded_div(a_, b_, mode_))
CHIPIFY_ROUNDED1(chipify_frcp, __frcp, float, float, chipify_rounded_div(1.0f, a_, mode_))
CHIPIFY_ROUNDED1(chipify_fsqrt, __fsqrt, float, float, chipify_rounded_sqrt(a_, mode_))
CHIPIFY_ROUNDED_FMA(chipify_fmaf, __fmaf, float)
CHIPIFY_ROUNDED_FMA(chipify_fmaf_ieee, __fmaf_ieee, float)

CHIPIFY_ROUNDED2(chipify_dadd, __dadd, double, chipify_rounded_add(a_, b_, mode_))
CHIPIFY_ROUNDED2(chipify_dsub, __dsub, double, chipify_rounded_add(a_, -b_, mode_))
CHIPIFY_ROUNDED2(chipify_dmul, __dmul, double, chipify_rounded_mul(a_, b_, mode_))
CHIPIFY_ROUNDED2(chipify_ddiv, __ddiv, double, chipify_rounded_div(a_, b_, mode_))
CHIPIFY_ROUNDED1(chipify_drcp, __drcp, double, double, chipify_rounded_div(1.0, a_, mode_))
CHIPIFY_ROUNDED1(chipify_dsqrt, __dsqrt, double, double, chipify_rounded_sqrt(a_, mode_))
CHIPIFY_ROUNDED_FMA(chipify_fma, __fma, double)

/* HIP's are plain casts, which are undefined out of range. CUDA's saturate. */
CHIPIFY_ROUNDED1(chipify_float2int, __float2int, int, float, chipify_to_integer<int>(a_, mode_))
CHIPIFY_ROUNDED1(chipify_double2int, __double2int, int, double, chipify_to_integer<int>(a_, mode_))
CHIPIFY_ROUNDED1(chipify_float2uint, __float2uint, unsigned, float, chipify_to_integer<unsigned>(a_, mode_))
CHIPIFY_ROUNDED1(chipify_double2uint, __double2uint, unsigned, double,
                 chipify_to_integer<unsigned>(a_, mode_))
CHIPIFY_ROUNDED1(chipify_float2ll, __float2ll, long long, float, chipify_to_integer<long long>(a_, mode_))
CHIPIFY_ROUNDED1(chipify_double2ll, __double2ll, long long, double, chipify_to_integer<long long>(a_, mode_))
CHIPIFY_ROUNDED1(chipify_float2ull, __float2ull, unsigned long long, float,
                 chipify_to_integer<unsigned long long>(a_, mode_))
CHIPIFY_ROUNDED1(chipify_double2ull, __double2ull, unsigned long long, double,
                 chipify_to_integer<unsigned long long>(a_, mode_))

CHIPIFY_INTRINSIC float chipify_frsqrt_rn(float a_) {
    return CHIPIFY_NATIVE_OR(__frsqrt_rn(a_), static_cast<float>(1 / ::sqrt(static_cast<double>(a_))));
}

/* HIP's __log2f takes a subnormal number for 0. */
CHIPIFY_INTRINSIC float chipify_log2f(float a_) {
    return CHIPIFY_NATIVE_OR(__log2f(a_), ::log2f(a_));
}

CHIPIFY_INTRINSIC float chipify_tanhf(float a_) {
    return CHIPIFY_NATIVE_OR(__tanhf(a_), ::tanhf(a_));
}

CHIPIFY_INTRINSIC float chipify_saturatef(float a_) {
    return CHIPIFY_NATIVE_OR(__saturatef(a_), chipify_clamp_to_unit(a_));
}
}
#endif

#endif
