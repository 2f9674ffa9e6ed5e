// The instruction with which the device library reduces very large angles.
#include <cmath>
#include <cstdint>
#include <cstring>

namespace {

const uint64_t TWO_OVER_PI[] = {
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
    0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
const int KNOWN_BITS = 1201;

uint64_t bit_after_point(int place) {
    return place < KNOWN_BITS ? TWO_OVER_PI[place / 64] >> (63 - place % 64) & 1 : 0;
}

} // namespace

// V_TRIG_PREOP_F64: 53 bits of 2/pi, past those that only add whole turns to the angle.
extern "C" double amdgcn_trig_preop_f64(double angle, int segment) {
    uint64_t bits;
    memcpy(&bits, &angle, sizeof bits);
    const int exponent = bits >> 52 & 2047;
    const int first = (segment & 31) * 53 + (exponent > 1077 ? exponent - 1077 : 0);
    uint64_t digits = 0;
    for (int place = first; place < first + 53; place++)
        digits = digits << 1 | bit_after_point(place);
    return ldexp(static_cast<double>(digits), -53 - first + (exponent >= 1968 ? 128 : 0));
}
