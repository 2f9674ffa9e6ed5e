/* The dynamic-programming intrinsics: __vimax3_s32, __viaddmin_s16x2_relu and kin. */
#ifndef CHIPIFY_COMPAT_DPX_H
#define CHIPIFY_COMPAT_DPX_H

#include "simd.h"

#if CHIPIFY_DEVICE_CXX
extern "C++" {

#if defined(__CUDACC_VER_MAJOR__) && __CUDACC_VER_MAJOR__ >= 12
#define CHIPIFY_DPX_OR(native_, ...) CHIPIFY_NATIVE_OR(native_, __VA_ARGS__)
#else
#define CHIPIFY_DPX_OR(native_, ...) (__VA_ARGS__)
#endif

template <class Word_> CHIPIFY_HOST_DEVICE Word_ chipify_wrapping_add(Word_ a_, Word_ b_) {
    return static_cast<Word_>(static_cast<unsigned>(a_) + static_cast<unsigned>(b_));
}

/* Each name is __vi, what is added first, `max` or `min`, and the lanes. pick_ is that maximum or minimum. */
#define CHIPIFY_DPX_TERNARY(name_, Word_, ...)                                                               \
    CHIPIFY_INTRINSIC Word_ chipify_##name_(Word_ a_, Word_ b_, Word_ c_) {                                  \
        return CHIPIFY_DPX_OR(__##name_(a_, b_, c_), __VA_ARGS__);                                           \
    }

#define CHIPIFY_DPX(of_three_, of_sum_, Word_, add_, pick_)                                                  \
    CHIPIFY_DPX_TERNARY(of_three_, Word_, pick_(pick_(a_, b_), c_))                                          \
    CHIPIFY_DPX_TERNARY(of_sum_, Word_, pick_(add_(a_, b_), c_))

#define CHIPIFY_DPX_RELU(of_two_, of_three_, of_sum_, Word_, pick_, larger_)                                 \
    CHIPIFY_INTRINSIC Word_ chipify_##of_two_##_relu(Word_ a_, Word_ b_) {                                   \
        return CHIPIFY_DPX_OR(__##of_two_##_relu(a_, b_), larger_(pick_(a_, b_), 0));                        \
    }                                                                                                        \
    CHIPIFY_DPX_TERNARY(of_three_##_relu, Word_, larger_(chipify_##of_three_(a_, b_, c_), 0))                \
    CHIPIFY_DPX_TERNARY(of_sum_##_relu, Word_, larger_(chipify_##of_sum_(a_, b_, c_), 0))

/* These also tell whether the first argument was picked. */
#define CHIPIFY_DPX_WHICH(name_, Word_, pick_)                                                               \
    CHIPIFY_INTRINSIC Word_ chipify_##name_(Word_ a_, Word_ b_, bool *first_) {                              \
        return CHIPIFY_DPX_OR(__##name_(a_, b_, first_), *first_ = pick_(a_, b_) == a_, pick_(a_, b_));      \
    }

#define CHIPIFY_DPX_WHICH2(name_, pick_)                                                                     \
    CHIPIFY_INTRINSIC unsigned chipify_##name_(unsigned a_, unsigned b_, bool *high_, bool *low_) {          \
        return CHIPIFY_DPX_OR(__##name_(a_, b_, high_, low_), *high_ = (pick_(a_, b_) ^ a_) >> 16 == 0,      \
                              *low_ = (pick_(a_, b_) ^ a_) << 16 == 0, pick_(a_, b_));                       \
    }

CHIPIFY_DPX(vimax3_s32, viaddmax_s32, int, chipify_wrapping_add, chipify_larger)
CHIPIFY_DPX(vimin3_s32, viaddmin_s32, int, chipify_wrapping_add, chipify_lesser)
CHIPIFY_DPX(vimax3_u32, viaddmax_u32, unsigned, chipify_wrapping_add, chipify_larger)
CHIPIFY_DPX(vimin3_u32, viaddmin_u32, unsigned, chipify_wrapping_add, chipify_lesser)
CHIPIFY_DPX(vimax3_s16x2, viaddmax_s16x2, unsigned, chipify_vadd2, chipify_vmaxs2)
CHIPIFY_DPX(vimin3_s16x2, viaddmin_s16x2, unsigned, chipify_vadd2, chipify_vmins2)
CHIPIFY_DPX(vimax3_u16x2, viaddmax_u16x2, unsigned, chipify_vadd2, chipify_vmaxu2)
CHIPIFY_DPX(vimin3_u16x2, viaddmin_u16x2, unsigned, chipify_vadd2, chipify_vminu2)

CHIPIFY_DPX_RELU(vimax_s32, vimax3_s32, viaddmax_s32, int, chipify_larger, chipify_larger)
CHIPIFY_DPX_RELU(vimin_s32, vimin3_s32, viaddmin_s32, int, chipify_lesser, chipify_larger)
CHIPIFY_DPX_RELU(vimax_s16x2, vimax3_s16x2, viaddmax_s16x2, unsigned, chipify_vmaxs2, chipify_vmaxs2)
CHIPIFY_DPX_RELU(vimin_s16x2, vimin3_s16x2, viaddmin_s16x2, unsigned, chipify_vmins2, chipify_vmaxs2)

CHIPIFY_DPX_WHICH(vibmax_s32, int, chipify_larger)
CHIPIFY_DPX_WHICH(vibmin_s32, int, chipify_lesser)
CHIPIFY_DPX_WHICH(vibmax_u32, unsigned, chipify_larger)
CHIPIFY_DPX_WHICH(vibmin_u32, unsigned, chipify_lesser)
CHIPIFY_DPX_WHICH2(vibmax_s16x2, chipify_vmaxs2)
CHIPIFY_DPX_WHICH2(vibmin_s16x2, chipify_vmins2)
CHIPIFY_DPX_WHICH2(vibmax_u16x2, chipify_vmaxu2)
CHIPIFY_DPX_WHICH2(vibmin_u16x2, chipify_vminu2)
}
#endif

#endif
