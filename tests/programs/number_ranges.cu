// The ends of the ranges of float and double, and the types of the math library's results.
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cuComplex.h>

#define SQUARE(x) pow(x, 2)
#define FAR 1e20f

__host__ __device__ void measure(int power) {
    const cuFloatComplex z = make_cuFloatComplex(ldexpf(3, power), ldexpf(4, power));
    const cuDoubleComplex w = make_cuDoubleComplex(ldexp(3.0, 8 * power), ldexp(4.0, 8 * power));
    printf("complex: %g %g %g %g\n", cuCabsf(z), cuCrealf(cuCdivf(z, make_cuFloatComplex(0, cuCimagf(z)))),
           cuCabs(w), cuCimag(cuCdiv(w, make_cuDoubleComplex(cuCreal(w), 0))));
}

__device__ int to_fixed(float value) {
    return __float2int_rn(value * 256.0f);
}

// The compiler sees that these are out of range, and may not drop them.
__device__ void saturate(float negative) {
    printf("integers: %d %d %u\n", to_fixed(2.5f), negative < 0 ? to_fixed(FLT_MAX) : to_fixed(negative),
           __float2uint_rd(-1.5f));
    printf("integers: %d %u %d\n", __float2int_rz(negative < 0 ? -INFINITY : negative),
           __double2uint_ru(1e30), __double2int_rd(-DBL_MAX));
    const int farthest = FAR;
    printf("casts: %d %d %u %lld %llu\n", farthest, (int)-INFINITY, static_cast<unsigned>(FLT_MAX),
           (long long)(negative * FAR), (unsigned long long)negative);
}

template <class Value> __device__ long long brighter(Value a, Value b) {
    auto level = max(a, b);
    level += 100;
    return level;
}

__global__ void on_device(float x, float negative, unsigned char red, unsigned char green, int order) {
    for (const int power : {0, 70, -80})
        measure(power);
    saturate(negative);
    printf("powers: %lld %lld %lld\n", llround(pow(x, 2)), llround(SQUARE(x + 2)),
           llround(std::pow(x, order / 10)));
    printf("levels: %lld %lld %d\n", brighter(red, green), brighter<short>(32700, 1),
           (int)sizeof min(red, green));
    printf("Bessel: %.6e %.4e %.6e\n", jn(order, 1.0), jnf(order / 2, 1.0f), jn(order, -30.0));
}

int main() {
    on_device<<<1, 1>>>(4097, -1, 200, 180, 20);
    cudaDeviceSynchronize();
    for (const int power : {0, 70, -80})
        measure(power);
}
