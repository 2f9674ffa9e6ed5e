// half, bfloat16 and fp8, wherever HIP's own types answer otherwise: in plain code, in macros and in
// templates, on the device and on the host.
#include <cstdio>
#include <cuda/std/limits>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#define BOTH __host__ __device__
#define WITHIN(x, low, high) ((x) >= (low) && (x) <= (high))
#define CAST(Type, x) static_cast<Type>(x)
#define TO_BYTE(x) (unsigned char)(x)

struct Inputs {
    float large, negative, nan, tiny, above_448;
    double above_tie;
    int odd;
};

template <class Value> BOTH unsigned bits(Value value) {
    unsigned all = 0;
    memcpy(&all, &value, sizeof value);
    return all;
}

template <class Pair> struct Box {
    Pair low, high;
    BOTH bool holds(Pair point) const { return WITHIN(point, low, high); }
    BOTH int order(Pair point) const { return (point < high) + 2 * (point > low) + 4 * (point != high); }
};

BOTH void compare(Inputs in) {
    const __half nan = in.nan, zero = 0.0f, one = 1.0f;
    printf("NaN: %d %d %d\n", nan <= one, nan >= zero, WITHIN(nan, zero, one));
    const __nv_bfloat16 brain_nan = in.nan, brain_one = 1.0f;
    printf("NaN: %d %d %d\n", nan != one, brain_nan != brain_one, brain_nan <= brain_one);
    const Box<__half2> box = {__floats2half2_rn(0, 2), __floats2half2_rn(4, 6)};
    const Box<__nv_bfloat162> brain = {__floats2bfloat162_rn(0, 2), __floats2bfloat162_rn(4, 6)};
    const float2 points[] = {{1, 3}, {1, 9}, {-3, 6}, {9, 9}, {3, 1}, {1, in.nan}};
    for (const float2 point : points) {
        const __nv_bfloat162 pair = __float22bfloat162_rn(point);
        printf("pair: %d %d %d %d\n", box.holds(__float22half2_rn(point)),
               box.order(__float22half2_rn(point)), brain.holds(pair), brain.order(pair));
    }
}

template <class To, class From> BOTH To cast(From value) {
    return static_cast<To>(value);
}

template <class To, class From> BOTH To returned(From value) {
    return value;
}

template <class To, class From> BOTH void store(To *place, From value) {
    *place = value;
}

template <class Half> BOTH void saturate(Half value) {
    short stored;
    store(&stored, value);
    const unsigned short declared = value;
    printf("integers: %d %d %d %d %d %d %u %lld %g\n", TO_BYTE(value), CAST(signed char, value),
           cast<short>(value), returned<unsigned char>(value), stored, declared, unsigned(value),
           (long long)value, cast<float>(value) == CAST(float, value) ? cast<double>(float(value)) : 0);
}

BOTH void round_once(Inputs in) {
    __nv_bfloat16 assigned, stored, declared = in.above_tie;
    assigned = in.odd;
    store(&stored, in.above_tie);
    double kept;
    store(&kept, in.above_tie);
    printf("rounded: %x %x %x %x %x\n", bits(__nv_bfloat16(in.above_tie)), bits(assigned), bits(stored),
           bits(declared), bits(__nv_bfloat16(1 + 0x1p-8 + 0x1p-40)));
    printf("rounded: %x %x %x %x %d\n", bits(cast<__nv_bfloat16>(in.odd)),
           bits(returned<__nv_bfloat16>(in.above_tie)), bits(cast<__half>(declared)),
           bits(CAST(__nv_bfloat16, __half(in.large))), kept == returned<double>(in.above_tie));
}

template <class Half, class Raw> BOTH Half from_bits(unsigned short all) {
    return Raw{all};
}

BOTH void raw() {
    const __half_raw one = {0x3C00}, table[] = {0x4000, {0x4200}};
    const __half2_raw both = {0x3C00, 0xC000};
    __half2_raw swapped = __half2(both);
    const unsigned short low = swapped.x;
    swapped.x = swapped.y;
    swapped.y = low;
    printf("raw: %x %x %x %x %x %x %x %x\n", bits(__half(one)), bits(table[0]), bits(table[1]), bits(both),
           bits(__half(__half_raw{0xFC00})), bits(swapped), bits(from_bits<__half, __half_raw>(0x7BFF)),
           bits(from_bits<__nv_bfloat16, __nv_bfloat16_raw>(0x7F7F)));
}

template <class Real> BOTH void limits() {
    using cuda::std::numeric_limits;
    printf("limits: %x %x %x %d\n", bits(numeric_limits<Real>::lowest()),
           bits(cuda::std::numeric_limits<const Real>::max()), bits(numeric_limits<Real>::epsilon()),
           numeric_limits<Real>::digits);
}

BOTH void bytes(Inputs in) {
    const __nv_fp8x4_e4m3 four(__floats2half2_rn(1, 2), __floats2half2_rn(3, 4));
    const __nv_fp8x4_e5m2 wide(__floats2bfloat162_rn(1, 2), __floats2bfloat162_rn(3, in.large));
    printf("fp8: %x %x %x %x %g %d\n", four.__x, wide.__x,
           __nv_cvt_float_to_fp8(in.above_448, __NV_NOSAT, __NV_E4M3), __nv_fp8_e4m3(in.tiny).__x,
           static_cast<float4>(four).z, (signed char)__nv_fp8_e5m2(in.negative));
}

BOTH void everything(Inputs in) {
    compare(in);
    for (const float value : {100.5f, in.large, in.negative, in.nan}) {
        saturate(__half(value));
        saturate(__nv_bfloat16(value * value * value * value * value));
    }
    round_once(in);
    raw();
    limits<float>();
    limits<__half>();
    limits<__nv_bfloat16>();
    limits<__nv_fp8_e4m3>();
    bytes(in);
}

__global__ void on_device(Inputs in, float addend) {
    everything(in);
    const __nv_bfloat16 a = 7.0f, b = 37.0f, c = addend;
    printf("fused: %x %x\n", bits(__hfma(a, b, c)),
           bits(__hfma2(make_bfloat162(a, b), make_bfloat162(b, a), make_bfloat162(c, c))));
}

int main() {
    const Inputs in = {60000, -200, NAN, 0x1p-70f, 450, 1 + 0x1p-8 + 0x1p-40, (1 << 30) + (1 << 22) + 1};
    on_device<<<1, 1>>>(in, -0x1p-30f);
    cudaDeviceSynchronize();
    everything(in);
}
