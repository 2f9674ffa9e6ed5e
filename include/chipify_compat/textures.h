/* Texture objects that HIP refuses to make. It takes no option for mipmaps, even where there are none. On
 * gfx90a it has no linear filter for a 3D or layered array, so the fetches here blend the texels. */
#ifndef CHIPIFY_COMPAT_TEXTURES_H
#define CHIPIFY_COMPAT_TEXTURES_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>

#if CHIPIFY_NVIDIA
#define chipify_create_texture hipCreateTextureObject
#define chipify_create_filtered hipCreateTextureObject
#define chipify_destroy_texture hipDestroyTextureObject
#define chipify_texture_resource hipGetTextureObjectResourceDesc
#define chipify_texture_view hipGetTextureObjectResourceViewDesc
#define chipify_texture_options hipGetTextureObjectTextureDesc
#define chipify_tex3D tex3D
#define chipify_tex3DLod tex3DLod
#define chipify_tex3DGrad tex3DGrad
#define chipify_tex1DLayered tex1DLayered
#define chipify_tex1DLayeredLod tex1DLayeredLod
#define chipify_tex1DLayeredGrad tex1DLayeredGrad
#define chipify_tex2DLayered tex2DLayered
#define chipify_tex2DLayeredLod tex2DLayeredLod
#define chipify_tex2DLayeredGrad tex2DLayeredGrad
#else

static inline hipError_t chipify_create_texture(hipTextureObject_t *made_, const hipResourceDesc *resource_,
                                                const hipTextureDesc *options_,
                                                const struct hipResourceViewDesc *view_) {
    if (!resource_ || !options_)
        return hipCreateTextureObject(made_, resource_, options_, view_);
    hipTextureDesc taken_ = *options_;
    if (resource_->resType != hipResourceTypeMipmappedArray || taken_.maxAnisotropy == 1)
        taken_.maxAnisotropy = 0;
    if (resource_->resType != hipResourceTypeMipmappedArray)
        taken_.mipmapLevelBias = 0;
    return hipCreateTextureObject(made_, resource_, &taken_, view_);
}

/* The handle of a texture that is blended points to this, in device memory. It has a bit that no address has.
 */
typedef struct {
    hipTextureObject_t texels_;
    /* What turns a coordinate into texels. */
    float scale_[3];
} chipify_blended;

#define CHIPIFY_BLENDED_BIT ((size_t)1 << 62)
#define CHIPIFY_IS_BLENDED(texture_) (((size_t)(texture_) & CHIPIFY_BLENDED_BIT) != 0)
#define CHIPIFY_BLENDED_OF(texture_) ((chipify_blended *)((size_t)(texture_) & ~CHIPIFY_BLENDED_BIT))

static inline hipError_t chipify_store_blended(hipTextureObject_t *made_, const chipify_blended *blended_) {
    void *stored_ = 0;
    hipError_t status_ = hipMalloc(&stored_, sizeof *blended_);
    if (status_ == hipSuccess)
        status_ = hipMemcpy(stored_, blended_, sizeof *blended_, hipMemcpyHostToDevice);
    if (status_ == hipSuccess) {
        *made_ = (hipTextureObject_t)((size_t)stored_ | CHIPIFY_BLENDED_BIT);
    } else {
        (void)hipFree(stored_);
        (void)hipDestroyTextureObject(blended_->texels_);
    }
    return status_;
}

