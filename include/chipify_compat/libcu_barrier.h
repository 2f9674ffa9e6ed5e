/* cuda::barrier, latch and the semaphores. A thread that waits keeps its whole wavefront waiting. */
#ifndef CHIPIFY_COMPAT_LIBCU_BARRIER_H
#define CHIPIFY_COMPAT_LIBCU_BARRIER_H

#include "detail/phases.h"
#include "libcu_atomic.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/semaphore>
namespace chipify_std {
using ::cuda::std::barrier;
using ::cuda::std::binary_semaphore;
using ::cuda::std::counting_semaphore;
using ::cuda::std::latch;
} // namespace chipify_std
#elif defined(__cplusplus)
#include <new>
#include <stdint.h>

extern "C++" {

#pragma push_macro("max")
#undef max

namespace chipify_cuda {

struct chipify_no_completion {
    CHIPIFY_HOST_DEVICE void operator()() const {}
};

/* Takes no room unless there is a function, so that a plain barrier is the one word of PTX's mbarrier. */
template <class Function_> struct chipify_completion {
    chipify_completion() = default;
    CHIPIFY_HOST_DEVICE constexpr chipify_completion(Function_ given_) : function_(given_) {}
    CHIPIFY_HOST_DEVICE void complete_() { function_(); }

    Function_ function_;
};

template <> struct chipify_completion<chipify_no_completion> {
    chipify_completion() = default;
    CHIPIFY_HOST_DEVICE constexpr chipify_completion(chipify_no_completion) {}
    CHIPIFY_HOST_DEVICE void complete_() {}
};

/* Threads arrive, and later wait until all that are expected have arrived. */
template <thread_scope Scope_, class Function_ = chipify_no_completion>
class barrier : chipify_completion<Function_> {
    typedef chipify_phases<Scope_> Phases_;

  public:
    typedef chipify_phase_word arrival_token;

    barrier() = default;
    CHIPIFY_HOST_DEVICE constexpr barrier(ptrdiff_t expected_, Function_ given_ = Function_())
        : chipify_completion<Function_>(given_), word_(Phases_::start_(static_cast<unsigned>(expected_))) {}
    barrier(const barrier &) = delete;
    barrier &operator=(const barrier &) = delete;

    friend CHIPIFY_HOST_DEVICE void init(barrier *barrier_, ptrdiff_t expected_,
                                         Function_ given_ = Function_()) {
        ::new (static_cast<void *>(barrier_)) barrier(expected_, given_);
    }

    static CHIPIFY_HOST_DEVICE constexpr ptrdiff_t max() { return (1 << 20) - 1; }

    CHIPIFY_HOST_DEVICE arrival_token arrive(ptrdiff_t count_ = 1) {
        return Phases_::arrive_(&word_, static_cast<unsigned>(count_), false, [this] { this->complete_(); });
    }
    CHIPIFY_HOST_DEVICE void arrive_and_drop() {
        Phases_::arrive_(&word_, 1, true, [this] { this->complete_(); });
    }
    CHIPIFY_HOST_DEVICE void arrive_and_wait() { wait(arrive()); }
    CHIPIFY_HOST_DEVICE void wait(arrival_token &&token_) const { wait_parity(Phases_::parity_(token_)); }
    CHIPIFY_HOST_DEVICE void wait_parity(bool parity_) const { Phases_::wait_(&word_, parity_); }

    chipify_phase_word word_;
};

namespace device {
/* The barrier as PTX's mbarrier instructions take it. */
CHIPIFY_HOST_DEVICE uint64_t *barrier_native_handle(barrier<thread_scope_block> &barrier_) {
    return reinterpret_cast<uint64_t *>(&barrier_.word_);
}
} // namespace device

/* A count that threads lower, and wait to see at zero. */
template <thread_scope Scope_ = thread_scope_system> class latch {
  public:
    CHIPIFY_HOST_DEVICE constexpr latch(ptrdiff_t expected_) : left_(expected_) {}

    static CHIPIFY_HOST_DEVICE constexpr ptrdiff_t max() { return chipify_highest<ptrdiff_t>(); }

    CHIPIFY_HOST_DEVICE void count_down(ptrdiff_t count_ = 1) {
        left_.fetch_sub(count_, memory_order_release);
    }
    CHIPIFY_HOST_DEVICE bool try_wait() const { return left_.load(memory_order_acquire) == 0; }
    CHIPIFY_HOST_DEVICE void wait() const {
        chipify_spin_until([this] { return try_wait(); });
    }
    CHIPIFY_HOST_DEVICE void arrive_and_wait(ptrdiff_t count_ = 1) { count_down(count_), wait(); }

  private:
    atomic<ptrdiff_t, Scope_> left_;
};

/* A count of permits, which threads wait for, take and give back. */
template <thread_scope Scope_, ptrdiff_t Most_ = chipify_highest<int>()> class counting_semaphore {
  public:
    CHIPIFY_HOST_DEVICE constexpr counting_semaphore(ptrdiff_t permits_ = 0)
        : free_(static_cast<int>(permits_)) {}

    static CHIPIFY_HOST_DEVICE constexpr ptrdiff_t max() { return Most_; }

    CHIPIFY_HOST_DEVICE void release(ptrdiff_t count_ = 1) {
        free_.fetch_add(static_cast<int>(count_), memory_order_release);
    }
    CHIPIFY_HOST_DEVICE void acquire() {
        chipify_spin_until([this] { return try_acquire(); });
    }
    CHIPIFY_HOST_DEVICE bool try_acquire() {
        for (int seen_ = free_.load(memory_order_relaxed); seen_ > 0;)
            if (free_.compare_exchange_strong(seen_, seen_ - 1, memory_order_acquire))
                return true;
        return false;
    }

  private:
    atomic<int, Scope_> free_;
};

template <thread_scope Scope_> using binary_semaphore = counting_semaphore<Scope_, 1>;

} // namespace chipify_cuda

namespace chipify_std {
template <class Function_ = chipify_cuda::chipify_no_completion>
using barrier = chipify_cuda::barrier<chipify_cuda::thread_scope_system, Function_>;
typedef chipify_cuda::latch<> latch;
template <ptrdiff_t Most_ = chipify_highest<int>()>
using counting_semaphore = chipify_cuda::counting_semaphore<chipify_cuda::thread_scope_system, Most_>;
typedef counting_semaphore<1> binary_semaphore;
} // namespace chipify_std

#pragma pop_macro("max")
}
#endif

#endif
