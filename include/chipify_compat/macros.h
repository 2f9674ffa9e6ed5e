/* CUDA's annotations that HIP lacks. Those that only guide NVIDIA's compiler are empty for AMD. */
#ifndef CHIPIFY_COMPAT_MACROS_H
#define CHIPIFY_COMPAT_MACROS_H

#include "detail/base.h"

#if CHIPIFY_NVIDIA && CHIPIFY_GPU_COMPILER
#define CHIPIFY_GRID_CONSTANT __grid_constant__
#define CHIPIFY_INLINE_HINT __inline_hint__
#define CHIPIFY_NO_SPACE_CHECK _Pragma("nv_exec_check_disable")
#define CHIPIFY_MAXNREG(count_) __maxnreg__(count_)
#else
#define CHIPIFY_GRID_CONSTANT
#define CHIPIFY_INLINE_HINT
#define CHIPIFY_NO_SPACE_CHECK
#define CHIPIFY_MAXNREG(count_)
#endif

#if CHIPIFY_GPU_COMPILER
#define CHIPIFY_LOCATION(space_) __attribute__((space_))
#define CHIPIFY_BOTH_SIDES __host__ __device__
#define CHIPIFY_UNROLL() _Pragma("unroll")
#define CHIPIFY_NO_UNROLL() _Pragma("unroll 1")
#else
#define CHIPIFY_LOCATION(space_)
#define CHIPIFY_BOTH_SIDES
#define CHIPIFY_UNROLL()
#define CHIPIFY_NO_UNROLL()
#endif

/* It marks what the toolkit itself declares. */
#define CHIPIFY_BUILTIN

/* With -fgpu-rdc, clang renames a private device variable once host code uses it, and loses the uses that it
 * has compiled before. This is a use by the host, to stand right after the declaration. */
#if defined(__CLANG_RDC__) && !CHIPIFY_NVIDIA
#define CHIPIFY_HOST_USER(number_) chipify_host_user_##number_
#define CHIPIFY_HOST_USES_AS(number_, ...)                                                                   \
    __attribute__((unused)) static void CHIPIFY_HOST_USER(number_)() {                                       \
        [](const volatile auto &...) {}(__VA_ARGS__);                                                        \
    }
#define CHIPIFY_HOST_USES(...) CHIPIFY_HOST_USES_AS(__COUNTER__, __VA_ARGS__)
#else
#define CHIPIFY_HOST_USES(...)
#endif

/* For a constant that holds addresses of the host's, which the device could not link. What is inline is
 * compiled only where it is used. */
#ifdef __HIP_DEVICE_COMPILE__
#define CHIPIFY_HOST_TABLE inline
#else
#define CHIPIFY_HOST_TABLE
#endif

#if CHIPIFY_NVIDIA && defined(_WIN32)
#define CHIPIFY_CALLING_CONVENTION __stdcall
#else
#define CHIPIFY_CALLING_CONVENTION
#endif

#ifdef _MSC_VER
#define CHIPIFY_ALIGN(bytes_) __declspec(align(bytes_))
#define CHIPIFY_NO_RETURN __declspec(noreturn)
#else
#define CHIPIFY_ALIGN(bytes_) __attribute__((aligned(bytes_)))
#define CHIPIFY_NO_RETURN __attribute__((noreturn))
#endif

#endif
