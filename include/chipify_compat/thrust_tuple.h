/* In CUDA, Thrust's tuple is that of cuda::std. rocThrust has its own, so each side gets the other's
 * functions. */
#ifndef CHIPIFY_COMPAT_THRUST_TUPLE_H
#define CHIPIFY_COMPAT_THRUST_TUPLE_H

#include "detail/base.h"

#if CHIPIFY_DEVICE_CXX
#include "libcu_tuple.h"
#endif

#if defined(__cplusplus) && CHIPIFY_GPU_COMPILER && !CHIPIFY_NVIDIA
extern "C++" {
#include <thrust/iterator/zip_iterator.h>

namespace chipify_std {
using thrust::get;
} // namespace chipify_std

namespace thrust {
using std::get;

template <class... Iterators_>
CHIPIFY_HOST_DEVICE auto make_zip_iterator(chipify_std::tuple<Iterators_...> iterators_) {
    return chipify_std::apply(
        [](auto... each_) { return thrust::make_zip_iterator(thrust::make_tuple(each_...)); }, iterators_);
}
} // namespace thrust
}
#endif

#endif
