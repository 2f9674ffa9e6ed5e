/* The SIMD intrinsics, which treat 32 bits as two shorts or four bytes: __vadd4, __vcmpeq2 and kin. */
#ifndef CHIPIFY_COMPAT_SIMD_H
#define CHIPIFY_COMPAT_SIMD_H

#include "detail/native.h"

#if CHIPIFY_DEVICE_CXX
extern "C++" {

/* Joins what lane_result_ gives for each pair of lanes. The lanes reach it as int, so it cannot overflow. */
template <class Lane_, class Function_>
CHIPIFY_HOST_DEVICE unsigned chipify_simd(unsigned a_, unsigned b_, Function_ lane_result_) {
    unsigned joined_ = 0;
    for (unsigned shift_ = 0; shift_ < 32; shift_ += 8 * sizeof(Lane_)) {
        const int lane_ = lane_result_(static_cast<Lane_>(a_ >> shift_), static_cast<Lane_>(b_ >> shift_));
        joined_ |= static_cast<unsigned>(static_cast<std::make_unsigned_t<Lane_>>(lane_)) << shift_;
    }
    return joined_;
}

template <class Lane_> CHIPIFY_HOST_DEVICE unsigned chipify_simd_sum(unsigned lanes_) {
    unsigned sum_ = 0;
    for (unsigned shift_ = 0; shift_ < 32; shift_ += 8 * sizeof(Lane_))
        sum_ += static_cast<Lane_>(lanes_ >> shift_);
    return sum_;
}

#define CHIPIFY_SIMD_FUNCTION(ours_, native_, parameters_, second_, Type_, ...)                              \
    CHIPIFY_INTRINSIC unsigned ours_ parameters_ {                                                           \
        using Lane_ __attribute__((unused)) = Type_;                                                         \
        return CHIPIFY_NATIVE_OR(native_, chipify_simd<Lane_>(a_, second_, [](int x_, int y_) -> int {       \
                                     return (void)y_, __VA_ARGS__;                                           \
                                 }));                                                                        \
    }

/* Each defines NAME2, on two shorts, and NAME4, on four bytes, from an expression of the lanes x_ and y_. */
#define CHIPIFY_SIMD_UNARY(ours_, cuda_, ...)                                                                \
    CHIPIFY_SIMD_FUNCTION(ours_##2, cuda_##2(a_), (unsigned a_), 0, short, __VA_ARGS__)                      \
    CHIPIFY_SIMD_FUNCTION(ours_##4, cuda_##4(a_), (unsigned a_), 0, signed char, __VA_ARGS__)
#define CHIPIFY_SIMD(ours_, cuda_, sign_, ...)                                                               \
    CHIPIFY_SIMD_FUNCTION(ours_##2, cuda_##2(a_, b_), (unsigned a_, unsigned b_), b_, sign_ short,           \
                          __VA_ARGS__)                                                                       \
    CHIPIFY_SIMD_FUNCTION(ours_##4, cuda_##4(a_, b_), (unsigned a_, unsigned b_), b_, sign_ char, __VA_ARGS__)

CHIPIFY_SIMD_UNARY(chipify_vabs, __vabs, x_ < 0 ? -x_ : x_)
CHIPIFY_SIMD_UNARY(chipify_vabsss, __vabsss, chipify_saturate<Lane_>(x_ < 0 ? -x_ : x_))
CHIPIFY_SIMD_UNARY(chipify_vneg, __vneg, -x_)
CHIPIFY_SIMD_UNARY(chipify_vnegss, __vnegss, chipify_saturate<Lane_>(-x_))

CHIPIFY_SIMD(chipify_vadd, __vadd, unsigned, x_ + y_)
CHIPIFY_SIMD(chipify_vaddss, __vaddss, signed, chipify_saturate<Lane_>(x_ + y_))
CHIPIFY_SIMD(chipify_vaddus, __vaddus, unsigned, chipify_saturate<Lane_>(x_ + y_))
CHIPIFY_SIMD(chipify_vsub, __vsub, unsigned, x_ - y_)
CHIPIFY_SIMD(chipify_vsubss, __vsubss, signed, chipify_saturate<Lane_>(x_ - y_))
CHIPIFY_SIMD(chipify_vsubus, __vsubus, unsigned, chipify_saturate<Lane_>(x_ - y_))
CHIPIFY_SIMD(chipify_vavgs, __vavgs, signed, (x_ + y_ + (x_ + y_ >= 0)) >> 1)
CHIPIFY_SIMD(chipify_vavgu, __vavgu, unsigned, (x_ + y_ + 1) >> 1)
CHIPIFY_SIMD(chipify_vhaddu, __vhaddu, unsigned, (x_ + y_) >> 1)
CHIPIFY_SIMD(chipify_vabsdiffs, __vabsdiffs, signed, x_ < y_ ? y_ - x_ : x_ - y_)
CHIPIFY_SIMD(chipify_vmaxs, __vmaxs, signed, chipify_larger(x_, y_))
CHIPIFY_SIMD(chipify_vmins, __vmins, signed, chipify_lesser(x_, y_))
CHIPIFY_SIMD(chipify_vabsdiffu, __vabsdiffu, unsigned, x_ < y_ ? y_ - x_ : x_ - y_)
CHIPIFY_SIMD(chipify_vmaxu, __vmaxu, unsigned, chipify_larger(x_, y_))
CHIPIFY_SIMD(chipify_vminu, __vminu, unsigned, chipify_lesser(x_, y_))

CHIPIFY_SIMD(chipify_vcmpeq, __vcmpeq, unsigned, x_ == y_ ? -1 : 0)
CHIPIFY_SIMD(chipify_vcmpne, __vcmpne, unsigned, x_ != y_ ? -1 : 0)
CHIPIFY_SIMD(chipify_vcmpges, __vcmpges, signed, x_ >= y_ ? -1 : 0)
CHIPIFY_SIMD(chipify_vcmpgeu, __vcmpgeu, unsigned, x_ >= y_ ? -1 : 0)
CHIPIFY_SIMD(chipify_vcmpgts, __vcmpgts, signed, x_ > y_ ? -1 : 0)
CHIPIFY_SIMD(chipify_vcmpgtu, __vcmpgtu, unsigned, x_ > y_ ? -1 : 0)
CHIPIFY_SIMD(chipify_vcmples, __vcmples, signed, x_ <= y_ ? -1 : 0)
CHIPIFY_SIMD(chipify_vcmpleu, __vcmpleu, unsigned, x_ <= y_ ? -1 : 0)
CHIPIFY_SIMD(chipify_vcmplts, __vcmplts, signed, x_ < y_ ? -1 : 0)
CHIPIFY_SIMD(chipify_vcmpltu, __vcmpltu, unsigned, x_ < y_ ? -1 : 0)

CHIPIFY_SIMD(chipify_vseteq, __vseteq, unsigned, x_ == y_)
CHIPIFY_SIMD(chipify_vsetne, __vsetne, unsigned, x_ != y_)
CHIPIFY_SIMD(chipify_vsetges, __vsetges, signed, x_ >= y_)
CHIPIFY_SIMD(chipify_vsetgeu, __vsetgeu, unsigned, x_ >= y_)
CHIPIFY_SIMD(chipify_vsetgts, __vsetgts, signed, x_ > y_)
CHIPIFY_SIMD(chipify_vsetgtu, __vsetgtu, unsigned, x_ > y_)
CHIPIFY_SIMD(chipify_vsetles, __vsetles, signed, x_ <= y_)
CHIPIFY_SIMD(chipify_vsetleu, __vsetleu, unsigned, x_ <= y_)
CHIPIFY_SIMD(chipify_vsetlts, __vsetlts, signed, x_ < y_)
CHIPIFY_SIMD(chipify_vsetltu, __vsetltu, unsigned, x_ < y_)

#define CHIPIFY_SIMD_SAD(ours_, cuda_, Lane_, difference_)                                                   \
    CHIPIFY_INTRINSIC unsigned ours_(unsigned a_, unsigned b_) {                                             \
        return CHIPIFY_NATIVE_OR(cuda_(a_, b_), chipify_simd_sum<Lane_>(difference_(a_, b_)));               \
    }

CHIPIFY_SIMD_SAD(chipify_vsads2, __vsads2, unsigned short, chipify_vabsdiffs2)
CHIPIFY_SIMD_SAD(chipify_vsadu2, __vsadu2, unsigned short, chipify_vabsdiffu2)
CHIPIFY_SIMD_SAD(chipify_vsads4, __vsads4, unsigned char, chipify_vabsdiffs4)
CHIPIFY_SIMD_SAD(chipify_vsadu4, __vsadu4, unsigned char, chipify_vabsdiffu4)
}
#endif

#endif
