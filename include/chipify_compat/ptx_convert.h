/* PTX's cvt, between integers and floating-point numbers of each width. */
#ifndef CHIPIFY_COMPAT_PTX_CONVERT_H
#define CHIPIFY_COMPAT_PTX_CONVERT_H

#include "ptx_float.h"

#if CHIPIFY_DEVICE_CXX
extern "C++" {

/* The source as a built-in type, without loss. */
template <class Value_> CHIPIFY_HOST_DEVICE Value_ chipify_ptx_plain(Value_ value_, int) {
    return value_;
}
CHIPIFY_HOST_DEVICE float chipify_ptx_plain(float value_, int mode_) {
    return chipify_flush(value_, mode_);
}

template <int Fraction_>
CHIPIFY_HOST_DEVICE float chipify_ptx_plain(chipify_float16<Fraction_> value_, int mode_) {
    return chipify_flush(chipify_widen(value_), mode_);
}

/* The pointer only picks the overload. */
template <class Real_, class Int_,
          std::enable_if_t<std::is_floating_point<Real_>{} && std::is_integral<Int_>{}, int> = 0>
CHIPIFY_HOST_DEVICE Real_ chipify_ptx_real(Real_ *, Int_ value_, int mode_) {
    return chipify_finish(chipify_from_integer<Real_>(value_, chipify_rounding_of(mode_)), mode_);
}

template <class Real_, class From_,
          std::enable_if_t<std::is_floating_point<Real_>{} && !std::is_integral<From_>{}, int> = 0>
CHIPIFY_HOST_DEVICE Real_ chipify_ptx_real(Real_ *, From_ value_, int mode_) {
    const Real_ nearest_ = static_cast<Real_>(value_);
    const int error_ = (value_ > static_cast<From_>(nearest_)) - (value_ < static_cast<From_>(nearest_));
    return chipify_finish(chipify_redirect(nearest_, error_, chipify_rounding_of(mode_)), mode_);
}

template <int Fraction_, class From_>
CHIPIFY_HOST_DEVICE chipify_float16<Fraction_> chipify_ptx_real(chipify_float16<Fraction_> *, From_ value_,
                                                                int mode_) {
    return chipify_finish(chipify_narrow<Fraction_>(value_, chipify_rounding_of(mode_)),
                          mode_ & ~chipify_ftz);
}

/* Defines a conversion from an expression of the source, a_. NVIDIA GPUs ignore .ftz on the way to f16. */
#define CHIPIFY_PTX_CVT(name_, ...)                                                                          \
    template <class To_, class From_, int Mode_ = 0, class D_>                                               \
    CHIPIFY_HOST_DEVICE void name_(D_ &d_, chipify_ptx_in source_) {                                         \
        const int flush_ = std::is_same<To_, chipify_f16>{} ? 0 : Mode_;                                     \
        const auto a_ = chipify_ptx_plain(chipify_ptx_get<From_>(source_), flush_);                          \
        chipify_ptx_mov(d_, __VA_ARGS__);                                                                    \
    }

CHIPIFY_PTX_CVT(chipify_ptx_cvt, static_cast<To_>(a_))
CHIPIFY_PTX_CVT(chipify_ptx_cvt_sat, chipify_saturate<To_>(a_))
CHIPIFY_PTX_CVT(chipify_ptx_cvt_integer, chipify_to_integer<To_>(a_, chipify_rounding_of(Mode_)))
CHIPIFY_PTX_CVT(chipify_ptx_cvt_real, chipify_ptx_real(static_cast<To_ *>(nullptr), a_, Mode_))
CHIPIFY_PTX_CVT(chipify_ptx_cvt_whole,
                chipify_ptx_real(static_cast<To_ *>(nullptr),
                                 chipify_round_to_whole(a_, chipify_rounding_of(Mode_)), Mode_))

/* Two floats into a pair of Type_. The first is the high half. */
CHIPIFY_PTX chipify_ptx_cvt_pair(D_ &d_, chipify_ptx_in a_, chipify_ptx_in b_) {
    chipify_b16 low_, high_;
    chipify_ptx_cvt_real<Type_, float, Mode_>(high_, a_);
    chipify_ptx_cvt_real<Type_, float, Mode_>(low_, b_);
    chipify_ptx_pack<chipify_b32>(d_, low_, high_);
}
}
#endif

#endif
