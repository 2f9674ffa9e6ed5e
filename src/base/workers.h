/* Spreads batches of files over threads, each with memory of its own. */
#ifndef CHIPIFY_BASE_WORKERS_H
#define CHIPIFY_BASE_WORKERS_H

#include "base/progress.h"
#include "base/vector.h"

typedef struct {
    size_t thread;
    MemoryGuard guard;
    /* For what lasts until workers_stop(), for one batch, and for one file. */
    Arena lasting;
    Arena batch;
    Arena scratch;
} Worker;

/* A zeroed one may be stopped. */
typedef struct {
    /* The caller's. If a worker runs out of memory, this does too. */
    Arena *arena;
    Progress progress;
    Worker *each;
    size_t count;
} Workers;

typedef struct {
    /* Names the work in the progress line. */
    const char *activity;
    /* For each file, its size. */
    const size_t *sizes;
    size_t count;
    /* Takes the files from `first` up to `end`. */
    void (*run)(void *context, Worker *worker, size_t first, size_t end);
    void *context;
} Work;

/* `count` is 0 for one on each processor. There are never many more than `files`. */
void workers_start(Workers *workers, Arena *arena, Progress progress, size_t count, size_t files);
void workers_stop(Workers *workers);
void workers_run(Workers *workers, const Work *work);
/* Calls `run` on this thread, with the first worker. */
void workers_run_alone(Workers *workers, void (*run)(void *context, Worker *worker), void *context);

#endif
