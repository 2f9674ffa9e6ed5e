/* A hand fix: a patch to one file, which finds its places by their text and never by line numbers.
 * docs/review.md has the format. Texts may start with a byte-order mark, which a fix never touches. */
#ifndef CHIPIFY_FIXES_PATCH_H
#define CHIPIFY_FIXES_PATCH_H

#include "diff/edits.h"
#include "fixes/outline.h"

#define FIX_NAME "chipify-fix "
#define FIX_HEADER FIX_NAME "1\n"
#define FIX_ALIKE "alike"
#define FIX_IN "in"
#define FIX_NO_FUNCTION "-"

/* A run of removed and added lines. */
typedef struct {
    /* Where it starts: among the hunk's old lines, and in the patch's text. */
    size_t first;
    size_t offset;
    size_t removed;
    Strs added;
    /* How well the lines around it fitted the best wrong place when it was saved. A place must do better. */
    uint64_t alike;
    /* The function that it was saved in, or empty. */
    Str function;
} Block;

typedef struct {
    /* Where its header's text ends in the patch. */
    size_t header_end;
    /* The kept and the removed lines, with their ends. */
    Strs old;
    VECTOR(Block) blocks;
} Hunk;

typedef VECTOR(Hunk) Fix;

typedef struct {
    size_t offset;
    /* NULL if all is well. */
    const char *message;
} FixFault;

typedef enum { CONFLICT_GONE, CONFLICT_AMBIGUOUS, CONFLICT_OVERLAP, CONFLICT_ELSEWHERE } ConflictKind;

typedef struct {
    ConflictKind kind;
    const Block *block;
    /* Offsets in the text: the likeliest place or NOT_FOUND, and for an ambiguous block a second one. */
    size_t places[2];
} Conflict;

typedef VECTOR(Conflict) Conflicts;

/* A block whose function is gone, and that has its one place in another, as after a renaming. */
typedef struct {
    const Block *block;
    Str function;
} Move;

typedef struct {
    /* Settled, and of RULE_FIX. They mean nothing if there is a conflict. */
    Edits edits;
    Conflicts conflicts;
    VECTOR(Move) moves;
} Placement;

/* The fix points into `patch`. */
FixFault fix_parse(Arena *arena, Str patch, Fix *fix);
/* The fix, with each line that an earlier release made of the source as the edits make it now. */
Fix fix_as_of_now(Arena *arena, const Tables *tables, const Fix *fix, Str source, const Edits *edits);
/* In the following, `lexer` is NULL for a text that is not C or C++. */
Placement fix_place(Arena *arena, const FixLexer *lexer, const Fix *fix, Str text);
/* False if it does not apply. */
bool fix_apply(Arena *arena, const FixLexer *lexer, const Fix *fix, Str text, Str *result);
/* Sets each block's `alike` and `function`, for the text that the fix was made from. False if a hunk fits it
 * twice. */
bool fix_measure(Arena *arena, const Outline *outline, Fix *fix, Str text);
/* The patch that makes `pristine` into `edited`; empty if they are the same. */
Str fix_format(Arena *arena, const FixLexer *lexer, const char *path, Str pristine, Str edited);

#endif
