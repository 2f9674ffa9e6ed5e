/* What the API of cublas.h keeps out of sight: a handle for each device, and the last error. */
#ifndef CHIPIFY_COMPAT_BLAS_STATE_H
#define CHIPIFY_COMPAT_BLAS_STATE_H

#include "../blas.h"

#if CHIPIFY_HAS_HIP
#ifdef __cplusplus
extern "C" {
#endif

enum { CHIPIFY_BLAS_DEVICES = 64 };

/* Weak, so that all of a program's files and libraries share them. A handle serves one device. */
// NOLINTBEGIN(misc-definitions-in-headers)
__attribute__((weak, visibility("default"))) hipblasHandle_t chipify_blas_handles[CHIPIFY_BLAS_DEVICES];
__attribute__((weak, visibility("default"))) __thread int chipify_blas_error;
// NOLINTEND(misc-definitions-in-headers)

static inline hipblasHandle_t *chipify_blas_slot(void) {
    int device_ = 0;
    return hipGetDevice(&device_) == hipSuccess && device_ < CHIPIFY_BLAS_DEVICES
               ? &chipify_blas_handles[device_]
               : 0;
}

/* The current device's, which the first call makes. If that fails it is null, which hipBLAS refuses. */
static inline hipblasHandle_t chipify_blas_handle(void) {
    hipblasHandle_t *slot_ = chipify_blas_slot();
    hipblasHandle_t known_ = slot_ ? __atomic_load_n(slot_, __ATOMIC_ACQUIRE) : 0;
    hipblasHandle_t made_ = 0;
    if (known_ || !slot_ || hipblasCreate(&made_) != HIPBLAS_STATUS_SUCCESS)
        return known_;
    if (__atomic_compare_exchange_n(slot_, &known_, made_, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return made_;
    hipblasDestroy(made_);
    return known_;
}

static inline hipblasStatus_t chipify_blas_init(void) {
    return chipify_blas_handle() ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
}

static inline hipblasStatus_t chipify_blas_shutdown(void) {
    hipblasHandle_t *slot_ = chipify_blas_slot();
    hipblasHandle_t handle_ = slot_ ? __atomic_exchange_n(slot_, (hipblasHandle_t)0, __ATOMIC_ACQ_REL) : 0;
    return handle_ ? hipblasDestroy(handle_) : HIPBLAS_STATUS_SUCCESS;
}

static inline hipblasStatus_t chipify_blas_get_error(void) {
    hipblasStatus_t status_ = (hipblasStatus_t)chipify_blas_error;
    chipify_blas_error = HIPBLAS_STATUS_SUCCESS;
    return status_;
}

static inline hipblasStatus_t chipify_blas_alloc(int count_, int size_, void **pointer_) {
    if (count_ <= 0 || size_ <= 0)
        return HIPBLAS_STATUS_INVALID_VALUE;
    return hipMalloc(pointer_, (size_t)count_ * (size_t)size_) == hipSuccess ? HIPBLAS_STATUS_SUCCESS
                                                                             : HIPBLAS_STATUS_ALLOC_FAILED;
}

static inline hipblasStatus_t chipify_blas_free(void *pointer_) {
    return hipFree(pointer_) == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INTERNAL_ERROR;
}

static inline hipblasStatus_t chipify_blas_set_stream(hipStream_t stream_) {
    return hipblasSetStream(chipify_blas_handle(), stream_);
}

/* As in cuBLAS, a call that succeeds clears an earlier error. */
static inline void chipify_blas_keep(hipblasStatus_t status_) {
    chipify_blas_error = status_ == HIPBLAS_STATUS_INVALID_ENUM ? HIPBLAS_STATUS_INVALID_VALUE : status_;
}

#ifdef __cplusplus
}
#endif
#endif

#endif
