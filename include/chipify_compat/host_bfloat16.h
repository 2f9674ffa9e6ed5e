/* bfloat16 for a host compiler other than clang, which cannot read HIP's header. It takes that header's
 * place, with types that are laid out, named and passed alike, so that both compilers' objects link. */
#ifndef CHIPIFY_COMPAT_HOST_BFLOAT16_H
#define CHIPIFY_COMPAT_HOST_BFLOAT16_H

#include "detail/float16.h"

#if CHIPIFY_HAS_HIP && !CHIPIFY_NVIDIA && !(defined(__cplusplus) && defined(__clang__))
#define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_
#endif

#if defined(__cplusplus) && CHIPIFY_HAS_HIP && !CHIPIFY_NVIDIA && !defined(__clang__)
#include <hip/hip_runtime.h>

/* HIP's functions have the same symbols, so these leave none. */
#define CHIPIFY_NO_SYMBOL __attribute__((always_inline)) inline

extern "C++" {

typedef struct {
    unsigned short x;
} __hip_bfloat16_raw;

typedef struct __attribute__((aligned(4))) {
    unsigned short x, y;
} __hip_bfloat162_raw;

struct __hip_bfloat16 {
    __hip_bfloat16() = default;
    CHIPIFY_NO_SYMBOL constexpr __hip_bfloat16(const __hip_bfloat16_raw &raw_) : bits_(raw_.x) {}
    template <class Number_, class = chipify_enable_if<std::is_arithmetic<Number_>::value>>
    __hip_bfloat16(Number_ value_)
        : bits_(chipify_bit_cast<unsigned short>(chipify_narrow<7>(+value_, chipify_rn))) {}
    CHIPIFY_NO_SYMBOL operator float() const { return chipify_bit_cast<float>(unsigned{bits_} << 16); }
    CHIPIFY_NO_SYMBOL operator __hip_bfloat16_raw() const { return {bits_}; }

  private:
    unsigned short bits_;
};

struct __attribute__((aligned(4))) __hip_bfloat162 {
    __hip_bfloat16 x, y;

    __hip_bfloat162() = default;
    /* As HIP's has one, a pair is passed in memory. */
    CHIPIFY_NO_SYMBOL __hip_bfloat162(const __hip_bfloat162 &other_) : x(other_.x), y(other_.y) {}
    CHIPIFY_NO_SYMBOL __hip_bfloat162(const __hip_bfloat16 &x_, const __hip_bfloat16 &y_) : x(x_), y(y_) {}
    CHIPIFY_NO_SYMBOL __hip_bfloat162(const __hip_bfloat162_raw &raw_)
        : x(__hip_bfloat16_raw{raw_.x}), y(__hip_bfloat16_raw{raw_.y}) {}
    __hip_bfloat162 &operator=(const __hip_bfloat162 &) = default;
};

#define CHIPIFY_BFLOAT16_OPERATOR(sign_)                                                                     \
    static inline __hip_bfloat16 operator sign_(const __hip_bfloat16 &a_, const __hip_bfloat16 &b_) {        \
        return static_cast<float>(a_) sign_ static_cast<float>(b_);                                          \
    }                                                                                                        \
    static inline __hip_bfloat16 &operator sign_##=(__hip_bfloat16 & a_, const __hip_bfloat16 & b_) {        \
        return a_ = a_ sign_ b_;                                                                             \
    }

CHIPIFY_BFLOAT16_OPERATOR(+)
CHIPIFY_BFLOAT16_OPERATOR(-)
CHIPIFY_BFLOAT16_OPERATOR(*)
CHIPIFY_BFLOAT16_OPERATOR(/)

#define CHIPIFY_BFLOAT16_FUNCTION(Result_, name_, Argument_, ...)                                            \
    static inline Result_ name_(const Argument_ &a_) {                                                       \
        return __VA_ARGS__;                                                                                  \
    }

CHIPIFY_BFLOAT16_FUNCTION(__hip_bfloat16, operator-, __hip_bfloat16, -static_cast<float>(a_))
CHIPIFY_BFLOAT16_FUNCTION(float, __bfloat162float, __hip_bfloat16, a_)
CHIPIFY_BFLOAT16_FUNCTION(__hip_bfloat16, __float2bfloat16, float, a_)
CHIPIFY_BFLOAT16_FUNCTION(short, __bfloat16_as_short, __hip_bfloat16, chipify_bit_cast<short>(a_))
CHIPIFY_BFLOAT16_FUNCTION(unsigned short, __bfloat16_as_ushort, __hip_bfloat16,
                          chipify_bit_cast<unsigned short>(a_))
CHIPIFY_BFLOAT16_FUNCTION(__hip_bfloat16, __short_as_bfloat16, short, chipify_bit_cast<__hip_bfloat16>(a_))
CHIPIFY_BFLOAT16_FUNCTION(__hip_bfloat16, __ushort_as_bfloat16, unsigned short, __hip_bfloat16_raw{a_})
CHIPIFY_BFLOAT16_FUNCTION(__hip_bfloat162, __bfloat162bfloat162, __hip_bfloat16, {a_, a_})
CHIPIFY_BFLOAT16_FUNCTION(__hip_bfloat162, __float22bfloat162_rn, float2, {a_.x, a_.y})
CHIPIFY_BFLOAT16_FUNCTION(float2, __bfloat1622float2, __hip_bfloat162, make_float2(a_.x, a_.y))
CHIPIFY_BFLOAT16_FUNCTION(float, __low2float, __hip_bfloat162, a_.x)
CHIPIFY_BFLOAT16_FUNCTION(float, __high2float, __hip_bfloat162, a_.y)
CHIPIFY_BFLOAT16_FUNCTION(__hip_bfloat16, __low2bfloat16, __hip_bfloat162, a_.x)
CHIPIFY_BFLOAT16_FUNCTION(__hip_bfloat16, __high2bfloat16, __hip_bfloat162, a_.y)

static inline __hip_bfloat162 __halves2bfloat162(const __hip_bfloat16 &x_, const __hip_bfloat16 &y_) {
    return {x_, y_};
}
}
#endif

#endif
