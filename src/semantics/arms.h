/* A parse takes one arm of each #if, and a user's build may take another. So the arms that were skipped are
 * forced, as many at a time as go together. */
#ifndef CHIPIFY_SEMANTICS_ARMS_H
#define CHIPIFY_SEMANTICS_ARMS_H

#include "semantics/parse.h"

enum { MAX_FORCED_PARSES = 64 };

void arms_note_seen(Parse *parse);
/* False if no arm is left that may hold a question. */
bool arms_force_unseen(Unit *unit, Pass pass);

#endif
