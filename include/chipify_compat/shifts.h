/* An NVIDIA GPU shifts all bits out when the count reaches the type's width. An AMD GPU takes only the
 * count's low bits, so that (1 << 32) - 1 would be 0. The host's shifts stay as they are. */
#ifndef CHIPIFY_COMPAT_SHIFTS_H
#define CHIPIFY_COMPAT_SHIFTS_H

#include "detail/base.h"

#if defined(__HIP_DEVICE_COMPILE__) && !CHIPIFY_NVIDIA
extern "C++" {
#include <type_traits>

template <class Number_> struct chipify_shift {
    Number_ value_;

    template <class Count_> CHIPIFY_HOST_DEVICE constexpr Number_ operator<<(Count_ count_) const {
        return static_cast<unsigned>(count_) < 8 * sizeof(Number_)
                   ? static_cast<Number_>(static_cast<decltype(value_ + 0ull)>(value_)
                                          << static_cast<unsigned>(count_))
                   : 0;
    }
    template <class Count_> CHIPIFY_HOST_DEVICE constexpr Number_ operator>>(Count_ count_) const {
        return static_cast<unsigned>(count_) < 8 * sizeof(Number_) ? value_ >> static_cast<unsigned>(count_)
                                                                   : value_ >> (8 * sizeof(Number_) - 1) >> 1;
    }
};

/* In a macro or a template, other uses may shift a class. */
template <class Value_>
CHIPIFY_HOST_DEVICE constexpr typename std::enable_if<__is_class(Value_), Value_>::type
chipify_shifted(Value_ value_) {
    return value_;
}
template <class Value_, class = typename std::enable_if<!__is_class(Value_)>::type>
CHIPIFY_HOST_DEVICE constexpr auto chipify_shifted(Value_ value_) -> chipify_shift<decltype(+value_)> {
    return {+value_};
}
}
#else
#define chipify_shifted(...) (__VA_ARGS__)
#endif

#endif
