// The host expects the device to take the way for compute capability 8.0, though the other is faster.
#include <cstdio>
#include <mma.h>

__global__ void fill(float *out) {
#if __CUDA_ARCH__ >= 800
    using namespace nvcuda::wmma;
    fragment<accumulator, 16, 16, 16, float> tile;
    fill_fragment(tile, 2.0f);
    store_matrix_sync(out, tile, 16, mem_row_major);
#else
    out[threadIdx.x] = 2.0f;
#endif
}

int main() {
    float *out;
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    cudaMallocManaged(&out, 256 * sizeof *out);
    cudaMemset(out, 0, 256 * sizeof *out);
    fill<<<1, device.major >= 8 ? 32 : 256>>>(out);
    cudaDeviceSynchronize();
    printf("%g\n", out[255]);
}
