/* Translates one file: tokens and facts in, edits and diagnostics out. */
#ifndef CHIPIFY_RULES_TRANSLATE_H
#define CHIPIFY_RULES_TRANSLATE_H

#include "diff/edits.h"
#include "facts/view.h"
#include "tables/profile.h"

#define COMPAT_FOLDER "chipify_compat"

typedef struct {
    /* Put the compatibility headers' text in the file, for output that stands alone. */
    bool inlines_compat;
    /* If not NULL, include them as <prefix/x.h>. */
    const char *compat_prefix;
    /* The output mirrors whole folders, so an include that leaves them is broken there. */
    bool mirrors_folders;
    /* No other file is translated with this one. */
    bool is_lone_file;
    /* Write launches as hipLaunchKernelGGL(). */
    bool launches_by_macro;
    /* NULL if there is none. */
    const Profile *profile;
    /* The outputs go among the sources, so what is outside those stays in reach. */
    bool is_beside_sources;
} RuleOptions;

typedef struct {
    /* Settled. */
    Edits edits;
    /* In order of their offsets, which is all that they have of a position. */
    Diagnostics diagnostics;
    /* The compatibility headers that the output includes, directly or not. */
    Set compat;
    /* The libraries whose names it uses. */
    Set libraries;
} Translated;

/* Takes a view that is not yet open. The result lives in its arena. */
Translated translate(View *view, const RuleOptions *options);
/* For a file that the profile says is not C or C++. */
Translated translate_text(Arena *arena, const Project *project, const File *file, Str text,
                          const RuleOptions *options);
/* Is there work for the profile in a file, other than what the screen looks for? */
bool profile_may_change(const Profile *profile, const File *file, Arena *arena, Str text,
                        const Screening *screening);

#endif
