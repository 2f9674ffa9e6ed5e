#include "run/fixes.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "diff/alignment.h"
#include "diff/compose.h"

#include <errno.h>

static void point_into_patch(Log log, Diagnostic *diagnostic, const FixFile *file, size_t offset) {
    Lines lines = lines_index(log.arena, file->text);
    diagnostic->offset = (uint32_t)offset;
    diagnostic_locate(log.arena, diagnostic, &lines);
}

static bool read_fix(ChipifyRun *run, FixFile *file) {
    Log log = run_log(run);
    Str bytes;
    int error = file_read_regular(&run->arena, file->path, 2 * MAX_SOURCE_SIZE, &bytes);
    if (error) {
        log_system_error(log, file->path, "read the fix", error);
        return false;
    }
    if (str_starts(bytes, str(FIX_NAME)) || !encoding_decode(&run->arena, bytes, &file->text))
        file->text = bytes;
    FixFault fault = fix_parse(&run->arena, file->text, &file->fix);
    if (fault.message)
        point_into_patch(
            log,
            log_add(log, LEVEL_ERROR, "bad-fix", file->path, "this fix cannot be read: %s", fault.message),
            file, fault.offset);
    return !fault.message;
}

/* A compatibility header is there only while some file needs it, and a run on single files sees only those.
 */
static bool is_orphan(const ChipifyRun *run, const FixFile *file) {
    const Job *job = map_get(&run->by_output, str(file->output));
    const char *compat = path_within(file->output, COMPAT_FOLDER);
    if (job)
        return !job->file && !job->failed;
    return run->rule_options.mirrors_folders && !(compat && tables_compat(run->tables, str(compat)));
}

/* The failed job keeps the old output, which may be the only copy of the fixed file. */
static void report_orphan(ChipifyRun *run, const FixFile *file) {
    log_add(run_log(run), LEVEL_ERROR, "fix-conflict", file->path,
            "this fix no longer applies: no source becomes the file %s", file->output)
        ->advice =
        "If the source was moved, move the patch to its new output's path plus .patch. Else delete it.";
    void **job = map_slot(&run->arena, &run->by_output, str(file->output));
    if (!*job) {
        *job = run_add_job(run, (Entry){.path = file->path}, file->output);
        ((Job *)*job)->failed = true;
    }
}

void fixes_find_orphans(ChipifyRun *run) {
    for (size_t i = 0; run->fixes && i < run->fixes->files.count; i++)
        if (is_orphan(run, run->fixes->files.items[i]))
            report_orphan(run, run->fixes->files.items[i]);
}

static void add_fix(ChipifyRun *run, const Entry *entry) {
    Str relative = str(entry->relative);
    if (entry->kind == ENTRY_FOLDER || !str_ends(relative, str(FIX_EXTENSION)))
        return;
    FixFile *file = NEW(&run->arena, FixFile);
    file->path = entry->path;
    file->output =
        str_copy(&run->arena, str_slice(relative, 0, relative.length - strlen(FIX_EXTENSION))).data;
    file->is_broken = !read_fix(run, file);
    PUSH(&run->arena, &run->fixes->files, file);
    map_put(&run->arena, &run->fixes->by_output, str(file->output), file);
}

bool fixes_check_folder(ChipifyRun *run) {
    const Options *options = &run->options;
    const char *real = options->fixes ? file_real_path(&run->scratch, options->fixes) : NULL;
    const char *output = real && options->output ? file_real_path(&run->scratch, options->output) : NULL;
    bool holds_more = output && path_within(output, real);
    FOR_EACH (const char *, root, &run->project.roots)
        holds_more |= real && path_within(*root, real);
    if (holds_more)
        log_add(run_log(run), LEVEL_ERROR, "usage", options->fixes,
                "the fixes need a folder of their own, without the sources or the output in it");
    return !holds_more;
}

bool fixes_load(ChipifyRun *run) {
    const Options *options = &run->options;
    if (!options->fixes)
        return true;
    run->fixes = NEW(&run->arena, Fixes);
    if ((options->save_fixes || options->may_lack_fixes) && !file_exists(options->fixes) && errno == ENOENT)
        return true;
    size_t errors = run_error_count(run);
    Walker walker = {.arena = &run->arena, .log = run_log(run)};
    Input *input = NEW(&run->arena, Input);
    Entries entries = {0};
    if (!input_open(&walker, options->fixes, input))
        return false;
    if (input->is_folder)
        walk(&walker, input, &entries);
    else
        log_system_error(run_log(run), options->fixes, "read the fixes", ENOTDIR);
    /* Without all of the fixes, outputs would silently lose theirs. */
    if (run_error_count(run) > errors)
        return false;
    FOR_EACH (const Entry, entry, &entries)
        add_fix(run, entry);
    return true;
}

