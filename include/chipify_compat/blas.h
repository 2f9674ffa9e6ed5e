/* hipBLAS with cuBLAS's signatures. This comes before any other include of it, and stands in for the include
 * of cuBLAS that cuBLASLt's and cuSOLVER's headers make. */
#ifndef CHIPIFY_COMPAT_BLAS_H
#define CHIPIFY_COMPAT_BLAS_H

#include "detail/base.h"
#include "host_half.h"
#include "version.h"

#if CHIPIFY_HAS_HIP
/* hipDataType and hipblasComputeType_t in the *Ex calls, as is the rule from hipBLAS 3 on. */
#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif
/* __half, not a 16-bit integer, to which a half would convert by value. */
#ifndef HIPBLAS_USE_HIP_HALF
#define HIPBLAS_USE_HIP_HALF
#endif
#ifndef ROCM_MATHLIBS_API_USE_HIP_COMPLEX
#define ROCM_MATHLIBS_API_USE_HIP_COMPLEX
#endif

#ifdef __cplusplus
extern "C++" {
#endif
#include <hipblas/hipblas.h>

/* cuBLAS also takes a data type where it wants a compute type. Any that it refuses, hipBLAS refuses too. */
static inline hipblasComputeType_t chipify_blas_compute_type_of(hipDataType type_) {
    if (type_ == HIP_R_32F || type_ == HIP_C_32F)
        return HIPBLAS_COMPUTE_32F;
    if (type_ == HIP_R_64F || type_ == HIP_C_64F)
        return HIPBLAS_COMPUTE_64F;
    if (type_ == HIP_R_16F)
        return HIPBLAS_COMPUTE_16F;
    return type_ == HIP_R_32I ? HIPBLAS_COMPUTE_32I : (hipblasComputeType_t)127;
}

#ifdef __cplusplus
inline hipblasComputeType_t chipify_blas_compute_type(hipblasComputeType_t type_) {
    return type_;
}
static inline hipblasComputeType_t chipify_blas_compute_type(hipDataType type_) {
    return chipify_blas_compute_type_of(type_);
}
#else
/* In C an expression of constants is an int, and the two sets of constants overlap: it needs a cast. */
#define chipify_blas_compute_type(type_)                                                                     \
    _Generic((type_),                                                                                        \
        hipDataType: chipify_blas_compute_type_of((hipDataType)(type_)),                                     \
        hipblasComputeType_t: (type_))
#endif

/* rocBLAS refuses every mode of cuBLAS but the default. The others only allow or forbid shortcuts that lose
 * precision, and its default takes none. */
static inline hipblasStatus_t chipify_blas_set_math_mode(hipblasHandle_t handle_, hipblasMath_t mode_) {
    return hipblasSetMathMode(handle_, CHIPIFY_NVIDIA ? mode_ : HIPBLAS_DEFAULT_MATH);
}

/* For the enumerations that cuBLAS counts from 0, and hipBLAS from over 100. hipBLAS's numbers stay. */
static inline int chipify_blas_number(long long number_, int for_0_, int for_1_, int for_2_) {
    return number_ == 0 ? for_0_ : number_ == 1 ? for_1_ : number_ == 2 ? for_2_ : (int)number_;
}

/* The number that CUBLAS_VERSION has. */
static inline hipblasStatus_t chipify_blas_get_version(hipblasHandle_t handle_, int *version_) {
    (void)handle_;
    *version_ = CHIPIFY_CUBLAS_VERSION;
    return HIPBLAS_STATUS_SUCCESS;
}

#define chipify_blaslt_version() ((size_t)CHIPIFY_CUBLAS_VERSION)

/* The version of the runtime that hipBLAS runs on, or 0. */
static inline size_t chipify_blas_runtime_version(void) {
    int version_ = 0;
    return hipRuntimeGetVersion(&version_) == hipSuccess ? (size_t)version_ : 0;
}

#ifdef __cplusplus
}
#endif
#endif

#endif
