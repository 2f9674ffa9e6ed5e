/* What the compatibility headers share: the platform test, function qualifiers and a bit cast. */
#ifndef CHIPIFY_COMPAT_BASE_H
#define CHIPIFY_COMPAT_BASE_H

/* CHIPIFY_NVIDIA is 1 on HIP's NVIDIA platform, where the headers make CUDA's own calls. */
#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__NVCC__) || (defined(__CUDACC__) && !defined(__HIP__))
#define CHIPIFY_NVIDIA 1
#else
#define CHIPIFY_NVIDIA 0
#endif

/* CHIPIFY_GPU_COMPILER is 1 if the compiler knows __device__, in its host pass as in its device pass. */
#if defined(__HIPCC__) || defined(__CUDACC__)
#define CHIPIFY_GPU_COMPILER 1
#else
#define CHIPIFY_GPU_COMPILER 0
#endif

/* Execution spaces, or translated PTX, in a file that a host compiler reads too. */
#if CHIPIFY_GPU_COMPILER
#define CHIPIFY_GPU_CODE(...) __VA_ARGS__
#else
#define CHIPIFY_GPU_CODE(...)
#endif

/* CHIPIFY_HAS_HIP is 0 in a build for processors alone, which can read none of HIP's headers. A file with
 * CUDA behind a switch may include ours in that build too. */
#if CHIPIFY_GPU_COMPILER
#define CHIPIFY_HAS_HIP 1
#elif (defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_NVIDIA__)) && __has_include(<hip/hip_version.h>)
#define CHIPIFY_HAS_HIP 1
#else
#define CHIPIFY_HAS_HIP 0
#endif

/* What only device code calls needs C++14. A host compiler may read it as C++11, and then skips it. */
#if defined(__cplusplus) && (CHIPIFY_GPU_COMPILER || __cplusplus >= 201402L)
#define CHIPIFY_DEVICE_CXX 1
#else
#define CHIPIFY_DEVICE_CXX 0
#endif

#if CHIPIFY_GPU_COMPILER && !defined(__HIPCC_RTC__)
#include <hip/hip_runtime.h>
#endif

/* Qualifiers of a function that a header defines. Each includes `inline`. */
#if CHIPIFY_GPU_COMPILER
#define CHIPIFY_DEVICE __device__ inline
#define CHIPIFY_HOST_DEVICE __host__ __device__ inline
#elif defined(__cplusplus)
#define CHIPIFY_HOST_DEVICE inline
#else
#define CHIPIFY_HOST_DEVICE static inline
#endif

#ifdef __cplusplus
/* A project may include its headers, and so these, inside extern "C". */
extern "C++" {

/* The bits of a value as another type of the same size. */
template <class To_, class From_> CHIPIFY_HOST_DEVICE To_ chipify_bit_cast(const From_ &from_) {
    static_assert(sizeof(To_) == sizeof(From_), "chipify_bit_cast needs types of one size");
    To_ to_;
#if CHIPIFY_NVIDIA && CHIPIFY_GPU_COMPILER
    memcpy(static_cast<void *>(&to_), &from_, sizeof to_);
#else
    __builtin_memcpy(static_cast<void *>(&to_), &from_, sizeof to_);
#endif
    return to_;
}
}
#endif

#endif
