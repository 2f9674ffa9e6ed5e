/* A unit uses little of the headers that it includes. Where another unit answers for a header, this one gets
 * only the declarations that its words lead to. The same words choose the prelude's entries. */
#ifndef CHIPIFY_SEMANTICS_PRUNING_H
#define CHIPIFY_SEMANTICS_PRUNING_H

#include "semantics/unit.h"

/* Sets each text's `pruned`, and the unit's `entries`. */
void unit_prune(Unit *unit);

#endif
