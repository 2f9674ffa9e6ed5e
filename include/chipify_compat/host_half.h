/* __half for a host compiler. HIP's own for GCC has no arithmetic, takes no integer, aligns a pair otherwise
 * than hipcc does, and widens a pair to its first half twice. This takes its place, if it comes first. */
#ifndef CHIPIFY_COMPAT_HOST_HALF_H
#define CHIPIFY_COMPAT_HOST_HALF_H

#include "detail/host_float16.h"
#include "host_headers.h"

#if CHIPIFY_PLAIN_CXX && !defined(HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H)
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H

#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(1)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)
#define HIPRT_ZERO_FP16 __ushort_as_half(0)

extern "C++" {

struct __half_raw {
    unsigned short x;
};

struct __attribute__((aligned(4))) __half2_raw {
    unsigned short x, y;
};

struct __half {
    CHIPIFY_FLOAT16_MEMBERS(__half, __half_raw, 10, chipify_bfloat16)
};

struct __attribute__((aligned(4))) __half2 {
    CHIPIFY_FLOAT16_PAIR_MEMBERS(__half2, __half2_raw, __half, __half_raw)
};

#ifndef HIP_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif

CHIPIFY_FLOAT16_CONVERSIONS(half, __half, __half2)
CHIPIFY_FLOAT16_FROM_NUMBER(__float2half_rn, __half, float)
CHIPIFY_FLOAT16_FROM_NUMBER(__short2half_rn, __half, short)
CHIPIFY_FLOAT16_FROM_NUMBER(__ushort2half_rn, __half, unsigned short)
CHIPIFY_FLOAT16_FROM_NUMBER(__int2half_rn, __half, int)
CHIPIFY_FLOAT16_FROM_NUMBER(__uint2half_rn, __half, unsigned)
CHIPIFY_FLOAT16_FROM_NUMBER(__ll2half_rn, __half, long long)
CHIPIFY_FLOAT16_FROM_NUMBER(__ull2half_rn, __half, unsigned long long)
CHIPIFY_FLOAT16_OF_ONE(__half2, __float2half2_rn, float, {a_, a_})
CHIPIFY_FLOAT16_OF_TWO(__half2, __floats2half2_rn, float, {a_, b_})
CHIPIFY_FLOAT16_OF_TWO(__half2, make_half2, __half, {a_, b_})
}
#endif

#endif
