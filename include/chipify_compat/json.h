/* When clang 22 compiles HIP, nlohmann's JSON class from 3.11.3 to 3.12.0 loses its conversions, because one
 * parameter's type is looked up in an iterator while the class is incomplete. That type is ptrdiff_t, and
 * these macros say so. They leave any other use of the function's name as it is. */
#ifndef CHIPIFY_COMPAT_JSON_H
#define CHIPIFY_COMPAT_JSON_H

#if defined(__HIP__) && defined(__clang__) && __clang_major__ >= 21
#define CHIPIFY_JSON_KEEP(...) __VA_ARGS__
#define CHIPIFY_JSON_DECLARE(...) iterator it, std::ptrdiff_t count_set_parents
#define CHIPIFY_JSON_SECOND(first_, second_, ...) second_
#define CHIPIFY_JSON_PICK(...) CHIPIFY_JSON_SECOND(__VA_ARGS__, CHIPIFY_JSON_KEEP, ~)
#define count_set_parents() , CHIPIFY_JSON_DECLARE
#define set_parents(...) set_parents(CHIPIFY_JSON_PICK(CHIPIFY_JSON_SECOND(__VA_ARGS__, ~, ~)())(__VA_ARGS__))
#endif

#endif