static inline hipError_t chipify_create_filtered(hipTextureObject_t *made_, const hipResourceDesc *resource_,
                                                 const hipTextureDesc *options_,
                                                 const struct hipResourceViewDesc *view_) {
    const hipError_t earlier_ = hipPeekAtLastError();
    const hipError_t refusal_ = chipify_create_texture(made_, resource_, options_, view_);
    hipChannelFormatDesc format_;
    hipExtent size_;
    unsigned flags_;
    if (refusal_ != hipErrorNotSupported || !resource_ || !options_ ||
        resource_->resType != hipResourceTypeArray || options_->filterMode != hipFilterModeLinear)
        return refusal_;
    if (hipArrayGetInfo(&format_, &size_, &flags_, resource_->res.array.array) != hipSuccess ||
        !size_.depth || (flags_ & hipArrayCubemap))
        return refusal_;
    hipTextureDesc nearest_ = *options_;
    nearest_.filterMode = hipFilterModePoint;
    chipify_blended blended_ = {0, {1, 1, 1}};
    if (options_->normalizedCoords) {
        blended_.scale_[0] = (float)size_.width;
        blended_.scale_[1] = (float)size_.height;
        blended_.scale_[2] = (float)size_.depth;
    }
    hipError_t status_ = chipify_create_texture(&blended_.texels_, resource_, &nearest_, view_);
    if (status_ == hipSuccess)
        status_ = chipify_store_blended(made_, &blended_);
    if (status_ == hipSuccess && earlier_ == hipSuccess)
        (void)hipGetLastError();
    return status_;
}

/* The object that HIP knows. */
static inline hipTextureObject_t chipify_texels_of(hipTextureObject_t texture_) {
    chipify_blended blended_ = {texture_, {1, 1, 1}};
    if (CHIPIFY_IS_BLENDED(texture_) && hipMemcpy(&blended_, CHIPIFY_BLENDED_OF(texture_), sizeof blended_,
                                                  hipMemcpyDeviceToHost) != hipSuccess)
        return 0;
    return blended_.texels_;
}

static inline hipError_t chipify_destroy_texture(hipTextureObject_t texture_) {
    const hipError_t status_ = hipDestroyTextureObject(chipify_texels_of(texture_));
    return status_ == hipSuccess && CHIPIFY_IS_BLENDED(texture_) ? hipFree(CHIPIFY_BLENDED_OF(texture_))
                                                                 : status_;
}

static inline hipError_t chipify_texture_resource(hipResourceDesc *resource_, hipTextureObject_t texture_) {
    return hipGetTextureObjectResourceDesc(resource_, chipify_texels_of(texture_));
}

static inline hipError_t chipify_texture_view(struct hipResourceViewDesc *view_,
                                              hipTextureObject_t texture_) {
    return hipGetTextureObjectResourceViewDesc(view_, chipify_texels_of(texture_));
}

static inline hipError_t chipify_texture_options(hipTextureDesc *options_, hipTextureObject_t texture_) {
    const hipError_t status_ = hipGetTextureObjectTextureDesc(options_, chipify_texels_of(texture_));
    if (status_ == hipSuccess && CHIPIFY_IS_BLENDED(texture_))
        options_->filterMode = hipFilterModeLinear;
    return status_;
}

