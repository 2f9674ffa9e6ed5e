/* Code for the device's pass takes its math from the global namespace, and may name ::arg in a template that
 * nothing uses. nvcc does not look the name up there, and clang does. */
#ifndef CHIPIFY_COMPAT_GLOBAL_ARG_H
#define CHIPIFY_COMPAT_GLOBAL_ARG_H

#if defined(__cplusplus) && defined(__HIP__)
extern "C++" {
#include <complex>

using std::arg;
}
#endif

#endif
