/* The files that --report names. */
#ifndef CHIPIFY_REPORT_FILES_H
#define CHIPIFY_REPORT_FILES_H

#include "options/options.h"
#include "report/compiled.h"
#include "tree/mirrored.h"

/* Checks their names and paths, before anything is written. False after logging. */
bool reports_check(const Options *options, Log log);
/* They tell of the log's diagnostics so far. */
void reports_write(const Options *options, const Results *results, const Mirrored *mirrored,
                   const Compiled *compiled, Arena *scratch, Log log);

#endif
