/* The functions of vectors that NVIDIA's samples offer. The operators come with HIP's types. */
#ifndef CHIPIFY_COMPAT_HELPER_MATH_H
#define CHIPIFY_COMPAT_HELPER_MATH_H

#include "../detail/base.h"

/* The guard is that of the samples' own header, of which a translated copy may be read too. */
#if CHIPIFY_NVIDIA
#include <helper_math.h>
#elif CHIPIFY_HAS_HIP && !defined(HELPER_MATH_H)
#define HELPER_MATH_H

#include <hip/hip_runtime.h>
#include <math.h>
#include <stdlib.h>

typedef unsigned int uint;
typedef unsigned short ushort;

#if !CHIPIFY_GPU_COMPILER
inline int min(int a_, int b_) {
    return b_ < a_ ? b_ : a_;
}
inline int max(int a_, int b_) {
    return a_ < b_ ? b_ : a_;
}
#endif

#ifndef __HIP_DEVICE_COMPILE__
#define CHIPIFY_INVERSE_ROOT(x) (1.0f / sqrtf(x))
#else
#define CHIPIFY_INVERSE_ROOT(x) rsqrtf(x)
#endif

CHIPIFY_HOST_DEVICE float clamp(float x_, float low_, float high_) {
    return fmaxf(low_, fminf(x_, high_));
}
CHIPIFY_HOST_DEVICE int clamp(int x_, int low_, int high_) {
    return x_ < low_ || high_ < low_ ? low_ : x_ < high_ ? x_ : high_;
}
CHIPIFY_HOST_DEVICE uint clamp(uint x_, uint low_, uint high_) {
    return x_ < low_ || high_ < low_ ? low_ : x_ < high_ ? x_ : high_;
}
CHIPIFY_HOST_DEVICE float fracf(float x_) {
    return x_ - floorf(x_);
}
CHIPIFY_HOST_DEVICE float smoothstep(float low_, float high_, float x_) {
    const float part_ = clamp((x_ - low_) / (high_ - low_), 0.0f, 1.0f);
    return part_ * part_ * (3.0f - 2.0f * part_);
}
/* math.h of C++20 has one. */
#ifndef __cpp_lib_interpolate
CHIPIFY_HOST_DEVICE float lerp(float a_, float b_, float part_) {
    return a_ + part_ * (b_ - a_);
}
#endif

/* A function whose result has `value` in each component, where CHIPIFY_AT(v) is that component of v. */
#define CHIPIFY_AT(vector) chipify_component(vector, index_)
#define CHIPIFY_EACH(T, N, head, value)                                                                      \
    CHIPIFY_HOST_DEVICE T##N head {                                                                          \
        T##N result_;                                                                                        \
        for (int index_ = 0; index_ < N; index_++)                                                           \
            CHIPIFY_AT(result_) = static_cast<T>(value);                                                     \
        return result_;                                                                                      \
    }

template <class Part_, unsigned N_>
CHIPIFY_HOST_DEVICE Part_ &chipify_component(HIP_vector_type<Part_, N_> &vector_, int index_) {
    return reinterpret_cast<Part_ *>(&vector_)[index_];
}

