/* What the mirror is told, and what it gives. */
#ifndef CHIPIFY_TREE_MIRRORED_H
#define CHIPIFY_TREE_MIRRORED_H

#include "tree/output.h"
#include "tree/results.h"

typedef struct {
    bool only_checks;
    bool force;
    bool may_switch_sources;
    /* The run has a folder of fixes, so a fix that is not in it was meant to go. */
    bool has_fixes;
} MirrorOptions;

/* What became of one result. */
typedef struct {
    Outcome outcome;
    Digest digest;
    Diagnostics diagnostics;
    /* After a check: how the file would change, as a patch. */
    Str difference;
} Delivery;

/* A zeroed one stands for a run without an output folder. */
typedef struct {
    /* One for each result. */
    Delivery *deliveries;
    /* About the other paths, and the folder as a whole. */
    Diagnostics diagnostics;
    size_t written;
    size_t removed;
    /* Files that were there already, and are chipify's from now on. */
    size_t adopted;
    /* Nothing was done. */
    bool is_refused;
} Mirrored;

#endif
