/* Reads one unit, in a child process. */
#ifndef CHIPIFY_SEMANTICS_PASSES_H
#define CHIPIFY_SEMANTICS_PASSES_H

#include "semantics/unit.h"

/* Sends the unit's facts as records. False if libclang crashed, memory ran out, or a file changed. */
bool unit_read(Reader *reader, const File *root, Channel *channel);

#endif
