/* Before C++20, std::swap is a host function. nvcc only warns where a function for both sides calls it. */
#ifndef CHIPIFY_COMPAT_SWAP_H
#define CHIPIFY_COMPAT_SWAP_H

#include "detail/base.h"

#if defined(__cplusplus) && __cplusplus < 202002L && CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
#include <utility>

extern "C++" {
namespace std {
/* The second parameter keeps it apart from the library's own. */
template <class Type_, int = 0> __device__ void swap(Type_ &left_, Type_ &right_) {
    Type_ kept_(static_cast<Type_ &&>(left_));
    left_ = static_cast<Type_ &&>(right_);
    right_ = static_cast<Type_ &&>(kept_);
}
} // namespace std
}
#endif

#endif
