/* The short forms of the standard library's traits, which C++11 lacks. A host compiler may be held to that.
 */
#ifndef CHIPIFY_COMPAT_TRAITS_H
#define CHIPIFY_COMPAT_TRAITS_H

#ifdef __cplusplus
#include <type_traits>

#pragma push_macro("type")
#undef type
extern "C++" {
template <bool Holds_, class A_, class B_>
using chipify_conditional = typename std::conditional<Holds_, A_, B_>::type;
template <bool Holds_, class Type_ = void>
using chipify_enable_if = typename std::enable_if<Holds_, Type_>::type;
template <class Type_> using chipify_remove_cv = typename std::remove_cv<Type_>::type;
template <class Type_> using chipify_decay = typename std::decay<Type_>::type;
}
#pragma pop_macro("type")
#endif

#endif
