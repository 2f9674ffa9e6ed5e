/* The magnitude and the quotient of complex numbers, for C and C++. HIP's square their operands, which loses
 * half of the range. These scale them first, as CUDA's do. */
#ifndef CHIPIFY_COMPAT_COMPLEX_RANGE_H
#define CHIPIFY_COMPAT_COMPLEX_RANGE_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_complex.h>
#include <math.h>

/* f_ is the suffix of the functions for Real_. */
#define CHIPIFY_COMPLEX_RANGE(Real_, Complex_, f_)                                                           \
    CHIPIFY_HOST_DEVICE Real_ chipify_Cabs##f_(Complex_ z_) {                                                \
        const Real_ x_ = fabs##f_(z_.x), y_ = fabs##f_(z_.y);                                                \
        const Real_ long_ = x_ > y_ ? x_ : y_, short_ = x_ > y_ ? y_ : x_, slope_ = short_ / long_;          \
        return slope_ == slope_ ? long_ * sqrt##f_(1 + slope_ * slope_) : x_ + y_;                           \
    }                                                                                                        \
    CHIPIFY_HOST_DEVICE Complex_ chipify_Cdiv##f_(Complex_ top_, Complex_ bottom_) {                         \
        const Real_ scale_ = 1 / (fabs##f_(bottom_.x) + fabs##f_(bottom_.y));                                \
        const Real_ a_ = top_.x * scale_, b_ = top_.y * scale_, c_ = bottom_.x * scale_,                     \
                    d_ = bottom_.y * scale_;                                                                 \
        const Real_ inverse_ = 1 / (c_ * c_ + d_ * d_);                                                      \
        return make_##Complex_((a_ * c_ + b_ * d_) * inverse_, (b_ * c_ - a_ * d_) * inverse_);              \
    }

CHIPIFY_COMPLEX_RANGE(float, hipFloatComplex, f)
CHIPIFY_COMPLEX_RANGE(double, hipDoubleComplex, )
#endif

#endif
