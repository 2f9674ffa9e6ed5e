/* From the sources that the options name to the entries that they hold. */
#ifndef CHIPIFY_PLAN_INPUTS_H
#define CHIPIFY_PLAN_INPUTS_H

#include "plan/plan.h"

/* Sets the plan's inputs, roots, include folders and output folder. Both give false after logging. */
bool inputs_open(Plan *plan, Log log);
/* Sets its listing. */
bool inputs_list(Plan *plan, Arena *scratch, Log log);

#endif
