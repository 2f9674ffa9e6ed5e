/* The stage for meaning: each translation unit is parsed, in a child process, with the project's headers and
 * the prelude. libclang reads nothing from the disk, so the facts do not depend on the machine. */
#ifndef CHIPIFY_SEMANTICS_SEMANTICS_H
#define CHIPIFY_SEMANTICS_SEMANTICS_H

#include "base/isolated.h"
#include "base/progress.h"
#include "facts/project.h"

/* What all the parses of one unit may take together. */
enum { UNIT_SECONDS = 20, UNIT_MEBIBYTES = 1024 };

/* What the parse of one unit gave. */
typedef struct {
    Hash key;
    JobEnd end;
    /* Its places among the records. */
    Indexes records;
} ParsedUnit;

/* A zeroed one is empty. */
typedef struct {
    /* Each is there once, however many units gave it. */
    Strs records;
    VECTOR(ParsedUnit) units;
} ParsedUnits;

typedef struct {
    /* The children use it, and the parent's stays as it is. */
    Cache *cache;
    size_t processes;
    /* Parse only the roots whose tokens give a reason to. */
    bool is_sparing;
    Progress progress;
    /* From an earlier run. A unit whose key is among them is not parsed again. */
    const ParsedUnits *earlier;
} SemanticsOptions;

typedef struct {
    /* The root of each of the units. */
    Files roots;
    ParsedUnits parsed;
    /* How many of them were not among the earlier ones. */
    size_t new_count;
    /* One of them was cut short by something that need not happen again. */
    bool has_crashed;
} Semantics;

/* Gives each file of a settled project its `meaning`. */
Semantics semantics_read(Project *project, const SemanticsOptions *options);

#endif
