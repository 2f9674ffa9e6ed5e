/* Where the lines of a text start. Lines end in LF, as git sees them, and count from 0. */
#ifndef CHIPIFY_BASE_LINES_H
#define CHIPIFY_BASE_LINES_H

#include "base/str.h"

typedef struct {
    Str text;
    Indexes starts;
} Lines;

Lines lines_index(Arena *arena, Str text);
/* The line that holds the byte. After a final LF, that is one past the last. */
size_t lines_find(const Lines *lines, size_t offset);
/* How many lines have any bytes. */
size_t lines_count(const Lines *lines);
/* The line's offset; the text's length for a line past the last. */
size_t lines_start(const Lines *lines, size_t line);
/* The line with its end. */
Str lines_text(const Lines *lines, size_t line);
/* The line end that is in use around `offset`: "\n", "\r\n" or "\r". */
Str line_ending_near(Str text, size_t offset);

/* Does the byte end a line as a compiler counts them, for which a lone CR does too? */
static inline bool ends_line(Str text, size_t offset) {
    return is_line_end(text.data[offset]) && !str_starts(str_from(text, offset), str("\r\n"));
}

#endif
