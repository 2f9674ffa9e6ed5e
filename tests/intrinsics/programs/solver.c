/* The calls for any data type, against a hipSOLVER that tells which of its functions was reached, and checks
 * what that was given. */
#include "solver.h"

#include <assert.h>

enum { ROWS = 40, COLUMNS = 33, WORK = 100 };

static double a, values, u, v, room[1000];

// NOLINTBEGIN(bugprone-macro-parentheses, readability-non-const-parameter): hipSOLVER's declarators
#define MOCK(Item, Real, syevd, gesvd, mark)                                                                 \
    hipsolverStatus_t hipsolverDn##syevd##_bufferSize(hipsolverHandle_t handle, hipsolverEigMode_t job,      \
                                                      hipblasFillMode_t fill, int n, const Item *matrix,     \
                                                      int lda, const Real *w, int *items) {                  \
        assert(!handle && job == HIPSOLVER_EIG_MODE_VECTOR && fill == HIPBLAS_FILL_MODE_LOWER);              \
        assert(n == COLUMNS && lda == ROWS && (const void *)matrix == &a && (const void *)w == &values);     \
        *items = WORK;                                                                                       \
        return HIPSOLVER_STATUS_SUCCESS;                                                                     \
    }                                                                                                        \
    hipsolverStatus_t hipsolverDn##syevd(hipsolverHandle_t handle, hipsolverEigMode_t job,                   \
                                         hipblasFillMode_t fill, int n, Item *matrix, int lda, Real *w,      \
                                         Item *work, int items, int *info) {                                 \
        assert((void *)work == room && items == WORK);                                                       \
        *info = mark;                                                                                        \
        return hipsolverDn##syevd##_bufferSize(handle, job, fill, n, matrix, lda, w, &items);                \
    }                                                                                                        \
    hipsolverStatus_t hipsolverDn##gesvd##_bufferSize(hipsolverHandle_t handle, int m, int n, int *items) {  \
        assert(!handle && m == ROWS && n == COLUMNS);                                                        \
        *items = WORK;                                                                                       \
        return HIPSOLVER_STATUS_SUCCESS;                                                                     \
    }                                                                                                        \
    hipsolverStatus_t hipsolverDn##gesvd(hipsolverHandle_t handle, signed char u_job, signed char v_job,     \
                                         int m, int n, Item *matrix, int lda, Real *s, Item *left, int ldu,  \
                                         Item *right, int ldv, Item *work, int items, Real *diagonal,        \
                                         int *info) {                                                        \
        assert(u_job == 'S' && v_job == 'A' && lda == 41 && ldu == 42 && ldv == 43 && items == WORK);        \
        assert((void *)matrix == &a && (void *)s == &values && (void *)left == &u && (void *)right == &v);   \
        assert((void *)diagonal == room && (char *)work >= (char *)(diagonal + COLUMNS));                    \
        *info = -(mark);                                                                                     \
        return hipsolverDn##gesvd##_bufferSize(handle, m, n, &items);                                        \
    }

MOCK(float, float, Ssyevd, Sgesvd, 1)
MOCK(double, double, Dsyevd, Dgesvd, 2)
MOCK(hipFloatComplex, float, Cheevd, Cgesvd, 3)
MOCK(hipDoubleComplex, double, Zheevd, Zgesvd, 4)
// NOLINTEND(bugprone-macro-parentheses, readability-non-const-parameter)

static hipsolverStatus_t eigenvalues(hipDataType type, hipDataType real, int64_t lda, int *info) {
    const hipsolverEigMode_t job = HIPSOLVER_EIG_MODE_VECTOR;
    const hipblasFillMode_t fill = HIPBLAS_FILL_MODE_LOWER;
    size_t device = 0, host = 1;
    hipsolverStatus_t status = chipify_solver_syevd_size(NULL, NULL, job, fill, COLUMNS, type, &a, lda, real,
                                                         &values, type, &device, &host);
    return status ? status
                  : chipify_solver_syevd(NULL, NULL, job, fill, COLUMNS, type, &a, lda, real, &values, type,
                                         room, device, NULL, host, info);
}

static hipsolverStatus_t singular_values(hipDataType type, hipDataType real, int *info) {
    size_t device = 0, host = 1;
    hipsolverStatus_t status =
        chipify_solver_gesvd_size(NULL, NULL, 'S', 'A', ROWS, COLUMNS, type, &a, 41, real, &values, type, &u,
                                  42, type, &v, 43, type, &device, &host);
    return status ? status
                  : chipify_solver_gesvd(NULL, NULL, 'S', 'A', ROWS, COLUMNS, type, &a, 41, real, &values,
                                         type, &u, 42, type, &v, 43, type, room, device, NULL, host, info);
}

int main(void) {
    const hipDataType types[] = {HIP_R_32F, HIP_R_64F, HIP_C_32F, HIP_C_64F};
    int info = 0;
    for (int i = 0; i < 4; i++) {
        assert(eigenvalues(types[i], types[i % 2], ROWS, &info) == HIPSOLVER_STATUS_SUCCESS && info == i + 1);
        assert(singular_values(types[i], types[i % 2], &info) == HIPSOLVER_STATUS_SUCCESS && info == -i - 1);
    }
    assert(eigenvalues(HIP_R_32F, HIP_R_64F, ROWS, &info) == HIPSOLVER_STATUS_INVALID_VALUE);
    assert(eigenvalues(HIP_R_32F, HIP_R_32F, (int64_t)1 << 32, &info) == HIPSOLVER_STATUS_NOT_SUPPORTED);
    assert(singular_values(HIP_R_16F, HIP_R_16F, &info) == HIPSOLVER_STATUS_INVALID_VALUE);
    return 0;
}
