/* <cuda/std/numeric>. Device code cannot call the standard library's before C++20. */
#ifndef CHIPIFY_COMPAT_LIBCU_NUMERIC_H
#define CHIPIFY_COMPAT_LIBCU_NUMERIC_H

#include "detail/native.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#include <cuda/std/numeric>
namespace chipify_std {
using ::cuda::std::accumulate;
using ::cuda::std::adjacent_difference;
using ::cuda::std::exclusive_scan;
using ::cuda::std::inclusive_scan;
using ::cuda::std::inner_product;
using ::cuda::std::iota;
using ::cuda::std::partial_sum;
using ::cuda::std::reduce;
using ::cuda::std::transform_reduce;
} // namespace chipify_std
#elif defined(__cplusplus)
#include <functional>
#include <iterator>
#include <numeric>

extern "C++" {

namespace chipify_std {

template <class In_, class Sum_, class Add_ = std::plus<>>
CHIPIFY_HOST_DEVICE constexpr Sum_ accumulate(In_ at_, In_ end_, Sum_ sum_, Add_ add_ = {}) {
    for (; at_ != end_; ++at_)
        sum_ = add_(std::move(sum_), *at_);
    return sum_;
}

template <class In_, class Sum_ = typename std::iterator_traits<In_>::value_type, class Add_ = std::plus<>>
CHIPIFY_HOST_DEVICE constexpr Sum_ reduce(In_ at_, In_ end_, Sum_ sum_ = {}, Add_ add_ = {}) {
    return chipify_std::accumulate(at_, end_, sum_, add_);
}

template <class In_, class Other_, class Sum_, class Add_ = std::plus<>, class Multiply_ = std::multiplies<>>
CHIPIFY_HOST_DEVICE constexpr Sum_ inner_product(In_ at_, In_ end_, Other_ other_, Sum_ sum_, Add_ add_ = {},
                                                 Multiply_ multiply_ = {}) {
    for (; at_ != end_; ++at_, (void)++other_)
        sum_ = add_(std::move(sum_), multiply_(*at_, *other_));
    return sum_;
}

template <class In_, class Other_, class Sum_, class Add_ = std::plus<>, class Multiply_ = std::multiplies<>,
          class = decltype(std::declval<Multiply_>()(*std::declval<In_>(), *std::declval<Other_>()))>
CHIPIFY_HOST_DEVICE constexpr Sum_ transform_reduce(In_ at_, In_ end_, Other_ other_, Sum_ sum_,
                                                    Add_ add_ = {}, Multiply_ multiply_ = {}) {
    return chipify_std::inner_product(at_, end_, other_, sum_, add_, multiply_);
}

template <class In_, class Sum_, class Add_, class Change_,
          class = decltype(std::declval<Change_>()(*std::declval<In_>()))>
CHIPIFY_HOST_DEVICE constexpr Sum_ transform_reduce(In_ at_, In_ end_, Sum_ sum_, Add_ add_,
                                                    Change_ change_) {
    for (; at_ != end_; ++at_)
        sum_ = add_(std::move(sum_), change_(*at_));
    return sum_;
}

template <class Out_, class Value_>
CHIPIFY_HOST_DEVICE constexpr void iota(Out_ at_, Out_ end_, Value_ value_) {
    for (; at_ != end_; ++at_, (void)++value_)
        *at_ = value_;
}

template <class In_, class Out_, class Add_, class Sum_>
CHIPIFY_HOST_DEVICE constexpr Out_ inclusive_scan(In_ at_, In_ end_, Out_ out_, Add_ add_, Sum_ sum_) {
    for (; at_ != end_; ++at_, (void)++out_)
        *out_ = sum_ = add_(sum_, *at_);
    return out_;
}

template <class In_, class Out_, class Add_ = std::plus<>>
CHIPIFY_HOST_DEVICE constexpr Out_ inclusive_scan(In_ at_, In_ end_, Out_ out_, Add_ add_ = {}) {
    if (at_ == end_)
        return out_;
    const typename std::iterator_traits<In_>::value_type first_ = *at_;
    *out_ = first_;
    return chipify_std::inclusive_scan(++at_, end_, ++out_, add_, first_);
}

template <class In_, class Out_, class Add_ = std::plus<>>
CHIPIFY_HOST_DEVICE constexpr Out_ partial_sum(In_ at_, In_ end_, Out_ out_, Add_ add_ = {}) {
    return chipify_std::inclusive_scan(at_, end_, out_, add_);
}

template <class In_, class Out_, class Sum_, class Add_ = std::plus<>>
CHIPIFY_HOST_DEVICE constexpr Out_ exclusive_scan(In_ at_, In_ end_, Out_ out_, Sum_ sum_, Add_ add_ = {}) {
    for (; at_ != end_; ++at_, (void)++out_) {
        const Sum_ before_ = sum_;
        sum_ = add_(sum_, *at_);
        *out_ = before_;
    }
    return out_;
}

template <class In_, class Out_, class Subtract_ = std::minus<>>
CHIPIFY_HOST_DEVICE constexpr Out_ adjacent_difference(In_ at_, In_ end_, Out_ out_,
                                                       Subtract_ subtract_ = {}) {
    if (at_ == end_)
        return out_;
    typename std::iterator_traits<In_>::value_type last_ = *at_;
    for (*out_ = last_; ++out_, ++at_ != end_;) {
        const decltype(last_) next_ = *at_;
        *out_ = subtract_(next_, last_);
        last_ = next_;
    }
    return out_;
}

} // namespace chipify_std
}
#endif

#endif
