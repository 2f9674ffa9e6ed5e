/* The Makefiles that make reads together, because one includes the other. */
#ifndef CHIPIFY_BUILD_FILES_MAKE_FAMILIES_H
#define CHIPIFY_BUILD_FILES_MAKE_FAMILIES_H

#include "facts/project.h"

typedef struct Relative Relative;
typedef VECTOR(Relative *) Relatives;

struct Relative {
    const File *file;
    Str text;
    Relatives includes;
    Relatives includers;
};

typedef struct {
    /* All their texts, the file's own last. Empty if it has no relatives, or too many. */
    Str text;
    /* Several Makefiles that nothing includes read the file, and each may give it other values. */
    bool is_shared;
} MakeFamily;

/* The paths in the text's include directives, as they are written. */
Strs make_included_paths(Arena *arena, Str text);
/* What the user copies a file such as Makefile.config.example to. Any other name stays. */
Str make_copied_name(Str name);
/* Takes each Makefile with its file and text. Gives, by their locations, those that have relatives. */
Map make_families_link(Arena *arena, Arena *scratch, const Relatives *all);
MakeFamily make_family_of(Arena *arena, const Project *project, const File *file);

#endif
