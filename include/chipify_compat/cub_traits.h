/* Helpers for templates that CUB 1 had, and hipCUB lacks. */
#ifndef CHIPIFY_COMPAT_CUB_TRAITS_H
#define CHIPIFY_COMPAT_CUB_TRAITS_H

#ifdef __cplusplus
extern "C++" {

template <class Left_, class Right_> struct chipify_cub_equals {
    enum { VALUE = 0, NEGATE = 1 };
};

template <class Type_> struct chipify_cub_equals<Type_, Type_> {
    enum { VALUE = 1, NEGATE = 0 };
};

template <bool Holds_, class Type_ = void> struct chipify_cub_enable_if {};

template <class Type_> struct chipify_cub_enable_if<true, Type_> {
    typedef Type_ Type;
};

template <class Type_, int Count_> struct chipify_cub_array {
    Type_ array[Count_];
};
}
#endif

#endif
