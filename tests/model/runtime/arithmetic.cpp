// The arithmetic intrinsics, as AMD's manuals of the instruction sets define them.
#include "lanes.h"

#include <algorithm>
#include <cfenv>
#include <cmath>

namespace {

float flush(float x) {
    return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0f, x) : x;
}

int32_t dot4(bool a_signed, uint32_t a, bool b_signed, uint32_t b, int64_t sum, bool clamp) {
    for (int i = 0; i < 4; i++, a >>= 8, b >>= 8)
        sum += (a_signed ? int8_t(a) : uint8_t(a)) * (b_signed ? int8_t(b) : uint8_t(b));
    if (clamp)
        fail("not modelled: ", "a clamped dot product");
    return sum;
}

// The bit of 2/pi that is `place` + 1 places after the point. The hardware holds 1200 of them.
bool bit_of_two_over_pi(unsigned place) {
    static constexpr uint64_t WORDS[] = {
        0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
        0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
        0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
        0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
    return place < 1200 && (WORDS[place / 64] >> (63 - place % 64) & 1);
}

} // namespace

extern "C" {

// The hardware is within one unit in the last place of these.
float amdgcn_rcp_f32(float x) {
    return flush(1 / flush(x));
}
float amdgcn_rsq_f32(float x) {
    return 1 / std::sqrt(double(flush(x)));
}
float amdgcn_sqrt_f32(float x) {
    return std::sqrt(flush(x));
}
float amdgcn_exp2_f32(float x) {
    return flush(std::exp2(x));
}
float amdgcn_log_f32(float x) {
    return std::log2(flush(x));
}
double amdgcn_rcp_f64(double x) {
    return 1 / x;
}
double amdgcn_rsq_f64(double x) {
    return 1 / std::sqrt(x);
}

float amdgcn_fmed3_f32(float a, float b, float c) {
    if (std::isnan(a) || std::isnan(b) || std::isnan(c))
        return fminf(fminf(a, b), c);
    return std::clamp(c, std::min(a, b), std::max(a, b));
}

// 53 bits of 2/pi, by which the device library reduces a large angle. The larger it is, the later they start.
double amdgcn_trig_preop_f64(double angle, uint32_t segment) {
    int exponent = __builtin_bit_cast(uint64_t, angle) >> 52 & 0x7ff;
    int start = segment % 32 * 53 + std::max(exponent - 1077, 0);
    uint64_t bits = 0;
    for (int i = 0; i < 53; i++)
        bits = bits << 1 | bit_of_two_over_pi(start + i);
    return std::ldexp(double(bits), -53 - start + (exponent >= 1968 ? 128 : 0));
}

// The device library sets a rounding mode around one operation, so no other lane runs under it.
void amdgcn_s_setreg(uint32_t bits, uint32_t value) {
    constexpr uint32_t FLOAT_ROUNDING = 0x801, DOUBLE_ROUNDING = 0x881;
    constexpr int MODES[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    if (bits != FLOAT_ROUNDING && bits != DOUBLE_ROUNDING)
        fail("not modelled: ", "this hardware register");
    std::fesetround(MODES[value % 4]);
}

uint32_t amdgcn_alignbyte(uint32_t high, uint32_t low, uint32_t n) {
    return (uint64_t(high) << 32 | low) >> n % 4 * 8;
}
int32_t amdgcn_sdot4(uint32_t a, uint32_t b, int32_t c, bool clamp) {
    return dot4(true, a, true, b, c, clamp);
}
int32_t amdgcn_udot4(uint32_t a, uint32_t b, int32_t c, bool clamp) {
    return dot4(false, a, false, b, c, clamp);
}
int32_t amdgcn_sudot4(bool a_signed, uint32_t a, bool b_signed, uint32_t b, int32_t c, bool clamp) {
    return dot4(a_signed, a, b_signed, b, c, clamp);
}
}
