/* Turns the inputs into jobs, and refuses, before anything is written, a run that could lose something. */
#include "base/file.h"
#include "base/path.h"
#include "facts/file_names.h"
#include "report/patch.h"
#include "build_files/build_files.h"
#include "run/layout.h"
#include "toolchain/machine.h"

#include <errno.h>
#include <unistd.h>

Job *run_add_job(ChipifyRun *run, Entry entry, const char *output) {
    Job *job = NEW(&run->arena, Job);
    *job = (Job){.entry = entry, .output = output};
    PUSH(&run->arena, &run->jobs, job);
    return job;
}

void run_refuse_clash(ChipifyRun *run, const char *path, const char *rival, const char *output) {
    log_add(run_log(run), LEVEL_ERROR, "same-output", path, "this and %s would both become %s", rival, output)
        ->advice = "Rename one of them, or leave one out with --exclude.";
}

static void add_file(ChipifyRun *run, Job *job) {
    job->file = project_add_file(&run->project, job->entry.location, job->output);
    job->file->job = job;
    job->file->input = job->entry.relative;
    job->file->is_verbatim =
        strcmp(path_name(path_folder(&run->scratch, job->entry.location)), COMPAT_FOLDER) == 0;
    bool is_build_file = (!job->file->is_source || name_has_extension(str(job->entry.relative), ".inc")) &&
                         build_file_is_named(job->entry.relative);
    bool is_asked_for = !job->entry.input->is_folder && options_print_file(&run->options) && !is_build_file;
    job->is_build_file = is_build_file && !run->options.no_build_files;
    job->file->is_source =
        !job->file->is_verbatim && !is_build_file && (job->file->is_source || is_asked_for);
}

static void add_entry(ChipifyRun *run, const Entry *entry) {
    bool is_renamed =
        !run->profile && entry->kind != ENTRY_FOLDER && (entry->kind != ENTRY_LINK || entry->link_location);
    const char *output =
        is_renamed ? name_translated(&run->arena, str(entry->relative)).data : entry->relative;
    void **slot = map_slot(&run->arena, &run->by_output, str(output));
    const Job *rival = *slot;
    if (rival && (strcmp(rival->entry.location, entry->location) == 0 ||
                  (rival->entry.kind == ENTRY_FOLDER && entry->kind == ENTRY_FOLDER)))
        return;
    if (rival && *output) {
        run_refuse_clash(run, entry->path, rival->entry.path, output);
        return;
    }
    Job *job = *slot = run_add_job(run, *entry, output);
    job->failed = entry->kind == ENTRY_UNREADABLE;
    if (entry->kind == ENTRY_FILE)
        add_file(run, job);
}

/* An include that names a link means the file that it leads to. */
static void add_link_aliases(ChipifyRun *run) {
    FOR_EACH (Job *, job, &run->jobs) {
        const Entry *entry = &(*job)->entry;
        File *target =
            entry->link_location ? map_get(&run->project.by_location, str(entry->link_location)) : NULL;
        if (target)
            map_put(&run->arena, &run->project.by_location, str(entry->location), target);
    }
}

/* Standard input, and a pipe given by name, can be read only once. */
static bool hold_bytes(ChipifyRun *run, Job *job, bool is_stdin) {
    Str *bytes = NEW(&run->arena, Str);
    int error = is_stdin ? file_read_descriptor(&run->arena, STDIN_FILENO, MAX_SOURCE_SIZE, bytes)
                         : file_read(&run->arena, job->entry.path, MAX_SOURCE_SIZE, bytes);
    if (error)
        log_system_error(run_log(run), job->entry.path, "read it", error);
    job->held = bytes;
    return !error;
}

static bool plan_stdin(ChipifyRun *run) {
    const char *name = run->options.stdin_filename ? run->options.stdin_filename : "stdin.cu";
    const char *root = file_real_path(&run->arena, path_folder(&run->arena, name));
    PUSH(&run->arena, &run->inputs, (Input){.path = name, .root = root ? root : "/"});
    Entry entry = {.input = run->inputs.items,
                   .path = run->options.stdin_filename ? name : "<stdin>",
                   .relative = path_name(name)};
    entry.location = path_join(&run->arena, entry.input->root, entry.relative);
    add_entry(run, &entry);
    if (run->profile) {
        layout_prepare(run, &run->walker);
        layout_select(run);
    }
    return hold_bytes(run, run->jobs.items[0], true);
}

