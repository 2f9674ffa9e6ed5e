/* What libcu++ has in every dialect, and the standard library only from C++20. */
#ifndef CHIPIFY_COMPAT_FUNCTIONAL_H
#define CHIPIFY_COMPAT_FUNCTIONAL_H

#include "detail/base.h"

#ifdef __cplusplus
extern "C++" {

/* A temporary comes back as a value, since rocThrust would keep a reference to it. */
struct chipify_identity {
    template <class Value_> CHIPIFY_HOST_DEVICE constexpr Value_ operator()(Value_ &&value_) const {
        return static_cast<Value_ &&>(value_);
    }
};
}
#endif

#endif
