// A fragment's layout is tied to NVIDIA's lanes, so no translation prints the same.
// warning: no-header
#include <cstdio>
#include <mma.h>

__global__ void fill(float *out) {
    using namespace nvcuda::wmma;
    fragment<accumulator, 16, 16, 16, float> tile;
    fill_fragment(tile, 2.0f);
    store_matrix_sync(out, tile, 16, mem_row_major);
}

int main() {
    float *out;
    cudaMallocManaged(&out, 256 * sizeof *out);
    fill<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    printf("%g\n", out[255]);
}
