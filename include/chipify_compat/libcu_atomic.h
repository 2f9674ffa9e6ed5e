/* cuda::atomic and atomic_ref, with their scopes, for host and device code. */
#ifndef CHIPIFY_COMPAT_LIBCU_ATOMIC_H
#define CHIPIFY_COMPAT_LIBCU_ATOMIC_H

#include "detail/ordered.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#include <cuda/atomic>
namespace chipify_cuda {
using namespace ::cuda;
}
namespace chipify_std {
using ::cuda::std::atomic;
using ::cuda::std::atomic_flag;
using ::cuda::std::atomic_ref;
using ::cuda::std::atomic_signal_fence;
using ::cuda::std::atomic_thread_fence;
using ::cuda::std::memory_order;
using ::cuda::std::memory_order_acq_rel;
using ::cuda::std::memory_order_acquire;
using ::cuda::std::memory_order_consume;
using ::cuda::std::memory_order_relaxed;
using ::cuda::std::memory_order_release;
using ::cuda::std::memory_order_seq_cst;
} // namespace chipify_std
#elif defined(__cplusplus)
#include <atomic>
#include <stddef.h>

extern "C++" {

namespace chipify_cuda {

enum thread_scope {
    thread_scope_system = chipify_reach_system,
    thread_scope_device = chipify_reach_device,
    thread_scope_block = chipify_reach_block,
    thread_scope_thread = chipify_reach_thread
};

using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

/* The operations of both classes. Place_ says where the value is. */
template <class Value_, thread_scope Scope_, class Place_> class chipify_atomic_operations : public Place_ {
    static_assert(sizeof(Value_) <= 8 && (sizeof(Value_) & (sizeof(Value_) - 1)) == 0,
                  "AMD GPUs have atomic operations on 1, 2, 4 and 8 bytes only");
    typedef chipify_unsigned<sizeof(Value_)> Word_;
    typedef chipify_ordered<Scope_> Access_;
    typedef std::conditional_t<std::is_pointer<Value_>{}, ptrdiff_t, Value_> Step_;

  public:
    typedef Value_ value_type;
    typedef Step_ difference_type;
    static constexpr bool is_always_lock_free = true;

    using Place_::Place_;

    CHIPIFY_HOST_DEVICE bool is_lock_free() const volatile { return true; }

    CHIPIFY_HOST_DEVICE Value_ load(memory_order order_ = memory_order_seq_cst) const volatile {
        return value_of_(Access_::load_(word_(), static_cast<int>(order_)));
    }
    CHIPIFY_HOST_DEVICE operator Value_() const volatile { return load(); }

    CHIPIFY_HOST_DEVICE void store(Value_ new_, memory_order order_ = memory_order_seq_cst) const volatile {
        Access_::store_(word_(), chipify_bits(new_), static_cast<int>(order_));
    }

    CHIPIFY_HOST_DEVICE Value_ exchange(Value_ new_, memory_order order_ = memory_order_seq_cst) const
        volatile {
        return value_of_(Access_::exchange_(word_(), chipify_bits(new_), static_cast<int>(order_)));
    }

    CHIPIFY_HOST_DEVICE bool compare_exchange_strong(Value_ &expected_, Value_ new_, memory_order order_,
                                                     memory_order else_) const volatile {
        Word_ seen_ = chipify_bits(expected_);
        if (Access_::swap_if_(word_(), seen_, chipify_bits(new_), static_cast<int>(order_),
                              static_cast<int>(else_)))
            return true;
        __builtin_memcpy(static_cast<void *>(__builtin_addressof(expected_)), &seen_, sizeof seen_);
        return false;
    }
    CHIPIFY_HOST_DEVICE bool compare_exchange_strong(Value_ &expected_, Value_ new_,
                                                     memory_order order_ = memory_order_seq_cst) const
        volatile {
        return compare_exchange_strong(expected_, new_, order_,
                                       order_ == memory_order_acq_rel   ? memory_order_acquire
                                       : order_ == memory_order_release ? memory_order_relaxed
                                                                        : order_);
    }
    template <class... Orders_>
    CHIPIFY_HOST_DEVICE bool compare_exchange_weak(Value_ &expected_, Value_ new_, Orders_... orders_) const
        volatile {
        return compare_exchange_strong(expected_, new_, orders_...);
    }

    CHIPIFY_HOST_DEVICE Value_ fetch_add(Step_ step_, memory_order order_ = memory_order_seq_cst) const
        volatile {
        return add_(step_, 1, order_, std::is_integral<Value_>());
    }
    CHIPIFY_HOST_DEVICE Value_ fetch_sub(Step_ step_, memory_order order_ = memory_order_seq_cst) const
        volatile {
        return add_(step_, -1, order_, std::is_integral<Value_>());
    }

    /* By compare-and-swap, as the instructions do nothing in gfx90a's managed memory. */
    CHIPIFY_HOST_DEVICE Value_ fetch_min(Value_ other_, memory_order order_ = memory_order_seq_cst) const
        volatile {
        return update_([other_](Value_ old_) { return other_ < old_ ? other_ : old_; }, order_);
    }
    CHIPIFY_HOST_DEVICE Value_ fetch_max(Value_ other_, memory_order order_ = memory_order_seq_cst) const
        volatile {
        return update_([other_](Value_ old_) { return old_ < other_ ? other_ : old_; }, order_);
    }

#define CHIPIFY_ATOMIC_BITS(name_, access_, assign_, operator_)                                              \
    CHIPIFY_HOST_DEVICE Value_ name_(Value_ mask_, memory_order order_ = memory_order_seq_cst)               \
        const volatile {                                                                                     \
        return value_of_(Access_::access_(word_(), chipify_bits(mask_), static_cast<int>(order_)));          \
    }                                                                                                        \
    CHIPIFY_HOST_DEVICE Value_ operator assign_(Value_ mask_) const volatile {                               \
        return static_cast<Value_>(name_(mask_) operator_ mask_);                                            \
    }

    CHIPIFY_ATOMIC_BITS(fetch_and, and_, &=, &)
    CHIPIFY_ATOMIC_BITS(fetch_or, or_, |=, |)
    CHIPIFY_ATOMIC_BITS(fetch_xor, xor_, ^=, ^)
#undef CHIPIFY_ATOMIC_BITS

    CHIPIFY_HOST_DEVICE Value_ operator+=(Step_ step_) const volatile {
        return static_cast<Value_>(fetch_add(step_) + step_);
    }
    CHIPIFY_HOST_DEVICE Value_ operator-=(Step_ step_) const volatile {
        return static_cast<Value_>(fetch_sub(step_) - step_);
    }
    CHIPIFY_HOST_DEVICE Value_ operator++() const volatile { return *this += 1; }
    CHIPIFY_HOST_DEVICE Value_ operator--() const volatile { return *this -= 1; }
    CHIPIFY_HOST_DEVICE Value_ operator++(int) const volatile { return fetch_add(1); }
    CHIPIFY_HOST_DEVICE Value_ operator--(int) const volatile { return fetch_sub(1); }

    CHIPIFY_HOST_DEVICE void wait(Value_ old_, memory_order order_ = memory_order_seq_cst) const volatile {
        chipify_spin_until([&] { return chipify_bits(load(order_)) != chipify_bits(old_); });
    }
    CHIPIFY_HOST_DEVICE void notify_one() const volatile {}
    CHIPIFY_HOST_DEVICE void notify_all() const volatile {}

  private:
    CHIPIFY_HOST_DEVICE Word_ *word_() const volatile {
        return static_cast<Word_ *>(const_cast<void *>(this->address_()));
    }

    /* The type need not have a default constructor. */
    static CHIPIFY_HOST_DEVICE Value_ value_of_(Word_ bits_) {
        alignas(Value_) char bytes_[sizeof bits_];
        return *static_cast<Value_ *>(__builtin_memcpy(bytes_, &bits_, sizeof bits_));
    }

    template <class Update_>
    CHIPIFY_HOST_DEVICE Value_ update_(Update_ next_, memory_order order_) const volatile {
        Value_ old_ = load(memory_order_relaxed);
        while (!compare_exchange_strong(old_, next_(old_), order_)) {
        }
        return old_;
    }

    CHIPIFY_HOST_DEVICE Value_ add_(Step_ step_, int sign_, memory_order order_, std::true_type) const
        volatile {
        const Word_ bits_ = chipify_bits(step_);
        return value_of_(Access_::add_(word_(), sign_ < 0 ? static_cast<Word_>(0 - bits_) : bits_,
                                       static_cast<int>(order_)));
    }
    CHIPIFY_HOST_DEVICE Value_ add_(Step_ step_, int sign_, memory_order order_, std::false_type) const
        volatile {
        return update_([=](Value_ old_) { return sign_ < 0 ? old_ - step_ : old_ + step_; }, order_);
    }
};

template <class Value_> struct chipify_atomic_own {
    chipify_atomic_own() = default;
    CHIPIFY_HOST_DEVICE constexpr chipify_atomic_own(Value_ start_) : value_(start_) {}
    CHIPIFY_HOST_DEVICE const volatile void *address_() const volatile { return __builtin_addressof(value_); }

    alignas(sizeof(Value_)) mutable Value_ value_;
};

template <class Value_> struct chipify_atomic_other {
    CHIPIFY_HOST_DEVICE chipify_atomic_other(Value_ &value_) : pointer_(__builtin_addressof(value_)) {}
    CHIPIFY_HOST_DEVICE const volatile void *address_() const volatile { return pointer_; }

    Value_ *pointer_;
};

/* A value that the threads of a scope access atomically. */
template <class Value_, thread_scope Scope_ = thread_scope_system>
struct atomic : chipify_atomic_operations<Value_, Scope_, chipify_atomic_own<Value_>> {
    atomic() = default;
    CHIPIFY_HOST_DEVICE constexpr atomic(Value_ start_) : atomic::chipify_atomic_operations(start_) {}
    atomic(const atomic &) = delete;
    atomic &operator=(const atomic &) = delete;
    CHIPIFY_HOST_DEVICE Value_ operator=(Value_ new_) { return this->store(new_), new_; }
    CHIPIFY_HOST_DEVICE Value_ operator=(Value_ new_) volatile { return this->store(new_), new_; }
};

/* Atomic access to an ordinary variable. */
template <class Value_, thread_scope Scope_ = thread_scope_system>
struct atomic_ref
    : chipify_atomic_operations<std::remove_cv_t<Value_>, Scope_, chipify_atomic_other<Value_>> {
    static constexpr size_t required_alignment = sizeof(Value_);

    CHIPIFY_HOST_DEVICE explicit atomic_ref(Value_ &value_) : atomic_ref::chipify_atomic_operations(value_) {}
    atomic_ref(const atomic_ref &) = default;
    atomic_ref &operator=(const atomic_ref &) = delete;
    CHIPIFY_HOST_DEVICE std::remove_cv_t<Value_> operator=(std::remove_cv_t<Value_> new_) const {
        return this->store(new_), new_;
    }
};

CHIPIFY_HOST_DEVICE void atomic_thread_fence(memory_order order_, thread_scope scope_ = thread_scope_system) {
    scope_ == thread_scope_system   ? chipify_ordered<thread_scope_system>::fence_(static_cast<int>(order_))
    : scope_ == thread_scope_device ? chipify_ordered<thread_scope_device>::fence_(static_cast<int>(order_))
                                    : chipify_ordered<thread_scope_block>::fence_(static_cast<int>(order_));
}

CHIPIFY_HOST_DEVICE void atomic_signal_fence(memory_order order_) {
    __atomic_signal_fence(static_cast<int>(order_));
}

} // namespace chipify_cuda

namespace chipify_std {

using chipify_cuda::atomic;
using chipify_cuda::atomic_ref;
using chipify_cuda::atomic_signal_fence;
using chipify_cuda::atomic_thread_fence;
using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

struct atomic_flag {
    atomic_flag() = default;
    CHIPIFY_HOST_DEVICE constexpr atomic_flag(bool is_set_) : state_(is_set_) {}

    CHIPIFY_HOST_DEVICE bool test(memory_order order_ = memory_order_seq_cst) const volatile {
        return state_.load(order_);
    }
    CHIPIFY_HOST_DEVICE bool test_and_set(memory_order order_ = memory_order_seq_cst) volatile {
        return state_.exchange(1, order_);
    }
    CHIPIFY_HOST_DEVICE void clear(memory_order order_ = memory_order_seq_cst) volatile {
        state_.store(0, order_);
    }
    CHIPIFY_HOST_DEVICE void wait(bool old_, memory_order order_ = memory_order_seq_cst) const volatile {
        state_.wait(old_, order_);
    }
    CHIPIFY_HOST_DEVICE void notify_one() volatile {}
    CHIPIFY_HOST_DEVICE void notify_all() volatile {}

    atomic<int> state_;
};

} // namespace chipify_std
}
#endif

#endif
