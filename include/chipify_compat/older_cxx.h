/* Code for an older C++ may list what a function throws, or increment a bool. ROCm's libraries need C++17,
 * where clang refuses both, unless told otherwise. */
#ifndef CHIPIFY_COMPAT_OLDER_CXX_H
#define CHIPIFY_COMPAT_OLDER_CXX_H

#ifdef __clang__
#pragma clang diagnostic ignored "-Wdynamic-exception-spec"
#pragma clang diagnostic ignored "-Wincrement-bool"
#endif

#endif
