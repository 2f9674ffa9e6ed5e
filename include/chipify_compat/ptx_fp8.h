/* PTX's cvt to and from pairs of 8-bit floats. Format_ is a format of fp8.h. */
#ifndef CHIPIFY_COMPAT_PTX_FP8_H
#define CHIPIFY_COMPAT_PTX_FP8_H

#include "fp8.h"
#include "ptx_float.h"

#if CHIPIFY_DEVICE_CXX && CHIPIFY_HAS_HIP
extern "C++" {

template <int Format_, int Mode_> CHIPIFY_HOST_DEVICE unsigned chipify_ptx_fp8(float value_) {
    const bool is_cut_ = (Mode_ & chipify_relu) && value_ <= 0;
    return is_cut_ ? 0 : chipify_cvt_float_to_fp8(value_, chipify_satfinite, Format_);
}

/* The first source becomes the high byte. */
template <int Format_, int Mode_, class D_>
CHIPIFY_HOST_DEVICE void chipify_ptx_cvt_to_fp8(D_ &d_, chipify_ptx_in a_, chipify_ptx_in b_) {
    chipify_ptx_mov(d_, chipify_ptx_fp8<Format_, Mode_>(chipify_ptx_get<float>(a_)) << 8 |
                            chipify_ptx_fp8<Format_, Mode_>(chipify_ptx_get<float>(b_)));
}

template <int Format_, int Mode_, class D_>
CHIPIFY_HOST_DEVICE void chipify_ptx_cvt_to_fp8(D_ &d_, chipify_ptx_in halves_) {
    const float2 pair_ = chipify_widen_pair(chipify_ptx_get<chipify_f16x2>(halves_));
    chipify_ptx_cvt_to_fp8<Format_, Mode_>(d_, pair_.y, pair_.x);
}

template <int Format_, int Mode_, class D_>
CHIPIFY_HOST_DEVICE void chipify_ptx_cvt_from_fp8(D_ &d_, chipify_ptx_in bytes_) {
    const unsigned bits_ = chipify_ptx_get<chipify_b16>(bytes_);
    chipify_ptx_mov(d_, chipify_f16x2{chipify_finish(chipify_fp8_as_half(bits_, Format_), Mode_),
                                      chipify_finish(chipify_fp8_as_half(bits_ >> 8, Format_), Mode_)});
}
}
#endif

#endif
