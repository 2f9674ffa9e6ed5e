/* Conversions for macros and templates, where one piece of code meets several types. Each function changes
 * the types that differ in HIP, and passes on any other as it is. */
#ifndef CHIPIFY_COMPAT_GENERIC_H
#define CHIPIFY_COMPAT_GENERIC_H

#include "detail/base.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>

#ifdef __cplusplus
extern "C++" {

#define CHIPIFY_PASS_ON(name_)                                                                               \
    template <class Value_> CHIPIFY_HOST_DEVICE constexpr Value_ &&name_(Value_ &&value_) {                  \
        return static_cast<Value_ &&>(value_);                                                               \
    }

/* Whether it is const, a variable or a temporary, the type must get past the template above. */
#define CHIPIFY_CONVERT(name_, From_, To_, convert_)                                                         \
    CHIPIFY_HOST_DEVICE To_ name_(From_ const &value_) {                                                     \
        return convert_(value_);                                                                             \
    }                                                                                                        \
    CHIPIFY_HOST_DEVICE To_ name_(From_ &&value_) {                                                          \
        return convert_(value_);                                                                             \
    }

CHIPIFY_PASS_ON(chipify_bytes)
CHIPIFY_PASS_ON(chipify_number)
CHIPIFY_PASS_ON(chipify_signed)

#if !CHIPIFY_NVIDIA
/* A device address, so that bytes can be added to it. */
CHIPIFY_CONVERT(chipify_bytes, void *, char *, static_cast<char *>)
CHIPIFY_HOST_DEVICE char *&chipify_bytes(void *&address_) {
    return reinterpret_cast<char *&>(address_);
}

/* A handle, as the integer that it is in CUDA. */
#define CHIPIFY_AS_NUMBER(Handle_)                                                                           \
    CHIPIFY_CONVERT(chipify_number, Handle_, unsigned long long, reinterpret_cast<unsigned long long>)       \
    CHIPIFY_HOST_DEVICE unsigned long long chipify_number(Handle_ &handle_) {                                \
        return reinterpret_cast<unsigned long long>(handle_);                                                \
    }

CHIPIFY_AS_NUMBER(void *)
CHIPIFY_AS_NUMBER(hipTextureObject_t)
CHIPIFY_AS_NUMBER(hipSurfaceObject_t)

/* A member of char4 or its kin, which is signed char in CUDA. */
CHIPIFY_CONVERT(chipify_signed, char, signed char, static_cast<signed char>)
CHIPIFY_HOST_DEVICE signed char &chipify_signed(char &member_) {
    return reinterpret_cast<signed char &>(member_);
}
#endif

/* A pointer that is only read through, for a function that lacks the const. */
template <class Iterator_> CHIPIFY_HOST_DEVICE Iterator_ chipify_unconst(Iterator_ iterator_) {
    return iterator_;
}
template <class Value_> CHIPIFY_HOST_DEVICE Value_ *chipify_unconst(const Value_ *pointer_) {
    return const_cast<Value_ *>(pointer_);
}

/* In CUDA threadIdx is a uint3, and that converts to a dim3 and back. */
template <class Index_> CHIPIFY_HOST_DEVICE uint3 chipify_uint3(const Index_ &index_) {
    return make_uint3(index_.x, index_.y, index_.z);
}

template <class Index_> CHIPIFY_HOST_DEVICE dim3 chipify_dim3(const Index_ &index_) {
    return dim3(index_.x, index_.y, index_.z);
}
}
#endif
#endif

#endif
