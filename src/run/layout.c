#include "run/layout.h"

#include "base/file.h"
#include "base/path.h"
#include "facts/file_names.h"
#include "run/mirror.h"
#include "run/workers.h"

static bool may_hold_selected(const void *context, const char *relative) {
    const Profile *profile = context;
    return globs_may_reach(&profile->selected, relative) || globs_may_reach(&profile->texts, relative) ||
           globs_match(&profile->selected, relative) || globs_match(&profile->texts, relative);
}

/* A path may also be given whole, if it is in an input. */
static Glob read_selection(ChipifyRun *run, const char *text) {
    bool negated = *text == '!';
    const char *path = path_normalize(&run->arena, str(text + negated));
    const char *folder = *path == '/' ? file_real_path(&run->arena, path_folder(&run->arena, path)) : NULL;
    FOR_EACH (const char *, root, &run->project.roots)
        if (folder && path_within(folder, *root))
            path = path_join(&run->arena, path_within(folder, *root), path_name(path));
    return glob_read(&run->arena, str_format(&run->arena, "%s%s", negated ? "!" : "", path));
}

void layout_prepare(ChipifyRun *run, Walker *walker) {
    Profile *profile = run->profile;
    bool was_whole = globs_are_all_negated(&profile->selected);
    FOR_EACH (const char *, text, &run->options.selections)
        PUSH(&run->arena, &profile->selected, read_selection(run, *text));
    /* Other runs may have put the outputs of other files there. */
    if (was_whole && !globs_are_all_negated(&profile->selected))
        run->rule_options.mirrors_folders = false;
    run->options.changed_only |= run->is_beside_sources;
    run->rule_options.is_beside_sources = run->is_beside_sources;
    walker->keeps_names = true;
    if (profile->renames_only && run->options.changed_only && profile->selected.count) {
        walker->is_wanted = may_hold_selected;
        walker->context = profile;
    }
}

static const Glob *selections(const ChipifyRun *run) {
    return run->profile->selected.items + run->profile->selected.count - run->options.selections.count;
}

static bool is_named_outright(const ChipifyRun *run, const Job *job) {
    for (size_t i = 0; i < run->options.selections.count; i++)
        if (!selections(run)[i].negated && strcmp(selections(run)[i].text, job->entry.relative) == 0)
            return true;
    return !job->entry.input->is_folder;
}

static bool is_ignored(const ChipifyRun *run, const Job *job) {
    return job->file->is_verbatim || globs_match(&run->profile->ignored, job->entry.relative);
}

static Str new_name(ChipifyRun *run, const Job *job) {
    const char *path = job->entry.relative;
    return run->profile->renames.count ? profile_rename(run->profile, &run->scratch, path)
                                       : name_translated(&run->scratch, str(path));
}

static bool keeps_name(ChipifyRun *run, const Job *job) {
    return str_is(new_name(run, job), job->entry.relative);
}

static bool is_selected(ChipifyRun *run, const Job *job) {
    const Profile *profile = run->profile;
    bool is_listed = job->is_text ||
                     (job->file->is_source &&
                      (profile->selected.count == 0 || globs_match(&profile->selected, job->entry.relative)));
    return (is_named_outright(run, job) || (is_listed && !is_ignored(run, job))) &&
           !(run->options.out_of_place_only && keeps_name(run, job));
}

static void warn_of_idle_selections(ChipifyRun *run) {
    for (size_t i = 0; i < run->options.selections.count; i++) {
        bool is_used = selections(run)[i].negated;
        for (size_t j = 0; !is_used && j < run->jobs.count; j++)
            is_used = run->jobs.items[j]->file &&
                      glob_matches(&selections(run)[i], run->jobs.items[j]->entry.relative);
        if (!is_used)
            log_add(run_log(run), LEVEL_WARNING, "skipped-file", "",
                    "--select %s matches no file of the sources", run->options.selections.items[i]);
    }
}

static void refuse_to_replace_source(Log log, const Job *job) {
    log_add(log, LEVEL_ERROR, "output-is-source", job->entry.path, "its translation would replace it")
        ->advice =
        "chipify never changes sources. Give -o another folder, apply the patch from --diff, or translate only "
        "the files that get new names with --out-of-place-only.";
}

