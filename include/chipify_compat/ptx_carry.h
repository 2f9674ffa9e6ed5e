/* PTX's sums with a carry flag. A chain may run across statements, macros and functions, so each thread
 * keeps its flag in shared memory. The optimiser reads it from a register wherever it sees the whole chain.
 */
#ifndef CHIPIFY_COMPAT_PTX_CARRY_H
#define CHIPIFY_COMPAT_PTX_CARRY_H

#include "ptx_integer.h"
#include "warp_lane.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

/* A type of its own, so that the compiler knows that no other store changes it. */
enum class chipify_carry : unsigned char {};

CHIPIFY_DEVICE chipify_carry &chipify_carry_flag() {
    __shared__ chipify_carry flags_[1024];
    return flags_[chipify_thread_in_block()];
}

enum { chipify_sets = 0, chipify_sets_cc = 1 };

template <class Type_, bool Sets_, class D_>
CHIPIFY_DEVICE void chipify_carry_sum(D_ &d_, chipify_ptx_in first_, chipify_ptx_in second_, bool carry_) {
    typedef chipify_unsigned<sizeof(Type_)> Word_;
    const Word_ a_ = chipify_ptx_get<Word_>(first_), plain_ = a_ + chipify_ptx_get<Word_>(second_);
    const Word_ sum_ = plain_ + carry_;
    if (Sets_)
        chipify_carry_flag() = static_cast<chipify_carry>((plain_ < a_) | (sum_ < plain_));
    chipify_ptx_mov(d_, static_cast<Type_>(sum_));
}

CHIPIFY_DEVICE bool chipify_has_carry() {
    return chipify_carry_flag() != chipify_carry{};
}

/* A difference is a sum with the complement, as on NVIDIA's GPUs: the flag is set unless it borrows. */
#define CHIPIFY_PTX_CARRY(name_, addend_, carry_)                                                            \
    template <class Type_, int Sets_, class D_>                                                              \
    CHIPIFY_DEVICE void name_(D_ &d_, chipify_ptx_in a_, chipify_ptx_in b_) {                                \
        chipify_carry_sum<Type_, Sets_>(d_, a_, addend_, carry_);                                            \
    }

CHIPIFY_PTX_CARRY(chipify_ptx_carry_add, b_, false)
CHIPIFY_PTX_CARRY(chipify_ptx_carry_addc, b_, chipify_has_carry())
CHIPIFY_PTX_CARRY(chipify_ptx_carry_sub, ~b_.bits_, true)
CHIPIFY_PTX_CARRY(chipify_ptx_carry_subc, ~b_.bits_, chipify_has_carry())

#define CHIPIFY_PTX_CARRY_PRODUCT(name_, multiply_, carry_)                                                  \
    template <class Type_, int Sets_, class D_>                                                              \
    CHIPIFY_DEVICE void name_(D_ &d_, chipify_ptx_in a_, chipify_ptx_in b_, chipify_ptx_in c_) {             \
        Type_ product_;                                                                                      \
        multiply_<Type_>(product_, a_, b_);                                                                  \
        chipify_carry_sum<Type_, Sets_>(d_, product_, c_, carry_);                                           \
    }

CHIPIFY_PTX_CARRY_PRODUCT(chipify_ptx_carry_mad_lo, chipify_ptx_mul_lo, false)
CHIPIFY_PTX_CARRY_PRODUCT(chipify_ptx_carry_mad_hi, chipify_ptx_mul_hi, false)
CHIPIFY_PTX_CARRY_PRODUCT(chipify_ptx_carry_madc_lo, chipify_ptx_mul_lo, chipify_has_carry())
CHIPIFY_PTX_CARRY_PRODUCT(chipify_ptx_carry_madc_hi, chipify_ptx_mul_hi, chipify_has_carry())
}
#endif

#endif
