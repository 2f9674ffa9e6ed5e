/* On x86, GCC works out the last argument of a call first, and clang the first. So host code such as
 * make_float2(rand(), rand()) would get other values. CHIPIFY_LAST_FIRST(a, b) stands for 2 to 8 arguments:
 * the first works out all of them in GCC's order, and the others fetch what it kept. */
#ifndef CHIPIFY_COMPAT_ARGUMENT_ORDER_H
#define CHIPIFY_COMPAT_ARGUMENT_ORDER_H

#include "detail/base.h"

#if defined(__HIP__) && defined(__x86_64__) && !defined(__HIP_DEVICE_COMPILE__) && !defined(_WIN32)
extern "C++" {
#include <type_traits>

template <int Place_, class Value_> CHIPIFY_HOST_DEVICE Value_ &chipify_argument() {
    static thread_local Value_ kept_;
    return kept_;
}

template <class First_> CHIPIFY_HOST_DEVICE First_ chipify_keep_arguments(First_ first_) {
    return first_;
}
template <class Later_, class Next_, class... Rest_>
CHIPIFY_HOST_DEVICE auto chipify_keep_arguments(Later_ later_, Next_ next_, Rest_... rest_) {
    chipify_argument<1 + sizeof...(Rest_), Later_>() = later_;
    return chipify_keep_arguments(next_, rest_...);
}

template <int Place_, class Value_> CHIPIFY_HOST_DEVICE auto chipify_kept_argument() {
    return chipify_argument<Place_, typename std::decay<Value_>::type>();
}
}

#define CHIPIFY_KEPT(place_, value_) chipify_kept_argument<place_, decltype(value_)>()
#define CHIPIFY_KEPT_2(a_, b_) CHIPIFY_KEPT(1, b_)
#define CHIPIFY_KEPT_3(a_, b_, c_) CHIPIFY_KEPT_2(a_, b_), CHIPIFY_KEPT(2, c_)
#define CHIPIFY_KEPT_4(a_, b_, c_, d_) CHIPIFY_KEPT_3(a_, b_, c_), CHIPIFY_KEPT(3, d_)
#define CHIPIFY_KEPT_5(a_, b_, c_, d_, e_) CHIPIFY_KEPT_4(a_, b_, c_, d_), CHIPIFY_KEPT(4, e_)
#define CHIPIFY_KEPT_6(a_, b_, c_, d_, e_, f_) CHIPIFY_KEPT_5(a_, b_, c_, d_, e_), CHIPIFY_KEPT(5, f_)
#define CHIPIFY_KEPT_7(a_, b_, c_, d_, e_, f_, g_) CHIPIFY_KEPT_6(a_, b_, c_, d_, e_, f_), CHIPIFY_KEPT(6, g_)
#define CHIPIFY_KEPT_8(a_, b_, c_, d_, e_, f_, g_, h_)                                                       \
    CHIPIFY_KEPT_7(a_, b_, c_, d_, e_, f_, g_), CHIPIFY_KEPT(7, h_)

#define CHIPIFY_REVERSED_2(a_, b_) b_, a_
#define CHIPIFY_REVERSED_3(a_, ...) CHIPIFY_REVERSED_2(__VA_ARGS__), a_
#define CHIPIFY_REVERSED_4(a_, ...) CHIPIFY_REVERSED_3(__VA_ARGS__), a_
#define CHIPIFY_REVERSED_5(a_, ...) CHIPIFY_REVERSED_4(__VA_ARGS__), a_
#define CHIPIFY_REVERSED_6(a_, ...) CHIPIFY_REVERSED_5(__VA_ARGS__), a_
#define CHIPIFY_REVERSED_7(a_, ...) CHIPIFY_REVERSED_6(__VA_ARGS__), a_
#define CHIPIFY_REVERSED_8(a_, ...) CHIPIFY_REVERSED_7(__VA_ARGS__), a_

#define CHIPIFY_BY_COUNT(name_, a_, b_, c_, d_, e_, f_, g_, h_, count_, ...) name_##count_
#define CHIPIFY_COUNTED(name_, ...) CHIPIFY_BY_COUNT(name_, __VA_ARGS__, 8, 7, 6, 5, 4, 3, 2, 1)(__VA_ARGS__)
#define CHIPIFY_LAST_FIRST(...)                                                                              \
    chipify_keep_arguments(CHIPIFY_COUNTED(CHIPIFY_REVERSED_, __VA_ARGS__)),                                 \
        CHIPIFY_COUNTED(CHIPIFY_KEPT_, __VA_ARGS__)
#else
#define CHIPIFY_LAST_FIRST(...) __VA_ARGS__
#endif

#endif
