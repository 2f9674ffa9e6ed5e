/* Macros that paste a CUDA name together, such as "#define RT(name) cuda##name", and what their uses produce.
 */
#ifndef CHIPIFY_FACTS_PASTES_H
#define CHIPIFY_FACTS_PASTES_H

#include "facts/project.h"

void pastes_gather(const Tables *tables, Matcher *matcher, File *file, Arena *arena, const Source *source,
                   const Directive *definition);
/* Counts the uses of each, in every file that can see it. */
void pastes_survey(Project *project, Arena *scratch, Cache *cache);
/* Does the macro's prefix change? It does unless all its uses produce names of the project's own. */
bool paste_is_rewritten(const Paste *paste);
/* The name that a use with these arguments produces. Empty if that depends on another macro's parameter. */
Str paste_result(Arena *arena, const Paste *paste, const Source *source, const Spans *arguments);
/* Pastes by their macros' names. A zeroed one is empty. */
typedef struct PasteIndex {
    Strs macros;
    Map by_macro;
    Map by_form;
} PasteIndex;

/* Adds the paste, unless there is one just like it. Returns the one that is there now. */
Paste *pastes_index(Arena *arena, PasteIndex *index, Paste *paste);
/* Those of the macro that the token calls. */
const Pastes *pastes_named_at(const PasteIndex *index, const Source *source, At at);
/* The arguments of such a call, if it has enough of them. */
bool paste_use_at(Arena *arena, const Paste *paste, const Source *source, At at, Spans *arguments);

#endif
