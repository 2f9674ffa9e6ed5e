/* In CUDA, float4 and its kin are plain structs. In HIP they are classes, with constructors and operators. */
#ifndef CHIPIFY_COMPAT_VECTORS_H
#define CHIPIFY_COMPAT_VECTORS_H

#include "detail/base.h"
#include "detail/traits.h"

#if CHIPIFY_HAS_HIP
#include <hip/hip_vector_types.h>
#endif

/* Of two functions that fit equally well, clang takes the one with this mark: the project's operator, not
 * HIP's. */
#if defined(__clang__) && defined(__cplusplus) && !CHIPIFY_NVIDIA
#define CHIPIFY_PREFERRED __attribute__((enable_if(true, "")))
#else
#define CHIPIFY_PREFERRED
#endif

#ifdef __cplusplus
extern "C++" {
#include <type_traits>
#include <utility>

template <class Value_> struct chipify_braces {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnarrowing"
    template <class... Parts_> static CHIPIFY_HOST_DEVICE constexpr Value_ of(Parts_ &&...parts_) {
        return Value_{static_cast<Parts_ &&>(parts_)...};
    }
#pragma GCC diagnostic pop
};

/* Value_{parts_...}, where a vector's other components are 0. */
template <class Value_, class... Parts_>
CHIPIFY_HOST_DEVICE constexpr chipify_remove_cv<Value_> chipify_braced(Parts_ &&...parts_) {
    return chipify_braces<chipify_remove_cv<Value_>>::of(static_cast<Parts_ &&>(parts_)...);
}

#if CHIPIFY_HAS_HIP && !CHIPIFY_NVIDIA
template <class Number_, unsigned Length_> struct chipify_braces<HIP_vector_type<Number_, Length_>> {
    typedef HIP_vector_type<Number_, Length_> vector_;

    template <class... Parts_>
    static CHIPIFY_HOST_DEVICE constexpr vector_ filled(std::true_type, Parts_... parts_) {
        return vector_(parts_...);
    }
    template <class... Parts_>
    static CHIPIFY_HOST_DEVICE constexpr vector_ filled(std::false_type, Parts_... parts_) {
        return of(parts_..., Number_());
    }
    template <class... Parts_> static CHIPIFY_HOST_DEVICE constexpr vector_ of(Parts_... parts_) {
        return filled(std::integral_constant<bool, sizeof...(Parts_) >= Length_>(),
                      static_cast<Number_>(parts_)...);
    }
    static CHIPIFY_HOST_DEVICE constexpr vector_ of(vector_ whole_) { return whole_; }
};

/* The tuple protocol, for structured bindings. */
namespace std {
template <class Number_, unsigned Length_>
struct tuple_size<HIP_vector_type<Number_, Length_>> : integral_constant<size_t, Length_> {};

template <size_t Index_, class Number_, unsigned Length_>
struct tuple_element<Index_, HIP_vector_type<Number_, Length_>> {
    typedef Number_ type;
};
} // namespace std

#define CHIPIFY_COMPONENT(const_, reference_)                                                                \
    template <size_t Index_, class Number_, unsigned Length_>                                                \
    CHIPIFY_HOST_DEVICE const_ Number_ reference_ get(                                                       \
        const_ HIP_vector_type<Number_, Length_> reference_ vector_) {                                       \
        return static_cast<const_ Number_ reference_>(reinterpret_cast<const_ Number_ *>(&vector_)[Index_]); \
    }

CHIPIFY_COMPONENT(, &)
CHIPIFY_COMPONENT(, &&)
CHIPIFY_COMPONENT(const, &)
CHIPIFY_COMPONENT(const, &&)
#endif
}
#endif

#endif
