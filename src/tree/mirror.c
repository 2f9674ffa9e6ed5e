/* The order of the work: remove what is stale and may be in the way, make the folders, write the files, and
 * then remove the headers that none of them needs any more. */
#include "tree/mirror.h"

#include "base/file.h"
#include "base/path.h"
#include "rules/translated.h"
#include "tree/mirroring.h"

/* The outputs that have a hand fix in them. */
#define FIXED_PATH STATE_FOLDER "/fixed"

static bool is_folder(const Result *result) {
    return !result->header && result->entry->kind == ENTRY_FOLDER;
}

static bool is_kept_file(const Results *results, const Result *result) {
    return result && !is_folder(result) && result_is_kept(results->scope, result);
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Adds the folder and those around it. `added` may be NULL. */
static void add_folders(Arena *arena, Map *set, const char *folder, Strings *added) {
    for (; *folder && map_add(arena, set, str(folder)); folder = path_folder(arena, folder))
        if (added)
            PUSH(arena, added, folder);
}

/* Outermost first. */
static Strings find_folders(Mirroring *mirroring, Arena *arena) {
    Strings folders = {0};
    FOR_EACH (const Result *const, result, &mirroring->results->list)
        if (result_is_kept(mirroring->results->scope, *result))
            add_folders(arena, &mirroring->folders,
                        is_folder(*result) ? (*result)->output : path_folder(arena, (*result)->output),
                        &folders);
    SORT(&folders, compare_paths);
    return folders;
}

static bool has_failed_source(const Results *results, Arena *scratch, const char *path) {
    for (;; path = path_folder(scratch, path)) {
        const Result *result = results_at(results, path);
        if (result && result->has_failed)
            return true;
        if (!*path)
            return false;
    }
}

/* An old output may since have become an input, where the output folder holds the sources. */
static bool is_input(const Mirroring *mirroring, Arena *scratch, const char *path) {
    const char *real = file_real_path(scratch, mirroring->output.state->root);
    const File *file =
        real ? map_get(&mirroring->results->project->by_location, str(path_join(scratch, real, path))) : NULL;
    return file && file->output;
}

/* A run on single files says nothing of the rest of the folder. */
static Strings find_stale(Mirroring *mirroring, Arena *arena) {
    const Results *results = mirroring->results;
    Strings stale = {0};
    FOR_EACH (const char *const, path, &results->spared)
        add_folders(arena, &mirroring->staying, *path, NULL);
    FOR_EACH (const char *const, path, &mirroring->output.state->known.paths) {
        if (is_kept_file(results, results_at(results, *path)) || map_get(&mirroring->folders, str(*path)))
            continue;
        if (!results->scope->is_whole || has_failed_source(results, arena, *path))
            add_folders(arena, &mirroring->staying, *path, NULL);
        else if (!is_input(mirroring, arena, *path))
            PUSH(arena, &stale, *path);
    }
    SORT(&stale, compare_paths);
    return stale;
}

static bool has_any_failure(const Mirroring *mirroring) {
    for (size_t i = 0; i < mirroring->results->list.count; i++)
        if (mirroring->results->list.items[i]->has_failed ||
            mirroring->mirrored.deliveries[i].outcome == OUTCOME_FAILED)
            return true;
    return mirroring->results->spared.count ||
           diagnostics_count(&mirroring->mirrored.diagnostics, LEVEL_ERROR);
}

/* Deepest first, so that folders are empty. An old output that stays may include any of the headers. */
static void remove_stale(Mirroring *mirroring, Worker *worker, const Strings *stale, bool are_headers) {
    Writer writer = writer_for(mirroring, worker, &mirroring->mirrored.diagnostics);
    bool must_stay = are_headers && has_any_failure(mirroring);
    for (size_t i = stale->count; i > 0; i--, arena_release(&worker->scratch)) {
        const char *path = stale->items[i - 1];
        if ((path_within(path, COMPAT_FOLDER) != NULL) != are_headers ||
            map_get(&mirroring->staying, str(path)))
            continue;
        Outcome outcome = must_stay ? OUTCOME_FAILED : output_remove(&writer, path);
        mirroring->mirrored.removed += outcome == OUTCOME_CHANGED;
        if (outcome == OUTCOME_FAILED)
            add_folders(&worker->lasting, &mirroring->staying, path, NULL);
    }
}

static void put_folders(Mirroring *mirroring, Worker *worker, const Strings *folders, Records *records) {
    Writer writer = writer_for(mirroring, worker, &mirroring->mirrored.diagnostics);
    FOR_EACH (const char *const, path, folders) {
        const Result *rival = results_at(mirroring->results, *path);
        Record record = {.path = *path};
        Outcome outcome = OUTCOME_FAILED;
        if (rival && rival->entry && rival->entry->kind != ENTRY_FOLDER)
            log_add(writer.log, LEVEL_ERROR, "same-output", rival->entry->path,
                    "the output needs a folder of this name");
        else
            outcome = output_put(&writer, &(Item){*path, HOLDS_FOLDER, .content = str("")}, &record.digest);
        mirroring->mirrored.written += mirroring->options->only_checks && outcome == OUTCOME_CHANGED;
        if (outcome == OUTCOME_FAILED)
            map_add(&worker->lasting, &mirroring->staying, str(*path));
        else
            PUSH(&worker->lasting, records, record);
        arena_release(&worker->scratch);
    }
}

/* The stored originals know it too, but only where this checkout has seen a run. */
static void find_fixed(Mirroring *mirroring, Worker *worker) {
    State *state = mirroring->output.state;
    Strings listed = {0};
    pristine_index(&state->pristine, &worker->lasting);
    state_read_paths(state, &worker->lasting, FIXED_PATH, &listed);
    FOR_EACH (const char *const, path, &listed)
        map_add(&worker->lasting, &mirroring->had_fix, str(*path));
    FOR_EACH (const char *const, path, &state->known.paths)
        for (const Record *record = manifest_find(&state->known, *path); record; record = record->other)
            if (pristine_has_fix(&state->pristine, &worker->scratch, record))
                map_add(&worker->lasting, &mirroring->had_fix, str(*path));
}

typedef struct {
    Mirroring mirroring;
    Strings stale;
    Records records;
} Update;

static void begin(void *context, Worker *worker) {
    Update *update = context;
    Mirroring *mirroring = &update->mirroring;
    Log log = {&worker->lasting, &mirroring->mirrored.diagnostics};
    Strings folders = find_folders(mirroring, &worker->lasting);
    update->stale = find_stale(mirroring, &worker->lasting);
    mirroring->mirrored.is_refused = !mirror_check_sources(mirroring, &update->stale, log);
    if (mirroring->mirrored.is_refused)
        return;
    if (!mirroring->options->only_checks)
        state_mark_beside_sources(mirroring->output.state, mirroring->results->scope->is_beside_sources, log);
    find_fixed(mirroring, worker);
    remove_stale(mirroring, worker, &update->stale, false);
    put_folders(mirroring, worker, &folders, &update->records);
}

static void deliver_batch(void *context, Worker *worker, size_t first, size_t end) {
    Mirroring *mirroring = context;
    for (size_t i = first; i < end; i++, arena_release(&worker->scratch))
        if (is_kept_file(mirroring->results, mirroring->results->list.items[i]))
            mirror_deliver(mirroring, worker, i);
}

/* With a manifest that is behind, the next change of a source would find its output blocked. */
static void check_manifest(Mirroring *mirroring, const Records *records, Log log) {
    const State *state = mirroring->output.state;
    bool is_behind = false;
    FOR_EACH (const Record, record, records)
        is_behind |= record->digest.holds != HOLDS_FOLDER &&
                     !manifest_vouches(&state->known, record->path, &record->digest);
    if (!is_behind || mirroring->mirrored.written || mirroring->mirrored.removed)
        return;
    log_add(log, LEVEL_WARNING, "stale-output", path_join(log.arena, state->root, MANIFEST_PATH),
            "it does not list these outputs");
    mirroring->mirrored.written++;
}

static void commit(Mirroring *mirroring, Records *records, Log log) {
    State *state = mirroring->output.state;
    Strings fixed = {0};
    FOR_EACH (const Record, record, records) {
        const Result *result = results_at(mirroring->results, record->path);
        map_put(log.arena, &mirroring->staying, str(record->path), NULL);
        if (result && result->has_fix)
            PUSH(log.arena, &fixed, record->path);
    }
    FOR_EACH (const char *const, path, &state->known.paths) {
        if (!map_get(&mirroring->staying, str(*path)))
            continue;
        for (const Record *record = manifest_find(&state->known, *path); record; record = record->other)
            PUSH(log.arena, records, *record);
        if (map_get(&mirroring->had_fix, str(*path)))
            PUSH(log.arena, &fixed, *path);
    }
    SORT(&fixed, compare_paths);
    state_write_paths(state, FIXED_PATH, &fixed, log);
    mirror_record_sources(mirroring, log);
    state_commit(state, records, log);
}

static void finish(void *context, Worker *worker) {
    Update *update = context;
    Mirroring *mirroring = &update->mirroring;
    Log log = {&worker->lasting, &mirroring->mirrored.diagnostics};
    mirror_adopt(mirroring, worker);
    for (size_t i = 0; i < mirroring->results->list.count; i++) {
        const char *path = mirroring->results->list.items[i]->output;
        const Delivery *delivery = &mirroring->mirrored.deliveries[i];
        mirroring->mirrored.written += delivery->outcome == OUTCOME_CHANGED;
        if (delivery->outcome == OUTCOME_FAILED)
            map_add(log.arena, &mirroring->staying, str(path));
        else if (delivery->outcome == OUTCOME_SAME || delivery->outcome == OUTCOME_CHANGED)
            PUSH(log.arena, &update->records, (Record){path, delivery->digest, NULL});
    }
    remove_stale(mirroring, worker, &update->stale, true);
    if (mirroring->options->only_checks)
        check_manifest(mirroring, &update->records, log);
    else
        commit(mirroring, &update->records, log);
}

Mirrored mirror_update(State *state, const Results *results, const MirrorOptions *options, Workers *workers) {
    Arena *arena = workers->arena;
    size_t count = results->list.count;
    Update update = {.mirroring = {results,
                                   options,
                                   {state, options->only_checks, options->force, {0}},
                                   .mirrored.deliveries = NEW_ARRAY(arena, Delivery, count),
                                   .blocks = arena_grow(arena, NULL, 0, workers->count * COPY_BLOCK_SIZE)}};
    size_t *sizes = NEW_ARRAY(arena, size_t, count);
    for (size_t i = 0; i < count; i++)
        if (is_kept_file(results, results->list.items[i]) && results->list.items[i]->entry)
            sizes[i] = results->list.items[i]->entry->size;
    workers_run_alone(workers, begin, &update);
    if (!update.mirroring.mirrored.is_refused) {
        workers_run(workers, &(Work){options->only_checks ? "Checking" : "Writing", sizes, count,
                                     deliver_batch, &update.mirroring});
        workers_run_alone(workers, finish, &update);
    }
    return update.mirroring.mirrored;
}
