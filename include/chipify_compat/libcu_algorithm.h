/* libcu++'s searches and copies. Device code cannot call the standard library's before C++20. */
#ifndef CHIPIFY_COMPAT_LIBCU_ALGORITHM_H
#define CHIPIFY_COMPAT_LIBCU_ALGORITHM_H

#include "detail/base.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#if __has_include(<cuda/std/algorithm>)
#include <cuda/std/algorithm>
#else
#include <cuda/std/__algorithm_>
#endif
namespace chipify_std {
using ::cuda::std::all_of;
using ::cuda::std::any_of;
using ::cuda::std::binary_search;
using ::cuda::std::copy;
using ::cuda::std::copy_if;
using ::cuda::std::copy_n;
using ::cuda::std::count;
using ::cuda::std::count_if;
using ::cuda::std::fill;
using ::cuda::std::fill_n;
using ::cuda::std::find;
using ::cuda::std::find_if;
using ::cuda::std::find_if_not;
using ::cuda::std::for_each;
using ::cuda::std::lower_bound;
using ::cuda::std::none_of;
using ::cuda::std::reverse;
using ::cuda::std::transform;
using ::cuda::std::upper_bound;
} // namespace chipify_std
#elif defined(__cplusplus)
#include <algorithm>
#include <functional>
#include <iterator>

