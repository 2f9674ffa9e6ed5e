/* What the inputs hold, how each is to be treated, and where it goes. */
#ifndef CHIPIFY_PLAN_PLAN_H
#define CHIPIFY_PLAN_PLAN_H

#include "options/options.h"
#include "tables/profile.h"
#include "tree/results.h"

typedef enum {
    TREAT_AS_COPY,
    TREAT_AS_SOURCE,
    TREAT_AS_BUILD_FILE,
    /* It is copied, and searched for what the translation breaks. */
    TREAT_AS_SCRIPT,
    /* The profile translates it, though it is not C or C++. */
    TREAT_AS_TEXT,
    /* A compatibility header from an earlier translation. */
    TREAT_AS_OWN_HEADER,
} Treatment;

typedef struct {
    const Entry *entry;
    const char *output;
    /* Its place among the entries that are files, or NOT_FOUND. */
    size_t file;
    Treatment treatment;
    /* The input that has its place in the output, or NULL. */
    const char *displaced_by;
    /* The rest is for a profile, and as in a Result. */
    Set sections;
    bool is_left;
    bool is_original;
    bool meets_source;
} Planned;

typedef struct {
    Scope scope;
    const Options *options;
    /* NULL if there is none. */
    const Profile *profile;
    Listing listing;
    VECTOR(Planned) items;
    /* Absolute, and without links. The output folder is NULL if there is none. */
    Strings roots;
    Strings include_folders;
    const char *real_output;
    /* The profile's, and then those of --select. */
    Globs selected;
    /* The walk listed only what may be selected. */
    bool is_partly_listed;
    Exclusions exclusions;
} Plan;

#endif
