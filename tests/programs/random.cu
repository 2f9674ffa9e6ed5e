// Bits and fractions are printed whole. Normal numbers pass through a logarithm and a sine, so they lose
// their last digits.
#include <cstdio>
#include <curand_kernel.h>

struct Drawn {
    unsigned long long bits[2];
    float fraction[2], normal[4];
    double long_fraction[2], long_normal[3];
};

template <class State> __device__ void draw(State state, Drawn *out) {
    for (int i = 0; i < 2; i++) {
        out->bits[i] = curand(&state);
        out->fraction[i] = curand_uniform(&state);
        out->long_fraction[i] = curand_uniform_double(&state);
        out->normal[i] = curand_normal(&state);
        out->long_normal[i] = curand_normal_double(&state);
    }
    for (int i = 2; i < 4; i++)
        out->normal[i] = curand_log_normal(&state, 0.5f, 0.25f);
    out->long_normal[2] = curand_log_normal_double(&state, 0.5, 0.25);
}

template <class State> __global__ void pseudo(unsigned long long seed, Drawn *out) {
    State state;
    curand_init(seed, threadIdx.x * 1000, threadIdx.x * 7, &state);
    if (threadIdx.x)
        skipahead(5ull, &state);
    draw(state, out + threadIdx.x);
}

__global__ void several_at_once(Drawn *out) {
    curandStatePhilox4_32_10_t state;
    curand_init(1234, threadIdx.x, threadIdx.x, &state);
    Drawn &mine = out[threadIdx.x];
    uint4 bits = curand4(&state);
    float4 fractions = curand_uniform4(&state), normals = curand_normal4(&state);
    double2 two = curand_uniform2_double(&state), long_normals = curand_normal2_double(&state);
    auto four = curand_uniform4_double(&state);
    mine = {{bits.x, bits.w},
            {fractions.x, fractions.w},
            {normals.x, normals.y, normals.z, normals.w},
            {two.y, four.z},
            {long_normals.x, long_normals.y, four.x}};
}

template <class State, class Word> __global__ void quasi(Drawn *out) {
    Word vectors[8 * sizeof(Word)];
    for (int i = 0; i < 8 * sizeof(Word); i++)
        vectors[i] = (Word)0x9e3779b97f4a7c15 >> i;
    State state;
    curand_init(vectors, 3 + 1000 * threadIdx.x, &state);
    draw(state, out + threadIdx.x);
}

static void show(const Drawn *drawn) {
    cudaDeviceSynchronize();
    for (const Drawn *d = drawn; d < drawn + 2; d++)
        printf("%llx %llx %a %a %a %a | %.3f %.3f %.3f %.3f %.5f %.5f %.5f\n", d->bits[0], d->bits[1],
               d->fraction[0], d->fraction[1], d->long_fraction[0], d->long_fraction[1], d->normal[0],
               d->normal[1], d->normal[2], d->normal[3], d->long_normal[0], d->long_normal[1],
               d->long_normal[2]);
}

int main() {
    Drawn *drawn;
    cudaMallocManaged(&drawn, 2 * sizeof *drawn);
    const unsigned long long seeds[] = {0, 1984, 0xfedcba9876543210};
    for (unsigned long long seed : seeds) {
        pseudo<curandState><<<1, 2>>>(seed, drawn);
        show(drawn);
        pseudo<curandStatePhilox4_32_10_t><<<1, 2>>>(seed, drawn);
        show(drawn);
        pseudo<curandStateMRG32k3a><<<1, 2>>>(seed, drawn);
        show(drawn);
    }
    several_at_once<<<1, 2>>>(drawn);
    show(drawn);
    quasi<curandStateSobol32, unsigned><<<1, 2>>>(drawn);
    show(drawn);
    quasi<curandStateSobol64, unsigned long long><<<1, 2>>>(drawn);
    show(drawn);
}
