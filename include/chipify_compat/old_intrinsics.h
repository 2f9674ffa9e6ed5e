/* The names without underscores that CUDA had for some intrinsics before version 12. Most arguments pass
 * through a conversion, so that a function of the same name from the project or a library wins. */
#ifndef CHIPIFY_COMPAT_OLD_INTRINSICS_H
#define CHIPIFY_COMPAT_OLD_INTRINSICS_H

#include "arithmetic.h"
#include "control.h"
#include "integer.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

template <class Type_> struct chipify_last_choice {
    Type_ value_;
    template <class Given_, class = decltype(static_cast<Type_>(*static_cast<Given_ *>(nullptr)))>
    __host__ __device__ chipify_last_choice(Given_ given_) : value_(static_cast<Type_>(given_)) {}
};

#define CHIPIFY_OLD_NAME(result, name, type, target)                                                         \
    CHIPIFY_WEAK CHIPIFY_DEVICE result name(chipify_last_choice<type> x_) {                                  \
        return target(x_.value_);                                                                            \
    }
CHIPIFY_OLD_NAME(float, saturate, float, chipify_saturatef)
CHIPIFY_OLD_NAME(int, float_as_int, float, __float_as_int)
CHIPIFY_OLD_NAME(unsigned, float_as_uint, float, __float_as_uint)
CHIPIFY_OLD_NAME(float, int_as_float, int, __int_as_float)
CHIPIFY_OLD_NAME(float, uint_as_float, unsigned, __uint_as_float)
CHIPIFY_OLD_NAME(int, float2int, float, chipify_float2int_rz)
CHIPIFY_OLD_NAME(unsigned, float2uint, float, chipify_float2uint_rz)
CHIPIFY_OLD_NAME(int, double2int, double, chipify_double2int_rz)
CHIPIFY_OLD_NAME(unsigned, double2uint, double, chipify_double2uint_rz)
CHIPIFY_OLD_NAME(float, int2float, int, static_cast<float>)
CHIPIFY_OLD_NAME(float, uint2float, unsigned, static_cast<float>)
#undef CHIPIFY_OLD_NAME

CHIPIFY_WEAK CHIPIFY_DEVICE int mul24(chipify_last_choice<int> a_, chipify_last_choice<int> b_) {
    return __mul24(a_.value_, b_.value_);
}
CHIPIFY_WEAK CHIPIFY_DEVICE unsigned umul24(chipify_last_choice<unsigned> a_,
                                            chipify_last_choice<unsigned> b_) {
    return chipify_umul24(a_.value_, b_.value_);
}

/* These are signed only if both factors are. */
template <class A_, class B_> CHIPIFY_DEVICE auto mulhi(A_ a_, B_ b_) -> decltype(a_ | b_) {
    return decltype(a_ | b_)(-1) > 0 ? __umulhi(a_, b_) : static_cast<unsigned>(__mulhi(a_, b_));
}
template <class A_, class B_> CHIPIFY_DEVICE auto mul64hi(A_ a_, B_ b_) -> decltype(a_ | b_) {
    return decltype(a_ | b_)(-1) > 0 ? __umul64hi(a_, b_)
                                     : static_cast<unsigned long long>(__mul64hi(a_, b_));
}

CHIPIFY_WEAK CHIPIFY_DEVICE void syncthreads() {
    __syncthreads();
}
CHIPIFY_WEAK CHIPIFY_DEVICE void threadfence(chipify_last_choice<bool> is_global_ = true) {
    is_global_.value_ ? __threadfence() : __threadfence_block();
}
CHIPIFY_WEAK CHIPIFY_DEVICE void trap() {
    chipify_trap();
}
}
#endif

#endif
