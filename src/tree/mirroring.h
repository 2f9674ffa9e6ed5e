/* What the parts of the mirror share. Private to this folder. */
#ifndef CHIPIFY_TREE_MIRRORING_H
#define CHIPIFY_TREE_MIRRORING_H

#include "base/workers.h"
#include "tree/mirrored.h"

typedef struct {
    const Results *results;
    const MirrorOptions *options;
    Output output;
    Mirrored mirrored;
    /* One of COPY_BLOCK_SIZE bytes for each thread. */
    char *blocks;
    /* Sets of paths: the folders that are to be there; those with a fix in them so far; and those that keep
     * their records, whatever the results say. */
    Map folders;
    Map had_fix;
    Map staying;
} Mirroring;

static inline Writer writer_for(Mirroring *mirroring, Worker *worker, Diagnostics *diagnostics) {
    return (Writer){&mirroring->output,
                    &worker->scratch,
                    {&worker->lasting, diagnostics},
                    worker->thread,
                    mirroring->blocks + worker->thread * COPY_BLOCK_SIZE};
}

/* Brings one result's file up to date. Safe for threads. */
void mirror_deliver(Mirroring *mirroring, Worker *worker, size_t place);
/* Decides whose the files are that were found as they would be written. */
void mirror_adopt(Mirroring *mirroring, Worker *worker);
/* False, after logging, if the folder mirrors other sources, whose outputs in `stale` would go. */
bool mirror_check_sources(const Mirroring *mirroring, const Strings *stale, Log log);
void mirror_record_sources(const Mirroring *mirroring, Log log);

#endif
