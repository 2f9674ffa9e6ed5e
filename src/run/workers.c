#include "run/workers.h"

#include "base/parallel.h"
#include "run/sources.h"

/* Large enough that libclang's cost for a parse is small beside the lexing. The last batches are smaller, so
 * that the threads end together. */
enum { BATCH_BYTES = 512 * 1024, LAST_BATCH_BYTES = 64 * 1024, BATCH_FILES = 128 };

bool workers_start(ChipifyRun *run) {
    size_t count = run->options.jobs ? run->options.jobs : parallel_processors();
    count = count < MAX_THREADS ? count : MAX_THREADS;
    count = count <= run->jobs.count ? count : run->jobs.count + 1;
    run->workers = NEW_ARRAY(&run->arena, Worker, count);
    for (; run->worker_count < count; run->worker_count++) {
        Worker *worker = &run->workers[run->worker_count];
        *worker = (Worker){.run = run,
                           .thread = run->worker_count,
                           .block = arena_grow(&run->arena, NULL, 0, COPY_BLOCK_SIZE)};
        worker->kept.is_large = true;
        worker->cache = (Cache){worker_load, worker, .arena.guard = &worker->guard};
        worker->kept.guard = worker->lasting.guard = worker->batch.guard = worker->scratch.guard =
            &worker->guard;
        worker->clang = clang_new();
        if (!worker->clang) {
            log_add(run_log(run), LEVEL_ERROR, "libclang", "", "libclang cannot start");
            return false;
        }
    }
    return true;
}

void workers_stop(ChipifyRun *run) {
    for (size_t i = 0; i < run->worker_count; i++) {
        Worker *worker = &run->workers[i];
        clang_delete(worker->clang);
        arena_release(&worker->cache.arena);
        arena_release(&worker->kept);
        arena_release(&worker->lasting);
        arena_release(&worker->batch);
        arena_release(&worker->scratch);
    }
    run->worker_count = 0;
}

void worker_clear_scratch(Worker *worker) {
    arena_release(&worker->scratch);
    cache_trim(&worker->cache);
}

typedef struct {
    ChipifyRun *run;
    Batch *batches;
    BatchWork *work;
    const char *activity;
    size_t total;
    atomic_size_t done;
} Pass;

typedef struct {
    BatchWork *work;
    Worker *worker;
    Batch *batch;
} Task;

static void do_task(void *task) {
    ((Task *)task)->work(((Task *)task)->worker, ((Task *)task)->batch);
}

static void run_batch(void *context, size_t thread, size_t index) {
    Pass *pass = context;
    ChipifyRun *run = pass->run;
    Task task = {pass->work, &run->workers[thread], &pass->batches[index]};
    if (run->is_out_of_memory || !call_guarded(&task.worker->guard, do_task, &task))
        run->is_out_of_memory = true;
    arena_release(&task.worker->batch);
    worker_clear_scratch(task.worker);
    size_t done = atomic_fetch_add(&pass->done, task.batch->count) + task.batch->count;
    if (thread == 0 && !run->options.quiet && done < pass->total)
        terminal_progress(&run->terminal, pass->activity, done, pass->total);
}

void workers_run(ChipifyRun *run, const Jobs *jobs, BatchWork *work, const char *activity) {
    VECTOR(Batch) batches = {0};
    size_t bytes = BATCH_BYTES;
    size_t left = 0;
    FOR_EACH (Job *, job, jobs)
        left += (*job)->entry.size;
    FOR_EACH (Job *, job, jobs) {
        bool is_full =
            bytes >= BATCH_BYTES || (bytes >= LAST_BATCH_BYTES && bytes >= left / (2 * run->worker_count));
        if (is_full || LAST(&batches).count == BATCH_FILES) {
            PUSH(&run->arena, &batches, (Batch){job, 0});
            bytes = 0;
        }
        LAST(&batches).count++;
        bytes += (*job)->entry.size;
        left -= (*job)->entry.size;
    }
    size_t count = batches.count;
    Pass pass = {run, batches.items, work, activity, jobs->count, 0};
    parallel_run(run->worker_count, count, run_batch, &pass);
    if (!run->options.quiet && count > 1)
        terminal_progress(&run->terminal, activity, pass.total, pass.total);
    if (run->is_out_of_memory)
        arena_exhausted(&run->arena);
}

typedef struct {
    void (*work)(Worker *worker);
    Worker *worker;
} LoneTask;

static void do_lone_task(void *task) {
    ((LoneTask *)task)->work(((LoneTask *)task)->worker);
}

void workers_run_alone(ChipifyRun *run, void (*work)(Worker *worker)) {
    LoneTask task = {work, &run->workers[0]};
    if (!call_guarded(&task.worker->guard, do_lone_task, &task))
        arena_exhausted(&run->arena);
    worker_clear_scratch(task.worker);
}
