// What the probe programs share. Each runs on an NVIDIA GPU as it is, and on the model once translated,
// and prints the same text on both: a line for each value that the threads put, with a column for each
// thread.
#ifndef PROBE_CUH
#define PROBE_CUH

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

constexpr unsigned kFullMask = 0xffffffffU;
constexpr unsigned kUnwritten = 0xdededede;
constexpr unsigned kMaxRows = 256;
constexpr unsigned kScratchBytes = 16384;

__device__ inline unsigned block_threads() {
    return blockDim.x * blockDim.y * blockDim.z;
}
__device__ inline unsigned block_thread() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device__ inline unsigned grid_threads() {
    return gridDim.x * gridDim.y * block_threads();
}
__device__ inline unsigned grid_thread() {
    return (blockIdx.y * gridDim.x + blockIdx.x) * block_threads() + block_thread();
}
__device__ inline unsigned lane() {
    return block_thread() % 32;
}

// The lanes of this thread's warp that exist.
__device__ inline unsigned present_lanes() {
    const unsigned rest = block_threads() - (block_thread() - lane());
    return rest < 32 ? (1U << rest) - 1 : kFullMask;
}

// A fixed pseudo-random number for each thread and salt.
__device__ inline unsigned noise(unsigned salt) {
    unsigned bits = (grid_thread() + 1) * 0x9e3779b1U + salt * 0x85ebca6bU;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
    bits = (bits ^ (bits >> 12)) * 0x297a2d39U;
    return bits ^ (bits >> 15);
}

// Numbers of many magnitudes, whose sum depends on the order of the additions.
__device__ inline float uneven_float(unsigned salt) {
    return static_cast<float>(static_cast<int>(noise(salt)) >> (noise(salt + 1) % 24));
}

template <class Value> __device__ Value from_bits(unsigned long long bits) {
    Value value;
    memcpy(static_cast<void *>(&value), &bits, sizeof value);
    return value;
}

// Every kernel's one parameter.
struct Probe {
    unsigned *rows;
    void *scratch; // zeroed global memory

    // Records a value in this thread's next row, or rows if it has more than four bytes.
    template <class Value> __device__ void put(Value value) {
        unsigned words[(sizeof(Value) + 3) / 4] = {};
        memcpy(words, &value, sizeof value);
        for (const unsigned word : words) {
            rows[grid_thread()] = word;
            rows += grid_threads();
        }
    }
};

inline void check(cudaError_t status) {
    if (status != cudaSuccess) {
        std::fprintf(stderr, "the GPU reported error %d\n", static_cast<int>(status));
        std::exit(1);
    }
}

// Prints in hexadecimal, with `value*count` for a run. Returns false for a row that no thread wrote.
inline bool print_row(const char *name, unsigned row, const unsigned *values, unsigned count) {
    for (unsigned start = 0, end = 0; start < count; start = end) {
        while (end < count && values[end] == values[start])
            end++;
        if (end - start == count && values[0] == kUnwritten)
            return false;
        if (start == 0)
            std::printf("%s/%u %u:", name, count, row);
        std::printf(values[start] == kUnwritten ? " -" : " %x", values[start]);
        if (end - start > 1)
            std::printf("*%u", end - start);
    }
    std::printf("\n");
    return true;
}

inline void run(const char *name, void (*kernel)(Probe), dim3 block, dim3 grid = dim3(1)) {
    const unsigned threads = grid.x * grid.y * block.x * block.y * block.z;
    std::vector<unsigned> values(static_cast<size_t>(kMaxRows) * threads, kUnwritten);
    const size_t bytes = values.size() * sizeof(unsigned);
    Probe probe{};
    check(cudaMalloc(reinterpret_cast<void **>(&probe.rows), bytes));
    check(cudaMalloc(&probe.scratch, kScratchBytes));
    check(cudaMemset(probe.scratch, 0, kScratchBytes));
    check(cudaMemcpy(probe.rows, values.data(), bytes, cudaMemcpyHostToDevice));
    void *arguments[] = {&probe};
    check(cudaLaunchCooperativeKernel(reinterpret_cast<const void *>(kernel), grid, block, arguments, 0,
                                      nullptr));
    check(cudaMemcpy(values.data(), probe.rows, bytes, cudaMemcpyDeviceToHost));
    check(cudaFree(probe.rows));
    check(cudaFree(probe.scratch));
    for (unsigned row = 0; row < kMaxRows; row++) {
        if (!print_row(name, row, &values[static_cast<size_t>(row) * threads], threads))
            break;
    }
}

#endif
