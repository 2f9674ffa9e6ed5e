/* PTX floating-point arithmetic, in each width, and comparisons. */
#ifndef CHIPIFY_COMPAT_PTX_FLOAT_H
#define CHIPIFY_COMPAT_PTX_FLOAT_H

#include "detail/float16.h"
#include "ptx.h"

#if CHIPIFY_DEVICE_CXX
extern "C++" {

/* An opcode's modifiers, joined: chipify_mode_rz_ftz stands for .rz.ftz. */
#define CHIPIFY_PTX_MODES(name_, rounding_)                                                                  \
    enum : int {                                                                                             \
        name_ = rounding_,                                                                                   \
        name_##_ftz = name_ + chipify_ftz,                                                                   \
        name_##_sat = name_ + chipify_sat,                                                                   \
        name_##_ftz_sat = name_##_sat + chipify_ftz,                                                         \
        name_##_relu = name_ + chipify_relu,                                                                 \
        name_##_ftz_relu = name_##_relu + chipify_ftz,                                                       \
        name_##_NaN = name_ + chipify_keep_nan,                                                              \
        name_##_ftz_NaN = name_##_NaN + chipify_ftz,                                                         \
        name_##_satfinite = name_ + chipify_finite,                                                          \
        name_##_relu_satfinite = name_##_relu + chipify_finite                                               \
    };

CHIPIFY_PTX_MODES(chipify_mode, chipify_rn)
CHIPIFY_PTX_MODES(chipify_mode_rn, chipify_rn)
CHIPIFY_PTX_MODES(chipify_mode_rz, chipify_rz)
CHIPIFY_PTX_MODES(chipify_mode_rm, chipify_rd)
CHIPIFY_PTX_MODES(chipify_mode_rp, chipify_ru)

CHIPIFY_HOST_DEVICE constexpr chipify_rounding chipify_rounding_of(int mode_) {
    return static_cast<chipify_rounding>(mode_ & 3);
}

/* .ftz turns a subnormal float into zero, and leaves a double alone. */
CHIPIFY_HOST_DEVICE float chipify_flush(float value_, int mode_) {
    const unsigned bits_ = chipify_bits(value_);
    return (mode_ & chipify_ftz) && !(bits_ & 0x7f800000) ? chipify_from_bits<float>(bits_ & 0x80000000)
                                                          : value_;
}

CHIPIFY_HOST_DEVICE double chipify_flush(double value_, int) {
    return value_;
}

template <class Real_> CHIPIFY_HOST_DEVICE Real_ chipify_finish(Real_ value_, int mode_) {
    return chipify_flush(mode_ & chipify_sat ? chipify_clamp_to_unit(value_) : value_, mode_);
}

/* As CHIPIFY_PTX1 and kin, for an expression of the flushed sources x_, y_ and z_ and of rounding_. */
#define CHIPIFY_PTX_REAL(name_, ...)                                                                         \
    template <int Mode_, class Real_>                                                                        \
    CHIPIFY_HOST_DEVICE Real_ name_##_of(Real_ a_, Real_ b_ = 0, Real_ c_ = 0) {                             \
        const Real_ x_ = chipify_flush(a_, Mode_), y_ = chipify_flush(b_, Mode_),                            \
                    z_ = chipify_flush(c_, Mode_);                                                           \
        const chipify_rounding rounding_ = chipify_rounding_of(Mode_);                                       \
        return (void)y_, (void)z_, (void)rounding_, chipify_finish<Real_>(__VA_ARGS__, Mode_);               \
    }
