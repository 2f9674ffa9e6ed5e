/* What takes a ROCm install: --doctor and --verify. Each returns whether it found something, and logs only
 * what keeps it from its work. */
#ifndef CHIPIFY_VERIFY_VERIFY_H
#define CHIPIFY_VERIFY_VERIFY_H

#include "options/options.h"
#include "report/compiled.h"
#include "report/terminal.h"
#include "tree/results.h"

/* Prints to `out`, which may be NULL, what ROCm there is, and whether it is enough for the results. */
bool doctor_examine(const Options *options, const Tables *tables, const Results *results, FILE *out, Log log);
/* Compiles the output, shows the compiler's errors on the terminal, and fills in `compiled`. */
bool verify_output(const Options *options, const Results *results, const Terminal *terminal, Log log,
                   Compiled *compiled);

#endif