void layout_select(ChipifyRun *run) {
    const Job *in_place = NULL;
    FOR_EACH (Job *, item, &run->jobs) {
        Job *job = *item;
        if (!job->file)
            continue;
        job->is_text = globs_match(&run->profile->texts, job->entry.relative);
        job->is_left = !is_selected(run, job);
        job->is_text &= !job->is_left;
        job->is_build_file &= !job->is_text && !run->is_beside_sources;
        job->file->is_source = !job->is_left && !job->is_text;
        if (!job->is_left || !run->profile->renames_only)
            job->file->sections = profile_sections(run->profile, job->entry.relative);
        if (run->is_beside_sources && !in_place && !job->is_left && keeps_name(run, job))
            in_place = job;
    }
    warn_of_idle_selections(run);
    if (in_place)
        refuse_to_replace_source(run_log(run), in_place);
}

static void add_included(ChipifyRun *run) {
    Jobs found = {0};
    FOR_EACH (Job *, job, &run->jobs)
        if ((*job)->file && (*job)->output && !(*job)->is_left)
            PUSH(&run->scratch, &found, *job);
    for (size_t i = 0; i < found.count; i++) {
        FOR_EACH (const Include, include, &found.items[i]->file->includes) {
            Job *job = include->target ? include->target->job : NULL;
            if (!job || !job->is_left || job->is_generated || is_ignored(run, job) ||
                !include_is_followed(&run->project, include->name, include->angled, include->target) ||
                (run->options.out_of_place_only && keeps_name(run, job)))
                continue;
            job->is_left = false;
            PUSH(&run->scratch, &found, job);
        }
    }
}

static bool has_moved(const File *file) {
    return file->output && strcmp(file->output, file->input) != 0;
}

static void move(ChipifyRun *run, Job *job) {
    job->output = job->file->output = str_copy(&run->arena, new_name(run, job)).data;
    job->file->needs_tokens = job->file->is_source;
}

static bool includes_moved(const File *file) {
    FOR_EACH (const Include, include, &file->includes)
        if (include->target && has_moved(include->target))
            return true;
    return false;
}

/* A file changes when one that it includes gets a new name, so this goes round until no more do. */
static void move_changed(ChipifyRun *run, const Jobs *staying) {
    for (bool any = true; any;) {
        Jobs tried = {0};
        FOR_EACH (Job *const, job, staying) {
            File *file = (*job)->file;
            bool is_affected = includes_moved(file);
            file->needs_tokens |= is_affected;
            if (!has_moved(file) && file->needs_tokens && run->profile->renames_if_changed && !(*job)->failed)
                PUSH(&run->scratch, &tried, *job);
        }
        run_try_translating(run, &tried);
        any = false;
        FOR_EACH (Job *, job, &tried)
            if ((*job)->is_changed) {
                move(run, *job);
                any |= has_moved((*job)->file);
            }
    }
}

static bool may_stay(ChipifyRun *run, const Job *job, Str name) {
    Arena *arena = &run->scratch;
    const char *path = job->entry.relative;
    return str_is(name, path) ||
           (run->profile->renames_if_changed && !job->is_text &&
            str_equal(path_extension(name), path_extension(str(path))) &&
            strcmp(path_folder(arena, str_copy(arena, name).data), path_folder(arena, path)) == 0);
}

static bool is_fit_for_output(Str name) {
    if (!path_is_confined(name))
        return false;
    while (name.length)
        if (name_is_never_mirrored(str_cut(&name, '/')))
            return false;
    return true;
}

static void choose_names(ChipifyRun *run) {
    Jobs staying = {0};
    FOR_EACH (Job *, item, &run->jobs) {
        Job *job = *item;
        if (!job->file || !job->output)
            continue;
        job->file->needs_tokens =
            !job->is_left && job->file->is_source && (job->file->needs_tokens || run->profile->renames_only);
        job->file->is_source |= !job->file->is_verbatim && name_is_source(str(job->output));
        Str name = job->is_left ? str("") : new_name(run, job);
        if (job->is_left)
            continue;
        if (!is_fit_for_output(name))
            log_add(run_log(run), LEVEL_ERROR, "bad-profile", job->entry.path,
                    "the profile renames this to '%.*s', which is no path for a file in the output",
                    STR_ARG(name));
        else if (may_stay(run, job, name))
            PUSH(&run->scratch, &staying, job);
        else
            move(run, job);
    }
    if (!run->profile->renames_only)
        move_changed(run, &staying);
}

static bool is_generated(ChipifyRun *run, const char *path) {
    Str text;
    return file_is_regular(path) && file_read(&run->scratch, path, MAX_SOURCE_SIZE, &text) == 0 &&
           profile_sees_generated(run->profile, &run->scratch, text);
}

