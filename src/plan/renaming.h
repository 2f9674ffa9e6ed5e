/* A profile's new names depend on what the files turn out to hold, so they give a second plan. */
#ifndef CHIPIFY_PLAN_RENAMING_H
#define CHIPIFY_PLAN_RENAMING_H

#include "plan/plan.h"

typedef struct {
    const char *output;
    bool is_left;
} NewName;

/* `names` has one for each of the plan's files. It adds to `probes` the paths that it looks at. False, after
 * logging, if the names clash. */
bool plan_rename(const Plan *plan, const NewName *names, Arena *scratch, Log log, Strings *probes,
                 Plan *renamed);
/* Logs an error, and gives false, if writing `content` would replace the source that is at its output's path.
 */
bool plan_spares_source(const Plan *plan, const Result *result, Str content, Arena *scratch, Log log);

#endif
