/* Calls of the standard library that nvcc compiles for the device, and clang does not. */
#ifndef CHIPIFY_COMPAT_STANDARD_CALLS_H
#define CHIPIFY_COMPAT_STANDARD_CALLS_H

#include "detail/base.h"

#ifdef __cplusplus
extern "C++" {

/* For a function of math. The device's long double is a double. */
#if CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
CHIPIFY_DEVICE double chipify_widest(long double value_) {
    return static_cast<double>(value_);
}
inline long double chipify_widest(long double value_) {
    return value_;
}
#endif

/* In a template, other types pass. */
template <class Number_> CHIPIFY_HOST_DEVICE constexpr Number_ chipify_widest(Number_ value_) {
    return value_;
}

/* An array or an optional value, whose failed check stops the kernel instead of throwing. */
template <class Holder_> struct chipify_checking {
    Holder_ &holder_;

    CHIPIFY_HOST_DEVICE constexpr const chipify_checking *operator->() const { return this; }
#ifdef __HIP_DEVICE_COMPILE__
    CHIPIFY_HOST_DEVICE constexpr decltype(auto) at(decltype(sizeof 0) index_) const {
        return stop_unless_(index_ < holder_.size()), holder_[index_];
    }
    CHIPIFY_HOST_DEVICE constexpr decltype(auto) value() const {
        return stop_unless_(holder_.has_value()), *holder_;
    }
    static CHIPIFY_HOST_DEVICE constexpr void stop_unless_(bool holds_) {
        if (!holds_)
            __builtin_trap();
    }
#else
    CHIPIFY_HOST_DEVICE constexpr decltype(auto) at(decltype(sizeof 0) index_) const {
        return holder_.at(index_);
    }
    CHIPIFY_HOST_DEVICE constexpr decltype(auto) value() const { return holder_.value(); }
#endif
};

template <class Holder_>
CHIPIFY_HOST_DEVICE constexpr chipify_checking<Holder_> chipify_checked(Holder_ &holder_) {
    return {holder_};
}
template <class Holder_>
CHIPIFY_HOST_DEVICE constexpr chipify_checking<const Holder_> chipify_checked(const Holder_ &holder_) {
    return {holder_};
}
template <class Holder_>
CHIPIFY_HOST_DEVICE constexpr chipify_checking<Holder_> chipify_checked(Holder_ *holder_) {
    return {*holder_};
}
}
#endif

#endif
