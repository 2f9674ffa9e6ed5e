/* A warning goes quiet once a fix has dealt with it, and not because its line was touched. */
#ifndef CHIPIFY_FIXES_WARNINGS_H
#define CHIPIFY_FIXES_WARNINGS_H

#include "fixes/outline.h"
#include "tree/results.h"

/* Takes a result that has its fix. */
void drop_settled_warnings(Arena *scratch, const FixLexer *lexer, const Tables *tables, Result *result);

#endif
