/* The barrier objects of cuda_awbarrier.h, in shared memory. A thread that waits keeps its wavefront waiting.
 */
#ifndef CHIPIFY_COMPAT_MBARRIER_H
#define CHIPIFY_COMPAT_MBARRIER_H

#include "detail/phases.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER && CHIPIFY_NVIDIA
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline_primitives.h>
#define chipify_mbarrier_t __mbarrier_t
#define chipify_mbarrier_token_t __mbarrier_token_t
#define chipify_mbarrier_maximum_count __mbarrier_maximum_count
#define chipify_mbarrier_init __mbarrier_init
#define chipify_mbarrier_inval __mbarrier_inval
#define chipify_mbarrier_arrive __mbarrier_arrive
#define chipify_mbarrier_arrive_and_drop __mbarrier_arrive_and_drop
#define chipify_mbarrier_test_wait __mbarrier_test_wait
#define chipify_mbarrier_test_wait_parity __mbarrier_test_wait_parity
#define chipify_mbarrier_token_pending_count __mbarrier_token_pending_count
#define chipify_pipeline_arrive_on __pipeline_arrive_on
#define chipify_mbarrier_try_wait __mbarrier_try_wait
#define chipify_mbarrier_try_wait_parity __mbarrier_try_wait_parity
#elif defined(__cplusplus) && CHIPIFY_GPU_COMPILER
#include <stdint.h>

extern "C++" {

typedef uint64_t chipify_mbarrier_t;
typedef uint64_t chipify_mbarrier_token_t;
typedef chipify_phases<chipify_reach_block> chipify_block_phases;

CHIPIFY_DEVICE chipify_phase_word *chipify_mbarrier_word(chipify_mbarrier_t *barrier_) {
    return reinterpret_cast<chipify_phase_word *>(barrier_);
}

CHIPIFY_HOST_DEVICE uint32_t chipify_mbarrier_maximum_count() {
    return (1U << 14) - 1;
}

CHIPIFY_DEVICE void chipify_mbarrier_init(chipify_mbarrier_t *barrier_, uint32_t expected_) {
    *chipify_mbarrier_word(barrier_) = chipify_block_phases::start_(expected_);
}

CHIPIFY_DEVICE void chipify_mbarrier_inval(chipify_mbarrier_t *) {}

CHIPIFY_DEVICE chipify_mbarrier_token_t chipify_mbarrier_arrive(chipify_mbarrier_t *barrier_) {
    return chipify_block_phases::arrive_(chipify_mbarrier_word(barrier_), 1, false);
}

CHIPIFY_DEVICE chipify_mbarrier_token_t chipify_mbarrier_arrive_and_drop(chipify_mbarrier_t *barrier_) {
    return chipify_block_phases::arrive_(chipify_mbarrier_word(barrier_), 1, true);
}

CHIPIFY_DEVICE bool chipify_mbarrier_test_wait_parity(chipify_mbarrier_t *barrier_, bool parity_) {
    return chipify_block_phases::is_over_(chipify_mbarrier_word(barrier_), parity_);
}

CHIPIFY_DEVICE bool chipify_mbarrier_test_wait(chipify_mbarrier_t *barrier_,
                                               chipify_mbarrier_token_t token_) {
    return chipify_mbarrier_test_wait_parity(barrier_, chipify_block_phases::parity_(token_));
}

/* These may give up before the time that they are allowed, and do so at once. */
CHIPIFY_DEVICE bool chipify_mbarrier_try_wait_parity(chipify_mbarrier_t *barrier_, bool parity_, uint32_t) {
    return chipify_mbarrier_test_wait_parity(barrier_, parity_);
}

CHIPIFY_DEVICE bool chipify_mbarrier_try_wait(chipify_mbarrier_t *barrier_, chipify_mbarrier_token_t token_,
                                              uint32_t) {
    return chipify_mbarrier_test_wait(barrier_, token_);
}

CHIPIFY_DEVICE uint32_t chipify_mbarrier_token_pending_count(chipify_mbarrier_token_t token_) {
    return static_cast<uint32_t>(token_);
}

/* Holds the phase open until the thread's copies are done, which they already are. */
CHIPIFY_DEVICE void chipify_pipeline_arrive_on(chipify_mbarrier_t *) {}
}
#endif

#endif
