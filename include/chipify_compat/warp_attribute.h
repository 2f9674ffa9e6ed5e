/* The warp size as a device attribute, in the 32-lane layer. */
#ifndef CHIPIFY_COMPAT_WARP_ATTRIBUTE_H
#define CHIPIFY_COMPAT_WARP_ATTRIBUTE_H

#include "capability.h"
#include "warp_size.h"

#if CHIPIFY_HAS_HIP
/* hipDeviceGetAttribute, except that it gives the size of a warp, not of a wavefront. */
static inline hipError_t chipify_device_attribute(int *result_, hipDeviceAttribute_t attribute_,
                                                  int device_) {
    hipError_t status_ = chipify_capability_attribute(result_, attribute_, device_);
    if (status_ == hipSuccess && attribute_ == hipDeviceAttributeWarpSize)
        *result_ = chipify_warp_lanes(*result_);
    return status_;
}
#endif

#endif
