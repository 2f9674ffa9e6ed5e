/* The globs of --exclude, as one input sees them. */
#ifndef CHIPIFY_TREE_EXCLUSIONS_H
#define CHIPIFY_TREE_EXCLUSIONS_H

#include "base/str.h"

typedef struct {
    const char *glob;
    /* The folder in which it was written, without links; NULL if that is unknown. */
    const char *written_in;
    bool has_matched;
} Exclusion;

typedef VECTOR(Exclusion) Exclusions;

typedef struct {
    const char *pattern;
    /* It also matches a name at any depth. */
    bool is_name;
    Exclusion *origin;
} ExcludedPath;

typedef VECTOR(ExcludedPath) ExcludedPaths;

/* Each glob may start at the input's `folder`, at its `root`, or where the glob was written. The patterns all
 * start at the root. */
ExcludedPaths exclusions_for(Arena *arena, Exclusions *exclusions, const char *root, const char *folder);
/* Marks the exclusions that match. */
bool exclusions_match(const ExcludedPaths *paths, const char *relative);

#endif
