/* cuRAND's numbers in device code, for the same seed. hipRAND has the same generators, but seeds two of them
 * otherwise, makes fractions of other bits, and gives quasi-random normal numbers only three digits.
 * All of these are templates, so that hipRAND's header may come later. */
#ifndef CHIPIFY_COMPAT_RANDOM_H
#define CHIPIFY_COMPAT_RANDOM_H

#include "detail/base.h"

#if CHIPIFY_NVIDIA
#define chipify_curand curand
#define chipify_curand_init curand_init
#define chipify_curand_uniform curand_uniform
#define chipify_curand_uniform4 curand_uniform4
#define chipify_curand_uniform_double curand_uniform_double
#define chipify_curand_uniform2_double curand_uniform2_double
#define chipify_curand_uniform4_double curand_uniform4_double
#define chipify_curand_normal curand_normal
#define chipify_curand_normal_double curand_normal_double
#define chipify_curand_log_normal curand_log_normal
#define chipify_curand_log_normal_double curand_log_normal_double
#elif defined(__cplusplus) && CHIPIFY_HAS_HIP
#include <hip/hip_vector_types.h>
#include <math.h>

extern "C++" {
namespace rocrand_device {
class xorwow_engine;
class mrg32k3a_engine;
class philox4x32_10_engine;
} // namespace rocrand_device

/* A state's address is passed twice: the second picks the overload for its generator. */
namespace chipify_random {
typedef const rocrand_device::xorwow_engine *Xorwow_;
typedef const rocrand_device::mrg32k3a_engine *Mrg_;
typedef const rocrand_device::philox4x32_10_engine *Philox_;
typedef const void *Other_;
typedef unsigned long long Wide_;

/* Both libraries scramble each half of the seed with a xor and an odd factor. The factors here are cuRAND's,
 * divided by hipRAND's modulo 2^32. */
template <class State_>
CHIPIFY_HOST_DEVICE void start_(Wide_ seed_, Wide_ sequence_, Wide_ offset_, State_ *state_, Xorwow_) {
    const unsigned low_ = ((static_cast<unsigned>(seed_) ^ 0xaad26b49u) * 2854427573u) ^ 0x2c7f967fu;
    const unsigned high_ = ((static_cast<unsigned>(seed_ >> 32) ^ 0xf7dcefddu) * 337172935u) ^ 0xa03697cbu;
    hiprand_init(Wide_(high_) << 32 | low_, sequence_, offset_, state_);
}

/* No seed of hipRAND's leads to cuRAND's first state. */
template <class State_> struct Reseeded_ : State_ {
    CHIPIFY_HOST_DEVICE Reseeded_(Wide_ seed_, Wide_ sequence_, Wide_ offset_) {
        const Wide_ halves_[] = {static_cast<unsigned>(seed_) ^ 0x55555555u, (seed_ >> 32) ^ 0xaaaaaaaau};
        for (int at_ = 0; at_ < 3; at_++) {
            this->m_state.g1[at_] =
                static_cast<unsigned>(12345 * (seed_ ? halves_[at_ % 2] : 1) % 4294967087u);
            this->m_state.g2[at_] =
                static_cast<unsigned>(12345 * (seed_ ? halves_[1 - at_ % 2] : 1) % 4294944443u);
        }
        this->restart(sequence_, offset_);
    }
};
template <class State_>
CHIPIFY_HOST_DEVICE void start_(Wide_ seed_, Wide_ sequence_, Wide_ offset_, State_ *state_, Mrg_) {
    *state_ = Reseeded_<State_>(seed_, sequence_, offset_);
}
template <class State_>
CHIPIFY_HOST_DEVICE void start_(Wide_ seed_, Wide_ sequence_, Wide_ offset_, State_ *state_, Philox_) {
    hiprand_init(seed_, sequence_, offset_, state_);
}

template <class State_> CHIPIFY_HOST_DEVICE unsigned word_(State_ *state_, Mrg_) {
    return static_cast<unsigned>(state_->next() * 1.000000048662);
}
template <class State_> CHIPIFY_HOST_DEVICE auto word_(State_ *state_, Other_) -> decltype(state_->next()) {
    return state_->next();
}

/* The middle of the step that the bits stand for. */
CHIPIFY_HOST_DEVICE float middle_(unsigned bits_) {
    return static_cast<float>(bits_) / 4294967296.0f + 1 / 8589934592.0f;
}
CHIPIFY_HOST_DEVICE double middle_of_53_(Wide_ bits_) {
    return static_cast<double>(bits_) / 9007199254740992.0 + 1 / 18014398509481984.0;
}
CHIPIFY_HOST_DEVICE double middle_(unsigned first_, unsigned second_) {
    return middle_of_53_(first_ ^ Wide_(second_) << 21);
}
template <class Bits_> CHIPIFY_HOST_DEVICE unsigned top_(Bits_ bits_) {
    return static_cast<unsigned>(bits_ >> (8 * sizeof bits_ - 32));
}

template <class State_> CHIPIFY_HOST_DEVICE float fraction_(State_ *state_, Mrg_) {
    return hiprand_uniform(state_);
}
template <class State_> CHIPIFY_HOST_DEVICE float fraction_(State_ *state_, Other_) {
    return middle_(top_(state_->next()));
}

template <class State_> CHIPIFY_HOST_DEVICE double long_fraction_(State_ *state_, Mrg_) {
    return hiprand_uniform_double(state_);
}
template <class State_> CHIPIFY_HOST_DEVICE double long_fraction_(State_ *state_, Xorwow_) {
    const unsigned first_ = state_->next();
    return middle_(first_, state_->next());
}
template <class State_> CHIPIFY_HOST_DEVICE double long_fraction_(State_ *state_, Other_) {
    const Wide_ bits_ = state_->next();
    return sizeof state_->next() == 4 ? (static_cast<double>(bits_) + 1) / 4294967296.0
                                      : middle_of_53_(bits_ >> 11);
}

#if CHIPIFY_GPU_COMPILER
/* The inverse of the normal distribution, from the nearer tail, where the fraction has all its digits. */
template <class Real_> CHIPIFY_HOST_DEVICE Real_ deviate_(Wide_ bits_, int width_) {
    const Wide_ steps_ = Wide_(1) << width_;
    const bool is_upper_ = bits_ > steps_ / 2;
    const Real_ tail_ = (static_cast<Real_>(is_upper_ ? steps_ - 1 - bits_ : bits_) + Real_(0.5)) /
                        static_cast<Real_>(steps_);
    const Real_ lower_ = static_cast<Real_>(sizeof(Real_) == 4 ? normcdfinvf(tail_) : normcdfinv(tail_));
    return is_upper_ ? -lower_ : lower_;
}
#else
template <class Real_> Real_ deviate_(Wide_ bits_, int width_);
#endif

/* These three generators make normal numbers in pairs, which hipRAND does as cuRAND. */
#define CHIPIFY_IN_PAIRS(Generator_)                                                                         \
    template <class State_> CHIPIFY_HOST_DEVICE float normal_(State_ *state_, Generator_) {                  \
        return hiprand_normal(state_);                                                                       \
    }                                                                                                        \
    template <class State_> CHIPIFY_HOST_DEVICE double long_normal_(State_ *state_, Generator_) {            \
        return hiprand_normal_double(state_);                                                                \
    }
CHIPIFY_IN_PAIRS(Xorwow_)
CHIPIFY_IN_PAIRS(Mrg_)
CHIPIFY_IN_PAIRS(Philox_)
#undef CHIPIFY_IN_PAIRS

template <class State_> CHIPIFY_HOST_DEVICE float normal_(State_ *state_, Other_) {
    return deviate_<float>(top_(state_->next()), 32);
}
template <class State_> CHIPIFY_HOST_DEVICE double long_normal_(State_ *state_, Other_) {
    const Wide_ bits_ = state_->next();
    return sizeof state_->next() == 4 ? deviate_<double>(bits_, 32) : deviate_<double>(bits_ >> 11, 53);
}
} // namespace chipify_random

template <class State_>
CHIPIFY_HOST_DEVICE void chipify_curand_init(unsigned long long seed_, unsigned long long sequence_,
                                             unsigned long long offset_, State_ *state_) {
    chipify_random::start_(seed_, sequence_, offset_, state_, state_);
}
/* Quasi-random generators start from their direction vectors. */
template <class Vector_, class... Rest_>
CHIPIFY_HOST_DEVICE void chipify_curand_init(Vector_ *vectors_, Rest_... rest_) {
    hiprand_init(vectors_, rest_...);
}

template <class State_> CHIPIFY_HOST_DEVICE auto chipify_curand(State_ *state_) -> decltype(state_->next()) {
    return chipify_random::word_(state_, state_);
}
template <class State_> CHIPIFY_HOST_DEVICE float chipify_curand_uniform(State_ *state_) {
    return chipify_random::fraction_(state_, state_);
}
template <class State_> CHIPIFY_HOST_DEVICE double chipify_curand_uniform_double(State_ *state_) {
    return chipify_random::long_fraction_(state_, state_);
}
template <class State_> CHIPIFY_HOST_DEVICE float chipify_curand_normal(State_ *state_) {
    return chipify_random::normal_(state_, state_);
}
template <class State_> CHIPIFY_HOST_DEVICE double chipify_curand_normal_double(State_ *state_) {
    return chipify_random::long_normal_(state_, state_);
}
template <class State_>
CHIPIFY_HOST_DEVICE float chipify_curand_log_normal(State_ *state_, float mean_, float deviation_) {
    return expf(mean_ + deviation_ * chipify_curand_normal(state_));
}
template <class State_>
CHIPIFY_HOST_DEVICE double chipify_curand_log_normal_double(State_ *state_, double mean_, double deviation_) {
    return exp(mean_ + deviation_ * chipify_curand_normal_double(state_));
}

template <class State_> CHIPIFY_HOST_DEVICE float4 chipify_curand_uniform4(State_ *state_) {
    using chipify_random::middle_;
    const uint4 four_ = hiprand4(state_);
    return float4{middle_(four_.x), middle_(four_.y), middle_(four_.z), middle_(four_.w)};
}
template <class State_> CHIPIFY_HOST_DEVICE double2 chipify_curand_uniform2_double(State_ *state_) {
    const uint4 four_ = hiprand4(state_);
    return double2{chipify_random::middle_(four_.x, four_.y), chipify_random::middle_(four_.z, four_.w)};
}
template <class State_> CHIPIFY_HOST_DEVICE double4 chipify_curand_uniform4_double(State_ *state_) {
    const double2 first_ = chipify_curand_uniform2_double(state_);
    const double2 second_ = chipify_curand_uniform2_double(state_);
    return double4{first_.x, first_.y, second_.x, second_.y};
}
}
#endif

#endif
