/* With a profile: which files are translated, and what their outputs are called. */
#ifndef CHIPIFY_PLAN_SELECTION_H
#define CHIPIFY_PLAN_SELECTION_H

#include "plan/plan.h"

/* Before the walk: sets the plan's `selected`, and what follows from it. */
void selection_prepare(Plan *plan, Arena *arena);
/* After it: leaves the files that are not selected. False, after logging, if one would replace its own
 * source. */
bool selection_apply(Plan *plan, Arena *scratch, Log log);
/* May a file that was left be translated after all, since a selected one includes it? */
bool selection_admits(const Plan *plan, Arena *scratch, const Planned *item);
/* Its path in the output, if it is renamed. */
Str selection_new_name(const Plan *plan, Arena *scratch, const Planned *item);

#endif