#if CHIPIFY_GPU_COMPILER
extern "C++" {

/* A filter needs floats, so other types never come here. */
template <class Texel_> CHIPIFY_DEVICE Texel_ chipify_mix(Texel_ low_, Texel_, float) {
    return low_;
}

CHIPIFY_DEVICE float chipify_mix(float low_, float high_, float weight_) {
    return (1 - weight_) * low_ + weight_ * high_;
}

template <unsigned Count_>
CHIPIFY_DEVICE HIP_vector_type<float, Count_>
chipify_mix(HIP_vector_type<float, Count_> low_, HIP_vector_type<float, Count_> high_, float weight_) {
    float *lows_ = &low_.x;
    const float *highs_ = &high_.x;
    for (unsigned i_ = 0; i_ < Count_; i_++)
        lows_[i_] = chipify_mix(lows_[i_], highs_[i_], weight_);
    return low_;
}

/* Blends along one axis what `read_` gives at the two nearest centres. CUDA's weight has 8 bits. */
template <class Read_> CHIPIFY_DEVICE auto chipify_blend(float coordinate_, float scale_, Read_ read_) {
    const float steps_ = __builtin_floorf((coordinate_ * scale_ - 0.5f) * 256 + 0.5f) / 256;
    const float below_ = __builtin_floorf(steps_);
    const auto low_ = read_((below_ + 0.5f) / scale_);
    return steps_ == below_ ? low_ : chipify_mix(low_, read_((below_ + 1.5f) / scale_), steps_ - below_);
}

template <class Texel_>
CHIPIFY_DEVICE Texel_ chipify_blend_3D(const chipify_blended &of_, float x_, float y_, float z_) {
    return chipify_blend(z_, of_.scale_[2], [&](float w_) {
        return chipify_blend(y_, of_.scale_[1], [&](float v_) {
            return chipify_blend(x_, of_.scale_[0],
                                 [&](float u_) { return tex3D<Texel_>(of_.texels_, u_, v_, w_); });
        });
    });
}

template <class Texel_>
CHIPIFY_DEVICE Texel_ chipify_blend_2D(const chipify_blended &of_, float x_, float y_, int layer_) {
    return chipify_blend(y_, of_.scale_[1], [&](float v_) {
        return chipify_blend(x_, of_.scale_[0],
                             [&](float u_) { return tex2DLayered<Texel_>(of_.texels_, u_, v_, layer_); });
    });
}

template <class Texel_>
CHIPIFY_DEVICE Texel_ chipify_blend_1D(const chipify_blended &of_, float x_, int layer_) {
    return chipify_blend(x_, of_.scale_[0],
                         [&](float u_) { return tex1DLayered<Texel_>(of_.texels_, u_, layer_); });
}

#define CHIPIFY_LISTED(...) __VA_ARGS__

/* The forms of a fetch: with a result, with a pointer, and for a texture reference. A level or a gradient,
 * which may follow the coordinates, means nothing without mipmaps. */
#define CHIPIFY_FETCH(name_, blend_, coordinates_, ...)                                                      \
    template <class Texel_, class... Rest_>                                                                  \
    CHIPIFY_DEVICE Texel_ chipify_##name_(hipTextureObject_t texture_, __VA_ARGS__, Rest_... rest_) {        \
        return CHIPIFY_IS_BLENDED(texture_)                                                                  \
                   ? blend_<Texel_>(*CHIPIFY_BLENDED_OF(texture_), CHIPIFY_LISTED coordinates_)              \
                   : name_<Texel_>(texture_, CHIPIFY_LISTED coordinates_, rest_...);                         \
    }                                                                                                        \
    template <class Texel_, class... Rest_>                                                                  \
    CHIPIFY_DEVICE void chipify_##name_(Texel_ *texel_, hipTextureObject_t texture_, __VA_ARGS__,            \
                                        Rest_... rest_) {                                                    \
        *texel_ = chipify_##name_<Texel_>(texture_, CHIPIFY_LISTED coordinates_, rest_...);                  \
    }                                                                                                        \
    template <class Element_, int Shape_, hipTextureReadMode Mode_, class... Rest_>                          \
    CHIPIFY_DEVICE auto chipify_##name_(::texture<Element_, Shape_, Mode_> texture_, __VA_ARGS__,            \
                                        Rest_... rest_) {                                                    \
        return name_(texture_, CHIPIFY_LISTED coordinates_, rest_...);                                       \
    }

#define CHIPIFY_FETCHES(name_, ...)                                                                          \
    CHIPIFY_FETCH(name_, __VA_ARGS__)                                                                        \
    CHIPIFY_FETCH(name_##Lod, __VA_ARGS__)                                                                   \
    CHIPIFY_FETCH(name_##Grad, __VA_ARGS__)

CHIPIFY_FETCHES(tex3D, chipify_blend_3D, (x_, y_, z_), float x_, float y_, float z_)
CHIPIFY_FETCHES(tex2DLayered, chipify_blend_2D, (x_, y_, layer_), float x_, float y_, int layer_)
CHIPIFY_FETCHES(tex1DLayered, chipify_blend_1D, (x_, layer_), float x_, int layer_)

#undef CHIPIFY_FETCHES
#undef CHIPIFY_FETCH
#undef CHIPIFY_LISTED
}
#endif
#endif
#endif

#endif