/* The walk may have passed over what lies at the output's path in the sources, so the disk is asked. */
static void claim_place(ChipifyRun *run, const Walker *walker, Job *job) {
    Job **place = (Job **)map_slot(&run->arena, &run->by_output, str(job->output));
    Job *rival = *place;
    const char *twin = path_join(&run->scratch, job->entry.input->root, job->output);
    project_probe(&run->project, twin);
    bool is_taken = (rival || (job->entry.input->is_folder && walker->is_wanted) || run->is_beside_sources) &&
                    file_exists(twin) && !map_get(&walker->earlier_outputs, str(twin)) &&
                    !is_generated(run, twin);
    bool is_rival_a_copy = rival && rival->entry.kind == ENTRY_FILE &&
                           rival->entry.input == job->entry.input &&
                           strcmp(rival->entry.relative, rival->output) == 0;
    if (rival && !is_rival_a_copy)
        run_refuse_clash(run, job->entry.path, rival->entry.path, job->output);
    else if (is_taken && !run->is_beside_sources && !walker_excludes(walker, job->output))
        run_refuse_clash(run, job->entry.path, rival ? rival->entry.path : twin, job->output);
    else if (rival)
        rival->output = NULL;
    job->meets_source = is_taken && run->is_beside_sources;
    *place = job;
}

/* It has no input of its own, so that the source is counted and reported once. */
static Job *add_original(ChipifyRun *run, const Job *job) {
    Job *original = run_add_job(run, job->entry, job->entry.relative);
    original->entry.input = NULL;
    original->is_left = true;
    return original;
}

static void check_folders(ChipifyRun *run, const Job *job) {
    for (const char *folder = path_folder(&run->scratch, job->output); *folder;
         folder = path_folder(&run->scratch, folder)) {
        const Job *rival = map_get(&run->by_output, str(folder));
        if (rival &&
            (rival->entry.kind != ENTRY_FOLDER || (run->is_beside_sources && rival->entry.link_text)))
            log_add(run_log(run), LEVEL_ERROR, "same-output", job->entry.path,
                    "its output, %s, needs a folder where %s is", job->output, rival->entry.path);
    }
}

bool layout_name_outputs(ChipifyRun *run) {
    if (!run->profile)
        return true;
    size_t errors = run_error_count(run);
    Jobs moved = {0};
    add_included(run);
    choose_names(run);
    FOR_EACH (Job *, job, &run->jobs) {
        if ((*job)->file && has_moved((*job)->file))
            PUSH(&run->scratch, &moved, *job);
        else
            (*job)->meets_source = run->is_beside_sources && (*job)->file;
    }
    bool keeps_originals =
        run->profile->keeps_originals && !run->options.changed_only && !options_print_file(&run->options);
    FOR_EACH (Job *, job, &moved)
        map_put(&run->arena, &run->by_output, str((*job)->entry.relative),
                keeps_originals || run->is_beside_sources ? add_original(run, *job) : NULL);
    FOR_EACH (Job *, job, &moved)
        claim_place(run, &run->walker, *job);
    FOR_EACH (Job *, job, &moved)
        check_folders(run, *job);
    run_check_outputs_miss_inputs(run);
    return run_error_count(run) == errors;
}

void layout_put_folders(Worker *worker) {
    ChipifyRun *run = worker->run;
    if (!run->output->only_checks)
        mark_beside_sources(&worker->scratch, run->options.output, run->is_beside_sources, run_log(run));
    for (size_t i = 0, count = run->profile ? run->jobs.count : 0; i < count; i++) {
        const Job *job = run->jobs.items[i];
        bool is_original = job->is_left && !job->entry.input && !run->options.changed_only;
        if (job->output &&
            (is_original || (job->file && !job->is_left && (job->is_text || has_moved(job->file)))))
            mirror_put_folders(worker, job->output);
    }
}

bool layout_is_blocked(Worker *worker, Job *job, Str content) {
    const char *path = path_join(&worker->scratch, worker->run->options.output, job->output);
    Str existing;
    if (has_moved(job->file) && file_is_regular(path) &&
        file_read(&worker->scratch, path, content.length, &existing) == 0 && str_equal(existing, content))
        return false;
    if (has_moved(job->file))
        log_add(job_log(worker, job), LEVEL_ERROR, "output-is-source", job->entry.path,
                "its translation would replace %s, which chipify did not write", path)
            ->advice = "Rename or remove one of them, or give -o another folder.";
    else
        refuse_to_replace_source(job_log(worker, job), job);
    job->failed = true;
    return true;
}
