/* Sources and file names are bytes, and reports are Unicode. A NUL, and each byte that is not part of a UTF-8
 * character, stands in a report as one U+FFFD. */
#ifndef CHIPIFY_REPORT_UNICODE_H
#define CHIPIFY_REPORT_UNICODE_H

#include "base/lines.h"

/* The text itself, if nothing has to be replaced. */
Str unicode_text(Arena *arena, Str bytes);
/* The bytes of the line before the offset, without any byte-order mark. */
Str line_before(const Lines *lines, size_t offset);

/* The line and the column of an offset, from 1, with the column in UTF-16 code units. */
typedef struct {
    size_t line;
    size_t column;
} Position;

typedef struct {
    Position start;
    Position end;
} Region;

/* The last start that was measured, so that a long line is not counted again for each place in it. Zero at
 * first. */
typedef struct {
    const Lines *lines;
    size_t offset;
    Position position;
} Ruler;

Region unicode_region(Ruler *ruler, const Lines *lines, size_t offset, size_t length);
/* Percent-encodes all but letters, digits and "/-._~". */
Str uri_escape(Arena *arena, Str path);

#endif
