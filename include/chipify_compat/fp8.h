/* The 8-bit floating-point types, with the bytes of CUDA's and of HIP's. HIP's own conversions swap the pairs
 * in a four, lose infinity, round tiny numbers wrongly, and on gfx942 exist only for the host. */
#ifndef CHIPIFY_COMPAT_FP8_H
#define CHIPIFY_COMPAT_FP8_H

#include "detail/half_types.h"

#if CHIPIFY_DEVICE_CXX && CHIPIFY_HAS_HIP
#include <hip/hip_vector_types.h>

extern "C++" {

#if !CHIPIFY_NVIDIA
struct __half_raw;
struct __half2_raw;
#endif

/* The enumerators' values, which are the same in CUDA and HIP. */
enum { chipify_format_e4m3 = 0, chipify_format_e5m2 = 1, chipify_satfinite = 1 };

CHIPIFY_HOST_DEVICE unsigned char chipify_cvt_float_to_fp8(float value_, int saturation_, int format_) {
    const bool e4m3_ = format_ == chipify_format_e4m3;
    const unsigned dropped_ = e4m3_ ? 20 : 21, largest_ = e4m3_ ? 0x7e : 0x7b, rebias_ = e4m3_ ? 120 : 112;
    const unsigned bits_ = chipify_bits(value_), size_ = bits_ & 0x7fffffff;
    if (size_ > 0x7f800000)
        return 0x7f;
    const unsigned rounded_ =
        size_ >> 23 > rebias_
            ? (size_ - (rebias_ << 23) + (1u << (dropped_ - 1)) - 1 + (size_ >> dropped_ & 1)) >> dropped_
            : static_cast<unsigned>(::rintf(::fabsf(value_) * (e4m3_ ? 512 : 65536)));
    return static_cast<unsigned char>(
        bits_ >> 31 << 7 | chipify_lesser(rounded_, largest_ + (saturation_ != chipify_satfinite)));
}

/* Here a NaN keeps its sign, and in E5M2 one bit of its payload. */
CHIPIFY_HOST_DEVICE unsigned char chipify_cvt_double_to_fp8(double value_, int saturation_, int format_) {
    const unsigned long long bits_ = chipify_bits(value_);
    if (value_ != value_)
        return static_cast<unsigned char>(bits_ >> 63 << 7 | 0x7e |
                                          (format_ == chipify_format_e4m3 ? 1 : bits_ >> 50 & 1));
    return chipify_cvt_float_to_fp8(chipify_odd_float(value_), saturation_, format_);
}

#define CHIPIFY_FP8_FROM_PAIR(name_, Pair_, each_)                                                           \
    CHIPIFY_HOST_DEVICE unsigned short name_(Pair_ pair_, int saturation_, int format_) {                    \
        return static_cast<unsigned short>(each_(pair_.x, saturation_, format_) |                            \
                                           each_(pair_.y, saturation_, format_) << 8);                       \
    }

CHIPIFY_FP8_FROM_PAIR(chipify_cvt_float2_to_fp8x2, float2, chipify_cvt_float_to_fp8)
CHIPIFY_FP8_FROM_PAIR(chipify_cvt_double2_to_fp8x2, double2, chipify_cvt_double_to_fp8)

template <int Fraction_> CHIPIFY_HOST_DEVICE float2 chipify_widen_pair(chipify_float16x2<Fraction_> pair_) {
    return make_float2(chipify_widen(pair_.low_), chipify_widen(pair_.high_));
}

/* Each takes the raw type, or the type that converts to it. */
#define CHIPIFY_FP8_FROM_RAW(name_, Raw_, Format_, widen_, convert_)                                         \
    template <class Value_ = Raw_>                                                                           \
    CHIPIFY_HOST_DEVICE auto name_(const Value_ &value_, int saturation_, int format_) {                     \
        return convert_(widen_(chipify_bit_cast<Format_>(value_)), saturation_, format_);                    \
    }

CHIPIFY_FP8_FROM_RAW(chipify_cvt_halfraw_to_fp8, __half_raw, chipify_f16, chipify_widen,
                     chipify_cvt_float_to_fp8)
CHIPIFY_FP8_FROM_RAW(chipify_cvt_bfloat16raw_to_fp8, chipify_bf16, chipify_bf16, chipify_widen,
                     chipify_cvt_float_to_fp8)
CHIPIFY_FP8_FROM_RAW(chipify_cvt_halfraw2_to_fp8x2, __half2_raw, chipify_f16x2, chipify_widen_pair,
                     chipify_cvt_float2_to_fp8x2)
CHIPIFY_FP8_FROM_RAW(chipify_cvt_bfloat16raw2_to_fp8x2, chipify_bf16x2, chipify_bf16x2, chipify_widen_pair,
                     chipify_cvt_float2_to_fp8x2)

/* E5M2 is the upper byte of a half. E4M3, moved up by 7 bits, is a half 256 times too small. */
CHIPIFY_HOST_DEVICE chipify_f16 chipify_fp8_as_half(unsigned bits_, int format_) {
    const unsigned size_ = bits_ & 0x7f;
    if (size_ > (format_ == chipify_format_e4m3 ? 0x7e : 0x7c))
        return {0x7fff};
    if (format_ == chipify_format_e5m2)
        return chipify_from_bits<chipify_f16>(bits_ << 8);
    return chipify_narrow<10>(
        256 * chipify_widen(chipify_from_bits<chipify_f16>((bits_ & 0x80) << 8 | size_ << 7)), chipify_rn);
}

template <class Raw_ = __half_raw>
CHIPIFY_HOST_DEVICE Raw_ chipify_cvt_fp8_to_halfraw(unsigned char bits_, int format_) {
    return chipify_bit_cast<Raw_>(chipify_fp8_as_half(bits_, format_));
}

template <class Raw_ = __half2_raw>
CHIPIFY_HOST_DEVICE Raw_ chipify_cvt_fp8x2_to_halfraw2(unsigned short bits_, int format_) {
    return chipify_bit_cast<Raw_>(
        chipify_f16x2{chipify_fp8_as_half(bits_, format_), chipify_fp8_as_half(bits_ >> 8, format_)});
}

/* What the constructors do. All of them saturate. */
template <int Format_> struct chipify_fp8_encoder {
    static CHIPIFY_HOST_DEVICE unsigned char one_(double value_) {
        return chipify_cvt_double_to_fp8(value_, chipify_satfinite, Format_);
    }
    template <class Value_> static CHIPIFY_HOST_DEVICE unsigned char one_(const Value_ &value_) {
        return chipify_cvt_float_to_fp8(chipify_cast<float>(value_), chipify_satfinite, Format_);
    }
    template <class Pair_> static CHIPIFY_HOST_DEVICE unsigned short two_(const Pair_ &pair_) {
        return static_cast<unsigned short>(one_(pair_.x) | one_(pair_.y) << 8);
    }
    template <class Four_> static CHIPIFY_HOST_DEVICE unsigned four_(const Four_ &all_) {
        return two_(all_) | (one_(all_.z) | static_cast<unsigned>(one_(all_.w)) << 8) << 16;
    }
};

template <class To_, std::enable_if_t<chipify_is_integer<To_> && !chipify_is_same<To_, bool>, int> = 0>
CHIPIFY_HOST_DEVICE To_ chipify_fp8_value_as(float value_) {
    return chipify_to_integer<To_>(value_, chipify_rz);
}

template <class To_, std::enable_if_t<!chipify_is_integer<To_> || chipify_is_same<To_, bool>, int> = 0>
CHIPIFY_HOST_DEVICE To_ chipify_fp8_value_as(float value_) {
    return chipify_cast<To_>(value_);
}

template <class Type_>
using chipify_if_half_pair =
    std::enable_if_t<chipify_is_same<Type_, __half2> || chipify_is_same<Type_, chipify_bfloat162>, int>;

/* Structs and not aliases of templates, because a project may declare them ahead. */
#define CHIPIFY_FP8_TYPES(One_, Two_, Four_, format_)                                                        \
    struct One_ {                                                                                            \
        unsigned char __x;                                                                                   \
        One_() = default;                                                                                    \
        template <class From_,                                                                               \
                  std::enable_if_t<chipify_is_convertible<From_, float> || chipify_is_half<From_>, int> = 0> \
        explicit CHIPIFY_HOST_DEVICE One_(From_ value_) : __x(chipify_fp8_encoder<format_>::one_(value_)) {} \
        template <class To_, std::enable_if_t<chipify_is_arithmetic<To_> || chipify_is_half<To_>, int> = 0>  \
        explicit CHIPIFY_HOST_DEVICE operator To_() const {                                                  \
            return chipify_fp8_value_as<To_>(chipify_widen(chipify_fp8_as_half(__x, format_)));              \
        }                                                                                                    \
    };                                                                                                       \
    struct Two_ {                                                                                            \
        unsigned short __x;                                                                                  \
        Two_() = default;                                                                                    \
        explicit CHIPIFY_HOST_DEVICE Two_(float2 pair_) : __x(chipify_fp8_encoder<format_>::two_(pair_)) {}  \
        explicit CHIPIFY_HOST_DEVICE Two_(double2 pair_) : __x(chipify_fp8_encoder<format_>::two_(pair_)) {} \
        template <class Pair_, chipify_if_half_pair<Pair_> = 0>                                              \
        explicit CHIPIFY_HOST_DEVICE Two_(Pair_ pair_) : __x(chipify_fp8_encoder<format_>::two_(pair_)) {}   \
        explicit CHIPIFY_HOST_DEVICE operator float2() const {                                               \
            return chipify_widen_pair(chipify_cvt_fp8x2_to_halfraw2<chipify_f16x2>(__x, format_));           \
        }                                                                                                    \
        template <class Pair_, std::enable_if_t<chipify_is_same<Pair_, __half2>, int> = 0>                   \
        explicit CHIPIFY_HOST_DEVICE operator Pair_() const {                                                \
            return chipify_cvt_fp8x2_to_halfraw2<Pair_>(__x, format_);                                       \
        }                                                                                                    \
    };                                                                                                       \
    struct Four_ {                                                                                           \
        unsigned __x;                                                                                        \
        Four_() = default;                                                                                   \
        explicit CHIPIFY_HOST_DEVICE Four_(float4 all_) : __x(chipify_fp8_encoder<format_>::four_(all_)) {}  \
        explicit CHIPIFY_HOST_DEVICE Four_(double4 all_) : __x(chipify_fp8_encoder<format_>::four_(all_)) {} \
        template <class Pair_, chipify_if_half_pair<Pair_> = 0>                                              \
        explicit CHIPIFY_HOST_DEVICE Four_(Pair_ low_, Pair_ high_)                                          \
            : __x(Two_(low_).__x | static_cast<unsigned>(Two_(high_).__x) << 16) {}                          \
        explicit CHIPIFY_HOST_DEVICE operator float4() const {                                               \
            const float2 low_(chipify_from_bits<Two_>(__x)), high_(chipify_from_bits<Two_>(__x >> 16));      \
            return make_float4(low_.x, low_.y, high_.x, high_.y);                                            \
        }                                                                                                    \
    };

CHIPIFY_FP8_TYPES(chipify_fp8_e4m3, chipify_fp8x2_e4m3, chipify_fp8x4_e4m3, chipify_format_e4m3)
CHIPIFY_FP8_TYPES(chipify_fp8_e5m2, chipify_fp8x2_e5m2, chipify_fp8x4_e5m2, chipify_format_e5m2)
}
#endif

#endif
