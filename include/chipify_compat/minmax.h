/* CUDA's global min and max. On the host HIP has them for int alone, so max(0.25f, 0.75f) is 0; on the device
 * it compares a signed with an unsigned number as doubles. A host compiler never had them, and gets none. */
#ifndef CHIPIFY_COMPAT_MINMAX_H
#define CHIPIFY_COMPAT_MINMAX_H

#include "detail/native.h"

#ifdef __cplusplus
extern "C++" {

/* An old clang stops at any max(half, half), even a project's own, while it asks whether that is a number. */
#if defined(__CLANG_HIP_CMATH_H__) && __clang_major__ < 20 && !defined(__HIP_NO_HALF_CONVERSIONS__)
struct __half;
struct __hip_bfloat16;
namespace __hip { // NOLINT(bugprone-reserved-identifier)
template <> struct __numeric_type<__half> : std::false_type {};
template <> struct __numeric_type<__hip_bfloat16> : std::false_type {};
} // namespace __hip
#endif

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

/* Both are converted to Result_ first. A NaN loses to a number, as in fmin and fmax. */
#define CHIPIFY_MINMAX(Result_, A_, B_)                                                                      \
    CHIPIFY_INTRINSIC constexpr Result_ min(A_ a_, B_ b_) {                                                  \
        return a_ != a_ ? static_cast<Result_>(b_) : chipify_lesser<Result_>(a_, b_);                        \
    }                                                                                                        \
    CHIPIFY_INTRINSIC constexpr Result_ max(A_ a_, B_ b_) {                                                  \
        return a_ != a_ ? static_cast<Result_>(b_) : chipify_larger<Result_>(a_, b_);                        \
    }

#define CHIPIFY_MINMAX_PAIRS(Wide_, Narrow_)                                                                 \
    CHIPIFY_MINMAX(Wide_, Wide_, Wide_)                                                                      \
    CHIPIFY_MINMAX(Wide_, Wide_, Narrow_)                                                                    \
    CHIPIFY_MINMAX(Wide_, Narrow_, Wide_) CHIPIFY_MINMAX(Narrow_, Narrow_, Narrow_)

CHIPIFY_MINMAX_PAIRS(unsigned, int)
CHIPIFY_MINMAX_PAIRS(unsigned long, long)
CHIPIFY_MINMAX_PAIRS(unsigned long long, long long)
CHIPIFY_MINMAX_PAIRS(double, float)

/* CUDA promotes a char or a short that meets another type. HIP's device code would return a double. */
template <class Small_, class Other_>
using chipify_if_promoted = std::enable_if_t<
    std::is_integral<Small_>{} && sizeof(Small_) < sizeof(int) && !std::is_same<Small_, Other_>{}, int>;

#define CHIPIFY_MINMAX_PROMOTED(Result_, Other_, A_, B_)                                                     \
    template <class Small_, chipify_if_promoted<Small_, Other_> = 0>                                         \
    CHIPIFY_DEVICE constexpr Result_ min(A_ a_, B_ b_) {                                                     \
        return chipify_lesser<Result_>(a_, b_);                                                              \
    }                                                                                                        \
    template <class Small_, chipify_if_promoted<Small_, Other_> = 0>                                         \
    CHIPIFY_DEVICE constexpr Result_ max(A_ a_, B_ b_) {                                                     \
        return chipify_larger<Result_>(a_, b_);                                                              \
    }

CHIPIFY_MINMAX_PROMOTED(int, int, Small_, int)
CHIPIFY_MINMAX_PROMOTED(int, int, int, Small_)
CHIPIFY_MINMAX_PROMOTED(unsigned, unsigned, Small_, unsigned)
CHIPIFY_MINMAX_PROMOTED(unsigned, unsigned, unsigned, Small_)
CHIPIFY_MINMAX_PROMOTED(int, char, char, Small_)
CHIPIFY_MINMAX_PROMOTED(int, signed char, signed char, Small_)
CHIPIFY_MINMAX_PROMOTED(int, unsigned char, unsigned char, Small_)
CHIPIFY_MINMAX_PROMOTED(int, short, short, Small_)
CHIPIFY_MINMAX_PROMOTED(int, unsigned short, unsigned short, Small_)

#pragma pop_macro("max")
#pragma pop_macro("min")
#endif

#define CHIPIFY_TYPED_MINMAX(ours_, cuda_, Int_, pick_)                                                      \
    CHIPIFY_INTRINSIC Int_ ours_(Int_ a_, Int_ b_) {                                                         \
        return CHIPIFY_NATIVE_OR(cuda_(a_, b_), pick_(a_, b_));                                              \
    }

CHIPIFY_TYPED_MINMAX(chipify_umin, umin, unsigned, chipify_lesser)
CHIPIFY_TYPED_MINMAX(chipify_umax, umax, unsigned, chipify_larger)
CHIPIFY_TYPED_MINMAX(chipify_llmin, llmin, long long, chipify_lesser)
CHIPIFY_TYPED_MINMAX(chipify_llmax, llmax, long long, chipify_larger)
CHIPIFY_TYPED_MINMAX(chipify_ullmin, ullmin, unsigned long long, chipify_lesser)
CHIPIFY_TYPED_MINMAX(chipify_ullmax, ullmax, unsigned long long, chipify_larger)
}
#endif

#endif
