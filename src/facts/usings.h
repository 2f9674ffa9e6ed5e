/* The namespace aliases, using-directives and using-declarations of the files in reach. */
#ifndef CHIPIFY_FACTS_USINGS_H
#define CHIPIFY_FACTS_USINGS_H

#include "facts/view.h"

/* Does one of them make the member of that scope known by its own name? */
bool usings_bring_in(View *view, Str scope, Str member);
/* What the tables know of the token as the last part of a qualified name, written out or not. */
const Word *usings_qualified_word(View *view, At at);

#endif
