/* The scale type of a cuBLASLt product. hipBLASLt takes it when the descriptor is made, and never again. */
#ifndef CHIPIFY_COMPAT_BLASLT_H
#define CHIPIFY_COMPAT_BLASLT_H

#include "blas.h"

#if defined(__cplusplus) && CHIPIFY_HAS_HIP
extern "C++" {
#include <hipblaslt/hipblaslt.h>

/* A type of its own, so that it cannot reach hipBLASLt as some other attribute. */
enum chipify_blaslt_attribute { CHIPIFY_BLASLT_MATMUL_DESC_SCALE_TYPE };

/* Accepts float, which goes with every 32-bit floating-point compute type, and refuses to set another. */
inline hipblasStatus_t chipify_blaslt_set_scale_type(hipblasLtMatmulDesc_t descriptor_,
                                                     chipify_blaslt_attribute, const void *type_,
                                                     size_t size_) {
    hipDataType wanted_;
    if (!descriptor_ || !type_ || size_ != sizeof wanted_)
        return HIPBLAS_STATUS_INVALID_VALUE;
    __builtin_memcpy(&wanted_, type_, size_);
    return wanted_ == HIP_R_32F ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_SUPPORTED;
}
}
#endif

#endif
