/* __launch_bounds__ with CUDA's arguments. HIP's second counts wavefronts for each SIMD unit, not blocks for
 * each multiprocessor. It has no third, and does not read a limit of 0 threads as none. */
#ifndef CHIPIFY_COMPAT_LAUNCH_BOUNDS_H
#define CHIPIFY_COMPAT_LAUNCH_BOUNDS_H

#include "detail/base.h"

#if CHIPIFY_NVIDIA
#define CHIPIFY_LAUNCH_BOUNDS __launch_bounds__
#elif !CHIPIFY_GPU_COMPILER
#define CHIPIFY_LAUNCH_BOUNDS(...)
#else
#define CHIPIFY_LAUNCH_BOUNDS(...)                                                                           \
    __launch_bounds__((chipify_thread_limit(__VA_ARGS__)), (chipify_least_waves(__VA_ARGS__)))

extern "C++" {

CHIPIFY_HOST_DEVICE constexpr int chipify_thread_limit(long long threads_, long long = 0, long long = 0) {
    return threads_ > 0 && threads_ < 1024 ? static_cast<int>(threads_) : 1024;
}

/* Four SIMD units share the blocks, and each holds eight wavefronts of 64 lanes or more. */
CHIPIFY_HOST_DEVICE constexpr int chipify_least_waves(long long threads_, long long blocks_ = 0,
                                                      long long = 0) {
    const long long waves_ = ((threads_ + 63) / 64 * blocks_ + 3) / 4;
    return waves_ < 1 ? 1 : waves_ > 8 ? 8 : static_cast<int>(waves_);
}
}
#endif

#endif
