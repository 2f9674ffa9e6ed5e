#include "base/workers.h"

#include "base/parallel.h"

#include <stdatomic.h>

/* Large enough that libclang's cost for a parse is small beside the lexing. The last batches are smaller, so
 * that the threads end together. */
enum { BATCH_BYTES = 512 * 1024, LAST_BATCH_BYTES = 64 * 1024, BATCH_FILES = 128 };

void workers_start(Workers *workers, Arena *arena, Progress progress, size_t count, size_t files) {
    count = count ? count : parallel_processors();
    count = count < MAX_THREADS ? count : MAX_THREADS;
    count = count <= files ? count : files + 1;
    *workers = (Workers){arena, progress, NEW_ARRAY(arena, Worker, count), count};
    for (size_t i = 0; i < count; i++) {
        Worker *worker = &workers->each[i];
        worker->thread = i;
        worker->lasting.guard = worker->batch.guard = worker->scratch.guard = &worker->guard;
    }
}

void workers_stop(Workers *workers) {
    for (size_t i = 0; i < workers->count; i++) {
        arena_release(&workers->each[i].lasting);
        arena_release(&workers->each[i].batch);
        arena_release(&workers->each[i].scratch);
    }
    workers->count = 0;
}

typedef struct {
    void (*run)(void *context, Worker *worker);
    void *context;
    Worker *worker;
} Task;

static void call_task(void *task) {
    ((Task *)task)->run(((Task *)task)->context, ((Task *)task)->worker);
}

/* False if memory ran out. */
static bool do_task(Task task) {
    bool had_memory = call_guarded(&task.worker->guard, call_task, &task);
    arena_release(&task.worker->batch);
    arena_release(&task.worker->scratch);
    return had_memory;
}

void workers_run_alone(Workers *workers, void (*run)(void *context, Worker *worker), void *context) {
    if (!do_task((Task){run, context, workers->each}))
        arena_exhausted(workers->arena);
}

typedef struct {
    const Work *work;
    size_t first;
    size_t end;
} Batch;

typedef struct {
    Workers *workers;
    VECTOR(Batch) batches;
    atomic_size_t done;
    atomic_bool is_out_of_memory;
} Pass;

static void work_on_batch(void *context, Worker *worker) {
    const Batch *batch = context;
    batch->work->run(batch->work->context, worker, batch->first, batch->end);
}

static void run_batch(void *context, size_t thread, size_t index) {
    Pass *pass = context;
    Batch *batch = &pass->batches.items[index];
    if (pass->is_out_of_memory || !do_task((Task){work_on_batch, batch, &pass->workers->each[thread]}))
        pass->is_out_of_memory = true;
    size_t done = atomic_fetch_add(&pass->done, batch->end - batch->first) + batch->end - batch->first;
    if (thread == 0 && done < batch->work->count)
        progress_show(pass->workers->progress, batch->work->activity, done, batch->work->count);
}

void workers_run(Workers *workers, const Work *work) {
    Pass pass = {.workers = workers};
    size_t bytes = BATCH_BYTES;
    size_t left = 0;
    for (size_t i = 0; i < work->count; i++)
        left += work->sizes[i];
    for (size_t i = 0; i < work->count; i++) {
        bool is_full =
            bytes >= BATCH_BYTES || (bytes >= LAST_BATCH_BYTES && bytes >= left / (2 * workers->count));
        if (is_full || i - LAST(&pass.batches).first == BATCH_FILES) {
            PUSH(workers->arena, &pass.batches, (Batch){work, i, i});
            bytes = 0;
        }
        LAST(&pass.batches).end++;
        bytes += work->sizes[i];
        left -= work->sizes[i];
    }
    parallel_run(workers->count, pass.batches.count, run_batch, &pass);
    if (pass.batches.count > 1)
        progress_show(workers->progress, work->activity, work->count, work->count);
    if (pass.is_out_of_memory)
        arena_exhausted(workers->arena);
}
