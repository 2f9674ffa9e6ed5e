/* A unit uses little of the headers that it includes. Where another unit answers for a header, this one gets
 * only the declarations that its words lead to. The same words choose the prelude's entries. */
#ifndef CHIPIFY_SEMANTICS_PRUNING_H
#define CHIPIFY_SEMANTICS_PRUNING_H

#include "semantics/parse.h"

/* Sets each text's `pruned`, and the unit's `entries`. */
void unit_prune(Unit *unit);
/* Unless the unit keeps its bodies, a function loses its own if the type of a parameter seems to be missing.
 * Does the parse know all types of such a function? */
bool unit_pruned_too_much(Parse *parse);

#endif
