/* What __half and bfloat16 share under a host compiler. The operators are templates, so that a project's own
 * take precedence, and a number on one side makes it arithmetic of floats. */
#ifndef CHIPIFY_COMPAT_HOST_FLOAT16_H
#define CHIPIFY_COMPAT_HOST_FLOAT16_H

#include "base.h"

#if defined(__cplusplus) && CHIPIFY_HAS_HIP && !CHIPIFY_NVIDIA && !CHIPIFY_GPU_COMPILER
#define CHIPIFY_PLAIN_CXX 1
#else
#define CHIPIFY_PLAIN_CXX 0
#endif

#if CHIPIFY_PLAIN_CXX
/* In C++11, what follows is an extension, of which a compiler would warn. */
#if __cplusplus < 201402L
#pragma GCC system_header
#endif
#include "half_types.h"
#include <hip/hip_runtime.h>

/* HIP's functions have the same symbols, so these leave none. */
#define CHIPIFY_NO_SYMBOL __attribute__((always_inline)) inline

/* With an implicit conversion to integers, clang finds arithmetic with a number ambiguous. */
#ifdef __clang__
#define CHIPIFY_TO_INTEGER explicit operator
#else
#define CHIPIFY_TO_INTEGER operator
#endif

#define CHIPIFY_FLOAT16_MEMBERS(One_, Raw_, fraction_, Other_)                                               \
    One_() = default;                                                                                        \
    CHIPIFY_NO_SYMBOL constexpr One_(const Raw_ &raw_) : value_{raw_.x} {}                                   \
    template <class Number_, class = decltype(+Number_()),                                                   \
              chipify_enable_if<!std::is_class<Number_>::value && !std::is_pointer<Number_>::value, int> =   \
                  0>                                                                                         \
    One_(Number_ number_) : value_(chipify_narrow<fraction_>(+number_, chipify_rn)) {}                       \
    template <class From_, chipify_enable_if<chipify_is_same<From_, Other_>, int> = 0>                       \
    explicit One_(const From_ &other_) : One_(static_cast<float>(other_)) {}                                 \
    CHIPIFY_NO_SYMBOL operator float() const {                                                               \
        return chipify_widen(value_);                                                                        \
    }                                                                                                        \
    template <class Int_,                                                                                    \
              chipify_enable_if<chipify_is_integer<Int_> && !chipify_is_same<Int_, bool>, int> = 0>          \
    CHIPIFY_TO_INTEGER Int_() const {                                                                        \
        return chipify_to_integer<Int_>(chipify_widen(value_), chipify_rz);                                  \
    }                                                                                                        \
    CHIPIFY_NO_SYMBOL operator Raw_() const {                                                                \
        return {value_.bits_};                                                                               \
    }                                                                                                        \
                                                                                                             \
  private:                                                                                                   \
    chipify_float16<fraction_> value_;

#define CHIPIFY_FLOAT16_PAIR_MEMBERS(Two_, Raw_, One_, OneRaw_)                                              \
    One_ x, y;                                                                                               \
    Two_() = default;                                                                                        \
    CHIPIFY_NO_SYMBOL constexpr Two_(const One_ &x_, const One_ &y_) : x(x_), y(y_) {}                       \
    CHIPIFY_NO_SYMBOL Two_(const Raw_ &raw_) : x(OneRaw_{raw_.x}), y(OneRaw_{raw_.y}) {}                     \
    CHIPIFY_NO_SYMBOL operator Raw_() const {                                                                \
        return chipify_bit_cast<Raw_>(*this);                                                                \
    }

#define CHIPIFY_FLOAT16_OF_ONE(Result_, name_, Argument_, ...)                                               \
    static inline Result_ name_(Argument_ a_) {                                                              \
        return __VA_ARGS__;                                                                                  \
    }
#define CHIPIFY_FLOAT16_OF_TWO(Result_, name_, Argument_, ...)                                               \
    static inline Result_ name_(Argument_ a_, Argument_ b_) {                                                \
        return __VA_ARGS__;                                                                                  \
    }
#define CHIPIFY_FLOAT16_FROM_NUMBER(name_, One_, Number_) CHIPIFY_FLOAT16_OF_ONE(One_, name_, Number_, a_)

