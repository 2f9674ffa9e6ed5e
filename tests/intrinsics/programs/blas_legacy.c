/* The API of cublas.h, in C and in C++, against a hipBLAS that checks what it is given. */
#include "blas_legacy.h"

#include <assert.h>

static int current_device, handles[2], living;
static float matrix_a, matrix_b;

hipError_t hipGetDevice(int *deviceId) {
    *deviceId = current_device;
    return hipSuccess;
}

hipblasStatus_t hipblasCreate(hipblasHandle_t *handle) {
    *handle = &handles[current_device];
    living++;
    return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasDestroy(hipblasHandle_t handle) {
    assert(handle == &handles[current_device]);
    living--;
    return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasIsamax(hipblasHandle_t handle, int n, const float *x, int incx, int *result) {
    assert(handle == &handles[current_device] && n == 5 && x == &matrix_a && incx == 2);
    *result = 3;
    return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasStrmm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo,
                             hipblasOperation_t transA, hipblasDiagType_t diag, int m, int n,
                             const float *alpha, const float *A, int lda, const float *B, int ldb, float *C,
                             int ldc) {
    if (transA != HIPBLAS_OP_T)
        return HIPBLAS_STATUS_INVALID_ENUM;
    assert(handle && side == HIPBLAS_SIDE_RIGHT && uplo == HIPBLAS_FILL_MODE_LOWER);
    assert(diag == HIPBLAS_DIAG_NON_UNIT && m == 2 && n == 3 && A == &matrix_a && lda == 4);
    assert(B == &matrix_b && C == B && ldb == 5 && ldc == ldb);
    *C = *alpha;
    return HIPBLAS_STATUS_SUCCESS;
}

int main(void) {
    assert(chipify_blas_init() == HIPBLAS_STATUS_SUCCESS && chipify_blas_Isamax(5, &matrix_a, 2) == 3);
    assert(living == 1);
    current_device = 1;
    assert(chipify_blas_Isamax(5, &matrix_a, 2) == 3 && living == 2);

    chipify_blas_Strmm('r', 'L', '?', 'n', 2, 3, 7, &matrix_a, 4, &matrix_b, 5);
    assert(chipify_blas_get_error() == HIPBLAS_STATUS_INVALID_VALUE);
    assert(chipify_blas_get_error() == HIPBLAS_STATUS_SUCCESS);
    chipify_blas_Strmm('r', 'L', '?', 'n', 2, 3, 7, &matrix_a, 4, &matrix_b, 5);
    chipify_blas_Strmm('r', 'L', 'T', 'n', 2, 3, 7, &matrix_a, 4, &matrix_b, 5);
    assert(matrix_b == 7 && chipify_blas_get_error() == HIPBLAS_STATUS_SUCCESS);

    assert(chipify_blas_shutdown() == HIPBLAS_STATUS_SUCCESS && living == 1);
    assert(chipify_blas_init() == HIPBLAS_STATUS_SUCCESS && living == 2);
    return 0;
}
