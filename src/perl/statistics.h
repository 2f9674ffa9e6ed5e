/* What -print-stats prints. Scripts read it, so the layout is hipify-perl's. */
#ifndef CHIPIFY_PERL_STATISTICS_H
#define CHIPIFY_PERL_STATISTICS_H

#include "base/map.h"
#include "perl/translation.h"

typedef struct {
    /* "OLD => NEW" */
    Str change;
    size_t count;
} Tally;

/* Ready for use once `arena` is set and the rest is zero. */
typedef struct {
    Arena *arena;
    size_t changes;
    size_t lines;
    size_t warnings;
    VECTOR(Tally *) tallies;
    Map by_change;
} Statistics;

void statistics_add(Statistics *statistics, const LoneFile *file, size_t warnings);
void statistics_print(Statistics *statistics, const char *name, FILE *stream);

#endif