extern "C++" {

namespace chipify_std {

template <class In_, class Test_> CHIPIFY_HOST_DEVICE constexpr In_ find_if(In_ at_, In_ end_, Test_ test_) {
    while (at_ != end_ && !test_(*at_))
        ++at_;
    return at_;
}

template <class In_, class Test_>
CHIPIFY_HOST_DEVICE constexpr In_ find_if_not(In_ at_, In_ end_, Test_ test_) {
    while (at_ != end_ && test_(*at_))
        ++at_;
    return at_;
}

template <class In_, class Value_>
CHIPIFY_HOST_DEVICE constexpr In_ find(In_ at_, In_ end_, const Value_ &value_) {
    while (at_ != end_ && !(*at_ == value_))
        ++at_;
    return at_;
}

template <class In_, class Test_> CHIPIFY_HOST_DEVICE constexpr bool all_of(In_ at_, In_ end_, Test_ test_) {
    return chipify_std::find_if_not(at_, end_, test_) == end_;
}

template <class In_, class Test_> CHIPIFY_HOST_DEVICE constexpr bool any_of(In_ at_, In_ end_, Test_ test_) {
    return chipify_std::find_if(at_, end_, test_) != end_;
}

template <class In_, class Test_> CHIPIFY_HOST_DEVICE constexpr bool none_of(In_ at_, In_ end_, Test_ test_) {
    return chipify_std::find_if(at_, end_, test_) == end_;
}

template <class In_, class Test_>
CHIPIFY_HOST_DEVICE constexpr auto count_if(In_ at_, In_ end_, Test_ test_) {
    typename std::iterator_traits<In_>::difference_type count_ = 0;
    for (; at_ != end_; ++at_)
        count_ += test_(*at_) ? 1 : 0;
    return count_;
}

template <class In_, class Value_>
CHIPIFY_HOST_DEVICE constexpr auto count(In_ at_, In_ end_, const Value_ &value_) {
    typename std::iterator_traits<In_>::difference_type count_ = 0;
    for (; at_ != end_; ++at_)
        count_ += *at_ == value_ ? 1 : 0;
    return count_;
}

template <class In_, class Action_>
CHIPIFY_HOST_DEVICE constexpr Action_ for_each(In_ at_, In_ end_, Action_ action_) {
    for (; at_ != end_; ++at_)
        action_(*at_);
    return action_;
}

template <class In_, class Out_> CHIPIFY_HOST_DEVICE constexpr Out_ copy(In_ at_, In_ end_, Out_ out_) {
    for (; at_ != end_; ++at_, (void)++out_)
        *out_ = *at_;
    return out_;
}

template <class In_, class Count_, class Out_>
CHIPIFY_HOST_DEVICE constexpr Out_ copy_n(In_ at_, Count_ count_, Out_ out_) {
    /* A stream's iterator must not read past the last item. */
    for (long long left_ = static_cast<long long>(count_); left_ > 0; ++out_) {
        *out_ = *at_;
        if (--left_)
            ++at_;
    }
    return out_;
}

template <class In_, class Out_, class Test_>
CHIPIFY_HOST_DEVICE constexpr Out_ copy_if(In_ at_, In_ end_, Out_ out_, Test_ test_) {
    for (; at_ != end_; ++at_) {
        if (test_(*at_)) {
            *out_ = *at_;
            ++out_;
        }
    }
    return out_;
}

template <class Out_, class Value_>
CHIPIFY_HOST_DEVICE constexpr void fill(Out_ at_, Out_ end_, const Value_ &value_) {
    for (; at_ != end_; ++at_)
        *at_ = value_;
}

template <class Out_, class Count_, class Value_>
CHIPIFY_HOST_DEVICE constexpr Out_ fill_n(Out_ at_, Count_ count_, const Value_ &value_) {
    for (long long left_ = static_cast<long long>(count_); left_ > 0; --left_, (void)++at_)
        *at_ = value_;
    return at_;
}

template <class In_, class Out_, class Change_>
CHIPIFY_HOST_DEVICE constexpr Out_ transform(In_ at_, In_ end_, Out_ out_, Change_ change_) {
    for (; at_ != end_; ++at_, (void)++out_)
        *out_ = change_(*at_);
    return out_;
}

template <class In_, class Other_, class Out_, class Join_>
CHIPIFY_HOST_DEVICE constexpr Out_ transform(In_ at_, In_ end_, Other_ other_, Out_ out_, Join_ join_) {
    for (; at_ != end_; ++at_, (void)++other_, (void)++out_)
        *out_ = join_(*at_, *other_);
    return out_;
}

template <class In_> CHIPIFY_HOST_DEVICE constexpr void reverse(In_ at_, In_ end_) {
    for (; at_ != end_ && at_ != --end_; ++at_) {
        typename std::iterator_traits<In_>::value_type kept_ = std::move(*at_);
        *at_ = std::move(*end_);
        *end_ = std::move(kept_);
    }
}

template <class In_, class Value_, class Less_ = std::less<>>
CHIPIFY_HOST_DEVICE constexpr In_ lower_bound(In_ at_, In_ end_, const Value_ &value_, Less_ less_ = {}) {
    for (auto count_ = std::distance(at_, end_); count_ > 0;) {
        In_ middle_ = std::next(at_, count_ / 2);
        const bool is_before_ = less_(*middle_, value_);
        at_ = is_before_ ? ++middle_ : at_;
        count_ = (count_ - is_before_) / 2;
    }
    return at_;
}

template <class In_, class Value_, class Less_ = std::less<>>
CHIPIFY_HOST_DEVICE constexpr In_ upper_bound(In_ at_, In_ end_, const Value_ &value_, Less_ less_ = {}) {
    for (auto count_ = std::distance(at_, end_); count_ > 0;) {
        In_ middle_ = std::next(at_, count_ / 2);
        const bool is_before_ = !less_(value_, *middle_);
        at_ = is_before_ ? ++middle_ : at_;
        count_ = (count_ - is_before_) / 2;
    }
    return at_;
}

template <class In_, class Value_, class Less_ = std::less<>>
CHIPIFY_HOST_DEVICE constexpr bool binary_search(In_ at_, In_ end_, const Value_ &value_, Less_ less_ = {}) {
    at_ = chipify_std::lower_bound(at_, end_, value_, less_);
    return at_ != end_ && !less_(value_, *at_);
}

} // namespace chipify_std
}
#endif

#endif
