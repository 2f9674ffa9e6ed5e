/* The API of cublas.h on hipBLAS: no handle, letters for enumerators, scalars by value, and errors that are
 * read later. */
#ifndef CHIPIFY_COMPAT_BLAS_LEGACY_H
#define CHIPIFY_COMPAT_BLAS_LEGACY_H

#include "detail/blas_state.h"

#if CHIPIFY_HAS_HIP
#ifdef __cplusplus
extern "C" {
#endif

/* An unknown letter gives 0, which is none of hipBLAS's enumerators. */
static inline int chipify_blas_if(char letter_, char lower_case_, int value_) {
    return (letter_ | ' ') == lower_case_ ? value_ : 0;
}

static inline hipblasOperation_t chipify_blas_op(char letter_) {
    return (hipblasOperation_t)(chipify_blas_if(letter_, 'n', HIPBLAS_OP_N) +
                                chipify_blas_if(letter_, 't', HIPBLAS_OP_T) +
                                chipify_blas_if(letter_, 'c', HIPBLAS_OP_C));
}

static inline hipblasFillMode_t chipify_blas_fill(char letter_) {
    return (hipblasFillMode_t)(chipify_blas_if(letter_, 'u', HIPBLAS_FILL_MODE_UPPER) +
                               chipify_blas_if(letter_, 'l', HIPBLAS_FILL_MODE_LOWER));
}

static inline hipblasDiagType_t chipify_blas_diag(char letter_) {
    return (hipblasDiagType_t)(chipify_blas_if(letter_, 'u', HIPBLAS_DIAG_UNIT) +
                               chipify_blas_if(letter_, 'n', HIPBLAS_DIAG_NON_UNIT));
}

static inline hipblasSideMode_t chipify_blas_side(char letter_) {
    return (hipblasSideMode_t)(chipify_blas_if(letter_, 'l', HIPBLAS_SIDE_LEFT) +
                               chipify_blas_if(letter_, 'r', HIPBLAS_SIDE_RIGHT));
}

// NOLINTBEGIN(bugprone-macro-parentheses): types and parameter lists
#define CHIPIFY_BLAS_DOES(name_, parameters_, ...)                                                           \
    static inline void chipify_blas_##name_ parameters_ {                                                    \
        chipify_blas_keep(hipblas##name_(chipify_blas_handle(), __VA_ARGS__));                               \
    }

#define CHIPIFY_BLAS_GIVES(Result_, name_, parameters_, ...)                                                 \
    static inline Result_ chipify_blas_##name_ parameters_ {                                                 \
        Result_ result_;                                                                                     \
        __builtin_memset((void *)&result_, 0, sizeof result_);                                               \
        chipify_blas_keep(hipblas##name_(chipify_blas_handle(), __VA_ARGS__, &result_));                     \
        return result_;                                                                                      \
    }

#define CHIPIFY_BLAS_NORM(name_, Item_, Result_)                                                             \
    CHIPIFY_BLAS_GIVES(Result_, name_, (int n_, const Item_ *x_, int incx_), n_, x_, incx_)
CHIPIFY_BLAS_NORM(Snrm2, float, float)
CHIPIFY_BLAS_NORM(Dnrm2, double, double)
CHIPIFY_BLAS_NORM(Scnrm2, hipComplex, float)
CHIPIFY_BLAS_NORM(Dznrm2, hipDoubleComplex, double)
CHIPIFY_BLAS_NORM(Sasum, float, float)
CHIPIFY_BLAS_NORM(Dasum, double, double)
CHIPIFY_BLAS_NORM(Scasum, hipComplex, float)
CHIPIFY_BLAS_NORM(Dzasum, hipDoubleComplex, double)

#define CHIPIFY_BLAS_DOT(name_, Item_)                                                                       \
    CHIPIFY_BLAS_GIVES(Item_, name_, (int n_, const Item_ *x_, int incx_, const Item_ *y_, int incy_), n_,   \
                       x_, incx_, y_, incy_)
CHIPIFY_BLAS_DOT(Sdot, float)
CHIPIFY_BLAS_DOT(Ddot, double)
CHIPIFY_BLAS_DOT(Cdotu, hipComplex)
CHIPIFY_BLAS_DOT(Cdotc, hipComplex)
CHIPIFY_BLAS_DOT(Zdotu, hipDoubleComplex)
CHIPIFY_BLAS_DOT(Zdotc, hipDoubleComplex)

#define CHIPIFY_BLAS_SCAL(name_, Item_, Alpha_)                                                              \
    CHIPIFY_BLAS_DOES(name_, (int n_, Alpha_ alpha_, Item_ *x_, int incx_), n_, &alpha_, x_, incx_)
CHIPIFY_BLAS_SCAL(Sscal, float, float)
CHIPIFY_BLAS_SCAL(Dscal, double, double)
CHIPIFY_BLAS_SCAL(Cscal, hipComplex, hipComplex)
CHIPIFY_BLAS_SCAL(Zscal, hipDoubleComplex, hipDoubleComplex)
CHIPIFY_BLAS_SCAL(Csscal, hipComplex, float)
CHIPIFY_BLAS_SCAL(Zdscal, hipDoubleComplex, double)

#define CHIPIFY_BLAS_AXPY(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_, (int n_, Item_ alpha_, const Item_ *x_, int incx_, Item_ *y_, int incy_), n_,   \
                      &alpha_, x_, incx_, y_, incy_)
