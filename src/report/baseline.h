/* The warnings that a project has accepted for now. docs/warnings.md has the format. */
#ifndef CHIPIFY_REPORT_BASELINE_H
#define CHIPIFY_REPORT_BASELINE_H

#include "tree/results.h"

/* A zeroed one stands for a run without a baseline. */
typedef struct {
    const char *path;
    /* This run's warnings are to replace its own. */
    bool is_rewritten;
    Str text;
    /* One for each accepted warning. */
    Strs keys;
} Baseline;

/* Reads it, or checks that one may be written. False, after logging, if the run must not go on. */
bool baseline_load(const char *path, bool is_rewritten, Log log, Baseline *baseline);
/* Writes it if that is asked for, and makes a note of each of the log's warnings that it lists. Returns how
 * many those are. */
size_t baseline_apply(const Baseline *baseline, const Results *results, Arena *scratch, Log log);

#endif
