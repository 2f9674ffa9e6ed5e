/* cuda::std::numeric_limits: the standard library's, which also knows __half, bfloat16 and fp8. */
#ifndef CHIPIFY_COMPAT_HALF_LIMITS_H
#define CHIPIFY_COMPAT_HALF_LIMITS_H

#include "detail/half_types.h"

#ifdef __cplusplus
#include <limits>

extern "C++" {

struct chipify_fp8_e4m3;
struct chipify_fp8_e5m2;

#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#if defined(__clang__) || __GNUC__ >= 11
#define CHIPIFY_LIMIT(name_, bits_)                                                                          \
    static CHIPIFY_HOST_DEVICE constexpr Real_ name_() noexcept {                                            \
        return __builtin_bit_cast(Real_, static_cast<chipify_unsigned<Size_ / 8>>(bits_));                   \
    }
#else
#define CHIPIFY_LIMIT(name_, bits_)                                                                          \
    static CHIPIFY_HOST_DEVICE Real_ name_() noexcept {                                                      \
        return chipify_from_bits<Real_>(bits_);                                                              \
    }
#endif

/* Size_ and Fraction_ count bits. A format with no infinity has numbers in its place, and one NaN. */
template <class Real_, int Size_, int Fraction_, bool Infinite_, int Lowest_, int Highest_, int Lowest10_,
          int Highest10_>
struct chipify_format_limits {
    static constexpr bool is_specialized = true, is_signed = true, is_bounded = true, has_quiet_NaN = true;
    static constexpr bool is_integer = false, is_exact = false, is_modulo = false, traps = false;
    static constexpr bool has_denorm_loss = false, tinyness_before = false, is_iec559 = Size_ == 16;
    static constexpr bool has_infinity = Infinite_, has_signaling_NaN = Infinite_;
    static constexpr int radix = 2, digits = Fraction_ + 1;
    static constexpr int digits10 = Fraction_ * 301 / 1000, max_digits10 = 2 + digits * 301 / 1000;
    static constexpr int min_exponent = Lowest_, max_exponent = Highest_;
    static constexpr int min_exponent10 = Lowest10_, max_exponent10 = Highest10_;
    static constexpr auto has_denorm = std::numeric_limits<float>::has_denorm;
    static constexpr auto round_style = std::round_to_nearest;

    static constexpr int sign_ = 1 << (Size_ - 1), unit_ = 1 << Fraction_, one_ = sign_ / 2 - unit_;
    static constexpr int beyond_ = sign_ - (Infinite_ ? unit_ : 1);

    CHIPIFY_LIMIT(min, unit_)
    CHIPIFY_LIMIT(max, beyond_ - 1)
    CHIPIFY_LIMIT(lowest, sign_ + beyond_ - 1)
    CHIPIFY_LIMIT(epsilon, one_ - Fraction_ * unit_)
    CHIPIFY_LIMIT(round_error, one_ - unit_)
    CHIPIFY_LIMIT(infinity, Infinite_ ? beyond_ : 0)
    CHIPIFY_LIMIT(quiet_NaN, beyond_ | unit_ / 2)
    CHIPIFY_LIMIT(signaling_NaN, Infinite_ ? beyond_ | unit_ / 4 : 0)
    CHIPIFY_LIMIT(denorm_min, 1)
};

#pragma pop_macro("max")
#pragma pop_macro("min")

/* In a namespace, so that a using-declaration can name it. */
namespace chipify_std {
template <class Type_> struct numeric_limits : std::numeric_limits<Type_> {};
template <class Type_> struct numeric_limits<const Type_> : numeric_limits<Type_> {};
template <class Type_> struct numeric_limits<volatile Type_> : numeric_limits<Type_> {};
template <class Type_> struct numeric_limits<const volatile Type_> : numeric_limits<Type_> {};

#define CHIPIFY_LIMITS(Real_, ...)                                                                           \
    template <> struct numeric_limits<Real_> : chipify_format_limits<Real_, __VA_ARGS__> {};

CHIPIFY_LIMITS(__half, 16, 10, true, -13, 16, -4, 4)
CHIPIFY_LIMITS(chipify_bfloat16, 16, 7, true, -125, 128, -37, 38)
CHIPIFY_LIMITS(chipify_fp8_e4m3, 8, 3, false, -6, 8, -2, 2)
CHIPIFY_LIMITS(chipify_fp8_e5m2, 8, 2, true, -15, 15, -5, 4)
} // namespace chipify_std
}
#endif

#endif
