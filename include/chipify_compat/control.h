/* Stopping and pausing a thread, and asking where a pointer points. */
#ifndef CHIPIFY_COMPAT_CONTROL_H
#define CHIPIFY_COMPAT_CONTROL_H

#include "detail/native.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

#if CHIPIFY_NVIDIA
CHIPIFY_WEAK CHIPIFY_DEVICE void chipify_trap() {
    __trap();
}
CHIPIFY_WEAK CHIPIFY_DEVICE void chipify_brkpt() {
    __brkpt();
}
CHIPIFY_WEAK CHIPIFY_DEVICE void chipify_nanosleep(unsigned nanoseconds_) {
    __nanosleep(nanoseconds_);
}
CHIPIFY_WEAK CHIPIFY_DEVICE unsigned chipify_isShared(const void *pointer_) {
    return __isShared(pointer_);
}
CHIPIFY_WEAK CHIPIFY_DEVICE unsigned chipify_isLocal(const void *pointer_) {
    return __isLocal(pointer_);
}
CHIPIFY_WEAK CHIPIFY_DEVICE unsigned chipify_isGlobal(const void *pointer_) {
    return __isGlobal(pointer_);
}
#else
/* A macro for the device's pass may put it into host code, which clang checks in that pass too. */
CHIPIFY_WEAK __attribute__((noreturn)) CHIPIFY_HOST_DEVICE void chipify_trap() {
    __builtin_trap();
}
CHIPIFY_WEAK CHIPIFY_DEVICE void chipify_brkpt() {
    __builtin_debugtrap();
}

/* CUDA promises a pause between nothing and twice the time asked, and at most a millisecond. One step here
 * is 64 clock cycles, which is under 128 ns at any clock above 500 MHz. */
CHIPIFY_WEAK CHIPIFY_DEVICE void chipify_nanosleep(unsigned nanoseconds_) {
    for (unsigned left_ = chipify_lesser(nanoseconds_, 1000000u); left_ >= 64; left_ -= 64)
        __builtin_amdgcn_s_sleep(1);
}

/* Not templates, in which clang takes these builtins for host functions. */
CHIPIFY_DEVICE unsigned chipify_isShared(const void *pointer_) {
    return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)pointer_);
}

CHIPIFY_DEVICE unsigned chipify_isLocal(const void *pointer_) {
    return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void *)pointer_);
}

/* Also true for __constant__ data, which AMD GPUs keep in global memory. */
CHIPIFY_WEAK CHIPIFY_DEVICE unsigned chipify_isGlobal(const void *pointer_) {
    return !chipify_isShared(pointer_) && !chipify_isLocal(pointer_);
}
#endif

/* A global address is its own generic address. */
CHIPIFY_WEAK CHIPIFY_DEVICE size_t chipify_cvta_generic_to_global(const void *pointer_) {
    return CHIPIFY_NATIVE_OR(__cvta_generic_to_global(pointer_), reinterpret_cast<size_t>(pointer_));
}

CHIPIFY_WEAK CHIPIFY_DEVICE void *chipify_cvta_global_to_generic(size_t address_) {
    return CHIPIFY_NATIVE_OR(__cvta_global_to_generic(address_), reinterpret_cast<void *>(address_));
}
}
#endif

#endif
