/* PTX's shuffles and votes, on warps of 32 lanes. */
#ifndef CHIPIFY_COMPAT_PTX_WARP_H
#define CHIPIFY_COMPAT_PTX_WARP_H

#include "ptx.h"
#include "warp.h"
#include "warp_sync.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

enum chipify_ptx_shuffle {
    chipify_shuffle_up,
    chipify_shuffle_down,
    chipify_shuffle_bfly,
    chipify_shuffle_idx
};

/* limits_ has the last lane that may be read in its low byte, and the bits that name a segment in the next.
 * For `up` the low byte is the first lane instead. Returns -1 for a source out of range. */
CHIPIFY_DEVICE int chipify_ptx_source_lane(chipify_ptx_shuffle kind_, unsigned operand_, unsigned limits_) {
    const int lane_ = chipify_laneid(), step_ = operand_ & 31, segment_ = limits_ >> 8 & 31;
    const int limit_ = (lane_ & segment_) | (limits_ & 31 & ~segment_);
    if (kind_ == chipify_shuffle_up)
        return lane_ - step_ >= limit_ ? lane_ - step_ : -1;
    const int indexed_ = (lane_ & segment_) | (step_ & ~segment_);
    const int source_ = kind_ == chipify_shuffle_down   ? lane_ + step_
                        : kind_ == chipify_shuffle_bfly ? lane_ ^ step_
                                                        : indexed_;
    return source_ <= limit_ ? source_ : -1;
}

/* The form d|p, which also tells whether the source was in range. */
template <chipify_ptx_shuffle Kind_, class D_, class InRange_>
CHIPIFY_DEVICE void chipify_ptx_shfl_test(D_ &d_, InRange_ &in_range_, chipify_ptx_in a_, chipify_ptx_in b_,
                                          chipify_ptx_in c_, chipify_ptx_in mask_ = chipify_activemask()) {
    const int source_ =
        chipify_ptx_source_lane(Kind_, chipify_ptx_get<unsigned>(b_), chipify_ptx_get<unsigned>(c_));
    chipify_ptx_mov(d_, chipify_shfl_sync(chipify_ptx_get<unsigned>(mask_), chipify_ptx_get<unsigned>(a_),
                                          source_ < 0 ? static_cast<int>(chipify_laneid()) : source_));
    chipify_ptx_mov(in_range_, source_ >= 0);
}

template <chipify_ptx_shuffle Kind_, class D_>
CHIPIFY_DEVICE void chipify_ptx_shfl(D_ &d_, chipify_ptx_in a_, chipify_ptx_in b_, chipify_ptx_in c_,
                                     chipify_ptx_in mask_ = chipify_activemask()) {
    bool unused_;
    chipify_ptx_shfl_test<Kind_>(d_, unused_, a_, b_, c_, mask_);
}

#define CHIPIFY_PTX_VOTE(name_, vote_)                                                                       \
    template <class D_>                                                                                      \
    CHIPIFY_DEVICE void name_(D_ &d_, chipify_ptx_in a_, chipify_ptx_in mask_ = chipify_activemask()) {      \
        chipify_ptx_mov(d_, vote_(chipify_ptx_get<unsigned>(mask_), chipify_ptx_get<bool>(a_)));             \
    }

CHIPIFY_PTX_VOTE(chipify_ptx_vote_all, chipify_all_sync)
CHIPIFY_PTX_VOTE(chipify_ptx_vote_any, chipify_any_sync)
CHIPIFY_PTX_VOTE(chipify_ptx_vote_uni, chipify_uni_sync)
CHIPIFY_PTX_VOTE(chipify_ptx_vote_ballot, chipify_ballot_sync)

template <class D_> CHIPIFY_DEVICE void chipify_ptx_activemask(D_ &d_) {
    chipify_ptx_mov(d_, chipify_activemask());
}
CHIPIFY_DEVICE void chipify_ptx_bar_warp_sync(chipify_ptx_in mask_) {
    chipify_syncwarp(chipify_ptx_get<unsigned>(mask_));
}
CHIPIFY_DEVICE unsigned chipify_ptx_warpid() {
    return chipify_thread_in_block() / 32;
}
}
#endif

#endif
