/* What the rules are told, and what they give. */
#ifndef CHIPIFY_RULES_TRANSLATED_H
#define CHIPIFY_RULES_TRANSLATED_H

#include "diff/edits.h"
#include "facts/view.h"
#include "tables/profile.h"

/* What stands before a call whose status is ignored. */
#define IGNORED_STATUS "(void)"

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
    /* Files keep their names. */
    bool keeps_names;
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
    /* Those that a fragment needs, and cannot include. */
    Set left_compat;
    /* The libraries whose names it uses. */
    Set libraries;
} Translated;
/* For a file that has a `toolkit_name`. */
Translated translate_toolkit_copy(Arena *arena, const Project *project, const File *file, Str text);

#endif
