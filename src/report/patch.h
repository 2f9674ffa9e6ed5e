/* The patch that turns the sources, where they lie, into what the output folder would hold. Its paths start
 * from the git work tree around each input, else from the current folder, else from the input. */
#ifndef CHIPIFY_REPORT_PATCH_H
#define CHIPIFY_REPORT_PATCH_H

#include "tree/results.h"

/* Writes it to `path`, or if that is NULL to `out`, which may be NULL too. */
/* Returns whether the patch changes anything. */
bool patch_deliver(const Results *results, const char *path, FILE *out, Arena *scratch, Log log);

#endif
