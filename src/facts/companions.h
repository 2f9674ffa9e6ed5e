/* The files that ever meet one file in a translation unit, itself included. Files with the same companions,
 * such as the headers behind one umbrella, are a group, and share whatever is worked out from them. */
#ifndef CHIPIFY_FACTS_COMPANIONS_H
#define CHIPIFY_FACTS_COMPANIONS_H

#include "facts/project.h"

typedef struct {
    Arena *arena;
    Files files;
    /* One bit for each of the project's files. */
    uint64_t *members;

    /* The rest is worked out in `arena` when first needed. */
    Map subsets;
    Map visible;
    Map included;
    struct Usings *usings;
    struct PasteIndex *pastes;
} Companions;

/* Sets each file's group. */
void companions_find_groups(Project *project, Arena *scratch);

/* One file for all that are known to have the same companions as this one. */
static inline const File *group_of(const File *file) {
    return file->group ? file->group : file;
}

Companions *companions_of(const Project *project, Arena *arena, const File *file);
/* Those of one of the project's lists that are among them. */
const Files *companions_among(Companions *companions, const Files *list);
/* Does any of them include a header by this name, under no condition? */
bool companions_include(Companions *companions, Str header);

#endif
