/* What --verify found, for the reports. All zero if nothing was compiled. */
#ifndef CHIPIFY_REPORT_COMPILED_H
#define CHIPIFY_REPORT_COMPILED_H

#include "base/map.h"

typedef struct {
    Strs gpus;
    size_t units;
    size_t failures;
    /* Sets of inputs' paths: the units that fail, and the others with all that they include. */
    Map failing;
    Map passing;
} Compiled;

#endif
