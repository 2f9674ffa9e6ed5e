/* CUB and Thrust take a functor whose operator lacks the const. ROCm's libraries call some as constants. */
#ifndef CHIPIFY_COMPAT_CALLABLE_H
#define CHIPIFY_COMPAT_CALLABLE_H

#include "detail/base.h"

#ifdef __cplusplus
extern "C++" {

template <class Functor_> struct chipify_constant_functor {
    mutable Functor_ functor_;

    template <class... Arguments_>
    CHIPIFY_HOST_DEVICE auto operator()(Arguments_ &&...arguments_) const
        -> decltype(functor_(static_cast<Arguments_ &&>(arguments_)...)) {
        return functor_(static_cast<Arguments_ &&>(arguments_)...);
    }
};

#if CHIPIFY_NVIDIA
template <class Functor_> CHIPIFY_HOST_DEVICE Functor_ chipify_callable(Functor_ functor_) {
    return functor_;
}
#else
template <class Functor_>
CHIPIFY_HOST_DEVICE chipify_constant_functor<Functor_> chipify_callable(Functor_ functor_) {
    return {functor_};
}
#endif
}
#endif

#endif
