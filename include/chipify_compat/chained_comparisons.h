/* nvcc takes a < b < c, which compares a truth value with c. Since clang 21 that is an error, unless told
 * otherwise. It means the same. */
#ifndef CHIPIFY_COMPAT_CHAINED_COMPARISONS_H
#define CHIPIFY_COMPAT_CHAINED_COMPARISONS_H

#if defined(__clang__) && __clang_major__ >= 21
#pragma clang diagnostic ignored "-Wparentheses"
#endif

#endif