CHIPIFY_BLAS_AXPY(Saxpy, float)
CHIPIFY_BLAS_AXPY(Daxpy, double)
CHIPIFY_BLAS_AXPY(Caxpy, hipComplex)
CHIPIFY_BLAS_AXPY(Zaxpy, hipDoubleComplex)

#define CHIPIFY_BLAS_COPY(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_, (int n_, const Item_ *x_, int incx_, Item_ *y_, int incy_), n_, x_, incx_, y_,  \
                      incy_)
CHIPIFY_BLAS_COPY(Scopy, float)
CHIPIFY_BLAS_COPY(Dcopy, double)
CHIPIFY_BLAS_COPY(Ccopy, hipComplex)
CHIPIFY_BLAS_COPY(Zcopy, hipDoubleComplex)

#define CHIPIFY_BLAS_SWAP(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_, (int n_, Item_ *x_, int incx_, Item_ *y_, int incy_), n_, x_, incx_, y_, incy_)
CHIPIFY_BLAS_SWAP(Sswap, float)
CHIPIFY_BLAS_SWAP(Dswap, double)
CHIPIFY_BLAS_SWAP(Cswap, hipComplex)
CHIPIFY_BLAS_SWAP(Zswap, hipDoubleComplex)

#define CHIPIFY_BLAS_INDEX(name_, Item_)                                                                     \
    CHIPIFY_BLAS_GIVES(int, name_, (int n_, const Item_ *x_, int incx_), n_, x_, incx_)
CHIPIFY_BLAS_INDEX(Isamax, float)
CHIPIFY_BLAS_INDEX(Idamax, double)
CHIPIFY_BLAS_INDEX(Icamax, hipComplex)
CHIPIFY_BLAS_INDEX(Izamax, hipDoubleComplex)
CHIPIFY_BLAS_INDEX(Isamin, float)
CHIPIFY_BLAS_INDEX(Idamin, double)
CHIPIFY_BLAS_INDEX(Icamin, hipComplex)
CHIPIFY_BLAS_INDEX(Izamin, hipDoubleComplex)

#define CHIPIFY_BLAS_ROT(name_, Item_, Cosine_, Sine_)                                                       \
    CHIPIFY_BLAS_DOES(name_, (int n_, Item_ *x_, int incx_, Item_ *y_, int incy_, Cosine_ c_, Sine_ s_), n_, \
                      x_, incx_, y_, incy_, &c_, &s_)
CHIPIFY_BLAS_ROT(Srot, float, float, float)
CHIPIFY_BLAS_ROT(Drot, double, double, double)
CHIPIFY_BLAS_ROT(Crot, hipComplex, float, hipComplex)
CHIPIFY_BLAS_ROT(Zrot, hipDoubleComplex, double, hipDoubleComplex)
CHIPIFY_BLAS_ROT(Csrot, hipComplex, float, float)
CHIPIFY_BLAS_ROT(Zdrot, hipDoubleComplex, double, double)

