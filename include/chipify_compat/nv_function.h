/* nvstd::function, which holds any callable, in host or device code. */
#ifndef CHIPIFY_COMPAT_NV_FUNCTION_H
#define CHIPIFY_COMPAT_NV_FUNCTION_H

#include "detail/base.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#include <nvfunctional>
#elif defined(__cplusplus)
#include <new>

extern "C++" {
namespace nvstd {

template <class> class function;

template <class Result_, class... Arguments_> class function<Result_(Arguments_...)> {
    /* Most callables fit in, which spares a kernel its slow heap. */
    alignas(16) char room_[64];
    void *callable_ = nullptr;
    Result_ (*call_)(void *, Arguments_ &&...) = nullptr;
    /* Copies the callable to that function, or destroys it if there is none. */
    void (*keep_)(const function &, function *) = nullptr;

    template <class Callable_> struct kind {
        static CHIPIFY_HOST_DEVICE Result_ call(void *callable_, Arguments_ &&...arguments_) {
            return static_cast<Result_>(
                (*static_cast<Callable_ *>(callable_))(static_cast<Arguments_ &&>(arguments_)...));
        }
        static CHIPIFY_HOST_DEVICE void keep(const function &from_, function *to_) {
            Callable_ *own_ = static_cast<Callable_ *>(from_.callable_);
            if (to_)
                to_->take(*own_);
            else if (from_.callable_ == from_.room_)
                own_->~Callable_();
            else
                delete own_;
        }
    };

    template <class Callable_> CHIPIFY_HOST_DEVICE void take(const Callable_ &given_) {
        const bool fits_ = sizeof(Callable_) <= sizeof room_ && alignof(Callable_) <= 16;
        callable_ = fits_ ? ::new (static_cast<void *>(room_)) Callable_(given_) : new Callable_(given_);
        call_ = kind<Callable_>::call;
        keep_ = kind<Callable_>::keep;
    }
    template <class Callable_> static CHIPIFY_HOST_DEVICE bool is_null(const Callable_ &) { return false; }
    template <class Callable_> static CHIPIFY_HOST_DEVICE bool is_null(Callable_ *given_) { return !given_; }

  public:
    typedef Result_ result_type;

    CHIPIFY_HOST_DEVICE function(decltype(nullptr) = nullptr) {}
    CHIPIFY_HOST_DEVICE function(const function &other_) { *this = other_; }
    template <class Callable_> CHIPIFY_HOST_DEVICE function(Callable_ given_) {
        if (!is_null(given_))
            take(given_);
    }
    CHIPIFY_HOST_DEVICE ~function() { *this = nullptr; }

    CHIPIFY_HOST_DEVICE function &operator=(decltype(nullptr)) {
        if (callable_)
            keep_(*this, nullptr);
        callable_ = nullptr;
        return *this;
    }
    CHIPIFY_HOST_DEVICE function &operator=(const function &other_) {
        if (this != &other_)
            *this = nullptr;
        if (this != &other_ && other_)
            other_.keep_(other_, this);
        return *this;
    }
    CHIPIFY_HOST_DEVICE void swap(function &other_) {
        const function own_(*this);
        *this = other_;
        other_ = own_;
    }

    CHIPIFY_HOST_DEVICE explicit operator bool() const { return callable_; }
    CHIPIFY_HOST_DEVICE bool operator==(decltype(nullptr)) const { return !callable_; }
    CHIPIFY_HOST_DEVICE bool operator!=(decltype(nullptr)) const { return callable_; }
    CHIPIFY_HOST_DEVICE Result_ operator()(Arguments_... arguments_) const {
        return call_(callable_, static_cast<Arguments_ &&>(arguments_)...);
    }
};
} // namespace nvstd
}
#endif

#endif
