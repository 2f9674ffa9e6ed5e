/* The standard library asks about a call from a host function, where clang does not see a __device__
 * operator(). These ask from a function of both sides, and leave pointers to members to the library. */
#ifndef CHIPIFY_COMPAT_CALL_TRAITS_H
#define CHIPIFY_COMPAT_CALL_TRAITS_H

#include "detail/base.h"

#ifdef __cplusplus
extern "C++" {
#include <type_traits>

template <class Type_> struct chipify_call_gives {
    typedef Type_ type;
};

template <class Type_> CHIPIFY_GPU_CODE(__host__ __device__) Type_ &&chipify_any_value();

template <class Callee_, class... Arguments_>
CHIPIFY_GPU_CODE(__host__ __device__)
auto chipify_ask_call(int)
    -> chipify_call_gives<decltype(chipify_any_value<Callee_>()(chipify_any_value<Arguments_>()...))>;

template <class Callee_, class... Arguments_>
CHIPIFY_GPU_CODE(__host__ __device__)
#if __cplusplus >= 201703L
std::invoke_result<Callee_, Arguments_...> chipify_ask_call(long);
#else
std::result_of<Callee_ && (Arguments_ && ...)> chipify_ask_call(long);
#endif

template <class Wanted_, class Answer_, class = void> struct chipify_call_fits : std::false_type {};
template <class Wanted_, class Answer_>
struct chipify_call_fits<Wanted_, Answer_,
                         typename std::conditional<true, void, typename Answer_::type>::type>
    : std::integral_constant<bool, std::is_void<Wanted_>::value ||
                                       std::is_convertible<typename Answer_::type, Wanted_>::value> {};

namespace std {
template <class Callee_, class... Arguments_>
struct chipify_invoke_result : decltype(chipify_ask_call<Callee_, Arguments_...>(0)) {};
template <class Callee_, class... Arguments_>
using chipify_invoke_result_t = typename chipify_invoke_result<Callee_, Arguments_...>::type;

template <class Call_> struct chipify_result_of;
template <class Callee_, class... Arguments_>
struct chipify_result_of<Callee_(Arguments_...)> : chipify_invoke_result<Callee_, Arguments_...> {};
template <class Call_> using chipify_result_of_t = typename chipify_result_of<Call_>::type;

template <class Wanted_, class... Call_>
struct chipify_is_invocable_r : chipify_call_fits<Wanted_, chipify_invoke_result<Call_...>> {};
template <class... Call_> struct chipify_is_invocable : chipify_is_invocable_r<void, Call_...> {};

#if __cplusplus >= 201402L
template <class... Call_> constexpr bool chipify_is_invocable_r_v = chipify_is_invocable_r<Call_...>::value;
template <class... Call_> constexpr bool chipify_is_invocable_v = chipify_is_invocable<Call_...>::value;
#endif
#if __cplusplus >= 202002L
template <class Callee_, class... Arguments_>
concept chipify_invocable = chipify_is_invocable_v<Callee_, Arguments_...>;
#endif
} // namespace std
}
#endif

#endif
