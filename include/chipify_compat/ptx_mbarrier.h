/* PTX's mbarrier, but for its counts of bytes in transit. */
#ifndef CHIPIFY_COMPAT_PTX_MBARRIER_H
#define CHIPIFY_COMPAT_PTX_MBARRIER_H

#include "mbarrier.h"
#include "ptx_shared.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER
extern "C++" {

CHIPIFY_DEVICE chipify_mbarrier_t *chipify_ptx_mbarrier(chipify_ptx_address barrier_) {
    return reinterpret_cast<chipify_mbarrier_t *>(barrier_.byte_);
}

CHIPIFY_DEVICE void chipify_ptx_mbarrier_init(chipify_ptx_address barrier_, chipify_ptx_in expected_) {
    chipify_mbarrier_init(chipify_ptx_mbarrier(barrier_), chipify_ptx_get<unsigned>(expected_));
}

#define CHIPIFY_PTX_ARRIVAL(name_, arrive_)                                                                  \
    template <class D_>                                                                                      \
    CHIPIFY_DEVICE void name_(D_ &token_, chipify_ptx_address barrier_, chipify_ptx_in count_ = 1) {         \
        chipify_ptx_mov(token_, arrive_(chipify_ptx_mbarrier(barrier_)));                                    \
        for (unsigned more_ = chipify_ptx_get<unsigned>(count_); more_ > 1; more_--)                         \
            arrive_(chipify_ptx_mbarrier(barrier_));                                                         \
    }

CHIPIFY_PTX_ARRIVAL(chipify_ptx_mbarrier_arrive, chipify_mbarrier_arrive)
CHIPIFY_PTX_ARRIVAL(chipify_ptx_mbarrier_arrive_drop, chipify_mbarrier_arrive_and_drop)

/* cp.async.mbarrier.arrive.noinc: the thread's copies are done, so it arrives now. */
CHIPIFY_DEVICE void chipify_ptx_mbarrier_copied(chipify_ptx_address barrier_) {
    chipify_mbarrier_arrive(chipify_ptx_mbarrier(barrier_));
}

/* mbarrier.test_wait and try_wait: has the phase of the token ended? */
template <class D_>
CHIPIFY_DEVICE void chipify_ptx_mbarrier_test(D_ &is_over_, chipify_ptx_address barrier_,
                                              chipify_ptx_in token_, chipify_ptx_in = 0) {
    chipify_ptx_mov(is_over_, chipify_mbarrier_test_wait(chipify_ptx_mbarrier(barrier_), token_.bits_));
}

template <class D_>
CHIPIFY_DEVICE void chipify_ptx_mbarrier_test_parity(D_ &is_over_, chipify_ptx_address barrier_,
                                                     chipify_ptx_in parity_, chipify_ptx_in = 0) {
    chipify_ptx_mov(is_over_,
                    chipify_mbarrier_test_wait_parity(chipify_ptx_mbarrier(barrier_), parity_.bits_ & 1));
}

template <class D_> CHIPIFY_DEVICE void chipify_ptx_mbarrier_pending_count(D_ &d_, chipify_ptx_in token_) {
    chipify_ptx_mov(d_, chipify_mbarrier_token_pending_count(token_.bits_));
}
}
#endif

#endif
