/* Screens every source, and gathers the facts of those that are of interest. What a file includes, and what
 * includes it, can make more files sources or of interest, so this goes round until nothing is new. */
#include "base/file.h"
#include "facts/folders.h"
#include "build_files/build_files.h"
#include "run/sources.h"
#include "run/workers.h"
#include "semantics/semantics.h"

/* Tokens are kept for the second pass up to this many bytes. Past that, it is lexing twice or memory that
 * grows with the tree. */
#define TOKEN_CACHE_BYTES ((size_t)56 << 20)

static void screen_job(Worker *worker, Job *job, Str text) {
    File *file = job->file;
    const Profile *profile = worker->run->profile;
    Screening screening = file->is_cu ? (Screening){.interest = INTEREST_ALWAYS}
                                      : screen(worker->run->tables, &worker->scratch, text);
    file_take_screening(file, &worker->lasting, &screening);
    file->mentions = mentions_find(&worker->lasting, text);
    file->needs_tokens |= screening.interest == INTEREST_ALWAYS || job->is_utf16 ||
                          (screening.interest == INTEREST_IN_CUDA && file->is_cuh);
    if (!profile)
        return;
    job->is_generated = profile_sees_generated(profile, &worker->scratch, text);
    job->is_left |= job->is_generated;
    file->needs_tokens =
        file->needs_tokens || profile_may_change(profile, file, &worker->scratch, text, &screening);
}

static void read_batch(Worker *worker, Batch *batch) {
    ChipifyRun *run = worker->run;
    bool is_kept = worker->kept.size < TOKEN_CACHE_BYTES / run->worker_count;
    Arena *arena = is_kept ? &worker->kept : &worker->batch;
    Jobs lexed = {0};
    Strs texts = {0};
    for (size_t i = 0; i < batch->count; i++, worker_clear_scratch(worker)) {
        Job *job = batch->jobs[i];
        Str text;
        bool is_read = job_read_text(worker, job, &worker->scratch, &text);
        if (is_read && !job->file->screened)
            screen_job(worker, job, text);
        if (is_read && job->file->needs_tokens) {
            PUSH(&worker->batch, &lexed, job);
            PUSH(&worker->batch, &texts, str_copy(arena, text));
        }
    }
    if (!jobs_load(worker, &lexed, &texts))
        return;
    for (size_t i = 0; i < lexed.count; i++, worker_clear_scratch(worker)) {
        Job *job = lexed.items[i];
        const Source *source =
            job_lex(worker, job, is_kept ? &worker->kept : &worker->scratch, texts.items[i], i);
        file_gather(&run->project, job->file, &worker->lasting, &worker->scratch, source);
        job->source = is_kept ? source : NULL;
    }
}

static Jobs unread_jobs(ChipifyRun *run) {
    Jobs jobs = {0};
    FOR_EACH (File *, entry, &run->project.files) {
        File *file = *entry;
        if (!file->job) {
            Job *job = file->job =
                run_add_job(run, (Entry){.path = file->location, .location = file->location}, NULL);
            job->file = file;
        }
        if (file->is_source && !((Job *)file->job)->failed &&
            (!file->screened || (file->needs_tokens && !file->gathered)))
            PUSH(&run->arena, &jobs, file->job);
    }
    return jobs;
}

/* A file that cannot be read gets its error in the second pass. */
static void read_build_defaults(Worker *worker) {
    ChipifyRun *run = worker->run;
    Strs texts = {0};
    Str text;
    FOR_EACH (Job *const, job, &run->jobs)
        if ((*job)->is_build_file &&
            file_read(&worker->batch, (*job)->entry.path, MAX_SOURCE_SIZE, &text) == 0)
            PUSH(&worker->batch, &texts, text);
    run->project.left_off = build_files_leave_off(&worker->lasting, &worker->batch, &texts);
}

static void settle(Worker *worker) {
    read_build_defaults(worker);
    project_follow_switches(&worker->run->project, &worker->batch, &worker->cache);
    project_settle(&worker->run->project, &worker->batch, &worker->cache);
    arena_release(&worker->batch);
}

static void gather_facts(ChipifyRun *run) {
    project_index_names(&run->project);
    for (Jobs jobs = unread_jobs(run); jobs.count; jobs = unread_jobs(run)) {
        workers_run(run, &jobs, read_batch, "Reading");
        project_link(&run->project, &run->scratch);
        arena_release(&run->scratch);
    }
    workers_run_alone(run, settle);
}

static void show_progress(void *context, size_t done, size_t total) {
    ChipifyRun *run = context;
    if (!run->options.quiet && total > 1)
        terminal_progress(&run->terminal, "Parsing", done, total);
}

static void warn_of_lost_unit(ChipifyRun *run, const LostUnit *unit) {
    Job *job = unit->root->job;
    Str reason = unit->end == JOB_OUT_OF_TIME
                     ? str_format(&run->arena, "took more than %d seconds", UNIT_SECONDS)
                 : unit->end == JOB_CRASHED
                     ? str_format(&run->arena, "crashed, or needed more than %d MiB", UNIT_MEBIBYTES)
                     : str("could not get a process");
    log_add(job_log(&run->workers[0], job), LEVEL_WARNING, "unparsed", job->entry.path,
            "the parse of this unit %s, so its types are not checked", reason.data)
        ->advice = "It is translated all the same. Compile the output, and test it with care.";
}

static void parse_units(Worker *worker) {
    ChipifyRun *run = worker->run;
    LostUnits lost =
        semantics_read(&run->project, &(SemanticsOptions){&worker->cache, run->worker_count,
                                                          run->options.parses_sparingly, show_progress, run});
    FOR_EACH (const LostUnit, unit, &lost)
        warn_of_lost_unit(run, unit);
}

void run_read(ChipifyRun *run) {
    if (!run->profile || !run->profile->renames_only) {
        gather_facts(run);
        workers_run_alone(run, parse_units);
    }
    folders_survey(&run->project);
}
