/* PTX's match, redux and elect, on warps of 32 lanes. */
#ifndef CHIPIFY_COMPAT_PTX_MATCH_H
#define CHIPIFY_COMPAT_PTX_MATCH_H

#include "ptx.h"
#include "warp_match.h"
#include "warp_reduce.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

template <class Type_, class D_>
CHIPIFY_DEVICE void chipify_ptx_match_any(D_ &d_, chipify_ptx_in a_, chipify_ptx_in mask_) {
    chipify_ptx_mov(d_, chipify_match_any_sync(chipify_ptx_get<unsigned>(mask_), chipify_ptx_get<Type_>(a_)));
}

template <class Type_, class D_, class Same_>
CHIPIFY_DEVICE void chipify_ptx_match_all_test(D_ &d_, Same_ &same_, chipify_ptx_in a_,
                                               chipify_ptx_in mask_) {
    int alike_;
    chipify_ptx_mov(
        d_, chipify_match_all_sync(chipify_ptx_get<unsigned>(mask_), chipify_ptx_get<Type_>(a_), &alike_));
    chipify_ptx_mov(same_, alike_);
}

template <class Type_, class D_>
CHIPIFY_DEVICE void chipify_ptx_match_all(D_ &d_, chipify_ptx_in a_, chipify_ptx_in mask_) {
    bool unused_;
    chipify_ptx_match_all_test<Type_>(d_, unused_, a_, mask_);
}

#define CHIPIFY_PTX_REDUX(name_, reduce_)                                                                    \
    template <class Type_, class D_>                                                                         \
    CHIPIFY_DEVICE void name_(D_ &d_, chipify_ptx_in a_, chipify_ptx_in mask_) {                             \
        chipify_ptx_mov(d_, reduce_(chipify_ptx_get<unsigned>(mask_), chipify_ptx_get<Type_>(a_)));          \
    }

CHIPIFY_PTX_REDUX(chipify_ptx_redux_add, chipify_reduce_add_sync)
CHIPIFY_PTX_REDUX(chipify_ptx_redux_min, chipify_reduce_min_sync)
CHIPIFY_PTX_REDUX(chipify_ptx_redux_max, chipify_reduce_max_sync)
CHIPIFY_PTX_REDUX(chipify_ptx_redux_and, chipify_reduce_and_sync)
CHIPIFY_PTX_REDUX(chipify_ptx_redux_or, chipify_reduce_or_sync)
CHIPIFY_PTX_REDUX(chipify_ptx_redux_xor, chipify_reduce_xor_sync)

/* elect.sync: chooses the mask's first lane. */
template <class D_, class Chosen_>
CHIPIFY_DEVICE void chipify_ptx_elect(D_ &d_, Chosen_ &is_chosen_, chipify_ptx_in mask_) {
    const unsigned first_ = chipify_reduce_min_sync(chipify_ptx_get<unsigned>(mask_), chipify_laneid());
    chipify_ptx_mov(d_, first_);
    chipify_ptx_mov(is_chosen_, first_ == chipify_laneid());
}
}
#endif

#endif
