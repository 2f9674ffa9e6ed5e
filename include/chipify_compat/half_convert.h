/* Conversions of __half and bfloat16. HIP lacks most for bfloat16, and for __half it ignores the rounding in
 * the name: its __half2int_rn truncates. */
#ifndef CHIPIFY_COMPAT_HALF_CONVERT_H
#define CHIPIFY_COMPAT_HALF_CONVERT_H

#include "bfloat16_link.h"
#include "detail/half_types.h"

#ifdef __cplusplus
extern "C++" {

/* The result's type is a template parameter only so that it need not be complete until the call. */
#define CHIPIFY_TO_HALF(ours_, cuda_, From_, Type_, fraction_, mode_)                                        \
    template <class Half_ = Type_> CHIPIFY_HOST_DEVICE Half_ ours_(From_ value_) {                           \
        return CHIPIFY_NATIVE_OR(cuda_(value_),                                                              \
                                 chipify_bit_cast<Half_>(chipify_narrow<fraction_>(value_, mode_)));         \
    }

#define CHIPIFY_FROM_HALF(ours_, cuda_, Type_, Int_, mode_)                                                  \
    template <class Half_ = Type_> CHIPIFY_HOST_DEVICE Int_ ours_(const chipify_remove_cv<Half_> &value_) {  \
        return CHIPIFY_NATIVE_OR(cuda_(value_),                                                              \
                                 chipify_to_integer<Int_>(chipify_widen(chipify_half_bits(value_)), mode_)); \
    }

/* Defines NAME_rn, NAME_rz, NAME_rd and NAME_ru. */
#define CHIPIFY_EACH_ROUNDING(define_, ours_, cuda_, ...)                                                    \
    define_(ours_##_rn, cuda_##_rn, __VA_ARGS__, chipify_rn)                                                 \
        define_(ours_##_rz, cuda_##_rz, __VA_ARGS__, chipify_rz)                                             \
            define_(ours_##_rd, cuda_##_rd, __VA_ARGS__, chipify_rd)                                         \
                define_(ours_##_ru, cuda_##_ru, __VA_ARGS__, chipify_ru)

CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_short2half, __short2half, short, __half, 10)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_half2short, __half2short, __half, short)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_ushort2half, __ushort2half, unsigned short, __half, 10)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_half2ushort, __half2ushort, __half, unsigned short)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_int2half, __int2half, int, __half, 10)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_half2int, __half2int, __half, int)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_uint2half, __uint2half, unsigned, __half, 10)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_half2uint, __half2uint, __half, unsigned)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_ll2half, __ll2half, long long, __half, 10)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_half2ll, __half2ll, __half, long long)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_ull2half, __ull2half, unsigned long long, __half, 10)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_half2ull, __half2ull, __half, unsigned long long)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_float2half, __float2half, float, __half, 10)
CHIPIFY_TO_HALF(chipify_double2half, __double2half, double, __half, 10, chipify_rn)
CHIPIFY_FROM_HALF(chipify_half2char_rz, __half2char_rz, __half, signed char, chipify_rz)
CHIPIFY_FROM_HALF(chipify_half2uchar_rz, __half2uchar_rz, __half, unsigned char, chipify_rz)

CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_short2bfloat16, __short2bfloat16, short, chipify_bfloat16, 7)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_bfloat162short, __bfloat162short, chipify_bfloat16, short)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_ushort2bfloat16, __ushort2bfloat16, unsigned short,
                      chipify_bfloat16, 7)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_bfloat162ushort, __bfloat162ushort, chipify_bfloat16,
                      unsigned short)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_int2bfloat16, __int2bfloat16, int, chipify_bfloat16, 7)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_bfloat162int, __bfloat162int, chipify_bfloat16, int)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_uint2bfloat16, __uint2bfloat16, unsigned, chipify_bfloat16, 7)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_bfloat162uint, __bfloat162uint, chipify_bfloat16, unsigned)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_ll2bfloat16, __ll2bfloat16, long long, chipify_bfloat16, 7)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_bfloat162ll, __bfloat162ll, chipify_bfloat16, long long)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_ull2bfloat16, __ull2bfloat16, unsigned long long,
                      chipify_bfloat16, 7)
CHIPIFY_EACH_ROUNDING(CHIPIFY_FROM_HALF, chipify_bfloat162ull, __bfloat162ull, chipify_bfloat16,
                      unsigned long long)
CHIPIFY_EACH_ROUNDING(CHIPIFY_TO_HALF, chipify_float2bfloat16, __float2bfloat16, float, chipify_bfloat16, 7)
CHIPIFY_TO_HALF(chipify_double2bfloat16, __double2bfloat16, double, chipify_bfloat16, 7, chipify_rn)
CHIPIFY_FROM_HALF(chipify_bfloat162char_rz, __bfloat162char_rz, chipify_bfloat16, signed char, chipify_rz)
CHIPIFY_FROM_HALF(chipify_bfloat162uchar_rz, __bfloat162uchar_rz, chipify_bfloat16, unsigned char, chipify_rz)

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
/* HIP has these for the device alone. */
#define CHIPIFY_ON_HOST_TOO(cuda_, From_)                                                                    \
    template <class Half_ = __half> inline Half_ cuda_(From_ value_) {                                       \
        return chipify_bit_cast<Half_>(chipify_narrow<10>(value_, chipify_rn));                              \
    }

CHIPIFY_ON_HOST_TOO(__short2half_rn, short)
CHIPIFY_ON_HOST_TOO(__ushort2half_rn, unsigned short)
CHIPIFY_ON_HOST_TOO(__int2half_rn, int)
CHIPIFY_ON_HOST_TOO(__uint2half_rn, unsigned)
CHIPIFY_ON_HOST_TOO(__ll2half_rn, long long)
CHIPIFY_ON_HOST_TOO(__ull2half_rn, unsigned long long)
#endif

template <class Pair_ = chipify_bfloat162>
CHIPIFY_HOST_DEVICE Pair_ chipify_floats2bfloat162_rn(float low_, float high_) {
    return CHIPIFY_NATIVE_OR(__floats2bfloat162_rn(low_, high_),
                             chipify_bit_cast<Pair_>(chipify_bf16x2{chipify_narrow<7>(low_, chipify_rn),
                                                                    chipify_narrow<7>(high_, chipify_rn)}));
}

template <class Pair_ = chipify_bfloat162>
CHIPIFY_HOST_DEVICE Pair_ chipify_float2bfloat162_rn(float value_) {
    return chipify_floats2bfloat162_rn<Pair_>(value_, value_);
}

template <class Half_ = chipify_bfloat16, class Pair_ = chipify_bfloat162>
CHIPIFY_HOST_DEVICE Pair_ chipify_make_bfloat162(const chipify_remove_cv<Half_> &low_,
                                                 const chipify_remove_cv<Half_> &high_) {
    return chipify_bit_cast<Pair_>(chipify_bf16x2{chipify_half_bits(low_), chipify_half_bits(high_)});
}
}
#endif

#endif
