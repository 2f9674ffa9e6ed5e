/* For --portable: keeps the error of every launch, with no edit where it stands. See last_error.h. */
#ifndef CHIPIFY_COMPAT_KEPT_LAUNCHES_H
#define CHIPIFY_COMPAT_KEPT_LAUNCHES_H

#include "last_error.h"

#if defined(__HIPCC__) && !CHIPIFY_NVIDIA && HIP_VERSION_MAJOR < 7
extern "C++" {

struct chipify_launch_keeper {
    ~chipify_launch_keeper() { chipify_keep_launch_error(); }
};

/* clang starts a launch with the last function of this name that is declared. The keeper lasts until the
 * statement has ended. */
inline hipError_t __hipPushCallConfiguration(dim3 grid_, dim3 block_, size_t shared_ = 0,
                                             hipStream_t stream_ = nullptr,
                                             const chipify_launch_keeper & = {}) {
    hipError_t (*const own_)(dim3, dim3, size_t, hipStream_t) = __hipPushCallConfiguration;
    return own_(grid_, block_, shared_, stream_);
}
}
#endif

#endif
