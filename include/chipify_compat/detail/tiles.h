/* Products of 8 by 8 tiles that a 32-lane warp holds as NVIDIA's tensor cores do, by shuffles and plain
 * arithmetic. Lane 4g + t has the t-th word of A's row g and of B's column g, and the sums at row g,
 * columns 2t and 2t + 1. */
#ifndef CHIPIFY_COMPAT_TILES_H
#define CHIPIFY_COMPAT_TILES_H

#include "../warp.h"
#include "float16.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

/* Formats that only products have. */
struct chipify_tf32 {};
struct chipify_e4m3 {};
struct chipify_e5m2 {};
struct chipify_s4 {};
struct chipify_u4 {};
struct chipify_b1 {};
struct chipify_b1_xor {};

/* How many numbers a word holds, each as the type in which their products are summed. */
template <class Format_> struct chipify_packing;

#define CHIPIFY_PACKING(Format_, Word_, Sum_, count_, ...)                                                   \
    template <> struct chipify_packing<Format_> {                                                            \
        typedef Word_ word_type_;                                                                            \
        typedef Sum_ sum_type_;                                                                              \
        static constexpr int per_word_ = count_;                                                             \
        static CHIPIFY_DEVICE Sum_ at_(Word_ word_, int index_) {                                            \
            const Word_ bits_ = word_ >> index_ * (32 / count_);                                             \
            return __VA_ARGS__;                                                                              \
        }                                                                                                    \
    };

CHIPIFY_DEVICE float chipify_widen_e4m3(unsigned bits_) {
    const unsigned size_ = bits_ & 127;
    return 256 * chipify_widen(
                     chipify_from_bits<chipify_f16>(size_ == 127 ? 0x7fff : (bits_ & 128) << 8 | size_ << 7));
}

CHIPIFY_PACKING(chipify_f16, unsigned, float, 2, chipify_widen(chipify_from_bits<chipify_f16>(bits_)))
CHIPIFY_PACKING(chipify_bf16, unsigned, float, 2, chipify_widen(chipify_from_bits<chipify_bf16>(bits_)))
CHIPIFY_PACKING(chipify_tf32, unsigned, float, 1, chipify_from_bits<float>(bits_ & 0xffffe000))
CHIPIFY_PACKING(double, unsigned long long, double, 1, chipify_from_bits<double>(bits_))
CHIPIFY_PACKING(chipify_e4m3, unsigned, float, 4, chipify_widen_e4m3(bits_))
CHIPIFY_PACKING(chipify_e5m2, unsigned, float, 4, chipify_widen(chipify_from_bits<chipify_f16>(bits_ << 8)))
CHIPIFY_PACKING(signed char, unsigned, int, 4, static_cast<signed char>(bits_))
CHIPIFY_PACKING(unsigned char, unsigned, int, 4, static_cast<unsigned char>(bits_))
CHIPIFY_PACKING(chipify_s4, unsigned, int, 8, static_cast<int>(bits_ << 28) >> 28)
CHIPIFY_PACKING(chipify_u4, unsigned, int, 8, static_cast<int>(bits_ & 15))
CHIPIFY_PACKING(chipify_b1, unsigned, int, 32, static_cast<int>(bits_ & 1))
CHIPIFY_PACKING(chipify_b1_xor, unsigned, int, 32, static_cast<int>(bits_ & 1))

template <class Format_> using chipify_word_of = typename chipify_packing<Format_>::word_type_;
template <class Format_> using chipify_sum_of = typename chipify_packing<Format_>::sum_type_;

template <class A_, class B_>
CHIPIFY_DEVICE void chipify_add_dot(chipify_sum_of<A_> &sum_, chipify_word_of<A_> a_,
                                    chipify_word_of<B_> b_) {
    if (chipify_packing<A_>::per_word_ == 32) {
        sum_ += static_cast<int>(
            __popc(static_cast<unsigned>(chipify_is_same<A_, chipify_b1> ? a_ & b_ : a_ ^ b_)));
        return;
    }
#pragma unroll
    for (int index_ = 0; index_ < chipify_packing<A_>::per_word_; index_++)
        sum_ += chipify_packing<A_>::at_(a_, index_) * chipify_packing<B_>::at_(b_, index_);
}

/* Adds to this lane's two sums the products of a row of four words with two such columns. */
template <class A_, class B_>
CHIPIFY_DEVICE void chipify_add_tile(chipify_sum_of<A_> *sums_, chipify_word_of<A_> a_,
                                     chipify_word_of<B_> b_) {
    const int row_ = chipify_laneid() & 28, column_ = chipify_laneid() % 4 * 8;
#pragma unroll
    for (int step_ = 0; step_ < 4; step_++) {
        const auto left_ = chipify_shfl_sync(~0U, a_, row_ + step_);
        chipify_add_dot<A_, B_>(sums_[0], left_, chipify_shfl_sync(~0U, b_, column_ + step_));
        chipify_add_dot<A_, B_>(sums_[1], left_, chipify_shfl_sync(~0U, b_, column_ + 4 + step_));
    }
}

/* Real sums start from C. Integer ones start from 0 and take C last, where alone they can overflow. */
template <class Real_> CHIPIFY_DEVICE Real_ chipify_sum_start(Real_ c_) {
    return chipify_is_integer<Real_> ? 0 : c_;
}

template <class Real_> CHIPIFY_DEVICE Real_ chipify_sum_end(Real_ sum_, Real_, bool) {
    return sum_;
}

CHIPIFY_DEVICE int chipify_sum_end(int sum_, int c_, bool saturates_) {
    const long long exact_ = static_cast<long long>(sum_) + c_;
    return saturates_ ? chipify_saturate<int>(exact_) : static_cast<int>(exact_);
}

/* To the nearest number with 10 bits of fraction; a tie goes away from zero. */
CHIPIFY_HOST_DEVICE unsigned chipify_round_to_tf32(float value_) {
    const unsigned bits_ = chipify_bits(value_);
    return ((bits_ & 0x7f800000) == 0x7f800000 ? bits_ : bits_ + 0x1000) & 0xffffe000;
}
}
#endif

#endif
