/* Finds the build files that a run leaves written for CUDA, whether or not it warns of them. */
#ifndef CHIPIFY_REPORT_LEFT_BUILDS_H
#define CHIPIFY_REPORT_LEFT_BUILDS_H

#include "options/options.h"
#include "tree/results.h"

/* Does the input say how the project is built? */
bool result_describes_build(const Result *result);
/* Does it build with CUDA, while the output has no translation of it? */
bool build_is_left_for_cuda(Arena *scratch, const Options *options, const Results *results,
                            const Result *result);

#endif
