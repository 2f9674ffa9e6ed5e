/* Brings an output folder up to date, or checks that it is. Only what chipify wrote, and nobody changed
 * since, is replaced or removed without `force`; and nothing is ever written through a link. */
#ifndef CHIPIFY_TREE_OUTPUT_H
#define CHIPIFY_TREE_OUTPUT_H

#include "tree/state.h"

#include <sys/types.h>

typedef struct {
    State *state;
    bool only_checks;
    bool force;
    /* The folders that files may go into. Filled on one thread, before any file is written. */
    Map ready_folders;
} Output;

/* What one thread needs in order to write. */
typedef struct {
    Output *output;
    Arena *scratch;
    Log log;
    size_t thread;
    /* COPY_BLOCK_SIZE bytes. */
    char *block;
} Writer;

typedef struct {
    const char *path;
    Holds holds;
    mode_t mode;
    /* A file's bytes or a link's text, unless they are to be copied from `copy_of`. */
    Str content;
    const char *copy_of;
} Item;

typedef enum {
    OUTCOME_NONE,
    OUTCOME_SAME,
    /* It is there already, but chipify did not write it. */
    OUTCOME_FOUND,
    /* When only checking: a run would change it. */
    OUTCOME_CHANGED,
    OUTCOME_FAILED
} Outcome;

/* Unless it fails, `digest` is what the manifest should say of the path. Folders must come first, outermost
 * first. */
Outcome output_put(const Writer *writer, const Item *item, Digest *digest);
/* Removes a path that the manifest has, and that no source leads to any more. A folder goes only if it is
 * empty. */
Outcome output_remove(const Writer *writer, const char *path);

#endif
