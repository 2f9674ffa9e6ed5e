/* Math functions that nvcc also gives to host code and HIP only to device code, such as rsqrtf and normcdf,
 * and their overloads for float. They keep their names, and lose to the C library's where that has them. */
#ifndef CHIPIFY_COMPAT_HOST_MATH_H
#define CHIPIFY_COMPAT_HOST_MATH_H

#include "detail/native.h"

#ifdef __cplusplus
#include <math.h>

extern "C++" {

inline double chipify_host_rsqrt(double x_) {
    return 1 / ::sqrt(x_);
}
inline double chipify_host_rcbrt(double x_) {
    return 1 / ::cbrt(x_);
}

/* sin(pi * x_ + quarters_ * pi / 2). The argument is reduced exactly, before pi comes in. */
inline double chipify_turned_sinpi(double x_, int quarters_) {
    int halves_ = 0;
    const double angle_ = 3.14159265358979323846 * ::remquo(x_, 0.5, &halves_);
    const int quadrant_ = (halves_ + quarters_) & 3;
    const double size_ = quadrant_ & 1 ? ::cos(angle_) : ::sin(angle_);
    if (size_ == 0)
        return quarters_ ? 0.0 : ::copysign(0.0, x_);
    return quadrant_ & 2 ? -size_ : size_;
}

inline double chipify_host_sinpi(double x_) {
    return chipify_turned_sinpi(x_, 0);
}
inline double chipify_host_cospi(double x_) {
    return chipify_turned_sinpi(x_, 1);
}

/* The rest work in long double, whose range and spare digits absorb the squaring of the argument. */
inline long double chipify_scaled_erfc(long double x_) {
    if (!(x_ > 25))
        return ::expl(x_ * x_) * ::erfcl(x_);
    long double fraction_ = x_; /* Laplace's continued fraction */
    for (int term_ = 12; term_ > 0; --term_)
        fraction_ = x_ + 0.5L * term_ / fraction_;
    return 0.564189583547756286948L / fraction_;
}

/* The x >= 0 with erf(x) = head_ and erfc(x) = tail_, by Newton's method on whichever is known better. */
inline long double chipify_solve_erf(long double head_, long double tail_) {
    if (!(tail_ > 0))
        return tail_ == 0 ? HUGE_VAL : NAN;
    const long double half_root_pi_ = 0.886226925452758013649L;
    long double x_ = head_ < 0.5L ? head_ : ::sqrtl(-::logl(tail_));
    for (int step_ = 0; step_ < 8; ++step_) {
        if (head_ < 0.5L)
            x_ -= (::erfl(x_) - head_) * half_root_pi_ * ::expl(x_ * x_);
        else
            x_ += ::logl(::erfcl(x_) / tail_) * half_root_pi_ * chipify_scaled_erfc(x_);
    }
    return x_;
}

inline long double chipify_inverse_erfc(long double y_) {
    return y_ > 1 ? -chipify_solve_erf(y_ - 1, 2 - y_) : chipify_solve_erf(1 - y_, y_);
}

inline double chipify_host_erfcx(double x_) {
    return static_cast<double>(chipify_scaled_erfc(x_));
}
inline double chipify_host_erfcinv(double y_) {
    return static_cast<double>(chipify_inverse_erfc(y_));
}

inline double chipify_host_erfinv(double y_) {
    return ::copysign(static_cast<double>(chipify_solve_erf(::fabsl(y_), 1 - ::fabsl(y_))), y_);
}

inline double chipify_host_normcdf(double x_) {
    return static_cast<double>(::erfcl(x_ * -0.707106781186547524401L) / 2);
}

inline double chipify_host_normcdfinv(double p_) {
    return static_cast<double>(0 - 1.41421356237309504880L * chipify_inverse_erfc(2.0L * p_));
}

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
/* The parentheses keep a project's function-like macro of the same name from expanding. */
#define CHIPIFY_HOST_MATH(name_)                                                                             \
    CHIPIFY_WEAK inline double(name_)(double x_) {                                                           \
        return chipify_host_##name_(x_);                                                                     \
    }                                                                                                        \
    CHIPIFY_WEAK inline float(name_##f)(float x_) {                                                          \
        return static_cast<float>(chipify_host_##name_(x_));                                                 \
    }                                                                                                        \
    CHIPIFY_INTRINSIC float(name_)(float x_) {                                                               \
        return (name_##f)(x_);                                                                               \
    }

CHIPIFY_HOST_MATH(rsqrt)
CHIPIFY_HOST_MATH(rcbrt)
CHIPIFY_HOST_MATH(sinpi)
CHIPIFY_HOST_MATH(cospi)
CHIPIFY_HOST_MATH(erfcx)
CHIPIFY_HOST_MATH(erfinv)
CHIPIFY_HOST_MATH(erfcinv)
CHIPIFY_HOST_MATH(normcdf)
CHIPIFY_HOST_MATH(normcdfinv)

CHIPIFY_WEAK inline void(sincospi)(double x_, double *sine_, double *cosine_) {
    *sine_ = chipify_host_sinpi(x_);
    *cosine_ = chipify_host_cospi(x_);
}

CHIPIFY_WEAK inline void(sincospif)(float x_, float *sine_, float *cosine_) {
    *sine_ = static_cast<float>(chipify_host_sinpi(x_));
    *cosine_ = static_cast<float>(chipify_host_cospi(x_));
}

CHIPIFY_INTRINSIC void(sincospi)(float x_, float *sine_, float *cosine_) {
    (sincospif)(x_, sine_, cosine_);
}
CHIPIFY_INTRINSIC void(sincos)(float x_, float *sine_, float *cosine_) {
    (sincosf)(x_, sine_, cosine_);
}
#endif
}
#endif

#endif
