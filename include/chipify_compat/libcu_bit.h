/* <cuda/std/bit>, which the standard library has only from C++20, and <cuda/bit>. */
#ifndef CHIPIFY_COMPAT_LIBCU_BIT_H
#define CHIPIFY_COMPAT_LIBCU_BIT_H

#include "detail/native.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#if __has_include(<cuda/bit>)
#include <cuda/bit>
#endif
#include <cuda/std/bit>
namespace chipify_cuda {
using namespace ::cuda;
}
namespace chipify_std {
using ::cuda::std::bit_cast;
using ::cuda::std::bit_ceil;
using ::cuda::std::bit_floor;
using ::cuda::std::bit_width;
using ::cuda::std::byteswap;
using ::cuda::std::countl_one;
using ::cuda::std::countl_zero;
using ::cuda::std::countr_one;
using ::cuda::std::countr_zero;
using ::cuda::std::endian;
using ::cuda::std::has_single_bit;
using ::cuda::std::popcount;
using ::cuda::std::rotl;
using ::cuda::std::rotr;
} // namespace chipify_std
#elif defined(__cplusplus)
extern "C++" {

namespace chipify_std {

template <class To_, class From_> CHIPIFY_HOST_DEVICE constexpr To_ bit_cast(const From_ &from_) {
    return __builtin_bit_cast(To_, from_);
}

#define CHIPIFY_BIT(Result_, name_, ...)                                                                     \
    template <class Word_> CHIPIFY_HOST_DEVICE constexpr Result_ name_(Word_ word_) {                        \
        static_assert(sizeof(Word_) <= 8, "this takes integers of at most 64 bits");                         \
        return static_cast<Result_>(__VA_ARGS__);                                                            \
    }

CHIPIFY_BIT(int, popcount, __builtin_popcountll(word_))
CHIPIFY_BIT(int, bit_width, word_ ? 64 - __builtin_clzll(word_) : 0)
CHIPIFY_BIT(int, countl_zero, 8 * sizeof word_ - chipify_std::bit_width(word_))
CHIPIFY_BIT(int, countl_one, chipify_std::countl_zero(static_cast<Word_>(~word_)))
CHIPIFY_BIT(int, countr_zero, word_ ? __builtin_ctzll(word_) : 8 * sizeof word_)
CHIPIFY_BIT(int, countr_one, chipify_std::countr_zero(static_cast<Word_>(~word_)))
CHIPIFY_BIT(bool, has_single_bit, chipify_std::popcount(word_) == 1)
CHIPIFY_BIT(Word_, bit_floor, word_ ? 1ULL << (chipify_std::bit_width(word_) - 1) : 0)
CHIPIFY_BIT(Word_, bit_ceil, word_ > 1 ? 2ULL << (chipify_std::bit_width(word_ - 1ULL) - 1) : 1)
CHIPIFY_BIT(Word_, byteswap, __builtin_bswap64(word_) >> (64 - 8 * sizeof word_))

template <class Word_> CHIPIFY_HOST_DEVICE constexpr Word_ rotl(Word_ word_, int count_) {
    constexpr unsigned last_ = 8 * sizeof word_ - 1;
    return static_cast<Word_>(word_ << (count_ & last_) | word_ >> ((0U - count_) & last_));
}

template <class Word_> CHIPIFY_HOST_DEVICE constexpr Word_ rotr(Word_ word_, int count_) {
    return chipify_std::rotl(word_, -(count_ & 63));
}

enum class endian { little = __ORDER_LITTLE_ENDIAN__, big = __ORDER_BIG_ENDIAN__, native = __BYTE_ORDER__ };

} // namespace chipify_std

namespace chipify_cuda {

template <class Word_ = unsigned> CHIPIFY_HOST_DEVICE constexpr Word_ bitmask(int start_, int width_) {
    static_assert(sizeof(Word_) <= 8, "this takes integers of at most 64 bits");
    return static_cast<Word_>(width_ ? ~0ULL >> (64 - width_) << start_ : 0);
}

template <class Word_>
CHIPIFY_HOST_DEVICE constexpr Word_ bitfield_extract(Word_ word_, int start_, int width_) {
    return static_cast<Word_>(width_ ? (word_ & chipify_cuda::bitmask<Word_>(start_, width_)) >> start_ : 0);
}

template <class Word_>
CHIPIFY_HOST_DEVICE constexpr Word_ bitfield_insert(Word_ word_, Word_ field_, int start_, int width_) {
    const Word_ mask_ = chipify_cuda::bitmask<Word_>(start_, width_);
    return static_cast<Word_>(width_ ? (word_ & ~mask_) | (field_ << start_ & mask_) : word_);
}

template <class Word_> CHIPIFY_HOST_DEVICE constexpr Word_ bit_reverse(Word_ word_) {
    Word_ reversed_ = 0;
    for (unsigned bit_ = 0; bit_ < 8 * sizeof word_; bit_++)
        reversed_ = static_cast<Word_>(reversed_ << 1 | (word_ >> bit_ & 1));
    return reversed_;
}

} // namespace chipify_cuda
}
#endif

#endif
