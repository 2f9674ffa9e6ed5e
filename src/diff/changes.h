/* Edits seen as whole lines. They say where the text changes, so no search for differences is needed. */
#ifndef CHIPIFY_DIFF_CHANGES_H
#define CHIPIFY_DIFF_CHANGES_H

#include "base/lines.h"
#include "diff/edits.h"

/* `removed` lines, from `line` on, give way to the `added` lines of `text`. */
typedef struct {
    size_t line;
    size_t removed;
    size_t added;
    Str text;
} Change;

typedef VECTOR(Change) Changes;

/* Takes settled edits. */
Changes changes_from_edits(Arena *arena, const Lines *lines, const Edits *edits);

#endif
