/* bfloat16 for a host compiler, which cannot read HIP's header. It takes that header's
 * place, with types that are laid out, named and passed alike, so that both compilers' objects link. */
#ifndef CHIPIFY_COMPAT_HOST_BFLOAT16_H
#define CHIPIFY_COMPAT_HOST_BFLOAT16_H

/* A build may give a host file to the HIP compiler after all. */
#include "bfloat16_link.h"
#include "host_half.h"

#if CHIPIFY_HAS_HIP && !CHIPIFY_NVIDIA && !CHIPIFY_GPU_COMPILER
#define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_
#endif

#if CHIPIFY_PLAIN_CXX
#include <hip/hip_fp16.h>

#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0)

extern "C++" {

typedef struct {
    unsigned short x;
} __hip_bfloat16_raw;

typedef struct __attribute__((aligned(4))) {
    unsigned short x, y;
} __hip_bfloat162_raw;

struct __hip_bfloat16 {
    CHIPIFY_FLOAT16_MEMBERS(__hip_bfloat16, __hip_bfloat16_raw, 7, __half)
};

struct __attribute__((aligned(4))) __hip_bfloat162 {
    CHIPIFY_FLOAT16_PAIR_MEMBERS(__hip_bfloat162, __hip_bfloat162_raw, __hip_bfloat16, __hip_bfloat16_raw)
    /* As HIP's has one, a pair is passed in memory. */
    CHIPIFY_NO_SYMBOL __hip_bfloat162(const __hip_bfloat162 &other_) : x(other_.x), y(other_.y) {}
    __hip_bfloat162 &operator=(const __hip_bfloat162 &) = default;
};

CHIPIFY_FLOAT16_CONVERSIONS(bfloat16, __hip_bfloat16, __hip_bfloat162)
}
#endif

#endif
