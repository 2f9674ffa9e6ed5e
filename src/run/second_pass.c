/* Translates each file against the facts, and sends the result where the options say. */
#include "base/path.h"
#include "facts/file_names.h"
#include "report/patch.h"
#include "build_files/build_files.h"
#include "rules/line_directives.h"
#include "run/fixes.h"
#include "run/layout.h"
#include "run/mirror.h"
#include "run/sources.h"
#include "run/workers.h"

static const char *patch_prefix(const ChipifyRun *run, const Job *job) {
    return run->patch_prefixes.items[job->entry.input - run->inputs.items];
}

static void add_to_patch(Worker *worker, Job *job, Str text, Edits edits) {
    Buffer patch = {.arena = &worker->scratch};
    if (job->entry.is_beyond_link) {
        log_add(job_log(worker, job), LEVEL_WARNING, "skipped-file", job->entry.path,
                "a patch cannot change a file behind a linked folder, so it leaves this one out");
        return;
    }
    if (job->is_utf16) {
        Str translated = edits_apply(&worker->scratch, text, &edits);
        if (!job_read_bytes(worker, job, &worker->scratch, &text))
            return;
        edits = edits_replacing(&worker->scratch, text, translated);
    }
    const Profile *profile = worker->run->profile;
    if (profile && profile->keeps_originals && strcmp(job->entry.relative, job->output) != 0)
        unified_create(&patch, path_join(patch.arena, patch_prefix(worker->run, job), job->output),
                       git_mode_of(job->entry.mode), edits_apply(patch.arena, text, &edits));
    else if (job->entry.kind == ENTRY_LINK)
        patch_link(&patch, patch_prefix(worker->run, job), &job->entry, job->output);
    else
        patch_file(&patch, patch_prefix(worker->run, job), &job->entry, job->output, text, &edits);
    job->patch = str_copy(&worker->lasting, buffer_text(&patch));
}

static bool is_wanted(const Options *options, const Job *job) {
    bool is_source = job->file ? job->file->is_source || job->file->is_verbatim
                               : !job->entry.link_location || name_is_source(str(job->output));
    return (is_source || !options->sources_only) && (job->is_changed || !options->changed_only);
}

static void keep_translation(Worker *worker, Job *job, Str text, const Edits *edits) {
    job->text = str_copy(&worker->lasting, text);
    FOR_EACH (const Edit, edit, edits) {
        PUSH(&worker->lasting, &job->edits, *edit);
        LAST(&job->edits).text = str_copy(&worker->lasting, edit->text);
    }
}

static bool needs_line_directives(const ChipifyRun *run, const Job *job) {
    return run->options.line_directives && job->file && job->file->is_source && !job->is_left;
}

/* `text` is NULL for a file that is copied as it is, and for a link. */
static void deliver(Worker *worker, Job *job, const Str *text, Edits edits) {
    ChipifyRun *run = worker->run;
    const Entry *entry = &job->entry;
    if (text && !job_apply_fix(worker, job, *text, &edits))
        return;
    job->edit_count = edits.count;
    job->is_changed = edits.count || job->is_utf16 || strcmp(entry->relative, job->output) != 0 ||
                      (entry->kind == ENTRY_LINK && strcmp(entry->link_text, entry->link_output) != 0);
    job->is_kept = is_wanted(&run->options, job);
    if (text && needs_line_directives(run, job))
        line_directives_add(&worker->scratch, worker->clang, run->tables, *text, entry->location, &edits);
    if (text && (run->options.reports.count || run->options.verify) &&
        (edits.count || job->diagnostics.count))
        keep_translation(worker, job, *text, &edits);
    if (run->patch_prefixes.count && (job->is_changed || edits.count))
        add_to_patch(worker, job, text ? *text : str(""), edits);
    Item item = {job->output, HOLDS_FILE, entry->mode, .copy_of = text ? NULL : entry->path};
    if (entry->kind == ENTRY_LINK)
        item = (Item){job->output, HOLDS_LINK, .content = str(entry->link_output)};
    else if (text)
        item.content = edits_apply(&worker->scratch, *text, &edits);
    if (options_print_file(&run->options) && run->out)
        (void)fwrite(item.content.data, 1, item.content.length, run->out);
    else if (job->is_kept && job->meets_source && layout_is_blocked(worker, job, item.content))
        job->is_kept = false;
    else if (job->is_kept)
        mirror_put(worker, job, &item);
}

static void translate_job(Worker *worker, Job *job, const Source *source) {
    Translated translated = job_translate(worker, job, &worker->scratch, source);
    if (job->is_utf16)
        job_warn_of_conversion(worker, job);
    job_keep_diagnostics(worker, job, source->text, &translated.diagnostics);
    job->compat = translated.compat;
    job->libraries = translated.libraries;
    deliver(worker, job, &source->text, translated.edits);
}

