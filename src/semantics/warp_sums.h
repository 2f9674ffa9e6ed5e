/* Sums and the like over a whole warp, in which lanes swap values in pairs. */
#ifndef CHIPIFY_SEMANTICS_WARP_SUMS_H
#define CHIPIFY_SEMANTICS_WARP_SUMS_H

#include "semantics/tree.h"

enum { LANES = 32 };

/* Do the variable's values, up to the one at `last`, end in steps that leave all lanes with one value? */
bool combines_lanes(Parse *parse, const Entity *variable, size_t last);

#endif
