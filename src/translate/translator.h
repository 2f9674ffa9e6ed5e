/* From a plan to its results: the tokens and facts of all files, their meaning, and then the rules for each.
 */
#ifndef CHIPIFY_TRANSLATE_TRANSLATOR_H
#define CHIPIFY_TRANSLATE_TRANSLATOR_H

#include "base/workers.h"
#include "options/rulebook.h"
#include "plan/plan.h"
#include "semantics/semantics.h"
#include "syntax/clang.h"

typedef struct Translator Translator;

/* It lives in the log's arena, and logs there what is not about one file. Close it even if memory runs out.
 */
Translator *translator_new(const Plan *plan, const Rulebook *rulebook, Workers *workers, Log log);
void translator_close(Translator *translator);

/* Gathers the facts, and parses the units that are not among the `earlier` ones. False, after logging, if
 * libclang cannot start. */
bool translator_read(Translator *translator, const ParsedUnits *earlier, Semantics *semantics);
/* False, after logging, if the outputs' names clash. */
bool translator_apply_rules(Translator *translator, Results *results);
/* The last steps, after the fixes: adds line directives if they are asked for, and fails the results that
 * would replace a source. */
Results translator_finish(Translator *translator, const Results *results);
/* For the calling thread. */
Clang *translator_clang(const Translator *translator);

#endif
