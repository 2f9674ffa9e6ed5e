/* Launches with attributes. HIP 6 lacks them, and HIP 7 starts no kernel if it is given any but that of a
 * cooperative launch. The others here only tune NVIDIA's scheduler, and are ignored. */
#ifndef CHIPIFY_COMPAT_LAUNCH_ATTRIBUTES_H
#define CHIPIFY_COMPAT_LAUNCH_ATTRIBUTES_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>

/* An id that means nothing to HIP either. */
#define CHIPIFY_LAUNCH_HINT 0

typedef struct chipify_launch_attribute {
    int id;
    union {
        char pad[64];
        int cooperative, priority, programmaticStreamSerializationAllowed, syncPolicy, memSyncDomain;
        unsigned sharedMemCarveout;
        hipAccessPolicyWindow accessPolicyWindow;
        struct {
            unsigned char default_, remote;
        } memSyncDomainMap;
    } val;
} chipify_launch_attribute;

typedef struct chipify_launch_config {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    hipStream_t stream;
    chipify_launch_attribute *attrs;
    unsigned numAttrs;
} chipify_launch_config;

static inline hipError_t chipify_launch_with_array(const chipify_launch_config *config_, const void *kernel_,
                                                   void **arguments_) {
    for (unsigned i_ = 0; i_ < config_->numAttrs; i_++)
        if (config_->attrs[i_].id == (int)hipKernelNodeAttributeCooperative &&
            config_->attrs[i_].val.cooperative)
            return hipLaunchCooperativeKernel(kernel_, config_->gridDim, config_->blockDim, arguments_,
                                              (unsigned)config_->dynamicSmemBytes, config_->stream);
    return hipLaunchKernel(kernel_, config_->gridDim, config_->blockDim, arguments_,
                           config_->dynamicSmemBytes, config_->stream);
}

#ifdef __cplusplus
extern "C++" {
template <class... Parameters_>
hipError_t chipify_launch_converted(const chipify_launch_config *config_, const void *kernel_,
                                    Parameters_... values_) {
    const void *arguments_[] = {__builtin_addressof(values_)..., nullptr};
    return chipify_launch_with_array(config_, kernel_, const_cast<void **>(arguments_));
}

template <class... Parameters_, class... Arguments_>
hipError_t chipify_launch(const chipify_launch_config *config_, void (*kernel_)(Parameters_...),
                          Arguments_ &&...arguments_) {
    return chipify_launch_converted<Parameters_...>(config_, reinterpret_cast<const void *>(kernel_),
                                                    static_cast<Arguments_ &&>(arguments_)...);
}
}
#endif
#endif

#endif
