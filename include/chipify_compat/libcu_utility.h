/* Small utilities of libcu++ that the standard library has only from C++20, or not for device code. */
#ifndef CHIPIFY_COMPAT_LIBCU_UTILITY_H
#define CHIPIFY_COMPAT_LIBCU_UTILITY_H

#include "detail/native.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/utility>
namespace chipify_cuda {
using namespace ::cuda;
}
namespace chipify_std {
using ::cuda::std::cmp_equal;
using ::cuda::std::cmp_greater;
using ::cuda::std::cmp_greater_equal;
using ::cuda::std::cmp_less;
using ::cuda::std::cmp_less_equal;
using ::cuda::std::cmp_not_equal;
using ::cuda::std::exchange;
using ::cuda::std::get;
using ::cuda::std::in_range;
using ::cuda::std::invoke;
using ::cuda::std::is_constant_evaluated;
using ::cuda::std::iter_difference_t;
using ::cuda::std::iter_reference_t;
using ::cuda::std::iter_value_t;
using ::cuda::std::remove_cvref;
using ::cuda::std::remove_cvref_t;
using ::cuda::std::ssize;
using ::cuda::std::swap;
using ::cuda::std::to_underlying;
using ::cuda::std::type_identity;
using ::cuda::std::type_identity_t;
using ::cuda::std::unreachable;
} // namespace chipify_std
#elif defined(__cplusplus)
#include <iterator>
#include <stddef.h>
#include <tuple>
#include <utility>

