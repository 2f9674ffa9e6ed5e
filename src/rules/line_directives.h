/* #line directives that make a compiler name the input and its lines. */
#ifndef CHIPIFY_RULES_LINE_DIRECTIVES_H
#define CHIPIFY_RULES_LINE_DIRECTIVES_H

#include "diff/edits.h"
#include "syntax/clang.h"
#include "tables/tables.h"

/* Insertions into what the settled edits make of the text. From a #line of the input's own on, there are
 * none. `path` is absolute, since the compiler may run in any folder. */
Edits line_directives_for(Arena *arena, Clang *clang, const Tables *tables, Str text, const char *path,
                          const Edits *edits);

#endif
