/* Views of bytes that someone else owns. They may hold NUL, and need not end in one. */
#ifndef CHIPIFY_BASE_STR_H
#define CHIPIFY_BASE_STR_H

#include "base/vector.h"

#include <stdarg.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t length;
} Str;

typedef VECTOR(Str) Strs;
typedef VECTOR(const char *) Strings;

#define NOT_FOUND SIZE_MAX
/* The arguments for a "%.*s". */
#define STR_ARG(text) (int)(text).length, (text).length ? (text).data : ""
/* A variable as it lies in memory. */
// NOLINTNEXTLINE(bugprone-sizeof-expression): it may be a pointer
#define BYTES_OF(variable) ((Str){(const char *)&(variable), sizeof(variable)})
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))

static inline Str str(const char *text) {
    return (Str){text, strlen(text)};
}

static inline Str str_slice(Str text, size_t start, size_t end) {
    return start == end ? str("") : (Str){text.data + start, end - start};
}

static inline Str str_from(Str text, size_t start) {
    return str_slice(text, start, text.length);
}

static inline bool str_equal(Str left, Str right) {
    return left.length == right.length &&
           (left.length == 0 ||
            (*left.data == *right.data && memcmp(left.data, right.data, left.length) == 0));
}

static inline bool str_is(Str text, const char *other) {
    return str_equal(text, str(other));
}

static inline bool str_starts(Str text, Str prefix) {
    return text.length >= prefix.length && str_equal(str_slice(text, 0, prefix.length), prefix);
}

static inline bool str_ends(Str text, Str suffix) {
    return text.length >= suffix.length && str_equal(str_from(text, text.length - suffix.length), suffix);
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_word_byte(char c) {
    return (unsigned char)((c | 0x20) - 'a') < 26 || is_digit(c) || c == '_';
}

static inline bool is_one_of(char c, const char *bytes) {
    return c && strchr(bytes, c);
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_space(char c) {
    return is_blank(c) || is_line_end(c) || c == '\f' || c == '\v';
}

int str_compare(Str left, Str right);
bool str_equal_ignoring_case(Str left, Str right);
/* Is `word` one of the space-separated `words`? */
bool str_in(Str word, const char *words);
/* The first of the space-separated `starts` that the text starts with, or the empty text. */
Str str_start_among(Str text, const char *starts);
bool strs_contain(const Strs *list, Str text);
size_t str_find(Str text, Str needle);
size_t str_find_byte(Str text, char byte);
size_t str_find_last_byte(Str text, char byte);
size_t str_count_byte(Str text, char byte);
Str str_trim(Str text);
/* Removes from `rest`, and returns, the text before the first `separator`, or all of it. */
Str str_cut(Str *rest, char separator);
/* Likewise for the next run of bytes that are not white space. Empty at the end. */
Str str_cut_word(Str *rest);
/* Likewise for the next line, with its line feed. */
Str str_cut_line(Str *rest);
/* The items of a list that commas, semicolons or white space separate, each with a NUL after it. */
void str_split_list(Arena *arena, Str text, Strs *items);
/* Reads all of `text` as a decimal number of at most 18 digits. */
bool str_to_number(Str text, uint64_t *number);

/* The choice that `text` is most likely a slip for, or empty. Letter case and - for _ do not count. */
Str str_nearest(Arena *arena, Str text, const Strs *choices);

/* These return text that ends in a NUL. */
Str str_copy(Arena *arena, Str text);
Str str_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
Str str_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
Str str_replace(Arena *arena, Str text, Str old, Str replacement);

#endif