#define CHIPIFY_BLAS_ROTG(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_, (Item_ * a_, Item_ * b_, Item_ * c_, Item_ * s_), a_, b_, c_, s_)
CHIPIFY_BLAS_ROTG(Srotg, float)
CHIPIFY_BLAS_ROTG(Drotg, double)

#define CHIPIFY_BLAS_COMPLEX_ROTG(name_, Item_, Cosine_)                                                     \
    CHIPIFY_BLAS_DOES(name_, (Item_ * a_, Item_ b_, Cosine_ * c_, Item_ * s_), a_, &b_, c_, s_)
CHIPIFY_BLAS_COMPLEX_ROTG(Crotg, hipComplex, float)
CHIPIFY_BLAS_COMPLEX_ROTG(Zrotg, hipDoubleComplex, double)

#define CHIPIFY_BLAS_ROTM(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_, (int n_, Item_ *x_, int incx_, Item_ *y_, int incy_, const Item_ *param_), n_,  \
                      x_, incx_, y_, incy_, param_)
CHIPIFY_BLAS_ROTM(Srotm, float)
CHIPIFY_BLAS_ROTM(Drotm, double)

#define CHIPIFY_BLAS_ROTMG(name_, Item_)                                                                     \
    CHIPIFY_BLAS_DOES(name_, (Item_ * d1_, Item_ * d2_, Item_ * x1_, const Item_ *y1_, Item_ *param_), d1_,  \
                      d2_, x1_, y1_, param_)
CHIPIFY_BLAS_ROTMG(Srotmg, float)
CHIPIFY_BLAS_ROTMG(Drotmg, double)

#define CHIPIFY_BLAS_GEMV(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char op_, int m_, int n_, Item_ alpha_, const Item_ *a_, int lda_, const Item_ *x_,   \
                       int incx_, Item_ beta_, Item_ *y_, int incy_),                                        \
                      chipify_blas_op(op_), m_, n_, &alpha_, a_, lda_, x_, incx_, &beta_, y_, incy_)
CHIPIFY_BLAS_GEMV(Sgemv, float)
CHIPIFY_BLAS_GEMV(Dgemv, double)
CHIPIFY_BLAS_GEMV(Cgemv, hipComplex)
CHIPIFY_BLAS_GEMV(Zgemv, hipDoubleComplex)

#define CHIPIFY_BLAS_GBMV(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char op_, int m_, int n_, int kl_, int ku_, Item_ alpha_, const Item_ *a_, int lda_,  \
                       const Item_ *x_, int incx_, Item_ beta_, Item_ *y_, int incy_),                       \
                      chipify_blas_op(op_), m_, n_, kl_, ku_, &alpha_, a_, lda_, x_, incx_, &beta_, y_,      \
                      incy_)
CHIPIFY_BLAS_GBMV(Sgbmv, float)
CHIPIFY_BLAS_GBMV(Dgbmv, double)
CHIPIFY_BLAS_GBMV(Cgbmv, hipComplex)
CHIPIFY_BLAS_GBMV(Zgbmv, hipDoubleComplex)

#define CHIPIFY_BLAS_TRMV(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(                                                                                       \
        name_, (char fill_, char op_, char diag_, int n_, const Item_ *a_, int lda_, Item_ *x_, int incx_),  \
        chipify_blas_fill(fill_), chipify_blas_op(op_), chipify_blas_diag(diag_), n_, a_, lda_, x_, incx_)
CHIPIFY_BLAS_TRMV(Strmv, float)
CHIPIFY_BLAS_TRMV(Dtrmv, double)
CHIPIFY_BLAS_TRMV(Ctrmv, hipComplex)
CHIPIFY_BLAS_TRMV(Ztrmv, hipDoubleComplex)
CHIPIFY_BLAS_TRMV(Strsv, float)
CHIPIFY_BLAS_TRMV(Dtrsv, double)
CHIPIFY_BLAS_TRMV(Ctrsv, hipComplex)
CHIPIFY_BLAS_TRMV(Ztrsv, hipDoubleComplex)

#define CHIPIFY_BLAS_TBMV(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(                                                                                       \
        name_,                                                                                               \
        (char fill_, char op_, char diag_, int n_, int k_, const Item_ *a_, int lda_, Item_ *x_, int incx_), \
        chipify_blas_fill(fill_), chipify_blas_op(op_), chipify_blas_diag(diag_), n_, k_, a_, lda_, x_,      \
        incx_)
