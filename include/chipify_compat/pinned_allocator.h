/* The allocator of pinned host memory that Thrust had until CUDA 12. */
#ifndef CHIPIFY_COMPAT_PINNED_ALLOCATOR_H
#define CHIPIFY_COMPAT_PINNED_ALLOCATOR_H

#include "detail/base.h"

#if defined(__cplusplus) && CHIPIFY_HAS_HIP
extern "C++" {
#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <new>

template <class T_> struct chipify_pinned_allocator {
    typedef T_ value_type;

    chipify_pinned_allocator() = default;
    template <class Other_> chipify_pinned_allocator(const chipify_pinned_allocator<Other_> &) {}

    T_ *allocate(std::size_t count_, const void * = nullptr) {
        void *memory_ = nullptr;
        if (count_ > max_size() || hipHostMalloc(&memory_, count_ * sizeof(T_), 0) != hipSuccess)
            throw std::bad_alloc();
        return static_cast<T_ *>(memory_);
    }
    void deallocate(T_ *memory_, std::size_t) { (void)hipHostFree(memory_); }
    std::size_t max_size() const { return ~std::size_t(0) / sizeof(T_); }

    template <class Other_> struct rebind {
        typedef chipify_pinned_allocator<Other_> other;
    };
    template <class Other_> bool operator==(const chipify_pinned_allocator<Other_> &) const { return true; }
    template <class Other_> bool operator!=(const chipify_pinned_allocator<Other_> &) const { return false; }
};
}
#endif

#endif
