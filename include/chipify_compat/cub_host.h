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
#endif

#endif