static bool open_inputs(ChipifyRun *run, const Walker *walker) {
    bool are_sound = true;
    FOR_EACH (const char *, source, &run->options.sources) {
        Input input = {0};
        are_sound &= input_open(walker, *source, &input);
        PUSH(&run->arena, &run->inputs, input);
        if (input.is_folder && options_print_file(&run->options)) {
            log_add(run_log(run), LEVEL_ERROR, "usage", *source,
                    "this is a folder, so say where its translation goes: -o DIR or --diff");
            return false;
        }
        if (input.is_folder && input.root)
            PUSH(&run->arena, &run->project.roots, input.root);
        run->rule_options.mirrors_folders |= input.is_folder;
    }
    return are_sound;
}

static const char *real_path_of(ChipifyRun *run, const char *path) {
    const char *real = file_real_path(&run->arena, path);
    if (!real)
        log_system_error(run_log(run), path, "use this path", errno);
    return real;
}

/* In a mirror, all files are on record as ours, and would be removed as outputs without a source. */
static bool check_fit_for_outputs_beside(ChipifyRun *run, const char *real) {
    if (!folder_is_mirror(&run->scratch, real))
        return true;
    log_add(run_log(run), LEVEL_ERROR, "output-is-source", run->options.output,
            "this folder is the output of another, so its files cannot be sources too")
        ->advice = "Give -o another folder, or remove " STATE_FOLDER " from this one.";
    return false;
}

static bool check_output_folder(ChipifyRun *run, const char *real) {
    const char *path = run->options.output;
    struct stat status;
    if (stat(real, &status) == 0 && !S_ISDIR(status.st_mode)) {
        log_add(run_log(run), LEVEL_ERROR, "usage", path, "the output must be a folder, but this is a file");
        return false;
    }
    run->is_beside_sources = run->profile != NULL;
    FOR_EACH (const Input, input, &run->inputs)
        run->is_beside_sources &= strcmp(input->root, real) == 0;
    if (run->is_beside_sources)
        return check_fit_for_outputs_beside(run, real);
    FOR_EACH (const char *, root, &run->project.roots) {
        if (strcmp(*root, real) == 0) {
            log_add(run_log(run), LEVEL_ERROR, "output-is-source", path,
                    "the output folder is the source folder")
                ->advice =
                "chipify never changes sources. To translate in place, apply its patch: chipify SRC --diff | git apply";
            return false;
        }
    }
    return true;
}

/* Where the output folder holds an input, no output may land on a source, or be taken for one by the next
 * run. */
void run_check_outputs_miss_inputs(ChipifyRun *run) {
    if (!run->options.output || run->is_beside_sources)
        return;
    const char *real_output = run->walker.skipped.items[0];
    Map sources = {0};
    FOR_EACH (Job *, job, &run->jobs) {
        const Entry *entry = &(*job)->entry;
        if (!entry->input)
            continue;
        const char *real =
            entry->link_text || entry->is_beyond_link ? file_real_path(&run->scratch, entry->path) : NULL;
        if (path_within(entry->location, real_output))
            map_add(&run->scratch, &sources, str(entry->location));
        if (real && path_within(real, real_output))
            map_add(&run->scratch, &sources, str(real));
    }
    for (size_t i = 0; sources.nodes && i < run->jobs.count; i++) {
        const Job *job = run->jobs.items[i];
        if (!job->output)
            continue;
        const char *destination = path_join(&run->scratch, real_output, job->output);
        bool hits = map_get(&sources, str(destination)) != NULL;
        FOR_EACH (const char *, root, &run->project.roots)
            hits |= path_within(*root, real_output) && path_within(destination, *root);
        if (hits)
            log_add(run_log(run), LEVEL_ERROR, "output-is-source", job->entry.path,
                    "its output, %s, would lie among the sources",
                    path_join(&run->scratch, run->options.output, job->output))
                ->advice = "Choose another output folder.";
    }
}

