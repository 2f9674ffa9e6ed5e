/* Names that macros paste together in ways that only the parse can follow. */
#ifndef CHIPIFY_RULES_HIDDEN_PASTES_H
#define CHIPIFY_RULES_HIDDEN_PASTES_H

#include "rules/translation.h"

/* Makes each a macro for HIP's name, around the lines that give it. The set has those that are mended
 * already. */
void alias_hidden_pastes(Translation *translation, const Map *mended, Map *aliases);
/* Makes `produced` a macro for `wanted` on the lines of the use, if directives can stand around those.
 * `aliases` is the set of those that the file has been given. */
bool alias_around(Translation *translation, At use, Str produced, Str wanted, Map *aliases);

#endif
