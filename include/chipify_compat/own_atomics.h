/* HIP has atomics for types that CUDA leaves to the project, such as atomicMax on float, so the project's own
 * would clash. They are renamed, with every call. These templates pass on the calls that the project has no
 * overload for. */
#ifndef CHIPIFY_COMPAT_OWN_ATOMICS_H
#define CHIPIFY_COMPAT_OWN_ATOMICS_H

#include "detail/base.h"

#if CHIPIFY_GPU_COMPILER
extern "C++" {

/* The value's type is not deduced, so where the project has an overload, that is no worse a match, and wins.
 */
template <class Value_> struct chipify_same_type {
    typedef Value_ type_;
};

/* With the empty pack, a template of the project's is the more specialized. */
#define CHIPIFY_FORWARD_ATOMIC(name_)                                                                        \
    template <class Value_, class... Rest_>                                                                  \
    CHIPIFY_DEVICE Value_ chipify_##name_(                                                                   \
        Value_ *address_, typename chipify_same_type<Value_>::type_ value_, Rest_... rest_) {                \
        return name_(address_, value_, static_cast<Value_>(rest_)...);                                       \
    }

CHIPIFY_FORWARD_ATOMIC(atomicAdd)
CHIPIFY_FORWARD_ATOMIC(atomicSub)
CHIPIFY_FORWARD_ATOMIC(atomicMin)
CHIPIFY_FORWARD_ATOMIC(atomicMax)
CHIPIFY_FORWARD_ATOMIC(atomicExch)
CHIPIFY_FORWARD_ATOMIC(atomicCAS)
CHIPIFY_FORWARD_ATOMIC(atomicAnd)
CHIPIFY_FORWARD_ATOMIC(atomicOr)
CHIPIFY_FORWARD_ATOMIC(atomicXor)
CHIPIFY_FORWARD_ATOMIC(atomicAdd_system)
CHIPIFY_FORWARD_ATOMIC(atomicSub_system)
CHIPIFY_FORWARD_ATOMIC(atomicMin_system)
CHIPIFY_FORWARD_ATOMIC(atomicMax_system)
CHIPIFY_FORWARD_ATOMIC(atomicExch_system)
CHIPIFY_FORWARD_ATOMIC(atomicCAS_system)
CHIPIFY_FORWARD_ATOMIC(atomicAnd_system)
CHIPIFY_FORWARD_ATOMIC(atomicOr_system)
CHIPIFY_FORWARD_ATOMIC(atomicXor_system)

#undef CHIPIFY_FORWARD_ATOMIC
}
#endif

#endif
