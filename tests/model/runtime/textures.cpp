// Texture objects of 3D and layered arrays of floats. As on gfx90a, they have no linear filter.
#include "api.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

struct hipArray {
    hipChannelFormatDesc format;
    hipExtent extent;
    unsigned flags;
    size_t channels;
    std::vector<float> texels;
};

struct __hip_texture { // NOLINT(bugprone-reserved-identifier): HIP's name
    const hipArray *array;
    hipTextureDesc options;
};

namespace {

// Gives -1 for the border.
long index_of(const hipTextureDesc &options, int axis, float coordinate, size_t size) {
    const long count = std::max<long>(long(size), 1);
    const long index = long(std::floor(options.normalizedCoords ? coordinate * float(count) : coordinate));
    const hipTextureAddressMode mode = options.addressMode[axis];
    if (mode == hipAddressModeBorder)
        return index < count ? std::max(index, -1L) : -1;
    if (mode == hipAddressModeClamp || !options.normalizedCoords)
        return std::clamp(index, 0L, count - 1);
    const long period = mode == hipAddressModeWrap ? count : 2 * count;
    const long within = (index % period + period) % period;
    return within < count ? within : period - 1 - within;
}

} // namespace

extern "C" {

float cpuhip_sample(const __hip_texture *texture, float x, float y, float z, int channel) {
    const hipArray &array = *texture->array;
    const size_t height = std::max<size_t>(array.extent.height, 1);
    const long column = index_of(texture->options, 0, x, array.extent.width);
    const long row = index_of(texture->options, 1, y, height);
    const long plane = array.flags & hipArrayLayered ? std::clamp(long(z), 0L, long(array.extent.depth) - 1)
                                                     : index_of(texture->options, 2, z, array.extent.depth);
    if (column < 0 || row < 0 || plane < 0 || size_t(channel) >= array.channels)
        return 0;
    return array.texels[((plane * height + row) * array.extent.width + column) * array.channels + channel];
}

hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind f) {
    return {x, y, z, w, f};
}

hipError_t hipMalloc3DArray(hipArray_t *array, const hipChannelFormatDesc *desc, hipExtent extent,
                            unsigned flags) {
    if (desc->f != hipChannelFormatKindFloat || desc->x != 32 || !extent.depth)
        return finish(hipErrorNotSupported);
    const size_t channels = (desc->x + desc->y + desc->z + desc->w) / 32;
    const size_t count = extent.width * std::max<size_t>(extent.height, 1) * extent.depth * channels;
    *array = new hipArray{*desc, extent, flags, channels, std::vector<float>(count)};
    return finish();
}

// Only a whole array, from rows without gaps.
hipError_t hipMemcpy3D(const hipMemcpy3DParms *p) {
    const size_t row = p->dstArray ? p->dstArray->extent.width * p->dstArray->channels * sizeof(float) : 0;
    if (!row || p->srcPtr.pitch != row ||
        row * p->extent.height * p->extent.depth != p->dstArray->texels.size() * sizeof(float))
        return finish(hipErrorNotSupported);
    memcpy(p->dstArray->texels.data(), p->srcPtr.ptr, p->dstArray->texels.size() * sizeof(float));
    return finish();
}

hipError_t hipArrayGetInfo(hipChannelFormatDesc *desc, hipExtent *extent, unsigned *flags, hipArray_t array) {
    *desc = array->format;
    *extent = array->extent;
    return give(flags, array->flags);
}

hipError_t hipFreeArray(hipArray_t array) {
    delete array;
    return finish();
}

hipError_t hipCreateTextureObject(hipTextureObject_t *pTexObject, const hipResourceDesc *pResDesc,
                                  const hipTextureDesc *pTexDesc, const hipResourceViewDesc *pResViewDesc) {
    if (pResDesc->resType != hipResourceTypeArray || pResViewDesc ||
        pTexDesc->filterMode == hipFilterModeLinear || pTexDesc->maxAnisotropy ||
        pTexDesc->mipmapLevelBias != 0)
        return finish(hipErrorNotSupported);
    *pTexObject = new __hip_texture{pResDesc->res.array.array, *pTexDesc};
    return finish();
}

hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc *pTexDesc, hipTextureObject_t textureObject) {
    return give(pTexDesc, textureObject->options);
}

hipError_t hipDestroyTextureObject(hipTextureObject_t textureObject) {
    delete textureObject;
    return finish();
}
}
