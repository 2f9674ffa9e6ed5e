/* A macro may choose an intrinsic in the device's pass, and plain code in the host's. In each pass, nvcc
 * skips the functions of the other side, but clang checks them. These let them pass, and are never called. */
#ifndef CHIPIFY_COMPAT_DEVICE_PASS_H
#define CHIPIFY_COMPAT_DEVICE_PASS_H

#include "detail/native.h"

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {
/* Each stands for code that this pass leaves out. It is an error in a function that the pass does compile. */
[[noreturn]] __attribute__((host)) void chipify_only_on_host();
[[noreturn]] __attribute__((device)) void chipify_only_on_device();
}
#endif

#if defined(__cplusplus) && CHIPIFY_AMD_DEVICE_PASS
extern "C++" {
CHIPIFY_WEAK unsigned __byte_perm(unsigned, unsigned, unsigned);
CHIPIFY_WEAK unsigned __brev(unsigned);
CHIPIFY_WEAK unsigned long long __brevll(unsigned long long);
CHIPIFY_WEAK unsigned __funnelshift_l(unsigned, unsigned, unsigned);
CHIPIFY_WEAK unsigned __funnelshift_r(unsigned, unsigned, unsigned);
CHIPIFY_WEAK int __mulhi(int, int);
CHIPIFY_WEAK unsigned __umulhi(unsigned, unsigned);
CHIPIFY_WEAK long long __mul64hi(long long, long long);
CHIPIFY_WEAK unsigned long long __umul64hi(unsigned long long, unsigned long long);
CHIPIFY_WEAK int __float_as_int(float);
CHIPIFY_WEAK unsigned __float_as_uint(float);
CHIPIFY_WEAK float __int_as_float(int);
CHIPIFY_WEAK float __uint_as_float(unsigned);
CHIPIFY_WEAK long long __double_as_longlong(double);
CHIPIFY_WEAK double __longlong_as_double(long long);
CHIPIFY_WEAK float __fdividef(float, float);
CHIPIFY_WEAK int __clz(int);
CHIPIFY_WEAK int __clzll(long long);
CHIPIFY_WEAK int __ffs(int);
}
#endif

#endif