#define CHIPIFY_PTX_REAL1(name_, ...)                                                                        \
    CHIPIFY_PTX_REAL(name_, __VA_ARGS__) CHIPIFY_PTX1(name_, Type_, name_##_of<Mode_>(a_))
#define CHIPIFY_PTX_REAL2(name_, ...)                                                                        \
    CHIPIFY_PTX_REAL(name_, __VA_ARGS__) CHIPIFY_PTX2(name_, Type_, Type_, name_##_of<Mode_>(a_, b_))
#define CHIPIFY_PTX_REAL3(name_, ...)                                                                        \
    CHIPIFY_PTX_REAL(name_, __VA_ARGS__)                                                                     \
    CHIPIFY_PTX3(name_, Type_, Type_, Type_, name_##_of<Mode_>(a_, b_, c_))

CHIPIFY_PTX_REAL2(chipify_ptx_fadd, chipify_rounded_add(x_, y_, rounding_))
CHIPIFY_PTX_REAL2(chipify_ptx_fsub, chipify_rounded_add(x_, -y_, rounding_))
CHIPIFY_PTX_REAL2(chipify_ptx_fmul, chipify_rounded_mul(x_, y_, rounding_))
CHIPIFY_PTX_REAL2(chipify_ptx_fdiv, chipify_rounded_div(x_, y_, rounding_))
CHIPIFY_PTX_REAL3(chipify_ptx_fma, chipify_rounded_fma(x_, y_, z_, rounding_))
/* rcp.ftz flushes a result that is subnormal before it is rounded. */
CHIPIFY_PTX_REAL1(chipify_ptx_frcp,
                  chipify_rounded_div(Real_(1), x_,
                                      (Mode_ & chipify_ftz) && sizeof x_ == 4 && ::fabs(x_) > 1 / __FLT_MIN__
                                          ? chipify_rz
                                          : rounding_))
CHIPIFY_PTX_REAL1(chipify_ptx_fsqrt, chipify_rounded_sqrt(x_, rounding_))
CHIPIFY_PTX_REAL1(chipify_ptx_fneg, -x_)
CHIPIFY_PTX_REAL1(chipify_ptx_fabs, ::fabs(x_))
CHIPIFY_PTX_REAL2(chipify_ptx_fcopysign, ::copysign(y_, x_))
CHIPIFY_PTX_REAL2(chipify_ptx_fmin, (Mode_ & chipify_keep_nan) && chipify_holds(chipify_nan, x_, y_)
                                        ? x_ + y_
                                        : chipify_extreme(x_, y_, false))
CHIPIFY_PTX_REAL2(chipify_ptx_fmax, (Mode_ & chipify_keep_nan) && chipify_holds(chipify_nan, x_, y_)
                                        ? x_ + y_
                                        : chipify_extreme(x_, y_, true))

/* The .approx forms. AMD's own approximations are good to one unit in the last place, but always flush. */
#ifdef __AMDGCN__
#define CHIPIFY_PTX_APPROX(fast_, ...) (Mode_ & chipify_ftz ? fast_(x_) : __VA_ARGS__)
#else
#define CHIPIFY_PTX_APPROX(fast_, ...) (__VA_ARGS__)
#endif

CHIPIFY_PTX_REAL1(chipify_ptx_ex2_approx, CHIPIFY_PTX_APPROX(__builtin_amdgcn_exp2f, ::exp2f(x_)))
CHIPIFY_PTX_REAL1(chipify_ptx_lg2_approx, CHIPIFY_PTX_APPROX(__builtin_amdgcn_logf, ::log2f(x_)))
CHIPIFY_PTX_REAL1(chipify_ptx_rcp_approx, CHIPIFY_PTX_APPROX(__builtin_amdgcn_rcpf, 1 / x_))
CHIPIFY_PTX_REAL1(chipify_ptx_sqrt_approx, CHIPIFY_PTX_APPROX(__builtin_amdgcn_sqrtf, ::sqrtf(x_)))
CHIPIFY_PTX_REAL1(chipify_ptx_rsqrt_approx, CHIPIFY_PTX_APPROX(__builtin_amdgcn_rsqf, 1 / ::sqrt(x_)))
CHIPIFY_PTX_REAL1(chipify_ptx_sin_approx, ::sinf(x_))
CHIPIFY_PTX_REAL1(chipify_ptx_cos_approx, ::cosf(x_))
CHIPIFY_PTX_REAL1(chipify_ptx_tanh_approx, ::tanhf(x_))

/* The .approx.ftz forms for a double read and write its upper half alone, and do flush. */
CHIPIFY_HOST_DEVICE double chipify_ptx_coarse(double value_) {
    const chipify_u64 bits_ = chipify_bits(value_);
    return chipify_from_bits<double>(bits_ << 1 >> 53 ? bits_ >> 32 << 32 : bits_ >> 63 << 63);
}

CHIPIFY_PTX1(chipify_ptx_rcp_coarse, Type_, chipify_ptx_coarse(1 / chipify_ptx_coarse(a_)))
CHIPIFY_PTX1(chipify_ptx_rsqrt_coarse, Type_, chipify_ptx_coarse(1 / ::sqrt(chipify_ptx_coarse(a_))))

/* div.approx multiplies by a reciprocal, which is zero for a divisor above 2^126. */
CHIPIFY_PTX_REAL2(chipify_ptx_div_approx,
                  chipify_flush(1 / y_, chipify_ftz) == 0 ? x_ * ::copysignf(0, y_) : x_ / y_)

#define CHIPIFY_PTX_HALF1(name_, operation_)                                                                 \
    CHIPIFY_PTX1(name_, Type_, chipify_float16_apply(operation_, Mode_, a_, a_, a_))
#define CHIPIFY_PTX_HALF2(name_, operation_)                                                                 \
    CHIPIFY_PTX2(name_, Type_, Type_, chipify_float16_apply(operation_, Mode_, a_, b_, b_))

CHIPIFY_PTX_HALF2(chipify_ptx_hadd, chipify_float16_add)
CHIPIFY_PTX_HALF2(chipify_ptx_hsub, chipify_float16_sub)
CHIPIFY_PTX_HALF2(chipify_ptx_hmul, chipify_float16_mul)
CHIPIFY_PTX_HALF2(chipify_ptx_hmin, chipify_float16_min)
CHIPIFY_PTX_HALF2(chipify_ptx_hmax, chipify_float16_max)
CHIPIFY_PTX_HALF1(chipify_ptx_hneg, chipify_float16_neg)
CHIPIFY_PTX_HALF1(chipify_ptx_habs, chipify_float16_abs)
CHIPIFY_PTX_HALF1(chipify_ptx_htanh, chipify_float16_tanh)
CHIPIFY_PTX_HALF1(chipify_ptx_hex2, chipify_float16_ex2)
CHIPIFY_PTX3(chipify_ptx_hfma, Type_, Type_, Type_,
             chipify_float16_apply(chipify_float16_mad, Mode_, a_, b_, c_))

/* In a comparison, of integers too, Mode_ is a chipify_comparison. */
#define CHIPIFY_PTX_TEST static_cast<chipify_comparison>(Mode_)

CHIPIFY_PTX2(chipify_ptx_setp, Type_, Type_, chipify_holds(CHIPIFY_PTX_TEST, a_, b_))
CHIPIFY_PTX2(chipify_ptx_setp_ftz, Type_, Type_,
             chipify_holds(CHIPIFY_PTX_TEST, chipify_flush(a_, chipify_ftz), chipify_flush(b_, chipify_ftz)))
CHIPIFY_PTX2(chipify_ptx_set, Type_, Type_, chipify_holds(CHIPIFY_PTX_TEST, a_, b_) ? ~0u : 0u)
CHIPIFY_PTX2(chipify_ptx_set_one, Type_, Type_, chipify_holds(CHIPIFY_PTX_TEST, a_, b_) ? 1.0f : 0.0f)
CHIPIFY_PTX2(chipify_ptx_set_pair, Type_, Type_, chipify_float16_mask(CHIPIFY_PTX_TEST, a_, b_))
CHIPIFY_PTX2(chipify_ptx_set_ones, Type_, Type_, chipify_float16_ones(CHIPIFY_PTX_TEST, a_, b_))

/* The comparisons that join their outcome with a predicate. In p|q, q is joined with the opposite outcome. */
#define CHIPIFY_PTX_JOINED(name_, join_)                                                                     \
    CHIPIFY_PTX3(chipify_ptx_setp_##name_, Type_, Type_, bool,                                               \
                 chipify_holds(CHIPIFY_PTX_TEST, a_, b_) join_ c_)                                           \
    CHIPIFY_PTX3(chipify_ptx_set_##name_, Type_, Type_, bool,                                                \
                 (chipify_holds(CHIPIFY_PTX_TEST, a_, b_) join_ c_) ? ~0u : 0u)                              \
    CHIPIFY_PTX3(chipify_ptx_set_one_##name_, Type_, Type_, bool,                                            \
                 (chipify_holds(CHIPIFY_PTX_TEST, a_, b_) join_ c_) ? 1.0f : 0.0f)                           \
    template <class Type_, int Mode_, class P_, class Q_>                                                    \
    CHIPIFY_HOST_DEVICE void chipify_ptx_setp_both_##name_(P_ &p_, Q_ &q_, chipify_ptx_in a_,                \
                                                           chipify_ptx_in b_, chipify_ptx_in c_ = true) {    \
        bool holds_;                                                                                         \
        chipify_ptx_setp<Type_, Mode_>(holds_, a_, b_);                                                      \
        chipify_ptx_mov(p_, holds_ join_ chipify_ptx_get<bool>(c_));                                         \
        chipify_ptx_mov(q_, (!holds_)join_ chipify_ptx_get<bool>(c_));                                       \
    }

CHIPIFY_PTX_JOINED(and, &&)
CHIPIFY_PTX_JOINED(or, ||)
CHIPIFY_PTX_JOINED(xor, !=)

/* Type_ is that of the last operand. The other two pass as bits. */
CHIPIFY_PTX3(chipify_ptx_slct, chipify_b64, chipify_b64, Type_, c_ >= 0 ? a_ : b_)
CHIPIFY_PTX3(chipify_ptx_slct_ftz, chipify_b64, chipify_b64, Type_,
             chipify_flush(c_, chipify_ftz) >= 0 ? a_ : b_)

CHIPIFY_PTX1(chipify_ptx_testp_finite, Type_, __builtin_isfinite(a_) != 0)
CHIPIFY_PTX1(chipify_ptx_testp_infinite, Type_, __builtin_isinf(a_) != 0)
CHIPIFY_PTX1(chipify_ptx_testp_number, Type_, a_ == a_)
CHIPIFY_PTX1(chipify_ptx_testp_notanumber, Type_, a_ != a_)
CHIPIFY_PTX1(chipify_ptx_testp_normal, Type_, a_ == 0 || __builtin_isnormal(a_))
CHIPIFY_PTX1(chipify_ptx_testp_subnormal, Type_, a_ != 0 && __builtin_isfinite(a_) && !__builtin_isnormal(a_))
}
#endif

#endif
