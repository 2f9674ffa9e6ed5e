/* Room for an object that is never constructed, which is what nvcc makes of a __shared__ object with a
 * constructor. */
#ifndef CHIPIFY_COMPAT_STORAGE_H
#define CHIPIFY_COMPAT_STORAGE_H

#include "detail/base.h"

/* The host's max_align_t. That of an AMD GPU is smaller, as its long double is. */
typedef struct __attribute__((aligned(16))) {
    long long parts_[4];
} chipify_max_align_t;

#ifdef __cplusplus
extern "C++" {
namespace std {
using ::chipify_max_align_t;
}
}
#endif

#if CHIPIFY_GPU_COMPILER
extern "C++" {

template <class Object_> struct chipify_storage {
    alignas(Object_) unsigned char bytes_[sizeof(Object_)];
    CHIPIFY_DEVICE Object_ &get() { return *reinterpret_cast<Object_ *>(bytes_); }
};

/* The same in the device's memory, where it starts as zeros. The object's type is name_type. */
#if CHIPIFY_NVIDIA
#define CHIPIFY_UNCONSTRUCTED(specifiers_, name_) specifiers_ name_##_type name_
#define CHIPIFY_UNCONSTRUCTED_GLOBAL CHIPIFY_UNCONSTRUCTED
#else
template <class Object_> union chipify_zeroed {
    unsigned char bytes_[sizeof(Object_)];
    Object_ object_;
    constexpr chipify_zeroed() : bytes_() {}
};

#define CHIPIFY_UNCONSTRUCTED(specifiers_, name_)                                                            \
    specifiers_ chipify_zeroed<name_##_type> name_##_storage;                                                \
    static constexpr name_##_type &name_ = name_##_storage.object_

/* The storage takes the variable's symbol, which other declarations and files may name. */
#define CHIPIFY_UNCONSTRUCTED_GLOBAL(specifiers_, name_)                                                     \
    extern specifiers_ name_##_type name_;                                                                   \
    specifiers_ chipify_zeroed<name_##_type> name_##_storage __asm__(#name_)
#endif
}
#endif

#endif
