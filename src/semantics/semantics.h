/* The stage for meaning: each translation unit is parsed, in a child process, with the project's headers and
 * the prelude. libclang reads nothing from the disk, so the facts do not depend on the machine. */
#ifndef CHIPIFY_SEMANTICS_SEMANTICS_H
#define CHIPIFY_SEMANTICS_SEMANTICS_H

#include "base/isolated.h"
#include "facts/project.h"

/* What all the parses of one unit may take together. */
enum { UNIT_SECONDS = 20, UNIT_MEBIBYTES = 1024 };

typedef struct {
    const File *root;
    JobEnd end;
} LostUnit;

typedef VECTOR(LostUnit) LostUnits;

typedef struct {
    /* The children use it, and the parent's stays as it is. */
    Cache *cache;
    size_t processes;
    /* Parse only the roots whose tokens give a reason to. */
    bool is_sparing;
    void (*show_progress)(void *context, size_t done, size_t total);
    void *context;
} SemanticsOptions;

/* Gives each file of a settled project its `meaning`. Returns the units that were not read to the end. */
LostUnits semantics_read(Project *project, const SemanticsOptions *options);

#endif
