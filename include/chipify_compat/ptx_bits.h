/* PTX logic, shifts and bit fields. Unlike in C++, a shift by the whole width or more is defined. */
#ifndef CHIPIFY_COMPAT_PTX_BITS_H
#define CHIPIFY_COMPAT_PTX_BITS_H

#include "integer.h"
#include "ptx.h"

#if CHIPIFY_DEVICE_CXX
extern "C++" {

template <class Type_> CHIPIFY_HOST_DEVICE Type_ chipify_shift_left(Type_ value_, unsigned count_) {
    return static_cast<Type_>(count_ < 8 * sizeof value_ ? chipify_bits(value_) << count_ : 0);
}

template <class Type_> CHIPIFY_HOST_DEVICE Type_ chipify_shift_right(Type_ value_, unsigned count_) {
    return static_cast<Type_>(count_ < 8 * sizeof value_ ? value_ >> count_
                                                         : value_ >> (8 * sizeof value_ - 1) >> 1);
}

CHIPIFY_HOST_DEVICE chipify_u64 chipify_join_words(unsigned low_, unsigned high_) {
    return static_cast<chipify_u64>(high_) << 32 | low_;
}

/* The number of bits up to the highest that is set. */
CHIPIFY_HOST_DEVICE int chipify_bit_width(chipify_u64 bits_) {
    return bits_ ? 64 - CHIPIFY_NATIVE_OR(__clzll(bits_), __builtin_clzll(bits_)) : 0;
}

/* The place of the highest bit that is no sign bit, or -1. */
template <class Type_> CHIPIFY_HOST_DEVICE int chipify_top_bit(Type_ value_) {
    return chipify_bit_width(value_ ^ chipify_shift_right(value_, 64)) - 1;
}

CHIPIFY_HOST_DEVICE chipify_u64 chipify_reversed(chipify_u64 bits_) {
#if defined(__clang__) && !CHIPIFY_NVIDIA
    return __builtin_bitreverse64(bits_);
#else
    bits_ = (bits_ & 0x5555555555555555) << 1 | (bits_ >> 1 & 0x5555555555555555);
    bits_ = (bits_ & 0x3333333333333333) << 2 | (bits_ >> 2 & 0x3333333333333333);
    return chipify_nv_bswap64((bits_ & 0x0f0f0f0f0f0f0f0f) << 4 | (bits_ >> 4 & 0x0f0f0f0f0f0f0f0f));
#endif
}

/* The position or the length of a field. NVIDIA GPUs read only its lowest byte for a 32-bit type. */
template <class Type_>
using chipify_ptx_extent = std::conditional_t<sizeof(Type_) == 4, chipify_u8, chipify_u32>;

template <class Type_>
CHIPIFY_HOST_DEVICE Type_ chipify_extract_field(Type_ value_, unsigned start_, unsigned length_) {
    const unsigned width_ = 8 * sizeof value_, above_ = width_ - chipify_lesser(length_, width_);
    return chipify_shift_right(chipify_shift_left(chipify_shift_right(value_, start_), above_), above_);
}

CHIPIFY_HOST_DEVICE unsigned chipify_permute_bytes(chipify_u64 bytes_, unsigned selectors_) {
    unsigned result_ = 0;
    for (int place_ = 0; place_ < 4; ++place_, selectors_ >>= 4) {
        const unsigned byte_ = bytes_ >> 8 * (selectors_ & 7) & 0xff;
        result_ |= (selectors_ & 8 ? (byte_ >> 7) * 0xff : byte_) << 8 * place_; /* 8 spreads the sign */
    }
    return result_;
}

CHIPIFY_PTX2(chipify_ptx_and, Type_, Type_, static_cast<Type_>(a_ &b_))
CHIPIFY_PTX2(chipify_ptx_or, Type_, Type_, static_cast<Type_>(a_ | b_))
CHIPIFY_PTX2(chipify_ptx_xor, Type_, Type_, static_cast<Type_>(a_ ^ b_))
CHIPIFY_PTX1(chipify_ptx_not, Type_, ~a_)
CHIPIFY_PTX1(chipify_ptx_cnot, Type_, !a_)
CHIPIFY_PTX2(chipify_ptx_shl, Type_, unsigned, chipify_shift_left(a_, b_))
CHIPIFY_PTX2(chipify_ptx_shr, Type_, unsigned, chipify_shift_right(a_, b_))
CHIPIFY_PTX3(chipify_ptx_shf_l_wrap, Type_, Type_, unsigned, chipify_join_words(a_, b_) << (c_ & 31) >> 32)
CHIPIFY_PTX3(chipify_ptx_shf_r_wrap, Type_, Type_, unsigned, chipify_join_words(a_, b_) >> (c_ & 31))
CHIPIFY_PTX3(chipify_ptx_shf_l_clamp, Type_, Type_, unsigned,
             chipify_join_words(a_, b_) << chipify_lesser(c_, 32u) >> 32)
CHIPIFY_PTX3(chipify_ptx_shf_r_clamp, Type_, Type_, unsigned,
             chipify_join_words(a_, b_) >> chipify_lesser(c_, 32u))
CHIPIFY_PTX1(chipify_ptx_popc, Type_, chipify_popcll(a_))
CHIPIFY_PTX1(chipify_ptx_clz, Type_, 8 * sizeof a_ - chipify_bit_width(a_))
CHIPIFY_PTX1(chipify_ptx_brev, Type_, chipify_reversed(a_) >> (64 - 8 * sizeof a_))
CHIPIFY_PTX1(chipify_ptx_bfind, Type_, chipify_top_bit(a_))
CHIPIFY_PTX1(chipify_ptx_bfind_shiftamt, Type_,
             chipify_top_bit(a_) < 0 ? ~0ull : 8 * sizeof a_ - 1 - chipify_top_bit(a_))
CHIPIFY_PTX3(chipify_ptx_bfe, Type_, chipify_ptx_extent<Type_>, chipify_ptx_extent<Type_>,
             chipify_extract_field(a_, b_, c_))
CHIPIFY_PTX2(chipify_ptx_szext_clamp, Type_, unsigned, chipify_extract_field(a_, 0, b_))
CHIPIFY_PTX2(chipify_ptx_szext_wrap, Type_, unsigned, chipify_extract_field(a_, 0, b_ & 31))
CHIPIFY_PTX2(chipify_ptx_bmsk_clamp, Type_, Type_, chipify_shift_left(chipify_shift_left(1u, b_) - 1, a_))
CHIPIFY_PTX2(chipify_ptx_bmsk_wrap, Type_, Type_, ((1u << (b_ & 31)) - 1) << (a_ & 31))
CHIPIFY_PTX3(chipify_ptx_prmt, Type_, Type_, Type_, chipify_permute_bytes(chipify_join_words(a_, b_), c_))
CHIPIFY_PTX3(chipify_ptx_fns, Type_, unsigned, int, chipify_fns(a_, b_, c_))

CHIPIFY_PTX chipify_ptx_bfi(D_ &d_, chipify_ptx_in field_, chipify_ptx_in base_, chipify_ptx_in start_,
                            chipify_ptx_in length_) {
    const unsigned shift_ = chipify_ptx_get<chipify_ptx_extent<Type_>>(start_);
    const Type_ ones_ = chipify_shift_left<Type_>(1, chipify_ptx_get<chipify_ptx_extent<Type_>>(length_)) - 1;
    chipify_ptx_mov(d_, (base_.bits_ & ~chipify_shift_left(ones_, shift_)) |
                            chipify_shift_left<Type_>(chipify_ptx_get<Type_>(field_) & ones_, shift_));
}

/* Bit 4a + 2b + c of the table is the result for the bits a, b and c. */
/* Hashes inline this thousands of times, and without -O each chipify_ptx_in would take the caller's stack. */
template <class Type_, class D_, class A_, class B_, class C_>
CHIPIFY_HOST_DEVICE void chipify_ptx_lop3(D_ &d_, A_ first_, B_ second_, C_ third_, unsigned table_) {
    const chipify_ptx_in a_ = first_, b_ = second_, c_ = third_;
    chipify_u64 result_ = 0;
    for (int row_ = 0; row_ < 8; ++row_)
        if (table_ >> row_ & 1)
            result_ |= (row_ & 4 ? a_.bits_ : ~a_.bits_) & (row_ & 2 ? b_.bits_ : ~b_.bits_) &
                       (row_ & 1 ? c_.bits_ : ~c_.bits_);
    chipify_ptx_mov(d_, result_);
}
}
#endif

#endif
