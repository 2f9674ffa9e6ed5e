/* Functions of the device's math library that in HIP go wrong at the ends of their ranges. They keep their
 * names. */
#ifndef CHIPIFY_COMPAT_MATH_RANGE_H
#define CHIPIFY_COMPAT_MATH_RANGE_H

#include "detail/rounding.h"

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
extern "C++" {

/* The parentheses keep a project's function-like macro of the same name from expanding. */
#define CHIPIFY_EACH_PRECISION(Result_, name_, ...)                                                          \
    CHIPIFY_DEVICE Result_(name_)(double x_) CHIPIFY_PREFERRED {                                             \
        return __VA_ARGS__;                                                                                  \
    }                                                                                                        \
    CHIPIFY_DEVICE Result_(name_)(float x_) CHIPIFY_PREFERRED {                                              \
        return __VA_ARGS__;                                                                                  \
    }                                                                                                        \
    CHIPIFY_DEVICE Result_(name_##f)(float x_) CHIPIFY_PREFERRED {                                           \
        return __VA_ARGS__;                                                                                  \
    }                                                                                                        \
    namespace std {                                                                                          \
    using ::name_;                                                                                           \
    using ::name_##f;                                                                                        \
    }

CHIPIFY_EACH_PRECISION(long, lrint, chipify_to_integer<long>(x_, chipify_rn))
CHIPIFY_EACH_PRECISION(long long, llrint, chipify_to_integer<long long>(x_, chipify_rn))
CHIPIFY_EACH_PRECISION(long, lround, chipify_truncate<long>((::round)(x_)))
CHIPIFY_EACH_PRECISION(long long, llround, chipify_truncate<long long>((::round)(x_)))
CHIPIFY_EACH_PRECISION(int, ilogb,
                       x_ != x_ ? chipify_lowest<int>() : chipify_to_integer<int>((::logb)(x_), chipify_rz))

CHIPIFY_DEVICE double(scalbln)(double x_, long power_) CHIPIFY_PREFERRED {
    return (::ldexp)(x_, chipify_saturate<short>(power_));
}
CHIPIFY_DEVICE float(scalbln)(float x_, long power_) CHIPIFY_PREFERRED {
    return (::ldexpf)(x_, chipify_saturate<short>(power_));
}
CHIPIFY_DEVICE float(scalblnf)(float x_, long power_) CHIPIFY_PREFERRED {
    return (::ldexpf)(x_, chipify_saturate<short>(power_));
}

/* HIP's is 0 below -34 or so, and less exact than CUDA promises. */
CHIPIFY_DEVICE float(tgammaf)(float x_) CHIPIFY_PREFERRED {
    return static_cast<float>((::tgamma)(static_cast<double>(x_)));
}
CHIPIFY_DEVICE float(tgamma)(float x_) CHIPIFY_PREFERRED {
    return (::tgammaf)(x_);
}

namespace std {
using ::scalbln;
using ::scalblnf;
using ::tgamma;
using ::tgammaf;
} // namespace std

/* The length of a vector, or its inverse. HIP squares the parts as they are; here the largest comes near 1
 * first. */
template <class Real_> CHIPIFY_DEVICE Real_ chipify_length(int count_, const Real_ *parts_, bool inverse_) {
    Real_ largest_ = 0, sum_ = 0;
    for (int at_ = 0; at_ < count_; ++at_)
        largest_ = (::fmax)(largest_, (::fabs)(parts_[at_]));
    if (__builtin_isinf(largest_))
        return inverse_ ? 0 : largest_;
    int power_;
    (::frexp)(largest_, &power_);
    for (int at_ = 0; at_ < count_; ++at_) {
        const Real_ part_ = (::ldexp)(parts_[at_], -power_);
        sum_ += part_ * part_;
    }
    return inverse_ ? (::ldexp)(1 / (::sqrt)(sum_), -power_) : (::ldexp)((::sqrt)(sum_), power_);
}

#define CHIPIFY_LENGTH(Real_, name_, inverse_)                                                               \
    CHIPIFY_DEVICE Real_(name_)(int count_, const Real_ *parts_) CHIPIFY_PREFERRED {                         \
        return chipify_length(count_, parts_, inverse_);                                                     \
    }

CHIPIFY_LENGTH(float, normf, false)
CHIPIFY_LENGTH(double, norm, false)
CHIPIFY_LENGTH(float, rnormf, true)
CHIPIFY_LENGTH(double, rnorm, true)
}
#endif

#endif
