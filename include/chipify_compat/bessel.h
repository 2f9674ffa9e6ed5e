/* Bessel functions for the device. HIP's jn is far off where the order exceeds the argument, its yn ends in
 * NaN where it should overflow, and its cyl_bessel_i1 is NaN for large negative arguments. They keep their
 * names. */
#ifndef CHIPIFY_COMPAT_BESSEL_H
#define CHIPIFY_COMPAT_BESSEL_H

#include "detail/native.h"

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
#include <math.h>

extern "C++" {

/* From orders 0 and 1 upward. That is stable for Y, and for J while the order is below x_. */
CHIPIFY_DEVICE double chipify_bessel_upward(int order_, double x_, double lower_, double upper_) {
    for (int at_ = 1; at_ < order_ && !__builtin_isinf(upper_); ++at_) {
        const double next_ = 2.0 * at_ / x_ * upper_ - lower_;
        lower_ = upper_;
        upper_ = next_;
    }
    return order_ ? upper_ : lower_;
}

/* Beyond x_, each order is the last times a ratio, and the ratios are stable downward from far enough up. */
CHIPIFY_DEVICE double chipify_bessel_j(int order_, double x_) {
    const int last_stable_ = x_ < order_ ? static_cast<int>(x_) : order_;
    double value_ = chipify_bessel_upward(last_stable_, x_, (::j0)(x_), (::j1)(x_)), ratio_ = 0;
    if (last_stable_ == order_)
        return value_;
    for (double at_ = order_ + 16 + (::ceil)(8 * (::cbrt)(1.0 * order_)); at_ > last_stable_; --at_) {
        ratio_ = x_ / (2 * at_ - x_ * ratio_);
        value_ *= at_ <= order_ ? ratio_ : 1;
    }
    return value_;
}

CHIPIFY_DEVICE double(jn)(int order_, double x_) CHIPIFY_PREFERRED {
    if (order_ < 0)
        return __builtin_nan("");
    const double value_ = chipify_bessel_j(order_, (::fabs)(x_));
    return order_ % 2 && __builtin_signbit(x_) ? -value_ : value_;
}

CHIPIFY_DEVICE double(yn)(int order_, double x_) CHIPIFY_PREFERRED {
    return order_ < 0 ? __builtin_nan("") : chipify_bessel_upward(order_, x_, (::y0)(x_), (::y1)(x_));
}

#define CHIPIFY_BESSEL_OF_FLOAT(name_)                                                                       \
    CHIPIFY_DEVICE float(name_##f)(int order_, float x_) CHIPIFY_PREFERRED {                                 \
        return static_cast<float>((::name_)(order_, static_cast<double>(x_)));                               \
    }                                                                                                        \
    CHIPIFY_INTRINSIC float(name_)(int order_, float x_) {                                                   \
        return (::name_##f)(order_, x_);                                                                     \
    }

CHIPIFY_BESSEL_OF_FLOAT(jn)
CHIPIFY_BESSEL_OF_FLOAT(yn)

/* This still finds HIP's function, which the next one hides. */
CHIPIFY_DEVICE double chipify_bessel_i1_of_size(double x_) {
    return (::cyl_bessel_i1)((::fabs)(x_));
}

CHIPIFY_DEVICE double(cyl_bessel_i1)(double x_) CHIPIFY_PREFERRED {
    return (::copysign)(chipify_bessel_i1_of_size(x_), x_);
}

CHIPIFY_WEAK CHIPIFY_DEVICE float(cyl_bessel_i1)(float x_) {
    return (::cyl_bessel_i1f)(x_);
}
}
#endif

#endif
