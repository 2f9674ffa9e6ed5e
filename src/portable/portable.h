/* --portable writes the rules' edits another way, so that one source serves both vendors. Most become aliases
 * in one added folder. The rest stay in the sources, in a form that changes nothing for nvcc. */
#ifndef CHIPIFY_PORTABLE_PORTABLE_H
#define CHIPIFY_PORTABLE_PORTABLE_H

#include "build_files/switch.h"

typedef struct {
    Str name;
    /* Empty if the name is also the project's own, or must stay for another reason. */
    Str target;
    /* ROCm's headers may have the name too, so it is no macro while they are read. */
    bool is_shielded;
    /* Some use is no call, so the macro cannot take arguments. */
    bool is_value;
    /* If not empty, an earlier run's target, which is written instead. */
    Str earlier_target;
} Alias;

/* What one file asks of the added folder. */
typedef struct {
    VECTOR(Alias) candidates;
    /* The rest is known once the aliases are chosen. */
    Strs aliases;
    /* Those of them whose status is to be kept for cudaGetLastError. */
    Strs kept_calls;
    /* Declarations that bring a name into namespace cuda. */
    Strs usings;
    Strs toolkit_headers;
    /* The paths of ROCm's headers, and the names of compatibility headers. */
    Strs includes;
    BuildNeeds build;
} PortableNeeds;

typedef struct {
    const Project *project;
    /* The folder of the sources. */
    const char *root;
    /* One for each file, by its id. */
    PortableNeeds *needs;
    /* From a name to its Alias. */
    Map aliases;
} Portable;

typedef VECTOR(const Compat *) AddedFiles;

/* These are called in this order. What lasts beyond one file goes into `lasting`. */
Portable portable_open(Arena *lasting, const Project *project, const char *root);
void portable_survey(const Portable *portable, View *view, const Edits *edits, Arena *lasting);
void portable_choose_aliases(Portable *portable, Arena *lasting);
Edits portable_rewrite(const Portable *portable, View *view, const Edits *edits, Arena *lasting);
/* The files of the added folder, but for the compatibility headers, which are put in `compat`. */
AddedFiles portable_folder(const Portable *portable, Arena *lasting, Set *compat);

/* Does the project build the file for AMD already? */
bool portable_leaves(const Project *project, const File *file);

#endif
