/* The names of the 8-, 6- and 4-bit floats for a host compiler, which cannot read HIP's
 * headers. fp8.h has the 8-bit types. The narrower ones can be stored and passed here, but not converted. */
#ifndef CHIPIFY_COMPAT_HOST_FP8_H
#define CHIPIFY_COMPAT_HOST_FP8_H

#include "host_bfloat16.h"

#if CHIPIFY_HAS_HIP && !CHIPIFY_NVIDIA && !CHIPIFY_GPU_COMPILER
#define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP8_H_
#define HIP_INCLUDE_HIP_HIP_FP6_H
#define HIP_INCLUDE_HIP_HIP_FP4_H
#include <hip/hip_fp16.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
typedef enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE } __hip_saturation_t;
typedef enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2 } __hip_fp8_interpretation_t;
typedef enum __hip_fp6_interpretation_t { __HIP_E3M2, __HIP_E2M3 } __hip_fp6_interpretation_t;
typedef enum __hip_fp4_interpretation_t { __HIP_E2M1 } __hip_fp4_interpretation_t;

typedef unsigned char __hip_fp8_storage_t, __hip_fp6_storage_t, __hip_fp4_storage_t, __hip_fp4x2_storage_t;
typedef unsigned short __hip_fp8x2_storage_t, __hip_fp6x2_storage_t, __hip_fp4x4_storage_t;
typedef unsigned __hip_fp8x4_storage_t, __hip_fp6x4_storage_t;

#define CHIPIFY_STORED_FLOAT(width_, format_)                                                                \
    struct __hip_fp##width_##_##format_ {                                                                    \
        __hip_fp##width_##_storage_t __x;                                                                    \
    };
#define CHIPIFY_STORED_FLOATS(bits_, format_)                                                                \
    CHIPIFY_STORED_FLOAT(bits_, format_)                                                                     \
    CHIPIFY_STORED_FLOAT(bits_##x2, format_) CHIPIFY_STORED_FLOAT(bits_##x4, format_)

CHIPIFY_STORED_FLOATS(6, e2m3)
CHIPIFY_STORED_FLOATS(6, e3m2)
CHIPIFY_STORED_FLOATS(4, e2m1)
// NOLINTEND(bugprone-reserved-identifier)
#endif

#endif
