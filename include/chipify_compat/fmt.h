/* Before version 11, the fmt library checks format strings in a way that clang 20 and later reject in C++20.
 * This leaves the check to run time, as in C++17. It goes before the first header of fmt or spdlog. */
#ifndef CHIPIFY_COMPAT_FMT_H
#define CHIPIFY_COMPAT_FMT_H

#if defined(__HIP__) && defined(__clang__) && __clang_major__ >= 20 && !defined(FMT_CONSTEVAL)
#if !__has_include(<fmt/base.h>) && !__has_include(<spdlog/fmt/bundled/base.h>)
#define FMT_CONSTEVAL
#endif
#endif

#endif
