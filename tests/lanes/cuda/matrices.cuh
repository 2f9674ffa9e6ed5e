// What the probes of matrix products share.
#ifndef MATRICES_CUH
#define MATRICES_CUH

#include "probe.cuh"

// In a block of three warps the first sits out, so that one warp of each 64-lane wavefront works alone.
__device__ inline bool sits_out() {
    return block_threads() == 96 && block_thread() < 32;
}

inline void run_whole_and_partial(const char *name, void (*kernel)(Probe)) {
    run(name, kernel, 64);
    run(name, kernel, 96);
}

// Products and sums of these are exact in every format, whatever their order.
__device__ inline float small_number(unsigned salt) {
    return static_cast<float>(static_cast<int>(noise(salt) % 15) - 7) / 2;
}

template <class Value, int Count> __device__ unsigned digest(const Value (&values)[Count]) {
    unsigned char bytes[sizeof values];
    memcpy(bytes, values, sizeof values);
    unsigned sum = 0;
    for (const unsigned char byte : bytes)
        sum = (sum ^ byte) * 16777619U + 1;
    return sum;
}

#endif
