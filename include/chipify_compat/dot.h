/* Dot products of packed bytes and shorts: __dp4a and __dp2a. */
#ifndef CHIPIFY_COMPAT_DOT_H
#define CHIPIFY_COMPAT_DOT_H

#include "detail/native.h"

#ifdef __cplusplus
extern "C++" {

/* Adds to sum_ the products of a_'s lanes, of type A_, with b_'s lowest lanes, of type B_. */
template <class A_, class B_>
CHIPIFY_HOST_DEVICE unsigned chipify_dot(unsigned a_, unsigned b_, unsigned sum_) {
#ifdef __AMDGCN__
    constexpr bool a_signed_ = chipify_is_signed<A_>, b_signed_ = chipify_is_signed<B_>;
#if __has_builtin(__builtin_amdgcn_sudot4)
    if (sizeof(A_) == 1)
        return __builtin_amdgcn_sudot4(a_signed_, a_, b_signed_, b_, sum_, false);
#elif __has_builtin(__builtin_amdgcn_sdot4) && __has_builtin(__builtin_amdgcn_udot4)
    if (sizeof(A_) == 1 && a_signed_ == b_signed_)
        return a_signed_ ? __builtin_amdgcn_sdot4(a_, b_, sum_, false)
                         : __builtin_amdgcn_udot4(a_, b_, sum_, false);
#else
    (void)a_signed_, (void)b_signed_;
#endif
#endif
    for (unsigned lane_ = 0; lane_ < 4 / sizeof(A_); ++lane_)
        sum_ += static_cast<A_>(a_ >> 8 * sizeof(A_) * lane_) * static_cast<B_>(b_ >> 8 * lane_);
    return sum_;
}

#define CHIPIFY_DOT_OVERLOAD(ours_, cuda_, A_, B_, Sum_, ALane_, BLane_, shift_)                             \
    CHIPIFY_INTRINSIC Sum_ ours_(A_ a_, B_ b_, Sum_ sum_) {                                                  \
        return CHIPIFY_NATIVE_OR(                                                                            \
            cuda_(a_, b_, sum_),                                                                             \
            chipify_dot<ALane_, BLane_>(chipify_bits(a_), chipify_bits(b_) >> shift_, sum_));                \
    }

#define CHIPIFY_DOT(ours_, cuda_, Lane_, shift_)                                                             \
    CHIPIFY_DOT_OVERLOAD(ours_, cuda_, int, int, int, signed Lane_, signed char, shift_)                     \
    CHIPIFY_DOT_OVERLOAD(ours_, cuda_, unsigned, unsigned, unsigned, unsigned Lane_, unsigned char, shift_)

CHIPIFY_DOT(chipify_dp4a, __dp4a, char, 0)
CHIPIFY_DOT(chipify_dp2a_lo, __dp2a_lo, short, 0)
CHIPIFY_DOT(chipify_dp2a_hi, __dp2a_hi, short, 16)

#if CHIPIFY_GPU_COMPILER
CHIPIFY_DOT_OVERLOAD(chipify_dp4a, __dp4a, char4, char4, int, signed char, signed char, 0)
CHIPIFY_DOT_OVERLOAD(chipify_dp4a, __dp4a, uchar4, uchar4, unsigned, unsigned char, unsigned char, 0)
CHIPIFY_DOT_OVERLOAD(chipify_dp2a_lo, __dp2a_lo, short2, char4, int, short, signed char, 0)
CHIPIFY_DOT_OVERLOAD(chipify_dp2a_lo, __dp2a_lo, ushort2, uchar4, unsigned, unsigned short, unsigned char, 0)
CHIPIFY_DOT_OVERLOAD(chipify_dp2a_hi, __dp2a_hi, short2, char4, int, short, signed char, 16)
CHIPIFY_DOT_OVERLOAD(chipify_dp2a_hi, __dp2a_hi, ushort2, uchar4, unsigned, unsigned short, unsigned char, 16)
#endif
}
#endif

#endif
