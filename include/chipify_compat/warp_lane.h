/* A thread's place in its 32-lane warp, and the two operations that the rest of the layer is built on.
 *
 * Threads fill a wavefront in linear order, so a 64-lane wavefront holds two whole warps. A lane or a mask
 * always counts from the start of the thread's own half. */
#ifndef CHIPIFY_COMPAT_WARP_LANE_H
#define CHIPIFY_COMPAT_WARP_LANE_H

#include "detail/base.h"

#if CHIPIFY_GPU_COMPILER
extern "C++" {

#if CHIPIFY_NVIDIA
CHIPIFY_DEVICE unsigned chipify_laneid() {
    unsigned lane_;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane_));
    return lane_;
}
#else
CHIPIFY_DEVICE unsigned chipify_laneid() {
    return __lane_id() & 31U;
}

/* The wavefront's lane at which this thread's warp starts: 0 or 32. */
CHIPIFY_DEVICE unsigned chipify_warp_start() {
    return __lane_id() & 32U;
}

/* The active lanes of this thread's warp for which the predicate holds. */
CHIPIFY_DEVICE unsigned chipify_warp_vote(int predicate_) {
    return static_cast<unsigned>(__ballot(predicate_) >> chipify_warp_start());
}

/* A broadcast often passes a variable that only the source lane has set. Passed by value without this mark,
 * it lets the compiler send every lane down the branch that sets it. clang misplaces the mark on a member
 * function, so those take references. */
#if __has_attribute(__maybe_undef__)
#define CHIPIFY_MAYBE_UNSET __attribute__((__maybe_undef__))
#else
#define CHIPIFY_MAYBE_UNSET
#endif

CHIPIFY_DEVICE int chipify_warp_read_word(CHIPIFY_MAYBE_UNSET int word_, unsigned lane_) {
    return __builtin_amdgcn_ds_bpermute(static_cast<int>((chipify_warp_start() + lane_) * 4), word_);
}

/* The object that has these bytes. Its type need not have a default constructor. */
template <class Value_> CHIPIFY_DEVICE Value_ chipify_object_from(const void *bytes_) {
    alignas(Value_) char storage_[sizeof(Value_)];
    return *static_cast<Value_ *>(__builtin_memcpy(storage_, bytes_, sizeof(Value_)));
}

/* The value that a lane of this thread's warp passes. It travels word by word. */
template <class Value_> CHIPIFY_DEVICE Value_ chipify_warp_read(const Value_ &value_, unsigned lane_) {
    int words_[(sizeof(Value_) + 3) / 4] = {};
    __builtin_memcpy(words_, __builtin_addressof(value_), sizeof(Value_));
    for (int &word_ : words_)
        word_ = chipify_warp_read_word(word_, lane_);
    return chipify_object_from<Value_>(words_);
}

template <class Value_>
CHIPIFY_DEVICE Value_ chipify_warp_read(const volatile Value_ &value_, unsigned lane_) {
    const Value_ copy_ = value_;
    return chipify_warp_read(copy_, lane_);
}
#endif

CHIPIFY_DEVICE unsigned chipify_lanemask_eq() {
    return 1U << chipify_laneid();
}
CHIPIFY_DEVICE unsigned chipify_lanemask_lt() {
    return chipify_lanemask_eq() - 1;
}
CHIPIFY_DEVICE unsigned chipify_lanemask_le() {
    return chipify_lanemask_eq() | chipify_lanemask_lt();
}
CHIPIFY_DEVICE unsigned chipify_lanemask_gt() {
    return ~chipify_lanemask_le();
}
CHIPIFY_DEVICE unsigned chipify_lanemask_ge() {
    return ~chipify_lanemask_lt();
}

/* The thread's linear index in its block, which decides its warp. */
CHIPIFY_DEVICE unsigned chipify_thread_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
}
#endif

#endif
