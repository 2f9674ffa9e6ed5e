/* A barrier in one word of memory, at which threads arrive and wait in separate steps. From its top, the word
 * has the parity of the phase, the count of threads that each phase expects, and the count still to come. */
#ifndef CHIPIFY_COMPAT_PHASES_H
#define CHIPIFY_COMPAT_PHASES_H

#include "ordered.h"

#if defined(__cplusplus) && !CHIPIFY_NVIDIA
extern "C++" {

typedef unsigned long long chipify_phase_word;

template <int Reach_> struct chipify_phases {
    typedef chipify_ordered<Reach_> Access_;

    static CHIPIFY_HOST_DEVICE constexpr chipify_phase_word start_(unsigned expected_) {
        return static_cast<chipify_phase_word>(expected_) << 32 | expected_;
    }

    /* Returns the word as it was, which is the token to wait with. The last to come starts the next phase. */
    template <class Completion_>
    static CHIPIFY_HOST_DEVICE chipify_phase_word arrive_(chipify_phase_word *word_, unsigned count_,
                                                          bool drops_, Completion_ &&complete_) {
        const chipify_phase_word taken_ = drops_ ? start_(count_) : count_;
        const chipify_phase_word old_ = Access_::add_(word_, 0 - taken_, __ATOMIC_ACQ_REL);
        if (static_cast<unsigned>(old_) == count_) {
            complete_();
            Access_::add_(word_, 1ULL << 63 | (old_ - taken_) << 1 >> 33, __ATOMIC_RELEASE);
        }
        chipify_lanes_meet();
        return old_;
    }

    static CHIPIFY_HOST_DEVICE chipify_phase_word arrive_(chipify_phase_word *word_, unsigned count_,
                                                          bool drops_) {
        return arrive_(word_, count_, drops_, [] {});
    }

    static CHIPIFY_HOST_DEVICE constexpr bool parity_(chipify_phase_word token_) { return token_ >> 63; }

    static CHIPIFY_HOST_DEVICE bool is_over_(const chipify_phase_word *word_, bool phase_) {
        return parity_(Access_::load_(word_, __ATOMIC_ACQUIRE)) != phase_;
    }

    static CHIPIFY_HOST_DEVICE void wait_(const chipify_phase_word *word_, bool phase_) {
        chipify_spin_until([&] { return is_over_(word_, phase_); });
    }
};
}
#endif

#endif
