/* The names whose declarations lead back to a tracked type: its aliases, and the variables, members and
 * functions of those. Only an expression with one of them is worth a question to the AST. */
#ifndef CHIPIFY_FACTS_CARRIERS_H
#define CHIPIFY_FACTS_CARRIERS_H

#include "facts/view.h"

/* Their tokens in this file, in order. The type's own name is not among them. */
Indexes carriers_find(View *view, Str type);

#endif
