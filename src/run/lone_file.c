#include "run/lone_file.h"

#include "base/path.h"
#include "facts/file_names.h"
#include "run/sources.h"
#include "run/workers.h"

static const char ROC_TABLES[] = "mappings/roc";

static void load_tables(ChipifyRun *run) {
    run->tables = tables_load(&run->arena, run_log(run));
    if (run->options.to_roc)
        tables_add_folder(run->tables, ROC_TABLES, run_log(run));
    run->project = (Project){.arena = &run->arena, .tables = run->tables};
    run->rule_options = (RuleOptions){.launches_by_macro = run->options.launches_by_macro};
}

/* A roc table's row for a name wins over the usual one, but rows for calls add up. Those that shape a call
 * for a hip* library must not apply to a name that has left it. */
static void drop_hip_call_rows(Tables *tables, const Source *source) {
    for (At at = 1; at < source->tokens.count; at++) {
        const Word *known = token(source, at)->word;
        if (!known || !known->calls || !known->rows || !path_within(known->rows->terms.file, ROC_TABLES))
            continue;
        Word *word = map_get(&tables->words, known->text);
        while (word->calls && !path_within(word->calls->terms.file, ROC_TABLES))
            word->calls = word->calls->next;
    }
}

/* Keeps the diagnostics, and returns the project's names that may be renamed: those that no other file sees.
 */
static Map keep_diagnostics(Worker *worker, Job *job, Diagnostics *found) {
    Arena *arena = &worker->scratch;
    bool is_included = !name_has_extension(str(job->entry.path), ".cu .hip .c .cc .cpp .cxx");
    const Advice *shared = tables_advice(worker->run->tables, str("header-collision"));
    Map renamed = {0};
    FOR_EACH (Diagnostic, diagnostic, found) {
        bool is_collision = strcmp(diagnostic->code, shared->code) == 0;
        if (is_collision && is_included) {
            diagnostic->level = shared->level;
            diagnostic->message = str_replace(arena, shared->message, str("{}"), str(diagnostic->cause)).data;
            diagnostic->advice = str_copy(arena, shared->text).data;
        } else if (is_collision) {
            map_add(&worker->scratch, &renamed, str(diagnostic->cause));
        }
    }
    job_keep_diagnostics(worker, job, job->text, found);
    return renamed;
}

static bool concerns_other_files(Arena *scratch, Str text, const Edit *edit, const Map *renamed) {
    Str old = str_slice(text, edit->start, edit->end);
    if (edit->rule == RULE_COLLISION)
        return !map_get(renamed, old);
    return edit->rule == RULE_INCLUDE && str_equal(edit->text, name_translated(scratch, old));
}

static void translate_source(Worker *worker, Job *job, const Source *source) {
    ChipifyRun *run = worker->run;
    if (run->options.to_roc)
        drop_hip_call_rows(run->tables, source);
    Translated translated = job_translate(worker, job, &worker->lasting, source);
    Map renamed = keep_diagnostics(worker, job, &translated.diagnostics);
    FOR_EACH (const Edit, edit, &translated.edits)
        if (!concerns_other_files(&worker->scratch, job->text, edit, &renamed))
            PUSH(&worker->lasting, &job->edits, *edit);
}

static void translate_job(Worker *worker) {
    Job *job = worker->run->jobs.items[0];
    if (job->failed || !job_read_text(worker, job, &worker->lasting, &job->text))
        return;
    if (job->is_utf16)
        job_warn_of_conversion(worker, job);
    if (!job->file->is_source || !job->file->needs_tokens)
        return;
    if (job->source)
        translate_source(worker, job, job->source);
    else if (jobs_load(worker, &(Jobs){&job, 1, 1}, &(Strs){&job->text, 1, 1}))
        translate_source(worker, job, job_lex(worker, job, &worker->lasting, job->text, 0));
}

/* The bytes are read once, so that the caller gets the very ones that were translated. */
static void hold_bytes(Worker *worker) {
    Job *job = worker->run->jobs.items[0];
    Str *bytes = NEW(&worker->lasting, Str);
    if (job_read_bytes(worker, job, &worker->lasting, bytes))
        job->held = bytes;
}

typedef struct {
    ChipifyRun *run;
    LoneFile *file;
} Request;

static void translate_file(void *context) {
    ChipifyRun *run = ((Request *)context)->run;
    LoneFile *file = ((Request *)context)->file;
    load_tables(run);
    if (run_plan(run) && run->jobs.count && run->jobs.items[0]->file && workers_start(run)) {
        Job *job = run->jobs.items[0];
        workers_run_alone(run, hold_bytes);
        run_read(run);
        workers_run_alone(run, translate_job);
        if (!job->failed)
            *file = (LoneFile){*job->held, job->text, job->edits,
                               .output = edits_apply(&run->arena, job->text, &job->edits)};
    } else if (!run_error_count(run)) {
        log_add(run_log(run), LEVEL_ERROR, "usage", run->options.sources.items[0], "this is not a file");
    }
    run_conclude(run);
    file->diagnostics = run->diagnostics;
}

bool lone_file_translate(ChipifyRun *run, const char *path, LoneOptions options, LoneFile *file) {
    *file = (LoneFile){0};
    run->has_run = true;
    run->options = (Options){.no_compat = true,
                             .native_warp = true,
                             .no_build_files = true,
                             .quiet = true,
                             .jobs = 1,
                             .parses_sparingly = true,
                             .to_roc = options.to_roc,
                             .launches_by_macro = options.launches_by_macro};
    return chipify_add_source(run, path) == CHIPIFY_DONE &&
           call_guarded(&run->guard, translate_file, &(Request){run, file}) &&
           !diagnostics_count(&file->diagnostics, LEVEL_ERROR);
}