CHIPIFY_BLAS_TBMV(Stbmv, float)
CHIPIFY_BLAS_TBMV(Dtbmv, double)
CHIPIFY_BLAS_TBMV(Ctbmv, hipComplex)
CHIPIFY_BLAS_TBMV(Ztbmv, hipDoubleComplex)
CHIPIFY_BLAS_TBMV(Stbsv, float)
CHIPIFY_BLAS_TBMV(Dtbsv, double)
CHIPIFY_BLAS_TBMV(Ctbsv, hipComplex)
CHIPIFY_BLAS_TBMV(Ztbsv, hipDoubleComplex)

#define CHIPIFY_BLAS_TPMV(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(                                                                                       \
        name_, (char fill_, char op_, char diag_, int n_, const Item_ *a_, Item_ *x_, int incx_),            \
        chipify_blas_fill(fill_), chipify_blas_op(op_), chipify_blas_diag(diag_), n_, a_, x_, incx_)
CHIPIFY_BLAS_TPMV(Stpmv, float)
CHIPIFY_BLAS_TPMV(Dtpmv, double)
CHIPIFY_BLAS_TPMV(Ctpmv, hipComplex)
CHIPIFY_BLAS_TPMV(Ztpmv, hipDoubleComplex)
CHIPIFY_BLAS_TPMV(Stpsv, float)
CHIPIFY_BLAS_TPMV(Dtpsv, double)
CHIPIFY_BLAS_TPMV(Ctpsv, hipComplex)
CHIPIFY_BLAS_TPMV(Ztpsv, hipDoubleComplex)

#define CHIPIFY_BLAS_SYMV(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char fill_, int n_, Item_ alpha_, const Item_ *a_, int lda_, const Item_ *x_,         \
                       int incx_, Item_ beta_, Item_ *y_, int incy_),                                        \
                      chipify_blas_fill(fill_), n_, &alpha_, a_, lda_, x_, incx_, &beta_, y_, incy_)
CHIPIFY_BLAS_SYMV(Ssymv, float)
CHIPIFY_BLAS_SYMV(Dsymv, double)
CHIPIFY_BLAS_SYMV(Chemv, hipComplex)
CHIPIFY_BLAS_SYMV(Zhemv, hipDoubleComplex)

#define CHIPIFY_BLAS_SBMV(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char fill_, int n_, int k_, Item_ alpha_, const Item_ *a_, int lda_, const Item_ *x_, \
                       int incx_, Item_ beta_, Item_ *y_, int incy_),                                        \
                      chipify_blas_fill(fill_), n_, k_, &alpha_, a_, lda_, x_, incx_, &beta_, y_, incy_)
CHIPIFY_BLAS_SBMV(Ssbmv, float)
CHIPIFY_BLAS_SBMV(Dsbmv, double)
CHIPIFY_BLAS_SBMV(Chbmv, hipComplex)
CHIPIFY_BLAS_SBMV(Zhbmv, hipDoubleComplex)

#define CHIPIFY_BLAS_SPMV(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char fill_, int n_, Item_ alpha_, const Item_ *a_, const Item_ *x_, int incx_,        \
                       Item_ beta_, Item_ *y_, int incy_),                                                   \
                      chipify_blas_fill(fill_), n_, &alpha_, a_, x_, incx_, &beta_, y_, incy_)
CHIPIFY_BLAS_SPMV(Sspmv, float)
CHIPIFY_BLAS_SPMV(Dspmv, double)
CHIPIFY_BLAS_SPMV(Chpmv, hipComplex)
CHIPIFY_BLAS_SPMV(Zhpmv, hipDoubleComplex)

#define CHIPIFY_BLAS_GER(name_, Item_)                                                                       \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (int m_, int n_, Item_ alpha_, const Item_ *x_, int incx_, const Item_ *y_, int incy_, \
                       Item_ *a_, int lda_),                                                                 \
                      m_, n_, &alpha_, x_, incx_, y_, incy_, a_, lda_)
