/* atomicAdd on half and bfloat16, single and in pairs.
 *
 * These are templates so that HIP's or a project's own overload wins, and they take references so that the
 * types' headers may be included later or never. */
#ifndef CHIPIFY_COMPAT_ATOMIC_HALF_H
#define CHIPIFY_COMPAT_ATOMIC_HALF_H

#include "detail/atomic_update.h"

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
extern "C++" {

struct __half;
struct __half2;
struct __hip_bfloat16;
struct __hip_bfloat162;

/* The sums work on bits, because HIP's own functions and operators may be undeclared here or turned off. */
CHIPIFY_DEVICE unsigned short chipify_sum_of_halves(unsigned short a_, unsigned short b_) {
    const _Float16 sum_ = chipify_bit_cast<_Float16>(a_) + chipify_bit_cast<_Float16>(b_);
    return chipify_bit_cast<unsigned short>(sum_);
}

/* A bfloat16 is the upper half of a float. The sum is rounded to nearest, and a tie to even. */
CHIPIFY_DEVICE unsigned short chipify_sum_of_bfloats(unsigned short a_, unsigned short b_) {
    const float sum_ = chipify_bit_cast<float>(a_ * 0x10000U) + chipify_bit_cast<float>(b_ * 0x10000U);
    const unsigned bits_ = chipify_bit_cast<unsigned>(sum_);
    const bool is_nan_ = (bits_ & 0x7fffffffU) > 0x7f800000U;
    return static_cast<unsigned short>(is_nan_ ? 0x7fffU : (bits_ + 0x7fffU + (bits_ >> 16 & 1)) >> 16);
}

template <class Value_> struct chipify_16_bit_parts {
    unsigned short parts_[sizeof(Value_) / 2];
};

template <class Value_, unsigned short (*Sum_)(unsigned short, unsigned short)>
CHIPIFY_DEVICE Value_ chipify_atomic_add_parts(Value_ *address_, const Value_ &value_) {
    using Parts_ = chipify_16_bit_parts<Value_>;
    const Parts_ term_ = chipify_bit_cast<Parts_>(value_);
    const auto add_ = [&](Parts_ total_) {
        for (unsigned index_ = 0; index_ < sizeof(Value_) / 2; index_++)
            total_.parts_[index_] = Sum_(total_.parts_[index_], term_.parts_[index_]);
        return total_;
    };
    return chipify_bit_cast<Value_>(
        chipify_atomic_update<__HIP_MEMORY_SCOPE_AGENT>(reinterpret_cast<Parts_ *>(address_), add_));
}

#define CHIPIFY_ATOMIC_ADD(Type_, sum_)                                                                      \
    template <class Value_ = Type_> CHIPIFY_DEVICE Value_ atomicAdd(Type_ *address_, const Type_ &value_) {  \
        return chipify_atomic_add_parts<Value_, sum_>(address_, value_);                                     \
    }

CHIPIFY_ATOMIC_ADD(__half, chipify_sum_of_halves)
CHIPIFY_ATOMIC_ADD(__half2, chipify_sum_of_halves)
CHIPIFY_ATOMIC_ADD(__hip_bfloat16, chipify_sum_of_bfloats)
CHIPIFY_ATOMIC_ADD(__hip_bfloat162, chipify_sum_of_bfloats)

#undef CHIPIFY_ATOMIC_ADD
}
#endif

#endif
