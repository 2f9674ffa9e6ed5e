/* What a person reads on stderr: diagnostics, progress and the summary. */
#ifndef CHIPIFY_REPORT_TERMINAL_H
#define CHIPIFY_REPORT_TERMINAL_H

#include "base/diagnostic.h"

#include <stdio.h>

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct {
    /* If NULL, nothing is printed. */
    FILE *stream;
    bool has_color;
    bool is_interactive;
    bool shows_notes;
} Terminal;

typedef struct {
    size_t translated;
    size_t copied;
    size_t edits;
    size_t compat_headers;
    size_t fixes_applied;
    size_t fixes_saved;
    size_t fixes_removed;
    size_t in_baseline;
    size_t written;
    size_t removed;
    size_t files_with_warnings;
    size_t counts[LEVEL_COUNT];
    /* NULL if there is no output folder. */
    const char *output;
    bool only_checked;
} Totals;

Terminal terminal_open(FILE *stream, ColorChoice color, bool shows_notes);
/* Shows the first diagnostic of each cause in a file, with a count. Those of one file must be together. */
void terminal_diagnostics(const Terminal *terminal, Arena *scratch, const Diagnostics *diagnostics);
void terminal_summary(const Terminal *terminal, Arena *scratch, const Totals *totals);
/* Redraws one line, if the stream is a terminal. `done` equal to `total` clears it. */
void terminal_progress(const Terminal *terminal, const char *activity, size_t done, size_t total);
/* Shows each control character, and each byte that is not UTF-8, as '?', so that no text can drive the
 * terminal. */
Str printable(Arena *arena, Str text);

#endif
