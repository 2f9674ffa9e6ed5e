/* A profile: what one project needs beyond the tables, as docs/customising.md describes it. Read-only once it
 * is loaded. */
#ifndef CHIPIFY_TABLES_PROFILE_H
#define CHIPIFY_TABLES_PROFILE_H

#include "tables/globs.h"
#include "tables/tables.h"

/* Each rule belongs to a section, which holds for some paths. Section 0 holds for all. */

typedef struct Phrase {
    /* A name, which may be qualified; and what it becomes. */
    Str old;
    Str new;
    size_t section;
    /* The next that starts with the same word. Longer ones come first, then later ones. */
    struct Phrase *next;
} Phrase;

typedef VECTOR(Phrase) Phrases;

typedef struct {
    Glob glob;
    /* Empty if the header is renamed as a file of that path would be. */
    Str name;
    size_t section;
} HeaderRule;

typedef struct {
    Str written;
    const Pattern *pattern;
    Str text;
    size_t section;
} Rewrite;

typedef VECTOR(Rewrite) Rewrites;

typedef struct Profile {
    Globs selected;
    Globs ignored;
    /* Files that are not C or C++. */
    Globs texts;
    VECTOR(Globs) sections;
    Rewrites renames;
    Rewrites replacements;
    Rewrites strings;
    /* First lines that mark another tool's output. */
    Rewrites generated;
    VECTOR(HeaderRule) headers;
    Phrases parts;
    /* Names for the GPU's own number of lanes. */
    Phrases lanes;
    /* Warning codes. */
    Phrases allowed;
    bool renames_only;
    bool keeps_originals;
    bool renames_if_changed;
    bool native_warp;
    bool sets_amd_switches;
    bool no_compat;
    bool no_build_files;
} Profile;

/* `name` is a built-in profile's, or a path. Detection looks in `folders` first. The profile's names are
 * added to the tables, in whose arena it lives. NULL after logging errors. */
Profile *profile_load(Tables *tables, const char *name, const Strings *folders, Log log);

Set profile_sections(const Profile *profile, const char *path);
/* The path after the renames, which may be no path at all if they are faulty. */
Str profile_rename(const Profile *profile, Arena *arena, const char *path);
/* What the name in an include becomes; empty if the profile does not say. */
Str profile_header(const Profile *profile, Set sections, Arena *arena, Str name);
/* Does the text start with the line that marks another tool's output? */
bool profile_sees_generated(const Profile *profile, Arena *arena, Str text);

#endif
