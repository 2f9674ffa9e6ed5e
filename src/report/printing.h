/* What a run prints on its standard output, other than a patch. `out` may be NULL. */
#ifndef CHIPIFY_REPORT_PRINTING_H
#define CHIPIFY_REPORT_PRINTING_H

#include "tree/mirrored.h"

void print_translation(FILE *out, Arena *scratch, const Results *results);
/* `folder` may be NULL too. */
void print_outputs(FILE *out, Arena *scratch, const Results *results, const char *folder);
/* After a check: how each stale file would change. */
void print_differences(FILE *out, const Results *results, const Mirrored *mirrored);

#endif
