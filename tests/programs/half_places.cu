// Each kind of place in which a 16-bit float is converted, or its bits or limits are named.
#include <cstdint>
#include <cstdio>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define BOTH __host__ __device__
#define SET(place, value) place = value
#define SET_SCALED(place, value) (place) = (value) * 1
#define FIRST_AS(Type, values) (Type) * values
#define BYTE_AT(values, index) (int8_t)values[index]
#define MAKE(Type, value) Type(value)
#define FROM_BITS(bits) __half(__half_raw{bits})

typedef __nv_bfloat16 Real;

struct Members {
    int8_t byte;
    Real real;
    BOTH Members(half large, double tie) : byte(large), real(tie) {}
};

struct Aggregate {
    short parts[2];
    Real real;
    __half_raw one;
    __half2_raw two;
};

template <class Sum> struct Mean {
    typedef Sum Type;
    Sum sum;
    BOTH Mean(int total, int count) {
        sum = 0;
        sum += total;
        sum /= count;
    }
    static BOTH Sum second_of(double value) {
        const Sum first(0), second(value);
        return first + second;
    }
};

template <class Integer> BOTH int through_trait(half value) {
    return static_cast<typename Mean<Integer>::Type>(value);
}

template <class Number> BOTH float lowest() {
    using namespace cuda::std;
    return numeric_limits<Number>::lowest();
}

BOTH int take(short value) {
    return value;
}

BOTH unsigned bits(Real value) {
    return __bfloat16_as_ushort(value);
}

BOTH void to_integers(half large) {
    const half both[] = {large, -large};
    const half2 pair(large, -large);
    const signed char bytes[] = {large, pair.y};
    const char4 vector = make_char4(large, pair.y, 0, 0);
    short assigned;
    SET(assigned, large);
    printf("%d %d %d %d\n", Members(large, 0).byte, assigned, FIRST_AS(short, both), BYTE_AT(both, 1));
    printf("%d %d %d\n", through_trait<short>(large), (cuda::std::uint8_t)pair.x, take(-large));
    printf("%d %d %d %d %d\n", bytes[0], bytes[1], vector.x, vector.y, (int)(large * large));
}

BOTH void to_bfloat16(double tie, int odd) {
    Real set, scaled, row[] = {tie, odd}, cast;
    SET(set, tie);
    SET_SCALED(scaled, tie);
    ((__nv_bfloat16 *)&cast)[0] = odd;
    printf("%x %x %x %x %x\n", bits(set), bits(scaled), bits(row[0]), bits(row[1]), bits(cast));
    printf("%x %x %x\n", bits(Members(0.0f, tie).real), bits(MAKE(Real, tie)), bits(__hmul(Real(1), tie)));
    printf("%x %g %g %x %.9g\n", bits(Mean<Real>(odd, 1).sum), Mean<float>(3, odd).sum,
           (float)Mean<half>(6, 4).sum, bits(Mean<Real>::second_of(tie)), Mean<double>::second_of(tie));
}

BOTH void everything(half large, double tie, int odd) {
    to_integers(large);
    to_bfloat16(tie, odd);
    Aggregate all = {large, -large, tie, 0x3c00, 0x4000, 0x4200};
    const __half_raw named = {.x = 0x4400};
    __half2_raw *two = &all.two;
    two->x++;
    printf("%d %d %x %g %x %x %g %g\n", all.parts[0], all.parts[1], bits(all.real), (float)half(all.one),
           two->x, all.two.y, (float)half(named), (float)FROM_BITS(0x4500));
    printf("%g %g %g\n", lowest<half>(), lowest<Real>(), lowest<float>());
}

__global__ void on_device(half large, double tie, int odd) {
    everything(large, tie, odd);
}

int main() {
    const double tie = 1 + 0x1p-8 + 0x1p-40;
    const int odd = (1 << 30) + (1 << 22) + 1;
    on_device<<<1, 1>>>(__int2half_rn(60000), tie, odd);
    cudaDeviceSynchronize();
    everything(60000, tie, odd);
}
