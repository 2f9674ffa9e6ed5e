/* A host's unit is worth a parse only if a file that it answers for has a name of CUDA's, or one that the
 * unit declares with one of CUDA's types. */
#ifndef CHIPIFY_SEMANTICS_LEADS_H
#define CHIPIFY_SEMANTICS_LEADS_H

#include "semantics/texts.h"

bool texts_have_lead(Arena *arena, const Texts *texts);

#endif
