/* What a person reads on stderr: the diagnostics and the summary. */
#ifndef CHIPIFY_REPORT_TERMINAL_H
#define CHIPIFY_REPORT_TERMINAL_H

#include "base/diagnostic.h"
#include "base/progress.h"
#include "tree/results.h"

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
    Totals totals;
    const Diagnostics *diagnostics;
    /* What builds and installers have made among the sources. */
    Strings left_out;
    size_t fixes_saved;
    size_t fixes_removed;
    /* NULL if there is no output folder. */
    const char *output;
    size_t written;
    size_t removed;
    size_t adopted;
    bool only_checked;
} Summary;

Terminal terminal_open(FILE *stream, ColorChoice color, bool shows_notes);
/* Shows the first diagnostic of each cause in a file, with a count. Those of one file must be together. */
void terminal_diagnostics(const Terminal *terminal, Arena *scratch, const Diagnostics *diagnostics);
void terminal_summary(const Terminal *terminal, Arena *scratch, const Summary *summary);
static inline Progress terminal_progress(const Terminal *terminal, bool is_quiet) {
    return (Progress){terminal->is_interactive && !is_quiet ? terminal->stream : NULL};
}

/* Shows each control character, and each byte that is not UTF-8, as '?', so that no text can drive the
 * terminal. */
Str printable(Arena *arena, Str text);

#endif
