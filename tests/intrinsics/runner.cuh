// Runs an operation on every case, one in each thread or one after another on the host. Like the operations,
// this is CUDA: nvcc builds it for the recording, and its translation is built for the model.
#ifndef INTRINSICS_RUNNER_CUH
#define INTRINSICS_RUNNER_CUH

#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <map>
#include <stdlib.h>
#include <string>

#include "inputs.h"
#include "outputs.h"

typedef void Operation(const Bits *in, Bits *out);

__device__ inline unsigned first_slot() {
    return (blockIdx.x * blockDim.x + threadIdx.x) * SLOTS;
}

inline void check(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "runner: %s\n", cudaGetErrorString(status));
        exit(1);
    }
}

inline const std::vector<Bits> &inputs_for(const char *kinds) {
    static std::map<std::string, std::vector<Bits>> drawn;
    std::vector<Bits> &inputs = drawn[kinds];
    if (inputs.empty())
        inputs = make_inputs(kinds);
    return inputs;
}

inline void run_on_device(const void *kernel, const char *input_kinds, const char *output_kinds) {
    std::vector<Bits> values = inputs_for(input_kinds);
    const size_t size = values.size() * sizeof(Bits);
    Bits *in, *out;
    check(cudaMalloc(&in, size));
    check(cudaMalloc(&out, size));
    check(cudaMemcpy(in, values.data(), size, cudaMemcpyHostToDevice));
    check(cudaMemset(out, 0, size));
    void *arguments[] = {&in, &out};
    check(cudaLaunchKernel(kernel, dim3(CASES / 64), dim3(64), arguments, 0, 0));
    check(cudaMemcpy(values.data(), out, size, cudaMemcpyDeviceToHost));
    write_outputs(output_kinds, values);
    check(cudaFree(in));
    check(cudaFree(out));
}

inline void run_on_host(Operation *operation, const char *input_kinds, const char *output_kinds) {
    const std::vector<Bits> &inputs = inputs_for(input_kinds);
    std::vector<Bits> outputs(inputs.size());
    for (int i = 0; i < CASES; i++)
        operation(&inputs[i * SLOTS], &outputs[i * SLOTS]);
    write_outputs(output_kinds, outputs);
}

#endif
