/* Calls of CUDA's driver that HIP has only in another form. */
#ifndef CHIPIFY_COMPAT_DRIVER_H
#define CHIPIFY_COMPAT_DRIVER_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>
#include <string.h>

#if CHIPIFY_NVIDIA
#define chipify_stream_context(...) hipCUResultTohipError(cuStreamGetCtx(__VA_ARGS__))
#define chipify_function_name(...) hipCUResultTohipError(cuFuncGetName(__VA_ARGS__))
#define chipify_create_surface(...) hipCUResultTohipError(cuSurfObjectCreate(__VA_ARGS__))
#define chipify_copy_peer(...) hipCUResultTohipError(cuMemcpyPeer(__VA_ARGS__))
#define chipify_copy_peer_async(...) hipCUResultTohipError(cuMemcpyPeerAsync(__VA_ARGS__))
#else
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* HIP has one context for each device. */
static inline hipError_t chipify_stream_context(hipStream_t stream_, hipCtx_t *context_) {
    hipDevice_t device_;
    hipError_t status_ = hipStreamGetDevice(stream_, &device_);
    return status_ == hipSuccess ? hipDevicePrimaryCtxRetain(context_, device_) : status_;
}

#pragma GCC diagnostic pop

static inline hipError_t chipify_function_name(const char **name_, hipFunction_t function_) {
    *name_ = hipKernelNameRef(function_);
    return *name_ ? hipSuccess : hipErrorInvalidValue;
}

/* HIP finds each side's device from its address. */
static inline hipError_t chipify_copy_peer(hipDeviceptr_t to_, hipCtx_t to_context_, hipDeviceptr_t from_,
                                           hipCtx_t from_context_, size_t bytes_) {
    (void)to_context_, (void)from_context_;
    return hipMemcpyDtoD(to_, from_, bytes_);
}

static inline hipError_t chipify_copy_peer_async(hipDeviceptr_t to_, hipCtx_t to_context_,
                                                 hipDeviceptr_t from_, hipCtx_t from_context_, size_t bytes_,
                                                 hipStream_t stream_) {
    (void)to_context_, (void)from_context_;
    return hipMemcpyDtoDAsync(to_, from_, bytes_, stream_);
}

/* A surface is always of an array. */
static inline hipError_t chipify_create_surface(hipSurfaceObject_t *surface_,
                                                const HIP_RESOURCE_DESC *given_) {
    hipResourceDesc resource_;
    if (given_->resType != HIP_RESOURCE_TYPE_ARRAY)
        return hipErrorInvalidValue;
    memset(&resource_, 0, sizeof resource_);
    resource_.resType = hipResourceTypeArray;
    resource_.res.array.array = given_->res.array.hArray;
    return hipCreateSurfaceObject(surface_, &resource_);
}
#endif
#endif

#endif
