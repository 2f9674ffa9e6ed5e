/* The forms of CUDA's calls that HIP spells differently. A call is rewritten where it can be. These serve a
 * macro that makes the call with the arguments of each of its uses, a pointer to the function, and a source
 * that nvcc compiles too. */
#ifndef CHIPIFY_COMPAT_OVERLOADS_H
#define CHIPIFY_COMPAT_OVERLOADS_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>

/* HIP does not tell which edge was at fault. */
typedef struct chipify_update_info {
    hipGraphExecUpdateResult result;
    hipGraphNode_t errorNode;
    hipGraphNode_t errorFromNode;
} chipify_update_info;

static inline hipError_t chipify_graph_exec_update(hipGraphExec_t executable_, hipGraph_t graph_,
                                                   chipify_update_info *info_) {
    info_->errorNode = info_->errorFromNode = NULL;
    return hipGraphExecUpdate(executable_, graph_, &info_->errorNode, &info_->result);
}

#ifdef __cplusplus
extern "C++" {

inline hipError_t hipEventCreate(hipEvent_t *event_, unsigned flags_) {
    return hipEventCreateWithFlags(event_, flags_);
}

inline hipError_t hipHostMalloc(void **address_, size_t bytes_) {
    return hipHostMalloc(address_, bytes_, hipHostMallocDefault);
}

inline hipError_t hipGraphInstantiate(hipGraphExec_t *executable_, hipGraph_t graph_,
                                      unsigned long long flags_ = 0) {
    return hipGraphInstantiateWithFlags(executable_, graph_, flags_);
}

inline hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable_, hipGraph_t graph_) {
    return hipGraphInstantiateWithFlags(executable_, graph_, 0);
}

inline hipError_t hipMalloc3DArray(hipArray_t *array_, const hipChannelFormatDesc *format_,
                                   hipExtent extent_) {
    return hipMalloc3DArray(array_, format_, extent_, 0);
}

template <class Symbol_>
hipError_t hipMemcpyToSymbolAsync(const Symbol_ &symbol_, const void *from_, size_t bytes_,
                                  size_t offset_ = 0) {
    return hipMemcpyToSymbolAsync(symbol_, from_, bytes_, offset_, hipMemcpyHostToDevice);
}

template <class Symbol_>
hipError_t hipMemcpyFromSymbolAsync(void *to_, const Symbol_ &symbol_, size_t bytes_, size_t offset_ = 0) {
    return hipMemcpyFromSymbolAsync(to_, symbol_, bytes_, offset_, hipMemcpyDeviceToHost);
}

template <class... Parameters_>
hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes_, void (*kernel_)(Parameters_...)) {
    return hipFuncGetAttributes(attributes_, reinterpret_cast<const void *>(kernel_));
}

template <class... Parameters_>
hipError_t hipFuncSetAttribute(void (*kernel_)(Parameters_...), hipFuncAttribute attribute_, int value_) {
    return hipFuncSetAttribute(reinterpret_cast<const void *>(kernel_), attribute_, value_);
}

template <class... Parameters_>
hipError_t hipFuncSetCacheConfig(void (*kernel_)(Parameters_...), hipFuncCache_t preference_) {
    return hipFuncSetCacheConfig(reinterpret_cast<const void *>(kernel_), preference_);
}

template <class... Parameters_>
hipError_t hipLaunchKernel(void (*kernel_)(Parameters_...), dim3 grid_, dim3 block_, void **arguments_,
                           size_t bytes_ = 0, hipStream_t stream_ = 0) {
    return hipLaunchKernel(reinterpret_cast<const void *>(kernel_), grid_, block_, arguments_, bytes_,
                           stream_);
}

template <class Value_> hipError_t hipHostGetDevicePointer(Value_ **device_, void *host_, unsigned flags_) {
    return hipHostGetDevicePointer((void **)device_, host_, flags_);
}
}
#endif
#endif

#endif
