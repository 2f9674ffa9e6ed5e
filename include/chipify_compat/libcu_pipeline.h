/* cuda::memcpy_async and cuda::pipeline. The copy is made at once, so threads wait only for each other. */
#ifndef CHIPIFY_COMPAT_LIBCU_PIPELINE_H
#define CHIPIFY_COMPAT_LIBCU_PIPELINE_H

#include "detail/copy.h"
#include "libcu_barrier.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#include <cuda/pipeline>
#elif defined(__cplusplus)
extern "C++" {

namespace chipify_cuda {

template <size_t Alignment_> struct aligned_size_t {
    static constexpr size_t align = Alignment_;
    size_t value;

    CHIPIFY_HOST_DEVICE explicit constexpr aligned_size_t(size_t bytes_) : value(bytes_) {}
    CHIPIFY_HOST_DEVICE constexpr operator size_t() const { return value; }
};

enum class pipeline_role : unsigned char { producer, consumer };
enum class async_contract_fulfillment { none, async };

struct chipify_stage {
    chipify_phase_word produced_, consumed_;
};

template <thread_scope Scope_, unsigned char Stages_> struct pipeline_shared_state {
    chipify_stage stages_[Stages_];
    unsigned producers_, members_;
};

/* A ring of stages, which producers fill and consumers use up. */
template <thread_scope Scope_> class pipeline {
    typedef chipify_phases<Scope_> Phases_;

  public:
    CHIPIFY_HOST_DEVICE pipeline(chipify_stage *first_, unsigned count_, unsigned *left_)
        : stages_(first_), stage_count_(count_), members_(left_) {}
    pipeline(pipeline &&) = default;

    /* A phase before the first counts as over, so the first round finds every stage free. */
    CHIPIFY_HOST_DEVICE void producer_acquire() {
        Phases_::wait_(&stage_(head_).consumed_, head_ < stage_count_);
    }
    CHIPIFY_HOST_DEVICE void producer_commit() { pass_(stage_(head_).produced_, head_); }
    CHIPIFY_HOST_DEVICE void consumer_wait() {
        Phases_::wait_(&stage_(tail_).produced_, tail_ >= stage_count_);
    }
    CHIPIFY_HOST_DEVICE void consumer_release() { pass_(stage_(tail_).consumed_, tail_); }
    CHIPIFY_HOST_DEVICE bool quit() {
        return chipify_ordered<Scope_>::add_(members_, ~0U, __ATOMIC_ACQ_REL) == 1;
    }

  private:
    CHIPIFY_HOST_DEVICE chipify_stage &stage_(unsigned place_) const {
        return stages_[place_ < stage_count_ ? place_ : place_ - stage_count_];
    }
    CHIPIFY_HOST_DEVICE void pass_(chipify_phase_word &word_, unsigned &place_) {
        Phases_::arrive_(&word_, 1, false);
        place_ = place_ + 1 == 2 * stage_count_ ? 0 : place_ + 1;
    }

    chipify_stage *stages_;
    unsigned stage_count_;
    unsigned *members_;
    /* These go round the ring twice, and so hold the parity too. */
    unsigned head_ = 0, tail_ = 0;
};

/* A thread has nothing of its own to wait for. */
template <> class pipeline<thread_scope_thread> {
  public:
    CHIPIFY_HOST_DEVICE void producer_acquire() {}
    CHIPIFY_HOST_DEVICE void producer_commit() {}
    CHIPIFY_HOST_DEVICE void consumer_wait() {}
    CHIPIFY_HOST_DEVICE void consumer_release() {}
    CHIPIFY_HOST_DEVICE bool quit() { return true; }
};

CHIPIFY_HOST_DEVICE pipeline<thread_scope_thread> make_pipeline() {
    return {};
}

template <class Group_, thread_scope Scope_, unsigned char Stages_>
CHIPIFY_HOST_DEVICE pipeline<Scope_> chipify_start_pipeline(const Group_ &group_,
                                                            pipeline_shared_state<Scope_, Stages_> *state_,
                                                            size_t producers_, size_t consumers_) {
    if (group_.thread_rank() == 0) {
        state_->members_ = static_cast<unsigned>(group_.size());
        for (chipify_stage &stage_ : state_->stages_)
            stage_ = {chipify_phases<Scope_>::start_(static_cast<unsigned>(producers_)),
                      chipify_phases<Scope_>::start_(static_cast<unsigned>(consumers_))};
    }
    group_.sync();
    return {state_->stages_, Stages_, &state_->members_};
}

/* Every thread both produces and consumes. */
template <class Group_, thread_scope Scope_, unsigned char Stages_>
CHIPIFY_HOST_DEVICE pipeline<Scope_> make_pipeline(const Group_ &group_,
                                                   pipeline_shared_state<Scope_, Stages_> *state_) {
    return chipify_start_pipeline(group_, state_, group_.size(), group_.size());
}

template <class Group_, thread_scope Scope_, unsigned char Stages_>
CHIPIFY_HOST_DEVICE pipeline<Scope_>
make_pipeline(const Group_ &group_, pipeline_shared_state<Scope_, Stages_> *state_, size_t producers_) {
    return chipify_start_pipeline(group_, state_, producers_, group_.size() - producers_);
}

template <class Group_, thread_scope Scope_, unsigned char Stages_>
CHIPIFY_HOST_DEVICE pipeline<Scope_>
make_pipeline(const Group_ &group_, pipeline_shared_state<Scope_, Stages_> *state_, pipeline_role role_) {
    if (group_.thread_rank() == 0)
        state_->producers_ = 0;
    group_.sync();
    chipify_ordered<Scope_>::add_(&state_->producers_, role_ == pipeline_role::producer ? 1U : 0U,
                                  __ATOMIC_RELAXED);
    group_.sync();
    return make_pipeline(group_, state_, state_->producers_);
}

template <unsigned char>
CHIPIFY_HOST_DEVICE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &) {}
template <class Barrier_>
CHIPIFY_HOST_DEVICE void pipeline_producer_commit(pipeline<thread_scope_thread> &, Barrier_ &) {}

struct chipify_one_thread {
    static CHIPIFY_HOST_DEVICE constexpr size_t size() { return 1; }
    static CHIPIFY_HOST_DEVICE constexpr size_t thread_rank() { return 0; }
};

/* Each thread copies its share now, and so before it next arrives at the barrier or commits the stage. */
template <class Group_, class Meeting_>
CHIPIFY_HOST_DEVICE async_contract_fulfillment memcpy_async(const Group_ &group_, void *to_,
                                                            const void *from_, size_t bytes_, Meeting_ &) {
    chipify_copy(group_, to_, from_, bytes_);
    return async_contract_fulfillment::none;
}

template <class Meeting_>
CHIPIFY_HOST_DEVICE async_contract_fulfillment memcpy_async(void *to_, const void *from_, size_t bytes_,
                                                            Meeting_ &meeting_) {
    return chipify_cuda::memcpy_async(chipify_one_thread(), to_, from_, bytes_, meeting_);
}

} // namespace chipify_cuda
}
#endif

#endif
