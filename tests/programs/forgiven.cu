// C++ leaves all of this undefined or open, yet projects count on what nvcc makes of it.
#include <cstdio>

struct Pair {
    int first, second;
    __device__ Pair &operator+=(const Pair &other) {
        first += other.first;
        second += other.second;
    }
    __device__ Pair &operator+(const Pair &other) const {
        Pair sum = {first + other.first, second + other.second};
        return sum;
    }
    __device__ const Pair &swapped() const { return Pair{second, first}; }
};

__device__ int store(int *out, int value) {
    *out = value;
}

__device__ bool store_below(int *out, int index, int count) {
    if (index < count) {
        out[index] = 7;
        return true;
    }
}

__global__ void no_return(int *out, int count) {
    store_below(out, threadIdx.x, count);
    if (threadIdx.x == 0)
        store(out + 5, count);
}

__global__ void gone_local(int *out, int count) {
    if (threadIdx.x > 0)
        return;
    Pair pair = {count, 1};
    pair += pair;
    Pair sum = pair + pair;
    Pair swapped = pair.swapped();
    out[0] = sum.first;
    out[1] = sum.second;
    out[2] = swapped.first;
}

template <class T> __device__ T from_first_lane(T value) {
    return __shfl_sync(~0u, value, 0);
}

template <class T> __global__ void unset(int *out, int count) {
    T start;
    if (threadIdx.x == 0)
        start = atomicAdd(out, count);
    start = from_first_lane(start);
    int loaded;
    if (threadIdx.x < count)
        loaded = atomicAdd(out + 1, 1) & 0;
    int larger = max(loaded, 4);
    if (threadIdx.x < count)
        out[2 + threadIdx.x] = larger + start;
}

#define LOW_BITS(count) ((1u << (count)) - 1)

template <int Bits> __device__ unsigned low_part(unsigned word) {
    return word & ((1u << Bits) - 1);
}

__global__ void whole_shifts(int *out, int count) {
    int lane = threadIdx.x % 32;
    int whole = count + 29, none = count - 3;
    if (lane == 31)
        out[0] = LOW_BITS(lane + 1);
    if (lane > 0)
        return;
    out[1] = LOW_BITS(whole) + (~0u << whole) + LOW_BITS(count);
    out[2] = (unsigned)count << none | 0x50u + count >> (32 - none);
    out[3] = -count >> (32 - none);
    out[4] = (~0ull >> 2 * whole) + low_part<32>(count) + low_part<1>(count);
    out[5] = (1 << warpSize) - 1;
}

struct Series {
    int last;
    int next() { return last = 2 * last + 1; }
};

static void allocate(int *lost, int **kept) {
    cudaMallocManaged(&lost, 32 * sizeof *lost);
    *kept = lost;
}

int main() {
    Series series = {0};
    int3 drawn = make_int3(series.next(), 5, series.next());
    printf("%d %d %d %d %d\n", drawn.x, drawn.y, drawn.z, series.next(), series.next());
    printf("%d %d\n", rand() % 100, rand() % 100);

    void (*kernels[])(int *, int) = {no_return, gone_local, unset<int>, whole_shifts};
    int *out, *never_set;
    allocate(never_set, &out);
    for (auto kernel : kernels) {
        cudaMemset(out, 0, 32 * sizeof *out);
        kernel<<<1, 32>>>(out, 3);
        cudaDeviceSynchronize();
        printf("%d %d %d %d %d %d\n", out[0], out[1], out[2], out[3], out[4], out[5]);
    }
}
