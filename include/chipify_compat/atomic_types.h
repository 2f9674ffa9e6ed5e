/* Overloads that HIP's atomic functions lack: 16-bit atomicCAS, bit operations on long long, and atomicAdd on
 * float vectors. They are templates so that HIP's or a project's own overload wins. */
#ifndef CHIPIFY_COMPAT_ATOMIC_TYPES_H
#define CHIPIFY_COMPAT_ATOMIC_TYPES_H

#include "detail/atomic_update.h"

#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
extern "C++" {

template <int = 0>
CHIPIFY_DEVICE unsigned short atomicCAS(unsigned short *address_, unsigned short expected_,
                                        unsigned short desired_) {
    return chipify_compare_and_swap<__HIP_MEMORY_SCOPE_AGENT>(address_, expected_, desired_);
}

#define CHIPIFY_ATOMIC_SIGNED(name_)                                                                         \
    template <int = 0> CHIPIFY_DEVICE long long name_(long long *address_, long long value_) {               \
        return static_cast<long long>(                                                                       \
            name_(chipify_bits_at(address_), static_cast<unsigned long long>(value_)));                      \
    }

CHIPIFY_ATOMIC_SIGNED(atomicAnd)
CHIPIFY_ATOMIC_SIGNED(atomicOr)
CHIPIFY_ATOMIC_SIGNED(atomicXor)
CHIPIFY_ATOMIC_SIGNED(atomicAnd_system)
CHIPIFY_ATOMIC_SIGNED(atomicOr_system)
CHIPIFY_ATOMIC_SIGNED(atomicXor_system)

#undef CHIPIFY_ATOMIC_SIGNED

/* As in CUDA, each element's sum is atomic, and the vector's as a whole is not. */
#define CHIPIFY_ATOMIC_VECTORS(name_)                                                                        \
    template <int = 0> CHIPIFY_DEVICE float2 name_(float2 *address_, float2 value_) {                        \
        float *parts_ = reinterpret_cast<float *>(address_);                                                 \
        return make_float2(name_(parts_, value_.x), name_(parts_ + 1, value_.y));                            \
    }                                                                                                        \
    template <int = 0> CHIPIFY_DEVICE float4 name_(float4 *address_, float4 value_) {                        \
        float *parts_ = reinterpret_cast<float *>(address_);                                                 \
        return make_float4(name_(parts_, value_.x), name_(parts_ + 1, value_.y),                             \
                           name_(parts_ + 2, value_.z), name_(parts_ + 3, value_.w));                        \
    }

CHIPIFY_ATOMIC_VECTORS(atomicAdd)
CHIPIFY_ATOMIC_VECTORS(atomicAdd_system)
}
#endif

#endif
