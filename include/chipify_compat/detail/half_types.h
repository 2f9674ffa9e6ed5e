/* Ties __half, bfloat16 and their pairs to their formats. The types are only declared: the stand-ins are
 * templates, so code that uses one type does not get the other's header, and its overloads, as well. */
#ifndef CHIPIFY_COMPAT_HALF_TYPES_H
#define CHIPIFY_COMPAT_HALF_TYPES_H

#include "float16.h"

#ifdef __cplusplus
extern "C++" {

#if CHIPIFY_NVIDIA
#include <cuda_bf16.h>
#include <cuda_fp16.h>
typedef __nv_bfloat16 chipify_bfloat16;
typedef __nv_bfloat162 chipify_bfloat162;
#else
struct __half;
struct __half2;
typedef struct __hip_bfloat16 chipify_bfloat16;
typedef struct __hip_bfloat162 chipify_bfloat162;
#endif

/* The first 16-bit type among a call's arguments, to which the others convert. Without one it is __half. */
template <class... Arguments_> struct chipify_half_among {
    typedef __half type_;
    typedef chipify_f16 format_;
};

template <class First_, class... Rest_>
struct chipify_half_among<First_, Rest_...> : chipify_half_among<Rest_...> {};

#define CHIPIFY_HALF_TYPE(Type_, Format_)                                                                    \
    template <class... Rest_> struct chipify_half_among<Type_, Rest_...> {                                   \
        typedef Type_ type_;                                                                                 \
        typedef Format_ format_;                                                                             \
    };

CHIPIFY_HALF_TYPE(__half, chipify_f16)
CHIPIFY_HALF_TYPE(__half2, chipify_f16x2)
CHIPIFY_HALF_TYPE(chipify_bfloat16, chipify_bf16)
CHIPIFY_HALF_TYPE(chipify_bfloat162, chipify_bf16x2)

template <class... Arguments_> using chipify_half_type = typename chipify_half_among<Arguments_...>::type_;

template <class Type_>
constexpr bool chipify_is_half = chipify_is_same<Type_, __half> || chipify_is_same<Type_, chipify_bfloat16>;

template <class Half_>
CHIPIFY_HOST_DEVICE typename chipify_half_among<Half_>::format_ chipify_half_bits(const Half_ &value_) {
    return chipify_bit_cast<typename chipify_half_among<Half_>::format_>(value_);
}

/* A static_cast that also serves a build which turns __half's conversions off, as PyTorch's does. */
template <class To_, class From_,
          chipify_enable_if<chipify_is_same<To_, __half> == chipify_is_same<From_, __half>, int> = 0>
CHIPIFY_HOST_DEVICE To_ chipify_cast(const From_ &value_) {
    return static_cast<To_>(value_);
}

template <class To_, class From_,
          chipify_enable_if<chipify_is_same<To_, __half> && !chipify_is_same<From_, __half>, int> = 0>
CHIPIFY_HOST_DEVICE To_ chipify_cast(const From_ &value_) {
    return chipify_bit_cast<To_>(chipify_narrow<10>(value_, chipify_rn));
}

template <class To_, class From_,
          chipify_enable_if<!chipify_is_same<To_, __half> && chipify_is_same<From_, __half>, int> = 0>
CHIPIFY_HOST_DEVICE To_ chipify_cast(const From_ &value_) {
    return static_cast<To_>(chipify_widen(chipify_half_bits(value_)));
}
}
#endif

#endif
