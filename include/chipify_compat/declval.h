/* clang lets a __device__ function name no host function, even inside decltype. */
#ifndef CHIPIFY_COMPAT_DECLVAL_H
#define CHIPIFY_COMPAT_DECLVAL_H

#include "detail/base.h"

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
#include <type_traits>
#include <utility>

extern "C++" {
namespace std {
/* The second parameter keeps it apart from the library's own. */
template <class Type_, int = 0> __device__ typename add_rvalue_reference<Type_>::type declval() noexcept;
} // namespace std
}
#endif

#endif
