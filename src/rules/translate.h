/* Translates one file: tokens and facts in, edits and diagnostics out. */
#ifndef CHIPIFY_RULES_TRANSLATE_H
#define CHIPIFY_RULES_TRANSLATE_H

#include "rules/translated.h"

/* Takes a view that is not yet open. The result lives in its arena. */
Translated translate(View *view, const RuleOptions *options);
/* For a file that the profile says is not C or C++. */
Translated translate_text(Arena *arena, const Project *project, const File *file, Str text,
                          const RuleOptions *options);
/* Is there work for the profile in a file, other than what the screen looks for? */
bool profile_may_change(const Profile *profile, const File *file, Arena *arena, Str text,
                        const Screening *screening);

#endif
