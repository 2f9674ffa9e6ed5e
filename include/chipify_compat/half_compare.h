/* CUDA's comparison operators, in place of those of HIP's that differ. Its <= and >= of __half hold for a
 * NaN, and most of its comparisons of pairs do not ask for both halves. */
#ifndef CHIPIFY_COMPAT_HALF_COMPARE_H
#define CHIPIFY_COMPAT_HALF_COMPARE_H

#include "detail/half_types.h"

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
extern "C++" {

/* Through a reference, since the type may be incomplete here. */
template <class Format_, class Half_>
CHIPIFY_HOST_DEVICE float chipify_lane_of(const Half_ &value_, int lane_) {
    Format_ bits_;
    __builtin_memcpy(&bits_, reinterpret_cast<const char *>(__builtin_addressof(value_)) + 2 * lane_, 2);
    return chipify_widen(bits_);
}

#define CHIPIFY_COMPARE(sign_, Type_, Format_, last_lane_)                                                   \
    CHIPIFY_HOST_DEVICE bool operator sign_(const Type_ &a_, const Type_ &b_) CHIPIFY_PREFERRED {            \
        return chipify_lane_of<Format_>(a_, 0) sign_ chipify_lane_of<Format_>(b_, 0) &&                      \
               chipify_lane_of<Format_>(a_, last_lane_) sign_ chipify_lane_of<Format_>(b_, last_lane_);      \
    }

#ifndef __HIP_NO_HALF_OPERATORS__
CHIPIFY_COMPARE(<=, __half, chipify_f16, 0)
CHIPIFY_COMPARE(>=, __half, chipify_f16, 0)
CHIPIFY_COMPARE(!=, __half2, chipify_f16, 1)
CHIPIFY_COMPARE(<=, __half2, chipify_f16, 1)
CHIPIFY_COMPARE(>=, __half2, chipify_f16, 1)
#endif
CHIPIFY_COMPARE(!=, chipify_bfloat162, chipify_bf16, 1)
CHIPIFY_COMPARE(<, chipify_bfloat162, chipify_bf16, 1)
CHIPIFY_COMPARE(<=, chipify_bfloat162, chipify_bf16, 1)
CHIPIFY_COMPARE(>, chipify_bfloat162, chipify_bf16, 1)
CHIPIFY_COMPARE(>=, chipify_bfloat162, chipify_bf16, 1)
}
#endif

#endif
