/* What the parse of each unit gave, kept in local/units, so that a rerun parses only what a change can reach.
 */
#ifndef CHIPIFY_TREE_UNIT_CACHE_H
#define CHIPIFY_TREE_UNIT_CACHE_H

#include "semantics/semantics.h"
#include "tree/state.h"

/* Empty if there is none. */
ParsedUnits unit_cache_read(const char *folder, Arena *arena);
void unit_cache_write(const State *state, Arena *scratch, const ParsedUnits *parsed);

#endif