extern "C++" {

/* Before clang 22, a deduction guide serves only the side that it is declared for. */
#if CHIPIFY_GPU_COMPILER && __clang_major__ < 22
#define CHIPIFY_GUIDE __host__ __device__
#else
#define CHIPIFY_GUIDE
#endif

/* Throws on the host, and stops the kernel on the device. */
template <class Error_, class... Words_>
[[noreturn]] CHIPIFY_HOST_DEVICE void chipify_fail(Words_... words_) {
#if defined(__cpp_exceptions) && !defined(__HIP_DEVICE_COMPILE__)
    throw Error_(words_...);
#else
    (void)sizeof...(words_);
    __builtin_trap();
#endif
}

namespace chipify_std {

using std::get;

/* Two parameters make it lose to the standard library's own, where a call finds both. */
template <class A_, class B_> CHIPIFY_HOST_DEVICE constexpr void swap(A_ &a_, B_ &b_) {
    A_ kept_ = std::move(a_);
    a_ = std::move(b_);
    b_ = std::move(kept_);
}

template <class A_, class B_, size_t Count_>
CHIPIFY_HOST_DEVICE constexpr void swap(A_ (&a_)[Count_], B_ (&b_)[Count_]) {
    for (size_t index_ = 0; index_ < Count_; index_++)
        chipify_std::swap(a_[index_], b_[index_]);
}

template <class Value_, class New_ = Value_>
CHIPIFY_HOST_DEVICE constexpr Value_ exchange(Value_ &value_, New_ &&new_) {
    Value_ old_ = std::move(value_);
    value_ = std::forward<New_>(new_);
    return old_;
}

template <class Type_> struct type_identity {
    typedef Type_ type;
};
template <class Type_> using type_identity_t = typename type_identity<Type_>::type;
template <class Type_> using remove_cvref_t = std::remove_cv_t<std::remove_reference_t<Type_>>;
template <class Type_> using remove_cvref = type_identity<remove_cvref_t<Type_>>;

template <class In_> using iter_value_t = typename std::iterator_traits<remove_cvref_t<In_>>::value_type;
template <class In_>
using iter_difference_t = typename std::iterator_traits<remove_cvref_t<In_>>::difference_type;
template <class In_> using iter_reference_t = decltype(*std::declval<In_ &>());

#if __cplusplus >= 201703L
template <class Function_, class... Arguments_>
CHIPIFY_HOST_DEVICE constexpr std::invoke_result_t<Function_, Arguments_...>
invoke(Function_ &&function_, Arguments_ &&...arguments_) {
    return std::apply(std::forward<Function_>(function_),
                      std::forward_as_tuple(std::forward<Arguments_>(arguments_)...));
}
#endif

[[noreturn]] CHIPIFY_HOST_DEVICE void unreachable() {
    __builtin_unreachable();
}

template <class Enum_> CHIPIFY_HOST_DEVICE constexpr auto to_underlying(Enum_ value_) {
    return static_cast<std::underlying_type_t<Enum_>>(value_);
}

template <class Range_>
CHIPIFY_HOST_DEVICE constexpr auto ssize(const Range_ &range_) -> decltype(range_.size(), ptrdiff_t()) {
    return static_cast<ptrdiff_t>(range_.size());
}
template <class Item_, ptrdiff_t Count_>
CHIPIFY_HOST_DEVICE constexpr ptrdiff_t ssize(const Item_ (&)[Count_]) {
    return Count_;
}

CHIPIFY_HOST_DEVICE constexpr bool is_constant_evaluated() {
    return __builtin_is_constant_evaluated();
}

#define CHIPIFY_COMPARISON(name_, operator_)                                                                 \
    template <class A_, class B_> CHIPIFY_HOST_DEVICE constexpr bool name_(A_ a_, B_ b_) {                   \
        return __extension__ static_cast<__int128>(a_) operator_ __extension__ static_cast<__int128>(b_);    \
    }

CHIPIFY_COMPARISON(cmp_equal, ==)
CHIPIFY_COMPARISON(cmp_not_equal, !=)
CHIPIFY_COMPARISON(cmp_less, <)
CHIPIFY_COMPARISON(cmp_less_equal, <=)
CHIPIFY_COMPARISON(cmp_greater, >)
CHIPIFY_COMPARISON(cmp_greater_equal, >=)

template <class Int_, class Other_> CHIPIFY_HOST_DEVICE constexpr bool in_range(Other_ value_) {
    return chipify_std::cmp_less_equal(chipify_lowest<Int_>(), value_) &&
           chipify_std::cmp_less_equal(value_, chipify_highest<Int_>());
}

} // namespace chipify_std

namespace chipify_cuda {

template <class A_, class B_>
CHIPIFY_HOST_DEVICE constexpr std::common_type_t<A_, B_> ceil_div(A_ a_, B_ b_) {
    return static_cast<std::common_type_t<A_, B_>>(a_ / b_ + (a_ % b_ != 0));
}
template <class A_, class B_>
CHIPIFY_HOST_DEVICE constexpr std::common_type_t<A_, B_> round_up(A_ a_, B_ b_) {
    return static_cast<std::common_type_t<A_, B_>>(chipify_cuda::ceil_div(a_, b_) * b_);
}
template <class A_, class B_>
CHIPIFY_HOST_DEVICE constexpr std::common_type_t<A_, B_> round_down(A_ a_, B_ b_) {
    return static_cast<std::common_type_t<A_, B_>>(a_ / b_ * b_);
}

template <class Int_> CHIPIFY_HOST_DEVICE constexpr int ilog2(Int_ number_) {
    return number_ > 1 ? 1 + chipify_cuda::ilog2(number_ / 2) : 0;
}
template <class Int_> CHIPIFY_HOST_DEVICE constexpr int ilog10(Int_ number_) {
    return number_ > 9 ? 1 + chipify_cuda::ilog10(number_ / 10) : 0;
}

#define CHIPIFY_EXTREME(name_, ...)                                                                          \
    template <class Type_ = void> struct name_ {                                                             \
        CHIPIFY_HOST_DEVICE constexpr Type_ operator()(const Type_ &a_, const Type_ &b_) const {             \
            return __VA_ARGS__ ? b_ : a_;                                                                    \
        }                                                                                                    \
    };                                                                                                       \
    template <> struct name_<void> {                                                                         \
        template <class A_, class B_>                                                                        \
        CHIPIFY_HOST_DEVICE constexpr std::common_type_t<A_, B_> operator()(const A_ &a_,                    \
                                                                            const B_ &b_) const {            \
            return __VA_ARGS__ ? b_ : a_;                                                                    \
        }                                                                                                    \
    };

CHIPIFY_EXTREME(maximum, a_ < b_)
CHIPIFY_EXTREME(minimum, !(a_ < b_))

/* clang can tell the result of a device lambda by itself. */
template <class, class Function_>
CHIPIFY_HOST_DEVICE constexpr std::decay_t<Function_> proclaim_return_type(Function_ &&function_) {
    return std::forward<Function_>(function_);
}

/* Only a hint. */
template <class Function_>
CHIPIFY_HOST_DEVICE constexpr Function_ proclaim_copyable_arguments(Function_ function_) {
    return function_;
}

} // namespace chipify_cuda
}
#endif

#endif
