/* The numbers that tests of the architecture and of CUDA's version see on AMD: those of an sm_80 GPU with
 * CUDA 11.8, whose features HIP has. Like the macros that they stand for, each is 0 in an #if where its
 * header is not included. */
#ifndef CHIPIFY_COMPAT_VERSION_H
#define CHIPIFY_COMPAT_VERSION_H

#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__NVCC__)
#define CHIPIFY_NUMBER(native_, is_there_, number_) native_
#define CHIPIFY_AT_MOST(value_, limit_) (value_)
#define CHIPIFY_AT_LEAST(value_, limit_) (value_)
#else
#define CHIPIFY_NUMBER(native_, is_there_, number_) ((is_there_) ? (number_) : 0)
#define CHIPIFY_AT_MOST(value_, limit_) ((value_) < (limit_) ? (value_) : (limit_))
#define CHIPIFY_AT_LEAST(value_, limit_) ((value_) > (limit_) ? (value_) : (limit_))
#endif

#ifdef __HIP_DEVICE_COMPILE__
#define CHIPIFY_CUDA_ARCH CHIPIFY_NUMBER(__CUDA_ARCH__, 1, 800)
#else
#define CHIPIFY_CUDA_ARCH CHIPIFY_NUMBER(__CUDA_ARCH__, 0, 800)
#endif

#ifdef __HIPCC__
#define CHIPIFY_IS_HIPCC 1
#else
#define CHIPIFY_IS_HIPCC 0
#endif

#define CHIPIFY_CUDA_ARCH_LIST CHIPIFY_NUMBER(__CUDA_ARCH_LIST__, CHIPIFY_IS_HIPCC, 800)
#define CHIPIFY_CUDACC_VER_MAJOR CHIPIFY_NUMBER(__CUDACC_VER_MAJOR__, CHIPIFY_IS_HIPCC, 11)
#define CHIPIFY_CUDACC_VER_MINOR CHIPIFY_NUMBER(__CUDACC_VER_MINOR__, CHIPIFY_IS_HIPCC, 8)
#define CHIPIFY_CUDACC_VER_BUILD CHIPIFY_NUMBER(__CUDACC_VER_BUILD__, CHIPIFY_IS_HIPCC, 89)

#define CHIPIFY_CUDA_VERSION CHIPIFY_NUMBER(CUDA_VERSION, HIP_VERSION_MAJOR, 11080)
#define CHIPIFY_CUDART_VERSION CHIPIFY_NUMBER(CUDART_VERSION, HIP_VERSION_MAJOR, 11080)
#define CHIPIFY_CUBLAS_VERSION CHIPIFY_NUMBER(CUBLAS_VERSION, hipblasVersionMajor, 111103)
#define CHIPIFY_CUBLAS_VER_MAJOR CHIPIFY_NUMBER(CUBLAS_VER_MAJOR, hipblasVersionMajor, 11)
#define CHIPIFY_CUBLAS_VER_MINOR CHIPIFY_NUMBER(CUBLAS_VER_MINOR, hipblasVersionMajor, 11)
#define CHIPIFY_CUSPARSE_VERSION CHIPIFY_NUMBER(CUSPARSE_VERSION, hipsparseVersionMajor, 11705)
#define CHIPIFY_CUSPARSE_VER_MAJOR CHIPIFY_NUMBER(CUSPARSE_VER_MAJOR, hipsparseVersionMajor, 11)
#define CHIPIFY_CUSPARSE_VER_MINOR CHIPIFY_NUMBER(CUSPARSE_VER_MINOR, hipsparseVersionMajor, 7)
#define CHIPIFY_CUSOLVER_VERSION CHIPIFY_NUMBER(CUSOLVER_VERSION, hipsolverVersionMajor, 11401)
#define CHIPIFY_CUFFT_VERSION CHIPIFY_NUMBER(CUFFT_VERSION, hipfftVersionMajor, 10900)
#define CHIPIFY_CURAND_VERSION CHIPIFY_NUMBER(CURAND_VERSION, HIPRAND_VERSION, 10300)
#define CHIPIFY_CUB_VERSION CHIPIFY_NUMBER(CUB_VERSION, HIPCUB_VERSION, 101501)

#endif
