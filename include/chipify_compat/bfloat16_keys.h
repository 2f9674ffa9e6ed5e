/* rocPRIM's radix sort knows only ROCm's older type for bfloat16. */
#ifndef CHIPIFY_COMPAT_BFLOAT16_KEYS_H
#define CHIPIFY_COMPAT_BFLOAT16_KEYS_H

#include "detail/base.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
extern "C++" {
#include <hip/hip_bf16.h>
#include <rocprim/type_traits.hpp>

template <> struct rocprim::traits::define<__hip_bfloat16> : rocprim::traits::define<rocprim::bfloat16> {};

/* ROCm 6's sort does not ask the traits. */
#if HIP_VERSION_MAJOR < 7
#include <rocprim/thread/radix_key_codec.hpp>

template <>
struct rocprim::detail::radix_key_codec_base<__hip_bfloat16>
    : rocprim::detail::radix_key_codec_floating<__hip_bfloat16, unsigned short> {};
#endif
}
#endif

#endif
