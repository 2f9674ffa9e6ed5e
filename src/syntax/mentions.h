/* The macros that a file's directives name, read from its bytes. It only tells which files are worth lexing
 * for a macro, so it may name too many. */
#ifndef CHIPIFY_SYNTAX_MENTIONS_H
#define CHIPIFY_SYNTAX_MENTIONS_H

#include "base/str.h"

typedef struct {
    /* In a #define or an #undef. */
    Strs set;
    /* In a condition, or in the body of a macro without parameters. */
    Strs read;
    bool has_conditional_include;
} Mentions;

/* The names are copied into the arena. */
Mentions mentions_find(Arena *arena, Str text);

#endif
