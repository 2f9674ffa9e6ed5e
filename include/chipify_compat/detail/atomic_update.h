/* Compare-and-swap at a chosen scope, and any other atomic operation as a loop around it. */
#ifndef CHIPIFY_COMPAT_ATOMIC_UPDATE_H
#define CHIPIFY_COMPAT_ATOMIC_UPDATE_H

#include "base.h"

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
extern "C++" {

/* The integer as which an object of a given size is accessed. */
template <unsigned Bytes_> struct chipify_atomic_word {
    static_assert(Bytes_ == 0, "AMD GPUs have atomic operations on 1, 2, 4 and 8 bytes only");
};
template <> struct chipify_atomic_word<1> {
    using Bits_ = unsigned char;
};
template <> struct chipify_atomic_word<2> {
    using Bits_ = unsigned short;
};
template <> struct chipify_atomic_word<4> {
    using Bits_ = unsigned;
};
template <> struct chipify_atomic_word<8> {
    using Bits_ = unsigned long long;
};

template <class Value_> using chipify_bits_of = typename chipify_atomic_word<sizeof(Value_)>::Bits_;

/* Keeps a parameter out of template argument deduction, and drops its qualifiers. */
template <class Value_> struct chipify_unqualified {
    using Plain_ = Value_;
};
template <class Value_> struct chipify_unqualified<const Value_> : chipify_unqualified<Value_> {};
template <class Value_> struct chipify_unqualified<volatile Value_> : chipify_unqualified<Value_> {};
template <class Value_> struct chipify_unqualified<const volatile Value_> : chipify_unqualified<Value_> {};

template <class Value_> using chipify_plain = typename chipify_unqualified<Value_>::Plain_;

template <class Value_> CHIPIFY_DEVICE chipify_bits_of<Value_> *chipify_bits_at(Value_ *address_) {
    return reinterpret_cast<chipify_bits_of<Value_> *>(const_cast<chipify_plain<Value_> *>(address_));
}

template <int Scope_, class Integer_>
CHIPIFY_DEVICE Integer_ chipify_compare_and_swap(Integer_ *address_, Integer_ expected_, Integer_ desired_) {
    __hip_atomic_compare_exchange_strong(address_, &expected_, desired_, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                         Scope_);
    return expected_;
}

/* Replaces the value with what `update_` makes of it, and returns the old one. Bits are compared, not
 * values, or a NaN would never end the loop. */
template <int Scope_, class Value_, class Update_>
CHIPIFY_DEVICE Value_ chipify_atomic_update(Value_ *address_, Update_ update_) {
    using Bits_ = chipify_bits_of<Value_>;
    Bits_ *word_ = chipify_bits_at(address_);
    Bits_ seen_ = __hip_atomic_load(word_, __ATOMIC_RELAXED, Scope_);
    Bits_ next_;
    do {
        next_ = chipify_bit_cast<Bits_>(update_(chipify_bit_cast<Value_>(seen_)));
    } while (!__hip_atomic_compare_exchange_strong(word_, &seen_, next_, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                                   Scope_));
    return chipify_bit_cast<Value_>(seen_);
}
}
#endif

#endif