#define CHIPIFY_FOR_ALL(T, N)                                                                                \
    CHIPIFY_EACH(T, N, make_##T##N(T x_), x_)                                                                \
    CHIPIFY_EACH(T, N, clamp(T##N x_, T low_, T high_), clamp(CHIPIFY_AT(x_), low_, high_))                  \
    CHIPIFY_EACH(T, N, clamp(T##N x_, T##N low_, T##N high_),                                                \
                 clamp(CHIPIFY_AT(x_), CHIPIFY_AT(low_), CHIPIFY_AT(high_)))                                 \
    CHIPIFY_HOST_DEVICE T dot(T##N a_, T##N b_) {                                                            \
        T sum_ = a_.x * b_.x;                                                                                \
        for (int index_ = 1; index_ < N; index_++)                                                           \
            sum_ += CHIPIFY_AT(a_) * CHIPIFY_AT(b_);                                                         \
        return sum_;                                                                                         \
    }

#define CHIPIFY_FOR_INTEGERS(T, N)                                                                           \
    CHIPIFY_FOR_ALL(T, N)                                                                                    \
    CHIPIFY_EACH(T, N, min(T##N a_, T##N b_), CHIPIFY_AT(CHIPIFY_AT(b_) < CHIPIFY_AT(a_) ? b_ : a_))         \
    CHIPIFY_EACH(T, N, max(T##N a_, T##N b_), CHIPIFY_AT(CHIPIFY_AT(a_) < CHIPIFY_AT(b_) ? b_ : a_))

#define CHIPIFY_OF_SIZE(N)                                                                                   \
    CHIPIFY_FOR_ALL(float, N)                                                                                \
    CHIPIFY_FOR_INTEGERS(int, N)                                                                             \
    CHIPIFY_FOR_INTEGERS(uint, N)                                                                            \
    CHIPIFY_EACH(float, N, make_float##N(int##N x_), CHIPIFY_AT(x_))                                         \
    CHIPIFY_EACH(float, N, make_float##N(uint##N x_), CHIPIFY_AT(x_))                                        \
    CHIPIFY_EACH(int, N, make_int##N(float##N x_), CHIPIFY_AT(x_))                                           \
    CHIPIFY_EACH(int, N, make_int##N(uint##N x_), CHIPIFY_AT(x_))                                            \
    CHIPIFY_EACH(uint, N, make_uint##N(int##N x_), CHIPIFY_AT(x_))                                           \
    CHIPIFY_EACH(int, N, abs(int##N x_), CHIPIFY_AT(x_) < 0 ? -CHIPIFY_AT(x_) : CHIPIFY_AT(x_))              \
    CHIPIFY_EACH(float, N, fabs(float##N x_), fabsf(CHIPIFY_AT(x_)))                                         \
    CHIPIFY_EACH(float, N, floorf(float##N x_), floorf(CHIPIFY_AT(x_)))                                      \
    CHIPIFY_EACH(float, N, fracf(float##N x_), fracf(CHIPIFY_AT(x_)))                                        \
    CHIPIFY_EACH(float, N, fminf(float##N a_, float##N b_), fminf(CHIPIFY_AT(a_), CHIPIFY_AT(b_)))           \
    CHIPIFY_EACH(float, N, fmaxf(float##N a_, float##N b_), fmaxf(CHIPIFY_AT(a_), CHIPIFY_AT(b_)))           \
    CHIPIFY_EACH(float, N, fmodf(float##N a_, float##N b_), fmodf(CHIPIFY_AT(a_), CHIPIFY_AT(b_)))           \
    CHIPIFY_EACH(float, N, lerp(float##N a_, float##N b_, float part_),                                      \
                 CHIPIFY_AT(a_) + part_ * (CHIPIFY_AT(b_) - CHIPIFY_AT(a_)))                                 \
    CHIPIFY_EACH(float, N, smoothstep(float##N low_, float##N high_, float##N x_),                           \
                 smoothstep(CHIPIFY_AT(low_), CHIPIFY_AT(high_), CHIPIFY_AT(x_)))                            \
    CHIPIFY_HOST_DEVICE float length(float##N x_) {                                                          \
        return sqrtf(dot(x_, x_));                                                                           \
    }                                                                                                        \
    CHIPIFY_HOST_DEVICE float##N normalize(float##N x_) {                                                    \
        return x_ * CHIPIFY_INVERSE_ROOT(dot(x_, x_));                                                       \
    }

/* Between N components and M, which is one more. */
#define CHIPIFY_RESIZE(T, N, M)                                                                              \
    CHIPIFY_EACH(T, N, make_##T##N(T##M x_), CHIPIFY_AT(x_))                                                 \
    CHIPIFY_EACH(T, M, make_##T##M(T##N x_, T last_ = 0), index_ < N ? CHIPIFY_AT(x_) : last_)

CHIPIFY_OF_SIZE(2)
CHIPIFY_OF_SIZE(3)
CHIPIFY_OF_SIZE(4)
CHIPIFY_RESIZE(float, 2, 3)
CHIPIFY_RESIZE(float, 3, 4)
CHIPIFY_RESIZE(int, 2, 3)
CHIPIFY_RESIZE(int, 3, 4)
CHIPIFY_RESIZE(uint, 2, 3)
CHIPIFY_RESIZE(uint, 3, 4)

CHIPIFY_HOST_DEVICE float3 cross(float3 a_, float3 b_) {
    return make_float3(a_.y * b_.z - a_.z * b_.y, a_.z * b_.x - a_.x * b_.z, a_.x * b_.y - a_.y * b_.x);
}

CHIPIFY_HOST_DEVICE float3 reflect(float3 ray_, float3 normal_) {
    return ray_ - normal_ * 2.0f * dot(normal_, ray_);
}
#endif

#endif
