// Launches with attributes: the hints change nothing, and the arguments are converted as in a call.
#include <cstdio>

template <class T> __global__ void fill(T *out, double step, const long long start) {
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
#endif
    extern __shared__ int shared[];
    shared[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[blockIdx.x * blockDim.x + threadIdx.x] += start + step * shared[blockDim.x - 1 - threadIdx.x];
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;" ::: "memory");
#endif
}

__global__ void rest() {}

int main() {
    float *out, host[8];
    cudaMalloc(&out, sizeof host);
    cudaMemset(out, 0, sizeof host);

    cudaLaunchAttribute attributes[3];
    attributes[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attributes[0].val.programmaticStreamSerializationAllowed = 1;
    attributes[1].id = cudaLaunchAttributePriority;
    attributes[1].val.priority = 0;
    attributes[2].id = cudaLaunchAttributeCooperative;
    attributes[2].val.cooperative = 0;
    cudaLaunchConfig_t config = {0};
    config.gridDim = 2;
    config.blockDim = dim3(4);
    config.dynamicSmemBytes = 4 * sizeof(int);
    config.attrs = attributes;
    config.numAttrs = 3;

    int failures = cudaLaunchKernelEx(&config, fill<float>, out, 2, 'a') != cudaSuccess;
    failures += cudaLaunchKernelEx(&config, rest) != cudaSuccess;
    double step = 0.5;
    long long start = -90;
    void *arguments[] = {&out, &step, &start};
    failures += cudaLaunchKernelExC(&config, (const void *)fill<float>, arguments) != cudaSuccess;

    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (float value : host)
        printf("%g ", value);
    printf("with %d failures\n", failures);
}
