/* Makes the output folder a mirror of the results, or checks that it is one. */
#ifndef CHIPIFY_TREE_MIRROR_H
#define CHIPIFY_TREE_MIRROR_H

#include "base/workers.h"
#include "tree/mirrored.h"

/* The state is open, and for writing unless it `only_checks`. It lives in the workers' arenas. */
Mirrored mirror_update(State *state, const Results *results, const MirrorOptions *options, Workers *workers);

#endif
