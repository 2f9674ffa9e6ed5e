/* A hash of all that the parse of a unit reads. Units with equal keys have equal facts. Whatever else a check
 * comes to ask of the project has to be added here. */
#ifndef CHIPIFY_SEMANTICS_UNIT_KEYS_H
#define CHIPIFY_SEMANTICS_UNIT_KEYS_H

#include "facts/project.h"

/* One key for each root. `homes` has, for each file's id, the root of the unit that answers for it. */
Hash *unit_keys(Arena *arena, const Project *project, const Files *roots, const File *const *homes);

#endif