CHIPIFY_BLAS_GER(Sger, float)
CHIPIFY_BLAS_GER(Dger, double)
CHIPIFY_BLAS_GER(Cgeru, hipComplex)
CHIPIFY_BLAS_GER(Cgerc, hipComplex)
CHIPIFY_BLAS_GER(Zgeru, hipDoubleComplex)
CHIPIFY_BLAS_GER(Zgerc, hipDoubleComplex)

#define CHIPIFY_BLAS_SYR(name_, Item_, Alpha_)                                                               \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char fill_, int n_, Alpha_ alpha_, const Item_ *x_, int incx_, Item_ *a_, int lda_),  \
                      chipify_blas_fill(fill_), n_, &alpha_, x_, incx_, a_, lda_)
CHIPIFY_BLAS_SYR(Ssyr, float, float)
CHIPIFY_BLAS_SYR(Dsyr, double, double)
CHIPIFY_BLAS_SYR(Cher, hipComplex, float)
CHIPIFY_BLAS_SYR(Zher, hipDoubleComplex, double)

#define CHIPIFY_BLAS_SPR(name_, Item_, Alpha_)                                                               \
    CHIPIFY_BLAS_DOES(name_, (char fill_, int n_, Alpha_ alpha_, const Item_ *x_, int incx_, Item_ *a_),     \
                      chipify_blas_fill(fill_), n_, &alpha_, x_, incx_, a_)
CHIPIFY_BLAS_SPR(Sspr, float, float)
CHIPIFY_BLAS_SPR(Dspr, double, double)
CHIPIFY_BLAS_SPR(Chpr, hipComplex, float)
CHIPIFY_BLAS_SPR(Zhpr, hipDoubleComplex, double)

#define CHIPIFY_BLAS_SYR2(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char fill_, int n_, Item_ alpha_, const Item_ *x_, int incx_, const Item_ *y_,        \
                       int incy_, Item_ *a_, int lda_),                                                      \
                      chipify_blas_fill(fill_), n_, &alpha_, x_, incx_, y_, incy_, a_, lda_)
CHIPIFY_BLAS_SYR2(Ssyr2, float)
CHIPIFY_BLAS_SYR2(Dsyr2, double)
CHIPIFY_BLAS_SYR2(Cher2, hipComplex)
CHIPIFY_BLAS_SYR2(Zher2, hipDoubleComplex)

#define CHIPIFY_BLAS_SPR2(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char fill_, int n_, Item_ alpha_, const Item_ *x_, int incx_, const Item_ *y_,        \
                       int incy_, Item_ *a_),                                                                \
                      chipify_blas_fill(fill_), n_, &alpha_, x_, incx_, y_, incy_, a_)
CHIPIFY_BLAS_SPR2(Sspr2, float)
CHIPIFY_BLAS_SPR2(Dspr2, double)
CHIPIFY_BLAS_SPR2(Chpr2, hipComplex)
CHIPIFY_BLAS_SPR2(Zhpr2, hipDoubleComplex)

#define CHIPIFY_BLAS_GEMM(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char op_a_, char op_b_, int m_, int n_, int k_, Item_ alpha_, const Item_ *a_,        \
                       int lda_, const Item_ *b_, int ldb_, Item_ beta_, Item_ *c_, int ldc_),               \
                      chipify_blas_op(op_a_), chipify_blas_op(op_b_), m_, n_, k_, &alpha_, a_, lda_, b_,     \
                      ldb_, &beta_, c_, ldc_)
CHIPIFY_BLAS_GEMM(Sgemm, float)
CHIPIFY_BLAS_GEMM(Dgemm, double)
CHIPIFY_BLAS_GEMM(Cgemm, hipComplex)
CHIPIFY_BLAS_GEMM(Zgemm, hipDoubleComplex)

#define CHIPIFY_BLAS_SYRK(name_, Item_, Scale_)                                                              \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char fill_, char op_, int n_, int k_, Scale_ alpha_, const Item_ *a_, int lda_,       \
                       Scale_ beta_, Item_ *c_, int ldc_),                                                   \
                      chipify_blas_fill(fill_), chipify_blas_op(op_), n_, k_, &alpha_, a_, lda_, &beta_, c_, \
                      ldc_)
