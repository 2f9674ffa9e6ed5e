/* PTX's video instructions on whole registers, and cvt.pack. They compute exactly, and then narrow the
 * result. */
#ifndef CHIPIFY_COMPAT_PTX_VIDEO_H
#define CHIPIFY_COMPAT_PTX_VIDEO_H

#include "ptx.h"

#if CHIPIFY_DEVICE_CXX
extern "C++" {

/* The operation; and what becomes of its result, which is kept as it is by chipify_then. */
enum chipify_video {
    chipify_video_add,
    chipify_video_sub,
    chipify_video_avrg,
    chipify_video_absdiff,
    chipify_video_min,
    chipify_video_max,
    chipify_video_shl,
    chipify_video_shr,
    chipify_video_eq,
    chipify_video_ne,
    chipify_video_lt,
    chipify_video_le,
    chipify_video_gt,
    chipify_video_ge
};
enum chipify_sequel { chipify_then, chipify_then_sat, chipify_then_add, chipify_then_min, chipify_then_max };

CHIPIFY_HOST_DEVICE long long chipify_video_result(chipify_video operation_, long long a_, long long b_) {
    switch (operation_) {
    case chipify_video_add:
        return a_ + b_;
    case chipify_video_sub:
        return a_ - b_;
    case chipify_video_avrg:
        return (a_ + b_ + (a_ + b_ >= 0)) >> 1;
    case chipify_video_absdiff:
        return a_ < b_ ? b_ - a_ : a_ - b_;
    case chipify_video_min:
        return chipify_lesser(a_, b_);
    case chipify_video_max:
        return chipify_larger(a_, b_);
    case chipify_video_shl:
        return b_ < 32 ? a_ << b_ : 0;
    case chipify_video_shr:
        return b_ < 32 ? a_ >> b_ : 0;
    case chipify_video_eq:
        return a_ == b_;
    case chipify_video_ne:
        return a_ != b_;
    case chipify_video_lt:
        return a_ < b_;
    case chipify_video_le:
        return a_ <= b_;
    case chipify_video_gt:
        return a_ > b_;
    default:
        return a_ >= b_;
    }
}

/* A field of a register, and the nearest value that a field can hold. Type_ tells whether it has a sign. */
template <class Type_>
CHIPIFY_HOST_DEVICE long long chipify_field_of(chipify_ptx_in whole_, int start_, int width_) {
    return chipify_ptx_get<Type_>(chipify_ptx_get<unsigned>(whole_) << (32 - start_ - width_)) >>
           (32 - width_);
}

template <class Type_> CHIPIFY_HOST_DEVICE long long chipify_field_for(long long value_, int width_) {
    const long long beyond_ = 1ll << (width_ - chipify_is_signed<Type_>);
    return chipify_lesser(chipify_larger(value_, chipify_is_signed<Type_> ? -beyond_ : 0), beyond_ - 1);
}

template <chipify_video Operation_, int Lanes_, class Result_, class A_, class B_, chipify_sequel Then_,
          class D_>
CHIPIFY_HOST_DEVICE void chipify_ptx_video(D_ &d_, chipify_ptx_in a_, chipify_ptx_in b_,
                                           chipify_ptx_in c_ = 0) {
    const int width_ = 32 / Lanes_;
    const long long third_ = chipify_ptx_get<Result_>(c_);
    long long all_ = Then_ == chipify_then_add ? third_ : 0;
    for (int start_ = 0; start_ < 32; start_ += width_) {
        long long part_ = chipify_video_result(Operation_, chipify_field_of<A_>(a_, start_, width_),
                                               chipify_field_of<B_>(b_, start_, width_));
        part_ = Then_ == chipify_then_sat   ? chipify_field_for<Result_>(part_, width_)
                : Then_ == chipify_then_min ? chipify_lesser(part_, third_)
                : Then_ == chipify_then_max ? chipify_larger(part_, third_)
                                            : part_;
        all_ += Then_ == chipify_then_add ? part_ : (part_ & ((1ll << width_) - 1)) << start_;
    }
    chipify_ptx_mov(d_, static_cast<unsigned>(all_));
}

typedef int chipify_sign_s;
typedef unsigned chipify_sign_u;

template <class Sign_, int Width_, class D_>
CHIPIFY_HOST_DEVICE void chipify_ptx_cvt_pack(D_ &d_, chipify_ptx_in a_, chipify_ptx_in b_,
                                              chipify_ptx_in c_ = 0) {
    const unsigned long long mask_ = (1ull << Width_) - 1;
    const unsigned long long high_ = chipify_field_for<Sign_>(chipify_ptx_get<int>(a_), Width_) & mask_;
    const unsigned long long low_ = chipify_field_for<Sign_>(chipify_ptx_get<int>(b_), Width_) & mask_;
    chipify_ptx_mov(d_, static_cast<unsigned>((c_.bits_ << Width_ | high_) << Width_ | low_));
}
}
#endif

#endif
