/* For a run that does little more than rename, and parses a file only for a reason. */
#ifndef CHIPIFY_SEMANTICS_QUESTIONS_H
#define CHIPIFY_SEMANTICS_QUESTIONS_H

#include "facts/project.h"

/* Does it name a handle, or a call or member whose edit goes by types; or define an operator, or call a
 * member template, or have a pragma for a loop that is not there? */
bool source_has_question(const Project *project, const File *file, const Source *source);

#endif