CHIPIFY_BLAS_SYRK(Ssyrk, float, float)
CHIPIFY_BLAS_SYRK(Dsyrk, double, double)
CHIPIFY_BLAS_SYRK(Csyrk, hipComplex, hipComplex)
CHIPIFY_BLAS_SYRK(Zsyrk, hipDoubleComplex, hipDoubleComplex)
CHIPIFY_BLAS_SYRK(Cherk, hipComplex, float)
CHIPIFY_BLAS_SYRK(Zherk, hipDoubleComplex, double)

#define CHIPIFY_BLAS_SYR2K(name_, Item_, Beta_)                                                              \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char fill_, char op_, int n_, int k_, Item_ alpha_, const Item_ *a_, int lda_,        \
                       const Item_ *b_, int ldb_, Beta_ beta_, Item_ *c_, int ldc_),                         \
                      chipify_blas_fill(fill_), chipify_blas_op(op_), n_, k_, &alpha_, a_, lda_, b_, ldb_,   \
                      &beta_, c_, ldc_)
CHIPIFY_BLAS_SYR2K(Ssyr2k, float, float)
CHIPIFY_BLAS_SYR2K(Dsyr2k, double, double)
CHIPIFY_BLAS_SYR2K(Csyr2k, hipComplex, hipComplex)
CHIPIFY_BLAS_SYR2K(Zsyr2k, hipDoubleComplex, hipDoubleComplex)
CHIPIFY_BLAS_SYR2K(Cher2k, hipComplex, float)
CHIPIFY_BLAS_SYR2K(Zher2k, hipDoubleComplex, double)

#define CHIPIFY_BLAS_SYMM(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char side_, char fill_, int m_, int n_, Item_ alpha_, const Item_ *a_, int lda_,      \
                       const Item_ *b_, int ldb_, Item_ beta_, Item_ *c_, int ldc_),                         \
                      chipify_blas_side(side_), chipify_blas_fill(fill_), m_, n_, &alpha_, a_, lda_, b_,     \
                      ldb_, &beta_, c_, ldc_)
CHIPIFY_BLAS_SYMM(Ssymm, float)
CHIPIFY_BLAS_SYMM(Dsymm, double)
CHIPIFY_BLAS_SYMM(Csymm, hipComplex)
CHIPIFY_BLAS_SYMM(Zsymm, hipDoubleComplex)
CHIPIFY_BLAS_SYMM(Chemm, hipComplex)
CHIPIFY_BLAS_SYMM(Zhemm, hipDoubleComplex)

#define CHIPIFY_BLAS_TRSM(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char side_, char fill_, char op_, char diag_, int m_, int n_, Item_ alpha_,           \
                       const Item_ *a_, int lda_, Item_ *b_, int ldb_),                                      \
                      chipify_blas_side(side_), chipify_blas_fill(fill_), chipify_blas_op(op_),              \
                      chipify_blas_diag(diag_), m_, n_, &alpha_, a_, lda_, b_, ldb_)
CHIPIFY_BLAS_TRSM(Strsm, float)
CHIPIFY_BLAS_TRSM(Dtrsm, double)
CHIPIFY_BLAS_TRSM(Ctrsm, hipComplex)
CHIPIFY_BLAS_TRSM(Ztrsm, hipDoubleComplex)

/* hipBLAS writes the product to a third matrix, which may be the second. */
#define CHIPIFY_BLAS_TRMM(name_, Item_)                                                                      \
    CHIPIFY_BLAS_DOES(name_,                                                                                 \
                      (char side_, char fill_, char op_, char diag_, int m_, int n_, Item_ alpha_,           \
                       const Item_ *a_, int lda_, Item_ *b_, int ldb_),                                      \
                      chipify_blas_side(side_), chipify_blas_fill(fill_), chipify_blas_op(op_),              \
                      chipify_blas_diag(diag_), m_, n_, &alpha_, a_, lda_, b_, ldb_, b_, ldb_)
CHIPIFY_BLAS_TRMM(Strmm, float)
CHIPIFY_BLAS_TRMM(Dtrmm, double)
CHIPIFY_BLAS_TRMM(Ctrmm, hipComplex)
CHIPIFY_BLAS_TRMM(Ztrmm, hipDoubleComplex)
// NOLINTEND(bugprone-macro-parentheses)

#ifdef __cplusplus
}
#endif
#endif

#endif
