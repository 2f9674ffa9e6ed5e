/* __ldg for the types that HIP's lacks: bfloat16, ushort4, and those of libraries such as PyTorch, which
 * overload it only for CUDA. */
#ifndef CHIPIFY_COMPAT_READ_ONLY_H
#define CHIPIFY_COMPAT_READ_ONLY_H

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {

/* The empty pack makes it lose to any other overload, a template too. The name may be a project's macro. */
template <class Value_, class... None_>
__attribute__((device)) inline Value_(__ldg)(const Value_ *from_, None_...) {
    return *from_;
}
}
#endif

#endif
