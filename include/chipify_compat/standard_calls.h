/* Calls of the standard library that nvcc compiles for the device, and clang does not. */
#ifndef CHIPIFY_COMPAT_STANDARD_CALLS_H
#define CHIPIFY_COMPAT_STANDARD_CALLS_H

#include "detail/base.h"

#if defined(__cplusplus) && __cplusplus >= 201402L
extern "C++" {
#if __cplusplus >= 201703L
#include <variant>
#endif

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

/* An array, an optional value or a variant, whose failed check stops the kernel instead of throwing. */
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

#if __cplusplus >= 201703L
#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__) || !defined(__cpp_exceptions)
#define CHIPIFY_BAD_VARIANT() __builtin_trap()
#else
#define CHIPIFY_BAD_VARIANT() throw std::bad_variant_access()
#endif

template <class Item_> CHIPIFY_HOST_DEVICE constexpr Item_ &chipify_held(Item_ *item_) {
    if (!item_)
        CHIPIFY_BAD_VARIANT();
    return *item_;
}

/* Unlike variant_size, it also serves a class that derives from a variant. */
template <class... Items_>
CHIPIFY_HOST_DEVICE std::integral_constant<size_t, sizeof...(Items_)>
chipify_alternatives(const std::variant<Items_...> &) {
    return {};
}

namespace std {
template <class Item_, class Variant_>
CHIPIFY_HOST_DEVICE constexpr auto &get(chipify_checking<Variant_> checked_) {
    return chipify_held(std::get_if<Item_>(&checked_.holder_));
}
template <size_t Index_, class Variant_>
CHIPIFY_HOST_DEVICE constexpr auto &get(chipify_checking<Variant_> checked_) {
    return chipify_held(std::get_if<Index_>(&checked_.holder_));
}

template <size_t Index_ = 0, class Visitor_, class Variant_>
CHIPIFY_HOST_DEVICE constexpr decltype(auto) visit(Visitor_ &&visitor_, chipify_checking<Variant_> checked_) {
    if constexpr (Index_ + 1 < decltype(chipify_alternatives(checked_.holder_))::value)
        if (checked_.holder_.index() != Index_)
            return std::visit<Index_ + 1>(static_cast<Visitor_ &&>(visitor_), checked_);
    return static_cast<Visitor_ &&>(visitor_)(std::get<Index_>(checked_));
}

template <class Visitor_, class First_, class Second_>
CHIPIFY_HOST_DEVICE constexpr decltype(auto) visit(Visitor_ &&visitor_, First_ &&first_,
                                                   chipify_checking<Second_> second_) {
    const auto with_ = [&](auto &one_) -> decltype(auto) {
        return std::visit([&](auto &other_) -> decltype(auto) { return visitor_(one_, other_); }, second_);
    };
    return std::visit(with_, chipify_checked(first_));
}
} // namespace std

namespace chipify_std {
using std::get;
} // namespace chipify_std
#endif
}
#endif

#endif
