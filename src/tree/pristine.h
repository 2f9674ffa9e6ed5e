/* The outputs as chipify wrote them, so that hand edits can be told from later changes to the sources.
 *
 * They share one file, which is only appended to: that costs one write for each output, where a file for each
 * would double the time of a run. A failure to write it is not an error; the next run makes
 * up for it. */
#ifndef CHIPIFY_TREE_PRISTINE_H
#define CHIPIFY_TREE_PRISTINE_H

#include "base/diagnostic.h"
#include "tree/manifest.h"

#include <pthread.h>

/* An output without line directives, before and after its fix. Without a fix, they are the same bytes. */
typedef struct {
    Str plain;
    Str fixed;
} Original;

/* A zeroed one keeps nothing and finds nothing. */
typedef struct {
    bool is_open;
    int descriptor;
    const char *path;
    /* Its size when it last held nothing useless. */
    size_t tidy_size;
    Map index;
    /* The mutex guards what follows it. */
    pthread_mutex_t mutex;
    size_t size;
    bool has_grown;
    bool has_failed;
} Pristine;

/* Needs the output folder's lock. False, after logging, if a newer chipify wrote the file. */
bool pristine_open(Pristine *store, const char *path, Log log);
void pristine_close(Pristine *store);
/* Reads what is stored by now. Call it before any of the following. */
void pristine_index(Pristine *store, Arena *arena);
bool pristine_find(const Pristine *store, Arena *arena, const Record *record, Original *original);
/* Had the output a fix in it? */
bool pristine_has_fix(const Pristine *store, Arena *arena, const Record *record);
/* Safe for threads. */
void pristine_keep(Pristine *store, Arena *scratch, const Record *record, Original original);
/* Ends a run that left these records. */
void pristine_seal(Pristine *store, Arena *arena, const Records *records);

#endif
