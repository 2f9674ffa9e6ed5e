/* Puts the results together. Private to this folder. */
#ifndef CHIPIFY_TRANSLATE_ASSEMBLY_H
#define CHIPIFY_TRANSLATE_ASSEMBLY_H

#include "translate/state.h"

/* What the second pass keeps of a file, as in a Result. */
typedef struct {
    Str bytes;
    Str text;
    Edits edits;
    Set compat;
    Set libraries;
} FileTranslation;

/* One for each file, by its id. */
typedef VECTOR(FileTranslation) Translations;

Results results_assemble(const Translator *translator, const Plan *plan, const Translations *translations);

#endif
