/* PTX's atom and red: a relaxed atomic operation, between the fences that its ordering asks for. */
#ifndef CHIPIFY_COMPAT_PTX_ATOMIC_H
#define CHIPIFY_COMPAT_PTX_ATOMIC_H

#include "ptx_float.h"
#include "ptx_memory.h"

#if CHIPIFY_DEVICE_CXX
extern "C++" {

enum chipify_ptx_update {
    chipify_atom_add,
    chipify_atom_and,
    chipify_atom_or,
    chipify_atom_xor,
    chipify_atom_exch,
    chipify_atom_min,
    chipify_atom_max,
    chipify_atom_inc,
    chipify_atom_dec
};

#define CHIPIFY_PTX_RELAXED(cuda_, builtin_)                                                                 \
    CHIPIFY_CACHE_OR(cuda_(word_, bits_), builtin_(word_, bits_, __ATOMIC_RELAXED))

/* Returns the word that was found. */
template <class Word_>
CHIPIFY_CACHE_ACCESS Word_ chipify_ptx_swap_if(Word_ *word_, Word_ expected_, Word_ bits_) {
    return CHIPIFY_CACHE_OR(
        atomicCAS_system(word_, expected_, bits_),
        (__atomic_compare_exchange_n(word_, &expected_, bits_, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED),
         expected_));
}

/* The updates that take a loop: of integers, then the sums of floating-point types. */
template <class Int_, std::enable_if_t<std::is_integral<Int_>{}, int> = 0>
CHIPIFY_HOST_DEVICE Int_ chipify_ptx_updated(chipify_ptx_update update_, Int_ old_, Int_ operand_) {
    if (update_ == chipify_atom_inc)
        return old_ >= operand_ ? 0 : old_ + 1;
    if (update_ == chipify_atom_dec)
        return old_ == 0 || old_ > operand_ ? operand_ : old_ - 1;
    return update_ == chipify_atom_min ? chipify_lesser(old_, operand_) : chipify_larger(old_, operand_);
}

template <class Real_, std::enable_if_t<std::is_floating_point<Real_>{}, int> = 0>
CHIPIFY_HOST_DEVICE Real_ chipify_ptx_updated(chipify_ptx_update, Real_ old_, Real_ operand_) {
    return chipify_ptx_fadd_of<chipify_mode_ftz>(old_, operand_);
}

template <int Fraction_>
CHIPIFY_HOST_DEVICE chipify_float16x2<Fraction_> chipify_ptx_updated(chipify_ptx_update,
                                                                     chipify_float16x2<Fraction_> old_,
                                                                     chipify_float16x2<Fraction_> operand_) {
    return chipify_float16_apply(chipify_float16_add, 0, old_, operand_, operand_);
}

template <class Type_, class Word_>
CHIPIFY_CACHE_ACCESS Word_ chipify_ptx_fetch(chipify_ptx_update update_, Word_ *word_, Word_ bits_) {
    if (update_ == chipify_atom_add && chipify_is_integer<Type_>)
        return CHIPIFY_PTX_RELAXED(atomicAdd_system, __atomic_fetch_add);
    if (update_ == chipify_atom_and)
        return CHIPIFY_PTX_RELAXED(atomicAnd_system, __atomic_fetch_and);
    if (update_ == chipify_atom_or)
        return CHIPIFY_PTX_RELAXED(atomicOr_system, __atomic_fetch_or);
    if (update_ == chipify_atom_xor)
        return CHIPIFY_PTX_RELAXED(atomicXor_system, __atomic_fetch_xor);
    if (update_ == chipify_atom_exch)
        return CHIPIFY_PTX_RELAXED(atomicExch_system, __atomic_exchange_n);
    Word_ old_, found_ = chipify_load_fresh(word_);
    do {
        old_ = found_;
        const Type_ new_ =
            chipify_ptx_updated(update_, chipify_from_bits<Type_>(old_), chipify_from_bits<Type_>(bits_));
        found_ = chipify_ptx_swap_if(word_, old_, chipify_bits(new_));
    } while (found_ != old_);
    return old_;
}

template <class Type_, chipify_ptx_update Update_, int Order_, chipify_ptx_scope Scope_, class D_>
CHIPIFY_CACHE_ACCESS void chipify_ptx_atom(D_ &d_, chipify_ptx_address at_, chipify_ptx_in b_) {
    typedef chipify_unsigned<sizeof(Type_)> Word_;
    chipify_ptx_fence<Scope_>(Order_ & chipify_order_release);
    chipify_ptx_mov(d_, chipify_ptx_fetch<Type_>(Update_, reinterpret_cast<Word_ *>(at_.byte_),
                                                 chipify_ptx_get<Word_>(b_)));
    chipify_ptx_fence<Scope_>(Order_ & chipify_order_acquire);
}

template <class Type_, chipify_ptx_update Update_, int Order_, chipify_ptx_scope Scope_>
CHIPIFY_CACHE_ACCESS void chipify_ptx_red(chipify_ptx_address at_, chipify_ptx_in b_) {
    Type_ unused_;
    chipify_ptx_atom<Type_, Update_, Order_, Scope_>(unused_, at_, b_);
}

template <class Type_, int Order_, chipify_ptx_scope Scope_, class D_>
CHIPIFY_CACHE_ACCESS void chipify_ptx_atom_cas(D_ &d_, chipify_ptx_address at_, chipify_ptx_in expected_,
                                               chipify_ptx_in new_) {
    chipify_ptx_fence<Scope_>(Order_ & chipify_order_release);
    chipify_ptx_mov(d_, chipify_ptx_swap_if(reinterpret_cast<Type_ *>(at_.byte_),
                                            chipify_ptx_get<Type_>(expected_), chipify_ptx_get<Type_>(new_)));
    chipify_ptx_fence<Scope_>(Order_ & chipify_order_acquire);
}
}
#endif

#endif
