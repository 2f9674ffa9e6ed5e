/* Makes the plan. A run that could lose something is refused here, before anything is written. */
#ifndef CHIPIFY_PLAN_PLANNER_H
#define CHIPIFY_PLAN_PLANNER_H

#include "plan/plan.h"

/* False, after logging, if the run must not go on. What cannot be read is logged, and does not stop the rest.
 */
bool plan_make(const Options *options, const Profile *profile, Arena *scratch, Log log, Plan *plan);

#endif
