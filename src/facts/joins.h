/* Macros that paste their arguments together, such as "#define CONCAT(a, b) a##b". */
#ifndef CHIPIFY_FACTS_JOINS_H
#define CHIPIFY_FACTS_JOINS_H

#include "facts/view.h"

enum { MAX_JOINED = 4 };

/* The places of the arguments, in the order in which they are pasted. */
typedef struct {
    size_t count;
    size_t places[MAX_JOINED];
} Join;

/* By the macro's definition, in any file of the project. `known` keeps the answers for one view. */
Join join_of_macro(View *view, Map *known, Str macro);

#endif