static const FixFile *fix_of(const ChipifyRun *run, const Job *job) {
    return run->fixes && job->output ? map_get(&run->fixes->by_output, str(job->output)) : NULL;
}

bool job_has_fix(const ChipifyRun *run, const Job *job) {
    return fix_of(run, job) != NULL;
}

static const char *describe(Arena *arena, const Job *job, const Conflict *conflict, const Lines *source,
                            const Edits *edits) {
    if (conflict->places[0] == NOT_FOUND)
        return str_format(arena, "its lines are not in the translation of %s", job->entry.path).data;
    size_t line = lines_find(source, edits_origin(edits, conflict->places[0])) + 1;
    const char *place = str_format(arena, "%s:%zu", job->entry.path, line).data;
    if (conflict->kind == CONFLICT_GONE)
        return str_format(arena, "the code has changed at %s", place).data;
    if (conflict->kind == CONFLICT_OVERLAP)
        return str_format(arena, "two of its changes meet at %s", place).data;
    return str_format(arena, "it is ambiguous between %s and line %zu", place,
                      lines_find(source, edits_origin(edits, conflict->places[1])) + 1)
        .data;
}

static void report_conflicts(Worker *worker, Job *job, const Conflicts *conflicts, Str text,
                             const Edits *edits) {
    const FixFile *file = fix_of(worker->run, job);
    Lines source = lines_index(&worker->scratch, text);
    Lines patch = lines_index(&worker->scratch, file->text);
    FOR_EACH (const Conflict, conflict, conflicts) {
        Diagnostic *error = log_add(job_log(worker, job), LEVEL_ERROR, "fix-conflict", file->path,
                                    "this fix no longer applies: %s",
                                    describe(&worker->scratch, job, conflict, &source, edits));
        error->advice =
            "The old output stays. Correct this hunk; or delete it, run with --fixes, make the edit "
            "again, and run with --save-fixes.";
        error->offset = (uint32_t)conflict->block->offset;
        diagnostic_locate(&worker->lasting, error, &patch);
    }
}

static bool is_replaced_by_fix(const Edits *edits, size_t offset) {
    size_t i;
    BISECT(i, edits->count, edits->items[i].end > offset);
    return i < edits->count && edits->items[i].start <= offset && edits->items[i].rule == RULE_FIX;
}

static void drop_settled(Diagnostics *diagnostics, const Edits *edits) {
    size_t kept = 0;
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        if (diagnostic->level == LEVEL_ERROR || diagnostic->excerpt.length == 0 ||
            !is_replaced_by_fix(edits, diagnostic->offset))
            diagnostics->items[kept++] = *diagnostic;
    diagnostics->count = kept;
}

/* A committed output may be older than its fix. */
static void keep_unfixed(Worker *worker, const Job *job, Str plain) {
    State *state = &worker->run->output->state;
    Record record = {job->output, digest_of(HOLDS_FILE, plain), NULL};
    if (manifest_vouches(&state->known, job->output, &record.digest))
        pristine_keep(&state->pristine, &worker->scratch, &record, (Original){plain, plain});
}

bool job_apply_fix(Worker *worker, Job *job, Str text, Edits *edits) {
    const Options *options = &worker->run->options;
    const FixFile *file = fix_of(worker->run, job);
    if (!file && !(options->line_directives && worker->run->output))
        return true;
    Arena *scratch = &worker->scratch;
    Str plain = edits_apply(scratch, text, edits);
    job->fix = NEW(&worker->lasting, JobFix);
    job->fix->original = (Original){plain, plain};
    if (!file)
        return true;
    if (options->only_saves)
        keep_unfixed(worker, job, plain);
    Conflicts conflicts = {0};
    Edits changes = file->is_broken ? (Edits){0} : fix_place(scratch, &file->fix, plain, &conflicts);
    if (file->is_broken || conflicts.count) {
        report_conflicts(worker, job, &conflicts, text, edits);
        job->failed = true;
        return false;
    }
    Str fixed = edits_apply(scratch, plain, &changes);
    bool must_last = options->only_saves || path_within(job->output, COMPAT_FOLDER);
    job->fix->is_applied = true;
    job->fix->original =
        must_last ? (Original){str_copy(&worker->lasting, plain), str_copy(&worker->lasting, fixed)}
                  : (Original){plain, fixed};
    *edits = edits_compose(scratch, edits, plain, &changes);
    drop_settled(&job->diagnostics, edits);
    return true;
}
