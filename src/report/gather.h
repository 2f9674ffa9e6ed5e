/* Makes a review of a run's results. */
#ifndef CHIPIFY_REPORT_GATHER_H
#define CHIPIFY_REPORT_GATHER_H

#include "options/options.h"
#include "report/review.h"
#include "tree/mirrored.h"

Review review_gather(Arena *arena, const Options *options, const Results *results, const Mirrored *mirrored,
                     const Compiled *compiled, const Diagnostics *diagnostics);

#endif
