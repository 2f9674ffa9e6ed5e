/* Refusals of a run that would harm its inputs, or a file of the user's. Each gives false after logging. */
#ifndef CHIPIFY_PLAN_GUARDS_H
#define CHIPIFY_PLAN_GUARDS_H

#include "plan/plan.h"

/* Of the output folder, the patch and the folder of fixes, once the inputs are open. */
bool guard_own_paths(const Plan *plan, Log log);
/* No output may land on a source, or be taken for one by the next run. */
bool guard_sources(const Plan *plan, Arena *scratch, Log log);
void refuse_clash(Log log, const char *path, const char *rival, const char *output);
void refuse_to_replace_source(Log log, const char *path);

#endif
