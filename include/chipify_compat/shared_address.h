/* Addresses in shared memory as 32-bit numbers. On both GPUs that is the distance from its start. */
#ifndef CHIPIFY_COMPAT_SHARED_ADDRESS_H
#define CHIPIFY_COMPAT_SHARED_ADDRESS_H

#include "detail/native.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

#if CHIPIFY_NVIDIA
CHIPIFY_DEVICE size_t chipify_cvta_generic_to_shared(const void *pointer_) {
    return __cvta_generic_to_shared(pointer_);
}

CHIPIFY_DEVICE void *chipify_cvta_shared_to_generic(size_t address_) {
    return __cvta_shared_to_generic(address_);
}
#else
typedef __attribute__((address_space(3))) void *chipify_shared_pointer;

/* The number that a __shared__ variable has as an address in PTX. */
CHIPIFY_DEVICE size_t chipify_cvta_generic_to_shared(const void *pointer_) {
    return static_cast<unsigned>(reinterpret_cast<size_t>((chipify_shared_pointer)pointer_));
}

/* The pointer to that place in shared memory. */
CHIPIFY_DEVICE void *chipify_cvta_shared_to_generic(size_t address_) {
    return (void *)reinterpret_cast<chipify_shared_pointer>(address_ & 0xffffffff);
}
#endif
}
#endif

#endif
