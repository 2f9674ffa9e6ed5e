/* The size of a warp in the 32-lane layer, for host and device code alike. */
#ifndef CHIPIFY_COMPAT_WARP_SIZE_H
#define CHIPIFY_COMPAT_WARP_SIZE_H

#include "detail/base.h"

#ifdef __cplusplus
static constexpr int chipify_warpSize = 32;
#else
enum { chipify_warpSize = 32 };
#endif

/* The lanes of a warp on a device whose wavefronts have the given number. */
CHIPIFY_HOST_DEVICE int chipify_warp_lanes(int wavefront_lanes_) {
    return wavefront_lanes_ > chipify_warpSize ? chipify_warpSize : wavefront_lanes_;
}

#endif
