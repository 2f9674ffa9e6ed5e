/* What clang calls to round to bfloat16 in host code. GCC's runtime library has it only from version 13 on.
 */
#ifndef CHIPIFY_COMPAT_BFLOAT16_LINK_H
#define CHIPIFY_COMPAT_BFLOAT16_LINK_H

#include "detail/float16.h"

#if defined(__HIP__) && defined(__x86_64__) && defined(__ELF__) && !defined(__HIP_DEVICE_COMPILE__)
extern "C++" {

/* A bfloat16 is returned in the low bits of a float's register. */
#define CHIPIFY_TO_BFLOAT16(Wide_, symbol_)                                                                  \
    inline float chipify_to_bfloat16_bits(Wide_) __asm__(symbol_);                                           \
    __attribute__((used, visibility("hidden"))) inline float chipify_to_bfloat16_bits(Wide_ value_) {        \
        return chipify_bit_cast<float>(unsigned{chipify_narrow<7>(value_, chipify_rn).bits_});               \
    }

CHIPIFY_TO_BFLOAT16(float, "__truncsfbf2")
CHIPIFY_TO_BFLOAT16(double, "__truncdfbf2")
}
#endif

#endif
