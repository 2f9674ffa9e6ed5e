/* <nv/target>, under its own names. AMD device code counts as sm_80, as in version.h. */
#ifndef CHIPIFY_COMPAT_TARGET_H
#define CHIPIFY_COMPAT_TARGET_H

#include "detail/base.h"

#if CHIPIFY_NVIDIA
#include <nv/target>
#else

/* A target is 1 or 0, which is pasted into the name of the macro that picks a branch. */
#ifdef __HIP_DEVICE_COMPILE__
#define NV_IS_DEVICE 1
#define NV_IS_HOST 0
#else
#define NV_IS_DEVICE 0
#define NV_IS_HOST 1
#endif
#define NV_ANY_TARGET 1
#define NV_NO_TARGET 0
#define NV_PROVIDES_SM_35 NV_IS_DEVICE
#define NV_PROVIDES_SM_37 NV_IS_DEVICE
#define NV_PROVIDES_SM_50 NV_IS_DEVICE
#define NV_PROVIDES_SM_52 NV_IS_DEVICE
#define NV_PROVIDES_SM_53 NV_IS_DEVICE
#define NV_PROVIDES_SM_60 NV_IS_DEVICE
#define NV_PROVIDES_SM_61 NV_IS_DEVICE
#define NV_PROVIDES_SM_62 NV_IS_DEVICE
#define NV_PROVIDES_SM_70 NV_IS_DEVICE
#define NV_PROVIDES_SM_72 NV_IS_DEVICE
#define NV_PROVIDES_SM_75 NV_IS_DEVICE
#define NV_PROVIDES_SM_80 NV_IS_DEVICE
#define NV_PROVIDES_SM_86 0
#define NV_PROVIDES_SM_87 0
#define NV_PROVIDES_SM_89 0
#define NV_PROVIDES_SM_90 0
#define NV_PROVIDES_SM_100 0
#define NV_PROVIDES_SM_101 0
#define NV_PROVIDES_SM_103 0
#define NV_PROVIDES_SM_110 0
#define NV_PROVIDES_SM_120 0
#define NV_IS_EXACTLY_SM_35 0
#define NV_IS_EXACTLY_SM_37 0
#define NV_IS_EXACTLY_SM_50 0
#define NV_IS_EXACTLY_SM_52 0
#define NV_IS_EXACTLY_SM_53 0
#define NV_IS_EXACTLY_SM_60 0
#define NV_IS_EXACTLY_SM_61 0
#define NV_IS_EXACTLY_SM_62 0
#define NV_IS_EXACTLY_SM_70 0
#define NV_IS_EXACTLY_SM_72 0
#define NV_IS_EXACTLY_SM_75 0
#define NV_IS_EXACTLY_SM_80 NV_IS_DEVICE
#define NV_IS_EXACTLY_SM_86 0
#define NV_IS_EXACTLY_SM_87 0
#define NV_IS_EXACTLY_SM_89 0
#define NV_IS_EXACTLY_SM_90 0
#define NV_IS_EXACTLY_SM_100 0
#define NV_IS_EXACTLY_SM_101 0
#define NV_IS_EXACTLY_SM_103 0
#define NV_IS_EXACTLY_SM_110 0
#define NV_IS_EXACTLY_SM_120 0
#define NV_HAS_FEATURE_SM_90a 0
#define NV_HAS_FEATURE_SM_100a 0
#define NV_HAS_FEATURE_SM_101a 0

/* A branch stands in parentheses, or else has no comma. */
#define CHIPIFY_TARGET_OPEN(...) CHIPIFY_TARGET_OPEN __VA_ARGS__
#define CHIPIFY_TARGET_GONE_CHIPIFY_TARGET_OPEN
#define CHIPIFY_TARGET_JOIN(head_, ...) head_##__VA_ARGS__
#define CHIPIFY_TARGET_PASTE(head_, ...) CHIPIFY_TARGET_JOIN(head_, __VA_ARGS__)
#define CHIPIFY_TARGET_BLOCK(code_) {CHIPIFY_TARGET_PASTE(CHIPIFY_TARGET_GONE_, CHIPIFY_TARGET_OPEN code_)}

#define CHIPIFY_TARGET_IF_1(then_, else_, ...) CHIPIFY_TARGET_BLOCK(then_)
#define CHIPIFY_TARGET_IF_0(then_, else_, ...) CHIPIFY_TARGET_BLOCK(else_)
#define CHIPIFY_TARGET_IF(is_target_) CHIPIFY_TARGET_IF_##is_target_
#define NV_IF_TARGET(target_, ...) CHIPIFY_TARGET_IF(target_)(__VA_ARGS__, (), ())
#define NV_IF_ELSE_TARGET NV_IF_TARGET

/* The first of up to eight pairs of a target and its branch. */
#define CHIPIFY_TARGET_FIRST_1(code_, later_) code_
#define CHIPIFY_TARGET_FIRST_0(code_, later_) later_
#define CHIPIFY_TARGET_FIRST(is_target_, code_, later_) CHIPIFY_TARGET_FIRST_##is_target_(code_, later_)
#define CHIPIFY_TARGET_OF(a_, A_, b_, B_, c_, C_, d_, D_, e_, E_, f_, F_, g_, G_, h_, H_, ...)               \
    CHIPIFY_TARGET_FIRST(                                                                                    \
        a_, A_,                                                                                              \
        CHIPIFY_TARGET_FIRST(                                                                                \
            b_, B_,                                                                                          \
            CHIPIFY_TARGET_FIRST(                                                                            \
                c_, C_,                                                                                      \
                CHIPIFY_TARGET_FIRST(                                                                        \
                    d_, D_,                                                                                  \
                    CHIPIFY_TARGET_FIRST(                                                                    \
                        e_, E_,                                                                              \
                        CHIPIFY_TARGET_FIRST(                                                                \
                            f_, F_,                                                                          \
                            CHIPIFY_TARGET_FIRST(                                                            \
                                g_, G_, CHIPIFY_TARGET_FIRST(h_, H_, (chipify_too_many_targets;)))))))))
#define NV_DISPATCH_TARGET(...)                                                                              \
    CHIPIFY_TARGET_BLOCK(                                                                                    \
        CHIPIFY_TARGET_OF(__VA_ARGS__, 1, (), 1, (), 1, (), 1, (), 1, (), 1, (), 1, (), 1, ()))
#endif

#endif
