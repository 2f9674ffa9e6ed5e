// Linear filters on 3D and layered arrays, in each mode of addressing.
#include <cstdio>
#include <vector>

constexpr int PLACES = 12;

// Some lie outside. The GPU rounds the product of the axes' weights, so a fine one stands alone.
__device__ float place(int axis, int size, bool normalized) {
    const int step = (threadIdx.x * (5 + 2 * axis) + axis) % 23;
    const float fine = step % 4 + 0.5f + (threadIdx.x % 3 == axis ? 0.3107f : 0);
    const float texels = threadIdx.x % 4 == 3 ? fine : step * 0.25f - 1;
    return normalized ? texels / size : texels;
}

__global__ void read_volume(cudaTextureObject_t volume, bool normalized, float *out) {
    out[threadIdx.x] =
        tex3D<float>(volume, place(0, 4, normalized), place(1, 2, normalized), place(2, 4, normalized));
}

__global__ void read_planes(cudaTextureObject_t planes, bool normalized, float *out) {
    float2 pair;
    tex2DLayered(&pair, planes, place(0, 4, normalized), place(1, 2, normalized), threadIdx.x % 4);
    out[threadIdx.x] = pair.x + 2 * pair.y;
}

__global__ void read_rows(cudaTextureObject_t rows, bool normalized, float *out) {
    const float4 four = tex1DLayered<float4>(rows, place(0, 4, normalized), threadIdx.x % 4);
    out[threadIdx.x] = four.x + 2 * four.y + 4 * four.z + 8 * four.w;
}

template <class Texel> cudaArray_t make_array(size_t height, unsigned flags) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<Texel>();
    cudaArray_t array;
    cudaMalloc3DArray(&array, &format, make_cudaExtent(4, height, 4), flags);
    std::vector<float> values(32 * sizeof(Texel) / sizeof(float));
    for (size_t i = 0; i < values.size(); i++)
        values[i] = float(i * 37 % 29) * 4;
    cudaMemcpy3DParms copy = {};
    copy.extent = make_cudaExtent(4, height ? height : 1, 4);
    copy.srcPtr = make_cudaPitchedPtr(values.data(), 4 * sizeof(Texel), 4, copy.extent.height);
    copy.dstArray = array;
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    return array;
}

void show(const char *name, cudaArray_t array, void (*kernel)(cudaTextureObject_t, bool, float *)) {
    float *out;
    cudaMallocManaged(&out, PLACES * sizeof(float));
    for (int mode = 0; mode < 5; mode++) {
        const cudaTextureAddressMode modes[] = {cudaAddressModeClamp, cudaAddressModeBorder,
                                                cudaAddressModeWrap, cudaAddressModeMirror,
                                                cudaAddressModeClamp};
        cudaResourceDesc resource = {};
        resource.resType = cudaResourceTypeArray;
        resource.res.array.array = array;
        cudaTextureDesc options = {};
        options.addressMode[0] = options.addressMode[1] = options.addressMode[2] = modes[mode];
        options.normalizedCoords = mode >= 2;
        options.filterMode = mode < 4 ? cudaFilterModeLinear : cudaFilterModePoint;
        options.maxAnisotropy = 1;
        cudaTextureObject_t made;
        const int status = cudaCreateTextureObject(&made, &resource, &options, nullptr);
        printf("%s %d: made %d, last error %d,", name, mode, status, int(cudaGetLastError()));
        kernel<<<1, PLACES>>>(made, mode >= 2, out);
        cudaDeviceSynchronize();
        for (int i = 0; i < PLACES; i++)
            printf(" %.3f", out[i]);
        cudaGetTextureObjectTextureDesc(&options, made);
        printf(", linear %d,", options.filterMode == cudaFilterModeLinear);
        printf(" destroyed %d\n", int(cudaDestroyTextureObject(made)));
    }
    cudaFree(out);
    cudaFreeArray(array);
}

int main() {
    show("volume", make_array<float>(2, 0), read_volume);
    show("planes", make_array<float2>(2, cudaArrayLayered), read_planes);
    show("rows", make_array<float4>(0, cudaArrayLayered), read_rows);
}