static void translate_other_file(Worker *worker, Job *job) {
    Str text;
    if (!job_read_bytes(worker, job, &worker->scratch, &text))
        return;
    const ChipifyRun *run = worker->run;
    Translated translated =
        job->is_text ? translate_text(&worker->scratch, &run->project, job->file, text, &run->rule_options)
                     : build_file_translate(&worker->scratch, &run->project, job->file, text);
    job_keep_diagnostics(worker, job, text, &translated.diagnostics);
    deliver(worker, job, &text, translated.edits);
}

static void pass_through(Worker *worker, Job *job) {
    Str bytes;
    if (!job->file || !(job->held || job_has_fix(worker->run, job) ||
                        options_print_file(&worker->run->options) || needs_line_directives(worker->run, job)))
        deliver(worker, job, NULL, (Edits){0});
    else if (job_read_bytes(worker, job, &worker->scratch, &bytes))
        deliver(worker, job, &bytes, (Edits){0});
}

/* Without a first pass, the screening is still to do. */
static bool needs_lexing(Worker *worker, const Job *job, Str text) {
    const ChipifyRun *run = worker->run;
    if (job->file->screened || job->is_utf16)
        return true;
    Screening screening = screen(run->tables, &worker->scratch, text);
    return screening.interest == INTEREST_ALWAYS ||
           profile_may_change(run->profile, job->file, &worker->scratch, text, &screening);
}

static void work_on_batch(Worker *worker, Batch *batch, void (*work)(Worker *, Job *, const Source *)) {
    Jobs unlexed = {0};
    Strs texts = {0};
    for (size_t i = 0; i < batch->count; i++, worker_clear_scratch(worker)) {
        Job *job = batch->jobs[i];
        Str text;
        if (job->is_build_file || job->is_text) {
            translate_other_file(worker, job);
        } else if (!job->file || !job->file->is_source || !job->file->needs_tokens) {
            pass_through(worker, job);
        } else if (job->source) {
            work(worker, job, job->source);
        } else if (!job_read_text(worker, job, &worker->batch, &text)) {
            continue;
        } else if (needs_lexing(worker, job, text)) {
            PUSH(&worker->batch, &unlexed, job);
            PUSH(&worker->batch, &texts, text);
        } else {
            deliver(worker, job, &text, (Edits){0});
        }
    }
    if (!jobs_load(worker, &unlexed, &texts))
        return;
    VECTOR(const Source *) sources = {0};
    for (size_t i = 0; i < unlexed.count; i++, worker_clear_scratch(worker))
        PUSH(&worker->batch, &sources, job_lex(worker, unlexed.items[i], &worker->batch, texts.items[i], i));
    for (size_t i = 0; i < sources.count; i++, worker_clear_scratch(worker))
        work(worker, unlexed.items[i], sources.items[i]);
}

static void translate_batch(Worker *worker, Batch *batch) {
    work_on_batch(worker, batch, translate_job);
}

static void try_job(Worker *worker, Job *job, const Source *source) {
    job->is_changed = job->is_utf16 || job_translate(worker, job, &worker->scratch, source).edits.count;
}

static void try_batch(Worker *worker, Batch *batch) {
    work_on_batch(worker, batch, try_job);
}

void run_try_translating(ChipifyRun *run, const Jobs *jobs) {
    workers_run(run, jobs, try_batch, "Reading");
}

static void begin_output(Worker *worker) {
    layout_put_folders(worker);
    mirror_begin(worker);
}

/* The compatibility headers of an input that was translated before wait until it is known which are written
 * anew. */
static bool is_old_compat(const ChipifyRun *run, const Job *job) {
    const char *name = path_within(job->output, COMPAT_FOLDER);
    return job->file && name && tables_compat(run->tables, str(name));
}

static void add_compat_headers(Worker *worker) {
    ChipifyRun *run = worker->run;
    Set needed = {0};
    FOR_EACH (Job *, job, &run->jobs)
        set_merge(&needed, (*job)->compat);
    FOR_EACH (const Compat, compat, &run->tables->compats) {
        const char *path = path_join(&run->arena, COMPAT_FOLDER, compat->name);
        Job *job = map_get(&run->by_output, str(path));
        if (!set_has(needed, compat->id)) {
            if (job && job->file)
                pass_through(worker, job);
            continue;
        }
        if (!job)
            map_put(&run->arena, &run->by_output, str(path),
                    job = run_add_job(run, (Entry){.path = path}, path));
        job->is_kept = true;
        run->totals.compat_headers++;
        mirror_put_folders(worker, path);
        mirror_put(worker, job, &(Item){path, HOLDS_FILE, 0644, .content = compat->text});
    }
}

void run_translate(ChipifyRun *run) {
    Jobs jobs = {0};
    FOR_EACH (Job *, job, &run->jobs)
        if ((*job)->output && !(*job)->failed && (*job)->entry.kind != ENTRY_FOLDER &&
            !is_old_compat(run, *job))
            PUSH(&run->arena, &jobs, *job);
    if (run->output)
        workers_run_alone(run, begin_output);
    workers_run(run, &jobs, translate_batch, "Translating");
    if (!options_print_file(&run->options))
        workers_run_alone(run, add_compat_headers);
    if (run->output)
        workers_run_alone(run, mirror_finish);
}