#define CHIPIFY_FLOAT16_CONVERSIONS(word_, One_, Two_)                                                       \
    CHIPIFY_FLOAT16_FROM_NUMBER(__float2##word_, One_, float)                                                \
    CHIPIFY_FLOAT16_OF_ONE(float, __##word_##2float, One_, a_)                                               \
    CHIPIFY_FLOAT16_OF_ONE(short, __##word_##_as_short, One_, chipify_bit_cast<short>(a_))                   \
    CHIPIFY_FLOAT16_OF_ONE(unsigned short, __##word_##_as_ushort, One_,                                      \
                           chipify_bit_cast<unsigned short>(a_))                                             \
    CHIPIFY_FLOAT16_OF_ONE(One_, __short_as_##word_, short, chipify_bit_cast<One_>(a_))                      \
    CHIPIFY_FLOAT16_OF_ONE(One_, __ushort_as_##word_, unsigned short, chipify_bit_cast<One_>(a_))            \
    CHIPIFY_FLOAT16_OF_ONE(Two_, __##word_##2##word_##2, One_, {a_, a_})                                     \
    CHIPIFY_FLOAT16_OF_ONE(Two_, __float22##word_##2_rn, float2, {a_.x, a_.y})                               \
    CHIPIFY_FLOAT16_OF_ONE(float2, __##word_##22float2, Two_, make_float2(a_.x, a_.y))                       \
    CHIPIFY_FLOAT16_OF_ONE(float, __low2float, Two_, a_.x)                                                   \
    CHIPIFY_FLOAT16_OF_ONE(float, __high2float, Two_, a_.y)                                                  \
    CHIPIFY_FLOAT16_OF_ONE(One_, __low2##word_, Two_, a_.x)                                                  \
    CHIPIFY_FLOAT16_OF_ONE(One_, __high2##word_, Two_, a_.y)                                                 \
    CHIPIFY_FLOAT16_OF_ONE(Two_, __low2##word_##2, Two_, {a_.x, a_.x})                                       \
    CHIPIFY_FLOAT16_OF_ONE(Two_, __high2##word_##2, Two_, {a_.y, a_.y})                                      \
    CHIPIFY_FLOAT16_OF_ONE(Two_, __lowhigh2highlow, Two_, {a_.y, a_.x})                                      \
    CHIPIFY_FLOAT16_OF_TWO(Two_, __halves2##word_##2, One_, {a_, b_})                                        \
    CHIPIFY_FLOAT16_OF_TWO(Two_, __lows2##word_##2, Two_, {a_.x, b_.x})                                      \
    CHIPIFY_FLOAT16_OF_TWO(Two_, __highs2##word_##2, Two_, {a_.y, b_.y})

extern "C++" {

template <class Type_>
using chipify_if_float16 = chipify_enable_if<chipify_is_same<Type_, chipify_half_type<Type_>>, Type_>;

/* Applies a function of two floats to each lane, and rounds. Float has digits enough to do so twice. */
template <int Fraction_, class Function_>
chipify_float16<Fraction_> chipify_each_lane(chipify_float16<Fraction_> a_, chipify_float16<Fraction_> b_,
                                             Function_ function_) {
    return chipify_narrow<Fraction_>(static_cast<float>(function_(chipify_widen(a_), chipify_widen(b_))),
                                     chipify_rn);
}

template <int Fraction_, class Function_>
chipify_float16x2<Fraction_> chipify_each_lane(chipify_float16x2<Fraction_> a_,
                                               chipify_float16x2<Fraction_> b_, Function_ function_) {
    return {chipify_each_lane(a_.low_, b_.low_, function_), chipify_each_lane(a_.high_, b_.high_, function_)};
}

template <int Fraction_>
bool chipify_holds(chipify_comparison test_, chipify_float16x2<Fraction_> a_,
                   chipify_float16x2<Fraction_> b_) {
    return chipify_float16_mask(test_, a_, b_) == ~0u;
}

#define CHIPIFY_LANES(a_, b_, ...)                                                                           \
    chipify_bit_cast<Half_>(chipify_each_lane(chipify_half_bits<Half_>(a_), chipify_half_bits<Half_>(b_),    \
                                              [](float x_, float y_) { return (void)y_, __VA_ARGS__; }))
#define CHIPIFY_LANES_OF_ONE(name_, ...)                                                                     \
    template <class A_, class Half_ = chipify_half_type<A_>> Half_ name_(const A_ &a_) {                     \
        return CHIPIFY_LANES(a_, a_, __VA_ARGS__);                                                           \
    }
#define CHIPIFY_LANES_OF_TWO(name_, ...)                                                                     \
    template <class A_, class B_, class Half_ = chipify_half_type<A_, B_>>                                   \
    Half_ name_(const A_ &a_, const B_ &b_) {                                                                \
        return CHIPIFY_LANES(a_, b_, __VA_ARGS__);                                                           \
    }
#define CHIPIFY_LANES_HOLD(name_, test_)                                                                     \
    template <class A_, class B_, class Half_ = chipify_half_type<A_, B_>>                                   \
    bool name_(const A_ &a_, const B_ &b_) {                                                                 \
        return chipify_holds(test_, chipify_half_bits<Half_>(a_), chipify_half_bits<Half_>(b_));             \
    }

#define CHIPIFY_LANES_ARITHMETIC(sign_, one_, two_)                                                          \
    CHIPIFY_LANES_OF_TWO(one_, x_ sign_ y_)                                                                  \
    CHIPIFY_LANES_OF_TWO(two_, x_ sign_ y_)                                                                  \
    template <class Half_> chipify_if_float16<Half_> operator sign_(const Half_ & a_, const Half_ & b_) {    \
        return one_(a_, b_);                                                                                 \
    }                                                                                                        \
    template <class Half_> Half_ &operator sign_##=(Half_ & a_, const chipify_if_float16<Half_> &b_) {       \
        return a_ = one_(a_, b_);                                                                            \
    }

#define CHIPIFY_LANES_STEP(signs_, step_)                                                                    \
    template <class Half_> chipify_if_float16<Half_> &operator signs_(Half_ & a_) {                          \
        return a_ = CHIPIFY_LANES(a_, a_, x_ + (step_));                                                     \
    }                                                                                                        \
    template <class Half_> chipify_if_float16<Half_> operator signs_(Half_ & a_, int) {                      \
        const Half_ before_ = a_;                                                                            \
        signs_ a_;                                                                                           \
        return before_;                                                                                      \
    }

#define CHIPIFY_LANES_OPERATOR(sign_, test_)                                                                 \
    template <class Half_, class = chipify_if_float16<Half_>>                                                \
    bool operator sign_(const Half_ &a_, const Half_ &b_) {                                                  \
        return chipify_holds(test_, chipify_half_bits(a_), chipify_half_bits(b_));                           \
    }

#define CHIPIFY_LANES_COMPARISON(sign_, test_)                                                               \
    CHIPIFY_LANES_OPERATOR(sign_, chipify_##test_)                                                           \
    CHIPIFY_LANES_HOLD(__h##test_, chipify_##test_)                                                          \
    CHIPIFY_LANES_HOLD(__h##test_##u, chipify_##test_##u)                                                    \
    CHIPIFY_LANES_HOLD(__hb##test_##2, chipify_##test_)                                                      \
    CHIPIFY_LANES_OF_TWO(__h##test_##2, x_ sign_ y_)

// NOLINTBEGIN(bugprone-reserved-identifier)
CHIPIFY_LANES_ARITHMETIC(+, __hadd, __hadd2)
CHIPIFY_LANES_ARITHMETIC(-, __hsub, __hsub2)
CHIPIFY_LANES_ARITHMETIC(*, __hmul, __hmul2)
CHIPIFY_LANES_ARITHMETIC(/, __hdiv, __h2div)
CHIPIFY_LANES_STEP(++, 1)
CHIPIFY_LANES_STEP(--, -1)
CHIPIFY_LANES_OF_ONE(__hneg, -x_)
CHIPIFY_LANES_OF_ONE(__hneg2, -x_)
CHIPIFY_LANES_OF_ONE(__habs, ::fabsf(x_))
CHIPIFY_LANES_OF_ONE(__habs2, ::fabsf(x_))
CHIPIFY_LANES_COMPARISON(==, eq)
CHIPIFY_LANES_COMPARISON(<, lt)
CHIPIFY_LANES_COMPARISON(<=, le)
CHIPIFY_LANES_COMPARISON(>, gt)
CHIPIFY_LANES_COMPARISON(>=, ge)
CHIPIFY_LANES_OPERATOR(!=, chipify_neu)
CHIPIFY_LANES_HOLD(__hneu, chipify_neu)

template <class Half_> bool __hisnan(const Half_ &a_) {
    return __hneu(a_, a_);
}
// NOLINTEND(bugprone-reserved-identifier)

template <class Half_> chipify_if_float16<Half_> operator+(const Half_ &a_) {
    return a_;
}

template <class Half_> chipify_if_float16<Half_> operator-(const Half_ &a_) {
    return __hneg(a_);
}
}
#endif

#endif