/* A slip of the hand must not replace a source, or any other file, with a patch. */
static bool check_patch_file(ChipifyRun *run) {
    const char *path = run->options.patch;
    Str old = {0};
    bool is_other = file_is_regular(path) && file_read(&run->scratch, path, SIZE_MAX, &old) == 0 &&
                    old.length && !str_starts(old, str("diff --git "));
    if (is_other && !name_has_extension(str(path), ".patch .diff")) {
        log_add(run_log(run), LEVEL_ERROR, "blocked-output", path, "not replaced, since it is not a patch")
            ->advice = "Give --patch another name.";
        return false;
    }
    return true;
}

static void find_patch_prefixes(ChipifyRun *run) {
    FOR_EACH (const Input, input, &run->inputs) {
        const char *base = patch_base(&run->arena, input);
        if (!base)
            log_add(run_log(run), LEVEL_NOTE, "patch-base", input->path,
                    "this is outside the current folder, so apply the patch in %s", input->root);
        PUSH(&run->arena, &run->patch_prefixes, base ? path_within(input->root, base) : "");
    }
}

/* The toolkit's own folder would make its headers look like the project's. */
static void add_include_folders(ChipifyRun *run) {
    FOR_EACH (const char *, folder, &run->options.include_folders) {
        const char *real = file_real_path(&run->arena, *folder);
        if (!real || !file_exists(real))
            log_add(run_log(run), LEVEL_WARNING, "skipped-file", *folder,
                    "this include folder does not exist");
        else if (!machine_has_cuda_headers(&run->scratch, real) &&
                 !file_exists(path_join(&run->scratch, real, HIP_RUNTIME_HEADER)))
            PUSH(&run->arena, &run->project.include_folders, real);
    }
}

static bool skip_own_files(ChipifyRun *run, Walker *walker) {
    Strings own = {0};
    PUSH(&run->scratch, &own, run->options.output);
    PUSH(&run->scratch, &own, run->options.patch);
    PUSH(&run->scratch, &own, run->options.fixes);
    PUSH(&run->scratch, &own, run->options.save_fixes);
    PUSH(&run->scratch, &own, run->options.baseline);
    FOR_EACH (const char *, report, &run->options.reports)
        PUSH(&run->scratch, &own, *report);
    FOR_EACH (const char *, path, &own) {
        const char *real = *path ? real_path_of(run, *path) : "";
        if (!real)
            return false;
        PUSH(&run->arena, &walker->skipped, real);
    }
    return (!run->options.output || check_output_folder(run, walker->skipped.items[0])) &&
           (!run->options.patch || check_patch_file(run));
}

bool run_plan(ChipifyRun *run) {
    Walker *walker = &run->walker;
    *walker = (Walker){.arena = &run->arena, .log = run_log(run), .excludes = run->options.excludes};
    run->rule_options.profile = run->profile;
    add_include_folders(run);
    if (strcmp(run->options.sources.items[0], "-") == 0)
        return plan_stdin(run);
    if (!open_inputs(run, walker) || !skip_own_files(run, walker))
        return false;
    if (run->profile)
        layout_prepare(run, walker);
    Entries entries = {0};
    FOR_EACH (const Input, input, &run->inputs)
        walk(walker, input, &entries);
    /* What cannot be read does not stop the rest, but a clash does. */
    size_t errors = run_error_count(run);
    FOR_EACH (const Entry, entry, &entries)
        add_entry(run, entry);
    add_link_aliases(run);
    FOR_EACH (Job *, job, &run->jobs)
        if ((*job)->file && !(*job)->entry.input->is_folder && !file_is_regular((*job)->entry.path))
            hold_bytes(run, *job, false);
    if (run->profile)
        layout_select(run);
    run_check_outputs_miss_inputs(run);
    if (run->options.diff || run->options.patch)
        find_patch_prefixes(run);
    return run_error_count(run) == errors;
}
