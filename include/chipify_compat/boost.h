/* Before 1.86, Boost's integral_c works out the values next to an enumerator, which its type may not have.
 * clang rejects that, and with it lexical_cast, program_options and much more. Here such a value becomes 0.
 */
#ifndef CHIPIFY_COMPAT_BOOST_H
#define CHIPIFY_COMPAT_BOOST_H

#if defined(__HIP__) && !defined(BOOST_MPL_INTEGRAL_C_HPP_INCLUDED)
/* Up to clang 19, the error is a warning that can be turned off. */
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"
template <class T_, long long number_, T_ = static_cast<T_>(number_)> constexpr T_ chipify_if_in_range(int) {
    return static_cast<T_>(number_);
}
template <class T_, long long> constexpr T_ chipify_if_in_range(long) {
    return T_();
}
#pragma clang diagnostic pop

#if __has_include(<boost/version.hpp>) && __has_include(<boost/mpl/integral_c.hpp>)
#include <boost/version.hpp>

#if BOOST_VERSION < 108600
#include <boost/mpl/aux_/static_cast.hpp>

#pragma push_macro("BOOST_MPL_AUX_STATIC_CAST")
#undef BOOST_MPL_AUX_STATIC_CAST
#define BOOST_MPL_AUX_STATIC_CAST(T_, value_)                                                                \
    (__is_enum(T_) ? ::chipify_if_in_range<T_, static_cast<long long>(value_)>(0) : static_cast<T_>(value_))
#include <boost/mpl/integral_c.hpp>
#pragma pop_macro("BOOST_MPL_AUX_STATIC_CAST")
#endif
#endif
#endif

#endif
