/* What the checks of returns and of unset variables share. */
#ifndef CHIPIFY_SEMANTICS_RETURNS_H
#define CHIPIFY_SEMANTICS_RETURNS_H

#include "semantics/tree.h"

/* Can control plainly get past the statement? */
bool goes_on(Parse *parse, const Node *statement);
/* Is it a function's variable or parameter that ends with the call, and is no reference? */
bool is_automatic(const Entity *variable);
bool is_scalar(CXType type);
/* Unlike {}, a 0 serves in a header that a C compiler reads too. */
bool takes_zero(CXType type);

#endif
