/* A translation is a list of edits. The output, the patch and the reports are all drawn from it. */
#ifndef CHIPIFY_DIFF_EDITS_H
#define CHIPIFY_DIFF_EDITS_H

#include "base/str.h"

typedef enum {
    RULE_NAME,
    RULE_INCLUDE,
    RULE_ADDED_INCLUDE,
    RULE_LAUNCH,
    RULE_CALL,
    RULE_PASTE,
    RULE_PATTERN,
    RULE_COLLISION,
    RULE_COMPAT,
    RULE_LANES,
    RULE_CONDITIONAL,
    RULE_TYPE,
    RULE_PTX,
    RULE_DIALECT,
    RULE_BUILD,
    RULE_LINE_DIRECTIVE,
    RULE_FIX,
    RULE_COUNT
} Rule;

/* The order of insertions at one offset: whole lines first. A closing text hugs what is before it, an opening
 * one what follows. */
typedef enum { SIDE_LINE, SIDE_CLOSING, SIDE_BETWEEN, SIDE_OPENING } Side;

/* Replaces the bytes from `start` up to `end` with `text`. */
typedef struct {
    uint32_t start;
    uint32_t end;
    Str text;
    Rule rule;
    Side side;
    /* For one of a pair of insertions, how many bytes the pair encloses, so that pairs nest. */
    uint32_t enclosed;
    uint32_t sequence;
} Edit;

typedef VECTOR(Edit) Edits;

void edits_add(Arena *arena, Edits *edits, Edit edit);
/* Sorts the edits. One that lies in a range which another replaces is dropped; of equals, the first added
 * wins. */
void edits_settle(Edits *edits);
/* These take settled edits. */
Str edits_apply(Arena *arena, Str text, const Edits *edits);
/* The bytes from `start` up to `end`, with `count` edits that all lie there. */
Str edits_apply_range(Arena *arena, Str text, size_t start, size_t end, const Edit *edits, size_t count);
/* Likewise, with those of the edits that lie there. */
Str edits_apply_within(Arena *arena, Str text, size_t start, size_t end, const Edits *edits);
/* The copy has texts of its own. */
Edits edits_copy(Arena *arena, const Edits *edits);
/* The list that replaces all of a text. */
Edits edits_replacing(Arena *arena, Str old_text, Str new_text);

#endif
