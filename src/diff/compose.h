#ifndef CHIPIFY_DIFF_COMPOSE_H
#define CHIPIFY_DIFF_COMPOSE_H

#include "diff/edits.h"

/* `first` makes some text into `middle`, and `second` changes whole lines of that. Returns the edits that do
 * both to that text. One of `second` takes in those of `first` that it overlaps. All three are settled. */
Edits edits_compose(Arena *arena, const Edits *first, Str middle, const Edits *second);

#endif
