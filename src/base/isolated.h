/* Runs jobs in child processes, so that one which crashes or runs away costs only itself. The children are
 * forks that read the caller's memory. Call it while the caller has no other threads at work. */
#ifndef CHIPIFY_BASE_ISOLATED_H
#define CHIPIFY_BASE_ISOLATED_H

#include "base/str.h"

/* A child's way back to its parent. */
typedef struct Channel Channel;

typedef enum { JOB_DONE, JOB_CRASHED, JOB_OUT_OF_TIME, JOB_NOT_STARTED } JobEnd;

typedef struct {
    size_t jobs;
    size_t processes;
    /* For one job: its processor time, and the memory beyond what the caller has. */
    unsigned seconds;
    size_t bytes;
    /* In a child. False if the child is not fit for another job, which counts as a crash. */
    bool (*run)(void *context, size_t job, Channel *channel);
    /* In the parent. A message is valid only during the call. */
    void (*receive)(void *context, size_t job, Str message);
    void (*end)(void *context, size_t job, JobEnd end);
    void *context;
} Isolation;

/* The handlers may use the arena, and no other. */
void isolated_run(Arena *arena, const Isolation *isolation);
void channel_send(Channel *channel, Str message);

#endif
