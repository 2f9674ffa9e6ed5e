/* cuSOLVER's eigenvalues and singular values for any data type, by hipSOLVER's function for each. Those count
 * in int, and need no memory on the host. */
#ifndef CHIPIFY_COMPAT_SOLVER_H
#define CHIPIFY_COMPAT_SOLVER_H

#include "blas.h"

#if CHIPIFY_HAS_HIP
#ifdef __cplusplus
extern "C++" {
#endif
#include <hipsolver/hipsolver.h>
#include <limits.h>

#define CHIPIFY_SOLVER_TYPES(each_)                                                                          \
    each_(HIP_R_32F, float, HIP_R_32F, float, Ssyevd, Sgesvd)                                                \
        each_(HIP_R_64F, double, HIP_R_64F, double, Dsyevd, Dgesvd)                                          \
            each_(HIP_C_32F, hipFloatComplex, HIP_R_32F, float, Cheevd, Cgesvd)                              \
                each_(HIP_C_64F, hipDoubleComplex, HIP_R_64F, double, Zheevd, Zgesvd)

static inline int chipify_solver_items(size_t bytes_, size_t item_) {
    return bytes_ / item_ < INT_MAX ? (int)(bytes_ / item_) : INT_MAX;
}

static inline hipsolverStatus_t
chipify_solver_syevd_size(hipsolverHandle_t handle_, hipsolverDnParams_t params_, hipsolverEigMode_t job_,
                          hipblasFillMode_t fill_, int64_t n_, hipDataType a_type_, const void *a_,
                          int64_t lda_, hipDataType w_type_, const void *w_, hipDataType compute_,
                          size_t *device_bytes_, size_t *host_bytes_) {
    hipsolverStatus_t status_ = HIPSOLVER_STATUS_INVALID_VALUE;
    int items_ = 0;
    (void)params_;
    if (n_ > INT_MAX || lda_ > INT_MAX)
        return HIPSOLVER_STATUS_NOT_SUPPORTED;
    *host_bytes_ = 0;
#define CHIPIFY_CASE(type_, Item_, real_type_, Real_, syevd_, gesvd_)                                        \
    if (a_type_ == type_ && w_type_ == real_type_ && compute_ == type_) {                                    \
        status_ = hipsolverDn##syevd_##_bufferSize(handle_, job_, fill_, (int)n_, (const Item_ *)a_,         \
                                                   (int)lda_, (const Real_ *)w_, &items_);                   \
        *device_bytes_ = (size_t)items_ * sizeof(Item_);                                                     \
    }
    CHIPIFY_SOLVER_TYPES(CHIPIFY_CASE)
#undef CHIPIFY_CASE
    return status_;
}

static inline hipsolverStatus_t chipify_solver_syevd(hipsolverHandle_t handle_, hipsolverDnParams_t params_,
                                                     hipsolverEigMode_t job_, hipblasFillMode_t fill_,
                                                     int64_t n_, hipDataType a_type_, void *a_, int64_t lda_,
                                                     hipDataType w_type_, void *w_, hipDataType compute_,
                                                     void *device_, size_t device_bytes_, void *host_,
                                                     size_t host_bytes_, int *info_) {
    (void)params_, (void)host_, (void)host_bytes_;
    if (n_ > INT_MAX || lda_ > INT_MAX)
        return HIPSOLVER_STATUS_NOT_SUPPORTED;
#define CHIPIFY_CASE(type_, Item_, real_type_, Real_, syevd_, gesvd_)                                        \
    if (a_type_ == type_ && w_type_ == real_type_ && compute_ == type_)                                      \
        return hipsolverDn##syevd_(handle_, job_, fill_, (int)n_, (Item_ *)a_, (int)lda_, (Real_ *)w_,       \
                                   (Item_ *)device_, chipify_solver_items(device_bytes_, sizeof(Item_)),     \
                                   info_);
    CHIPIFY_SOLVER_TYPES(CHIPIFY_CASE)
#undef CHIPIFY_CASE
    return HIPSOLVER_STATUS_INVALID_VALUE;
}

