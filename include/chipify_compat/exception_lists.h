/* Code for an older C++ may list what a function throws. ROCm's libraries need C++17, where clang refuses
 * such a list, unless told otherwise. */
#ifndef CHIPIFY_COMPAT_EXCEPTION_LISTS_H
#define CHIPIFY_COMPAT_EXCEPTION_LISTS_H

#ifdef __clang__
#pragma clang diagnostic ignored "-Wdynamic-exception-spec"
#endif

#endif
