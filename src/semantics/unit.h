/* One translation unit, as a child process reads it. Private to this folder. */
#ifndef CHIPIFY_SEMANTICS_UNIT_H
#define CHIPIFY_SEMANTICS_UNIT_H

#include "base/isolated.h"
#include "facts/cache.h"
#include "semantics/knowledge.h"
#include "semantics/records.h"
#include "semantics/texts.h"

/* What a child keeps from one unit to the next. */
typedef struct {
    const Project *project;
    Cache *cache;
    const Prelude *prelude;
    const Knowledge *knowledge;
    /* For each file's id, the root of the unit that answers for it. */
    const File **homes;
    /* From a file's location to its Prepared, and from a word to what pruning keeps on it, in the cache's
     * arena. */
    Map prepared;
    Map names;
    size_t units_read;
    /* The units have been chosen for a reason already. */
    bool is_sparing;
} Reader;

typedef enum {
    PASS_DEVICE,
    PASS_HOST,
    /* The unit is for a compiler that knows nothing of GPUs. */
    PASS_PLAIN,
} Pass;

typedef enum { STANDARD_17, STANDARD_20 } Standard;

/* The one that the build files over the file ask for. */
Standard standard_of(const Project *project, const File *root);

typedef struct {
    Arena *arena;
    Reader *reader;
    Channel *channel;
    /* The first is the root. */
    Texts texts;
    /* From a file's name in the parse to its Text. */
    Map by_name;
    Indexes entries;
    /* The functions that have lost their bodies for want of a type, as a set; and whether none may. */
    Map emptied;
    bool keeps_bodies;
    /* The edits so far, as a set. */
    Map edited;
    Set libraries;
    /* Some arms are forced, so the code may be none that any build has. */
    bool is_forced;
    Standard standard;
    Buffer switches;
    /* The `assumed` lines of all its texts. */
    Buffer assumed;
    /* A function for both sides calls one for the device, which only the host's pass objects to. */
    bool needs_host_pass;
    /* A file is no longer as the first pass read it. */
    bool lacks_text;
} Unit;

#endif
