// The least and the greatest integer in managed memory, with the old values that the atomics return.
#include <cstdio>

struct Extremes {
    int least, greatest;
    unsigned least_unsigned, greatest_unsigned;
    long long least_wide;
    unsigned long long greatest_wide;
    int olds[4];
};

__global__ void gather(Extremes *all) {
    int value = (int)(threadIdx.x * 37 % 101) - 50;
    atomicMin(&all->least, value);
    atomicMax(&all->greatest, value);
    atomicMin(&all->least_unsigned, (unsigned)value | 4u);
    atomicMax(&all->greatest_unsigned, (unsigned)value);
    atomicMin(&all->least_wide, (long long)value * (1ll << 33));
    atomicMax(&all->greatest_wide, (unsigned long long)(value + 50) << 33);
}

__global__ void read_olds(Extremes *all) {
    all->olds[0] = atomicMin(&all->least, 7);
    all->olds[1] = atomicMin(&all->least, -70);
    all->olds[2] = atomicMax(&all->greatest, 70);
    all->olds[3] = atomicMax(&all->greatest, 0);
}

int main() {
    Extremes *all;
    if (cudaMallocManaged(&all, sizeof *all) != cudaSuccess)
        return 1;
    *all = Extremes{0, 0, ~0u, 0, 0, 0, {}};
    gather<<<2, 96>>>(all);
    read_olds<<<1, 1>>>(all);
    if (cudaDeviceSynchronize() != cudaSuccess)
        return 1;
    printf("%d %d %u %u %lld %llu\n", all->least, all->greatest, all->least_unsigned, all->greatest_unsigned,
           all->least_wide, all->greatest_wide);
    printf("%d %d %d %d\n", all->olds[0], all->olds[1], all->olds[2], all->olds[3]);
}
