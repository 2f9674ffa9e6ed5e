/* Overloads whose results have CUDA's types. In HIP pow(float, int) is a float, max of two bytes is a byte,
 * and exp10 of a float is a double. */
#ifndef CHIPIFY_COMPAT_RESULT_TYPES_H
#define CHIPIFY_COMPAT_RESULT_TYPES_H

#include "detail/native.h"

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
#include <math.h>

extern "C++" {

/* The parentheses keep a project's function-like macro of the same name from expanding. */
#define CHIPIFY_FLOAT_OVERLOAD(Space_, name_)                                                                \
    CHIPIFY_WEAK Space_ float(name_)(float x_) {                                                             \
        return (name_##f)(x_);                                                                               \
    }

CHIPIFY_FLOAT_OVERLOAD(CHIPIFY_HOST_DEVICE, exp10)
CHIPIFY_FLOAT_OVERLOAD(CHIPIFY_HOST_DEVICE, j0)
CHIPIFY_FLOAT_OVERLOAD(CHIPIFY_HOST_DEVICE, j1)
CHIPIFY_FLOAT_OVERLOAD(CHIPIFY_HOST_DEVICE, y0)
CHIPIFY_FLOAT_OVERLOAD(CHIPIFY_HOST_DEVICE, y1)
CHIPIFY_FLOAT_OVERLOAD(CHIPIFY_DEVICE, cyl_bessel_i0)

/* A small constant power is a few products, of which the square is exact. */
CHIPIFY_DEVICE double(pow)(float base_, int power_) CHIPIFY_PREFERRED {
    const double x_ = static_cast<double>(base_), square_ = x_ * x_;
    if (__builtin_constant_p(power_) && power_ >= -2 && power_ <= 5) {
        const double powers_[] = {
            1 / square_, 1 / x_, 1, x_, square_, square_ * x_, square_ * square_, square_ * square_ * x_};
        return powers_[power_ + 2];
    }
    return (pow)(x_, power_);
}

namespace std {
using ::pow;
}

#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#define CHIPIFY_PROMOTED_EXTREMES(Small_)                                                                    \
    CHIPIFY_WEAK CHIPIFY_DEVICE constexpr int min(Small_ a_, Small_ b_) {                                    \
        return chipify_lesser<int>(a_, b_);                                                                  \
    }                                                                                                        \
    CHIPIFY_WEAK CHIPIFY_DEVICE constexpr int max(Small_ a_, Small_ b_) {                                    \
        return chipify_larger<int>(a_, b_);                                                                  \
    }

CHIPIFY_PROMOTED_EXTREMES(bool)
CHIPIFY_PROMOTED_EXTREMES(char)
CHIPIFY_PROMOTED_EXTREMES(signed char)
CHIPIFY_PROMOTED_EXTREMES(unsigned char)
CHIPIFY_PROMOTED_EXTREMES(short)
CHIPIFY_PROMOTED_EXTREMES(unsigned short)

#pragma pop_macro("max")
#pragma pop_macro("min")

#define CHIPIFY_TEST_AS_INT(name_, test_)                                                                    \
    CHIPIFY_DEVICE int(name_)(double x_) CHIPIFY_PREFERRED {                                                 \
        return test_(x_) != 0;                                                                               \
    }                                                                                                        \
    CHIPIFY_DEVICE int(name_##f)(float x_) CHIPIFY_PREFERRED {                                               \
        return test_(x_) != 0;                                                                               \
    }

CHIPIFY_TEST_AS_INT(__finite, __builtin_isfinite)
CHIPIFY_TEST_AS_INT(__isinf, __builtin_isinf)
CHIPIFY_TEST_AS_INT(__isnan, __builtin_isnan)
CHIPIFY_TEST_AS_INT(__signbit, __builtin_signbit)
}
#endif

#endif
