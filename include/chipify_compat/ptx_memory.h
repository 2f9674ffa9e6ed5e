/* PTX loads, stores and fences, on global or generic addresses. An ordered access is a volatile one, which
 * goes past the caches that are not coherent, with a fence before or after it. */
#ifndef CHIPIFY_COMPAT_PTX_MEMORY_H
#define CHIPIFY_COMPAT_PTX_MEMORY_H

#include "cache.h"
#include "ptx.h"

#if CHIPIFY_DEVICE_CXX
extern "C++" {

enum chipify_ptx_scope {
    chipify_scope_cta,
    chipify_scope_gpu,
    chipify_scope_sys,
    chipify_scope_gl = chipify_scope_gpu,
    chipify_scope = chipify_scope_gpu
};

enum chipify_ptx_order {
    chipify_order = 0,
    chipify_order_volatile = 1,
    chipify_order_acquire = 2,
    chipify_order_release = 4,
    chipify_order_acq_rel = 6,
    chipify_order_relaxed = 1,
    chipify_order_cg = 1,
    chipify_order_cv = 1,
    chipify_order_wt = 1
};

template <chipify_ptx_scope Scope_> CHIPIFY_HOST_DEVICE void chipify_ptx_fence(bool wanted_ = true) {
    if (!wanted_)
        return;
#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
    Scope_ == chipify_scope_cta   ? __threadfence_block()
    : Scope_ == chipify_scope_gpu ? __threadfence()
                                  : __threadfence_system();
#elif !CHIPIFY_NVIDIA
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

/* What one instruction moves. */
template <class Type_, int Count_> struct alignas(Count_ * sizeof(Type_)) chipify_ptx_vector {
    Type_ items_[Count_];
};

template <class Vector_, int Order_, chipify_ptx_scope Scope_>
CHIPIFY_CACHE_ACCESS Vector_ chipify_ptx_load(chipify_ptx_address from_) {
    const Vector_ *place_ = reinterpret_cast<const Vector_ *>(from_.byte_);
    const Vector_ vector_ = Order_ ? chipify_load_fresh(place_) : chipify_bit_cast<Vector_>(*place_);
    chipify_ptx_fence<Scope_>(Order_ & chipify_order_acquire);
    return vector_;
}

#define CHIPIFY_PTX_ACCESS(...)                                                                              \
    template <class Type_, int Order_ = chipify_order, chipify_ptx_scope Scope_ = chipify_scope,             \
              __VA_ARGS__>                                                                                   \
    CHIPIFY_CACHE_ACCESS void

CHIPIFY_PTX_ACCESS(class A_) chipify_ptx_ld(A_ &a_, chipify_ptx_address from_) {
    chipify_ptx_mov(a_, chipify_ptx_load<chipify_ptx_vector<Type_, 1>, Order_, Scope_>(from_).items_[0]);
}

CHIPIFY_PTX_ACCESS(class A_, class B_) chipify_ptx_ld(A_ &a_, B_ &b_, chipify_ptx_address from_) {
    const auto vector_ = chipify_ptx_load<chipify_ptx_vector<Type_, 2>, Order_, Scope_>(from_);
    chipify_ptx_mov(a_, vector_.items_[0]);
    chipify_ptx_mov(b_, vector_.items_[1]);
}

CHIPIFY_PTX_ACCESS(class A_, class B_, class C_, class D_)
chipify_ptx_ld(A_ &a_, B_ &b_, C_ &c_, D_ &d_, chipify_ptx_address from_) {
    const auto vector_ = chipify_ptx_load<chipify_ptx_vector<Type_, 4>, Order_, Scope_>(from_);
    chipify_ptx_mov(a_, vector_.items_[0]);
    chipify_ptx_mov(b_, vector_.items_[1]);
    chipify_ptx_mov(c_, vector_.items_[2]);
    chipify_ptx_mov(d_, vector_.items_[3]);
}

CHIPIFY_PTX_ACCESS(class... Items_) chipify_ptx_st(chipify_ptx_address to_, Items_... items_) {
    chipify_ptx_vector<Type_, sizeof...(Items_)> vector_ = {{chipify_ptx_get<Type_>(items_)...}};
    const auto place_ = reinterpret_cast<decltype(vector_) *>(to_.byte_);
    chipify_ptx_fence<Scope_>(Order_ & chipify_order_release);
    if (Order_)
        chipify_store_through(place_, vector_);
    else /* The memory may hold any type. */
        CHIPIFY_CACHE_OR(memcpy, __builtin_memcpy)(place_, &vector_, sizeof vector_);
}
}
#endif

#endif
