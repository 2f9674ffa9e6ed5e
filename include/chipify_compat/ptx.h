/* Operands of translated PTX, and the instructions that only move them.
 *
 * Each instruction is a function of the operands in their PTX order, with the type in the opcode as template
 * argument. A register has no type of its own, so operands come and go as bits, whatever C type holds them.
 */
#ifndef CHIPIFY_COMPAT_PTX_H
#define CHIPIFY_COMPAT_PTX_H

#include "detail/native.h"

/* The constraint for a register that holds one value for each thread. */
#ifdef __AMDGCN__
#define CHIPIFY_REGISTER(modifiers_, letter_) modifiers_ "v"
#else
#define CHIPIFY_REGISTER(modifiers_, letter_) modifiers_ letter_
#endif

#if CHIPIFY_DEVICE_CXX
extern "C++" {

typedef bool chipify_pred;
typedef signed char chipify_s8;
typedef short chipify_s16;
typedef int chipify_s32;
typedef long long chipify_s64;
typedef unsigned char chipify_u8, chipify_b8;
typedef unsigned short chipify_u16, chipify_b16;
typedef unsigned chipify_u32, chipify_b32;
typedef unsigned long long chipify_u64, chipify_b64;
typedef float chipify_f32;
typedef double chipify_f64;

/* An operand that is read. A signed integer is extended with its sign. */
struct chipify_ptx_in {
    chipify_u64 bits_;

    template <class Value_, std::enable_if_t<std::is_integral<Value_>{} || std::is_enum<Value_>{}, int> = 0>
    CHIPIFY_HOST_DEVICE chipify_ptx_in(Value_ value_) : bits_(static_cast<chipify_u64>(value_)) {}

    template <class Value_, std::enable_if_t<!std::is_integral<Value_>{} && !std::is_enum<Value_>{}, int> = 0>
    CHIPIFY_HOST_DEVICE chipify_ptx_in(Value_ value_) : bits_(chipify_bits(value_)) {}
};

template <class Type_> constexpr bool chipify_is_predicate = std::is_same<Type_, bool>{};

template <class Type_> CHIPIFY_HOST_DEVICE Type_ chipify_ptx_get(chipify_ptx_in operand_) {
    return chipify_from_bits<Type_>(chipify_is_predicate<Type_> ? operand_.bits_ != 0 : operand_.bits_);
}

template <class D_> CHIPIFY_HOST_DEVICE void chipify_ptx_mov(D_ &d_, chipify_ptx_in a_) {
    d_ = chipify_ptx_get<std::remove_cv_t<D_>>(a_);
}

/* Each defines an instruction from an expression of its sources a_, b_ and c_, which may use the opcode's
 * Type_ and its further modifiers, Mode_. */
#define CHIPIFY_PTX template <class Type_, int Mode_ = 0, class D_> CHIPIFY_HOST_DEVICE void

#define CHIPIFY_PTX1(name_, A_, ...)                                                                         \
    CHIPIFY_PTX name_(D_ &d_, chipify_ptx_in first_) {                                                       \
        const auto a_ = chipify_ptx_get<A_>(first_);                                                         \
        chipify_ptx_mov(d_, __VA_ARGS__);                                                                    \
    }

#define CHIPIFY_PTX2(name_, A_, B_, ...)                                                                     \
    CHIPIFY_PTX name_(D_ &d_, chipify_ptx_in first_, chipify_ptx_in second_) {                               \
        const auto a_ = chipify_ptx_get<A_>(first_);                                                         \
        const auto b_ = chipify_ptx_get<B_>(second_);                                                        \
        chipify_ptx_mov(d_, __VA_ARGS__);                                                                    \
    }

#define CHIPIFY_PTX3(name_, A_, B_, C_, ...)                                                                 \
    CHIPIFY_PTX name_(D_ &d_, chipify_ptx_in first_, chipify_ptx_in second_, chipify_ptx_in third_) {        \
        const auto a_ = chipify_ptx_get<A_>(first_);                                                         \
        const auto b_ = chipify_ptx_get<B_>(second_);                                                        \
        const auto c_ = chipify_ptx_get<C_>(third_);                                                         \
        chipify_ptx_mov(d_, __VA_ARGS__);                                                                    \
    }

CHIPIFY_PTX3(chipify_ptx_selp, Type_, Type_, bool, c_ ? a_ : b_)

template <class Type_> using chipify_ptx_half_of = chipify_unsigned<sizeof(Type_) / 2>;

/* mov with a vector. The first element is the lowest. */
CHIPIFY_PTX2(chipify_ptx_pack, chipify_ptx_half_of<Type_>, chipify_ptx_half_of<Type_>,
             static_cast<Type_>(b_) << 8 * sizeof a_ | a_)

CHIPIFY_PTX chipify_ptx_pack(D_ &d_, chipify_ptx_in a_, chipify_ptx_in b_, chipify_ptx_in c_,
                             chipify_ptx_in e_) {
    chipify_ptx_half_of<Type_> low_, high_;
    chipify_ptx_pack<decltype(low_)>(low_, a_, b_);
    chipify_ptx_pack<decltype(low_)>(high_, c_, e_);
    chipify_ptx_pack<Type_>(d_, low_, high_);
}

template <class Type_, class Low_, class High_>
CHIPIFY_HOST_DEVICE void chipify_ptx_unpack(Low_ &low_, High_ &high_, chipify_ptx_in whole_) {
    chipify_ptx_mov(low_, chipify_ptx_get<chipify_ptx_half_of<Type_>>(whole_));
    chipify_ptx_mov(high_, chipify_ptx_get<Type_>(whole_) >> 4 * sizeof(Type_));
}

template <class Type_, class A_, class B_, class C_, class D_>
CHIPIFY_HOST_DEVICE void chipify_ptx_unpack(A_ &a_, B_ &b_, C_ &c_, D_ &d_, chipify_ptx_in whole_) {
    chipify_ptx_half_of<Type_> low_, high_;
    chipify_ptx_unpack<Type_>(low_, high_, whole_);
    chipify_ptx_unpack<decltype(low_)>(a_, b_, low_);
    chipify_ptx_unpack<decltype(low_)>(c_, d_, high_);
}

/* The destinations in a vector of any length. */
template <class... D_> struct chipify_ptx_outputs {
    template <class Value_> CHIPIFY_HOST_DEVICE void set_(const Value_ *) const {}
};

template <class First_, class... Rest_> struct chipify_ptx_outputs<First_, Rest_...> {
    First_ &first_;
    chipify_ptx_outputs<Rest_...> rest_;

    template <class Value_> CHIPIFY_HOST_DEVICE void set_(const Value_ *values_) const {
        chipify_ptx_mov(first_, *values_);
        rest_.set_(values_ + 1);
    }
};

CHIPIFY_HOST_DEVICE chipify_ptx_outputs<> chipify_ptx_into() {
    return {};
}

/* Stands for a vector of destinations, such as {%0, %1}. */
template <class First_, class... Rest_>
CHIPIFY_HOST_DEVICE chipify_ptx_outputs<First_, Rest_...> chipify_ptx_into(First_ &first_, Rest_ &...rest_) {
    return {first_, chipify_ptx_into(rest_...)};
}

/* createpolicy. AMD GPUs take no such hint. */
template <class D_, class... Hints_> CHIPIFY_HOST_DEVICE void chipify_ptx_policy(D_ &d_, Hints_...) {
    chipify_ptx_mov(d_, 0);
}

CHIPIFY_HOST_DEVICE constexpr bool chipify_ptx_same_text(const char *a_, const char *b_) {
    return *a_ == *b_ && (!*a_ || chipify_ptx_same_text(a_ + 1, b_ + 1));
}

/* Not constexpr: a form that was not translated stops the compiler. Translate that use with its macro. */
CHIPIFY_HOST_DEVICE int chipify_ptx_form(const char *) {
    return 0;
}

/* Where a macro puts a statement's text together, this tells which of the translated forms a use has. */
template <class... Rest_>
CHIPIFY_HOST_DEVICE constexpr int chipify_ptx_form(const char *pieces_, const char *form_, Rest_... rest_) {
    return chipify_ptx_same_text(pieces_, form_) ? 0 : 1 + chipify_ptx_form(pieces_, rest_...);
}

/* An operand in brackets: a pointer of any type, or a 64-bit integer. */
struct chipify_ptx_address {
    char *byte_;

    CHIPIFY_HOST_DEVICE chipify_ptx_address(const volatile void *pointer_)
        : byte_(static_cast<char *>(const_cast<void *>(pointer_))) {}
    CHIPIFY_HOST_DEVICE chipify_ptx_address(chipify_u64 number_) : byte_(reinterpret_cast<char *>(number_)) {}
};

CHIPIFY_HOST_DEVICE char *chipify_ptx_offset(chipify_ptx_address base_, long long bytes_) {
    return base_.byte_ + bytes_;
}
}
#endif

#endif
