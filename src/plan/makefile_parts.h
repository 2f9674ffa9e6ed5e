/* What a Makefile includes is a Makefile too, whatever its name. */
#ifndef CHIPIFY_PLAN_MAKEFILE_PARTS_H
#define CHIPIFY_PLAN_MAKEFILE_PARTS_H

#include "plan/plan.h"

void makefile_parts_find(Plan *plan, Arena *scratch);

#endif
