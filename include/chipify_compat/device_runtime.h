/* Calls of the runtime in functions that are compiled for the device, where HIP has none. */
#ifndef CHIPIFY_COMPAT_DEVICE_RUNTIME_H
#define CHIPIFY_COMPAT_DEVICE_RUNTIME_H

#include "detail/base.h"

/* nvcc only warns about a host call in a function for both sides. If the device gets there, it stops. */
#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA && defined(__HIP_DEVICE_COMPILE__)
#define CHIPIFY_HOST_CALL(...) chipify_stop_for<decltype(__VA_ARGS__)>()
extern "C++" {
template <class Result_> CHIPIFY_HOST_DEVICE Result_ chipify_stop_for() {
    __builtin_trap();
}
}
#else
#define CHIPIFY_HOST_CALL(...) __VA_ARGS__
#endif

#if !CHIPIFY_GPU_COMPILER
#define chipify_malloc hipMalloc
#define chipify_free hipFree
#else
extern "C++" {
#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
/* On the device, CUDA's calls use the heap of malloc. */
template <class Type_> CHIPIFY_HOST_DEVICE hipError_t chipify_malloc(Type_ **place_, size_t size_) {
    *place_ = static_cast<Type_ *>(malloc(size_));
    return *place_ || !size_ ? hipSuccess : hipErrorOutOfMemory;
}

CHIPIFY_HOST_DEVICE hipError_t chipify_free(void *memory_) {
    free(memory_);
    return hipSuccess;
}
#else
template <class Type_> CHIPIFY_HOST_DEVICE hipError_t chipify_malloc(Type_ **place_, size_t size_) {
    return hipMalloc(place_, size_);
}

CHIPIFY_HOST_DEVICE hipError_t chipify_free(void *memory_) {
    return hipFree(memory_);
}
#endif
}
#endif

#endif
