/* Integer intrinsics that HIP lacks, or declares with the other signedness. */
#ifndef CHIPIFY_COMPAT_INTEGER_H
#define CHIPIFY_COMPAT_INTEGER_H

#include "detail/native.h"

#ifdef __cplusplus
extern "C++" {

CHIPIFY_INTRINSIC int chipify_popc(unsigned bits_) {
    return CHIPIFY_NATIVE_OR(__popc(bits_), __builtin_popcount(bits_));
}

CHIPIFY_INTRINSIC int chipify_popcll(unsigned long long bits_) {
    return CHIPIFY_NATIVE_OR(__popcll(bits_), __builtin_popcountll(bits_));
}

/* HIP overloads __ffsll for two types, so a call with a third, such as uint64_t, is ambiguous. */
CHIPIFY_INTRINSIC int chipify_ffsll(long long bits_) {
    return CHIPIFY_NATIVE_OR(__ffsll(bits_), __builtin_ffsll(bits_));
}

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
/* Likewise __ffs, but 64-bit arguments are rare there, so it keeps its name. CUDA takes their low half. */
template <class Int_, std::enable_if_t<std::is_integral<Int_>{} && sizeof(Int_) == 8, int> = 0>
CHIPIFY_DEVICE int __ffs(Int_ bits_) {
    return __builtin_ffs(static_cast<int>(bits_));
}
#endif

CHIPIFY_INTRINSIC unsigned chipify_umul24(unsigned a_, unsigned b_) {
    return CHIPIFY_NATIVE_OR(__umul24(a_, b_), (a_ & 0xffffff) * (b_ & 0xffffff));
}

/* HIP's difference overflows an int. */
CHIPIFY_INTRINSIC unsigned chipify_sad(int a_, int b_, unsigned sum_) {
    return CHIPIFY_NATIVE_OR(__sad(a_, b_, sum_), sum_ + static_cast<unsigned>(chipify_larger(a_, b_)) -
                                                      static_cast<unsigned>(chipify_lesser(a_, b_)));
}

CHIPIFY_HOST_DEVICE unsigned chipify_nth_set_bit(unsigned mask_, unsigned base_, int offset_) {
    if (offset_ == 0)
        return base_ < 32 && (mask_ >> base_ & 1) ? base_ : ~0u;
    const int step_ = offset_ > 0 ? 1 : -1;
    for (unsigned at_ = base_; at_ < 32; at_ += step_)
        if ((mask_ >> at_ & 1) && (offset_ -= step_) == 0)
            return at_;
    return ~0u;
}

CHIPIFY_INTRINSIC unsigned chipify_fns(unsigned mask_, unsigned base_, int offset_) {
    return CHIPIFY_NATIVE_OR(__fns(mask_, base_, offset_), chipify_nth_set_bit(mask_, base_, offset_));
}

CHIPIFY_INTRINSIC unsigned chipify_nv_bswap32(unsigned bits_) {
    return CHIPIFY_NATIVE_OR(__byte_perm(bits_, 0, 0x0123), __builtin_bswap32(bits_));
}

CHIPIFY_INTRINSIC unsigned short chipify_nv_bswap16(unsigned short bits_) {
    return static_cast<unsigned short>(chipify_nv_bswap32(bits_) >> 16);
}

CHIPIFY_INTRINSIC unsigned long long chipify_nv_bswap64(unsigned long long bits_) {
    const unsigned long long high_ = chipify_nv_bswap32(static_cast<unsigned>(bits_));
    return high_ << 32 | chipify_nv_bswap32(static_cast<unsigned>(bits_ >> 32));
}
}
#endif

#endif
