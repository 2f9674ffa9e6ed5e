/* The bits in __half_raw and __half2_raw. In HIP the first member of one is a _Float16, and the members of
 * the other are structs. */
#ifndef CHIPIFY_COMPAT_HALF_RAW_H
#define CHIPIFY_COMPAT_HALF_RAW_H

#include "detail/native.h"

#ifdef __cplusplus
extern "C++" {

/* A value in braces, which gives the bits of whichever of the two kinds of member takes it. */
struct chipify_raw_value {
    unsigned short bits_;

    CHIPIFY_HOST_DEVICE constexpr operator unsigned short() const { return bits_; }
#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
    CHIPIFY_HOST_DEVICE constexpr operator _Float16() const { return __builtin_bit_cast(_Float16, bits_); }
#endif
};

CHIPIFY_HOST_DEVICE constexpr chipify_raw_value chipify_raw_bits(unsigned short bits_) {
    return {bits_};
}

#if CHIPIFY_NVIDIA
template <class Member_> constexpr bool chipify_is_raw = false;
#else
struct __half_raw;

template <class Member_> constexpr bool chipify_is_raw = chipify_is_same<chipify_decay<Member_>, __half_raw>;
#endif

/* A member of __half2_raw, as the unsigned short that it is in CUDA. Any other is passed on. */
template <class Member_, chipify_enable_if<chipify_is_raw<Member_>, int> = 0>
CHIPIFY_HOST_DEVICE constexpr auto chipify_raw_lane(Member_ &&member_) -> decltype((member_.x)) {
    return member_.x;
}

template <class Member_, chipify_enable_if<!chipify_is_raw<Member_>, int> = 0>
CHIPIFY_HOST_DEVICE constexpr Member_ &&chipify_raw_lane(Member_ &&member_) {
    return static_cast<Member_ &&>(member_);
}
}
#endif

#endif
