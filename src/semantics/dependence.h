/* To clang, whatever has an error in it depends on a template's parameters. This tells true dependence from
 * that. */
#ifndef CHIPIFY_SEMANTICS_DEPENDENCE_H
#define CHIPIFY_SEMANTICS_DEPENDENCE_H

#include "semantics/tree.h"

/* Does what stands before the member's `name` depend on a template's parameters? `use` is where that is in
 * the code, which differs in a macro. It goes by declarations, since the expression itself may be lost to an
 * error. */
bool owner_is_dependent(Parse *parse, const Text *text, At name, Place use);

#endif
