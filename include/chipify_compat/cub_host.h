/* CUB's helpers for host code that hipCUB lacks. */
#ifndef CHIPIFY_COMPAT_CUB_HOST_H
#define CHIPIFY_COMPAT_CUB_HOST_H

#include "detail/base.h"

#include <stdlib.h>

#define CHIPIFY_CUB_DEBUG_EXIT(...)                                                                          \
    if (HipcubDebug((__VA_ARGS__))) {                                                                        \
        exit(1);                                                                                             \
    }

#if CHIPIFY_GPU_COMPILER
/* Makes a device the current one for as long as it lives. */
class chipify_switch_device {
    int before_ = -1;

  public:
    chipify_switch_device(int device_) {
        if (hipGetDevice(&before_) != hipSuccess || before_ == device_ || hipSetDevice(device_) != hipSuccess)
            before_ = -1;
    }
    ~chipify_switch_device() {
        if (before_ >= 0)
            (void)hipSetDevice(before_);
    }
};

/* The code and the GPU both count as of the capability that __CUDA_ARCH__ tells. */
inline hipError_t chipify_cub_version(int &version_, int = 0) {
    version_ = 800;
    return hipSuccess;
}

inline int chipify_cub_current_device() {
    int device_;
    return hipGetDevice(&device_) == hipSuccess ? device_ : -1;
}

inline int chipify_cub_device_count() {
    int count_;
    return hipGetDeviceCount(&count_) == hipSuccess ? count_ : -1;
}

inline hipError_t chipify_cub_sync_stream(hipStream_t stream_) {
    return hipStreamSynchronize(stream_);
}

template <class Kernel_>
hipError_t chipify_cub_occupancy(int &blocks_, Kernel_ kernel_, int threads_, int shared_bytes_ = 0) {
    return hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_, kernel_, threads_, shared_bytes_);
}
#endif

#endif