/* The work buffer starts with room for a diagonal, which hipSOLVER takes apart from the rest. */
static inline size_t chipify_solver_diagonal_bytes(int64_t n_) {
    return ((size_t)n_ * sizeof(double) + 255) / 256 * 256;
}

static inline hipsolverStatus_t
chipify_solver_gesvd_size(hipsolverHandle_t handle_, hipsolverDnParams_t params_, signed char u_job_,
                          signed char v_job_, int64_t m_, int64_t n_, hipDataType a_type_, const void *a_,
                          int64_t lda_, hipDataType s_type_, const void *s_, hipDataType u_type_,
                          const void *u_, int64_t ldu_, hipDataType v_type_, const void *v_, int64_t ldv_,
                          hipDataType compute_, size_t *device_bytes_, size_t *host_bytes_) {
    hipsolverStatus_t status_ = HIPSOLVER_STATUS_INVALID_VALUE;
    int items_ = 0;
    (void)params_, (void)u_job_, (void)v_job_, (void)a_, (void)s_, (void)u_, (void)v_;
    if (m_ > INT_MAX || n_ > INT_MAX || lda_ > INT_MAX || ldu_ > INT_MAX || ldv_ > INT_MAX)
        return HIPSOLVER_STATUS_NOT_SUPPORTED;
    *host_bytes_ = 0;
#define CHIPIFY_CASE(type_, Item_, real_type_, Real_, syevd_, gesvd_)                                        \
    if (a_type_ == type_ && s_type_ == real_type_ && u_type_ == type_ && v_type_ == type_ &&                 \
        compute_ == type_) {                                                                                 \
        status_ = hipsolverDn##gesvd_##_bufferSize(handle_, (int)m_, (int)n_, &items_);                      \
        *device_bytes_ = chipify_solver_diagonal_bytes(n_) + (size_t)items_ * sizeof(Item_);                 \
    }
    CHIPIFY_SOLVER_TYPES(CHIPIFY_CASE)
#undef CHIPIFY_CASE
    return status_;
}

static inline hipsolverStatus_t
chipify_solver_gesvd(hipsolverHandle_t handle_, hipsolverDnParams_t params_, signed char u_job_,
                     signed char v_job_, int64_t m_, int64_t n_, hipDataType a_type_, void *a_, int64_t lda_,
                     hipDataType s_type_, void *s_, hipDataType u_type_, void *u_, int64_t ldu_,
                     hipDataType v_type_, void *v_, int64_t ldv_, hipDataType compute_, void *device_,
                     size_t device_bytes_, void *host_, size_t host_bytes_, int *info_) {
    size_t diagonal_ = chipify_solver_diagonal_bytes(n_);
    (void)params_, (void)host_, (void)host_bytes_;
    if (m_ > INT_MAX || n_ > INT_MAX || lda_ > INT_MAX || ldu_ > INT_MAX || ldv_ > INT_MAX)
        return HIPSOLVER_STATUS_NOT_SUPPORTED;
#define CHIPIFY_CASE(type_, Item_, real_type_, Real_, syevd_, gesvd_)                                        \
    if (a_type_ == type_ && s_type_ == real_type_ && u_type_ == type_ && v_type_ == type_ &&                 \
        compute_ == type_ && device_bytes_ >= diagonal_)                                                     \
        return hipsolverDn##gesvd_(                                                                          \
            handle_, u_job_, v_job_, (int)m_, (int)n_, (Item_ *)a_, (int)lda_, (Real_ *)s_, (Item_ *)u_,     \
            (int)ldu_, (Item_ *)v_, (int)ldv_, (Item_ *)(void *)((char *)device_ + diagonal_),               \
            chipify_solver_items(device_bytes_ - diagonal_, sizeof(Item_)), (Real_ *)device_, info_);
    CHIPIFY_SOLVER_TYPES(CHIPIFY_CASE)
#undef CHIPIFY_CASE
    return HIPSOLVER_STATUS_INVALID_VALUE;
}

#undef CHIPIFY_SOLVER_TYPES
#ifdef __cplusplus
}
#endif
#endif

#endif
