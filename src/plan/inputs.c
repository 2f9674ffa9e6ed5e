#include "plan/inputs.h"

#include "base/file.h"
#include "build_files/build_files.h"
#include "toolchain/machine.h"

#include <errno.h>
#include <unistd.h>

static bool reads_stdin(const Options *options) {
    return strcmp(options->sources.items[0], "-") == 0;
}

/* The toolkit's own folder would make its headers look like the project's. */
static void add_include_folders(Plan *plan, Log log) {
    FOR_EACH (const char *const, folder, &plan->options->include_folders) {
        const char *real = file_real_path(log.arena, *folder);
        if (!real || !file_exists(real))
            log_add(log, LEVEL_WARNING, "skipped-file", *folder, "this include folder does not exist");
        else if (!machine_has_cuda_headers(log.arena, real) &&
                 !file_exists(path_join(log.arena, real, HIP_RUNTIME_HEADER)))
            PUSH(log.arena, &plan->include_folders, real);
    }
}

static bool holds_all(const char *folder, const Inputs *inputs) {
    FOR_EACH (const Input, input, inputs)
        if (!path_within(input->folder, folder))
            return false;
    return true;
}

/* Each input's contents go to the top of the output, unless another tells where they belong: a build file
 * names the others by their paths, and a file has its place in a folder around it. */
static void choose_roots(Inputs *inputs) {
    const char *top = NULL;
    FOR_EACH (const Input, input, inputs)
        if (!top && !input->is_folder && build_file_is_named(input->path) && holds_all(input->folder, inputs))
            top = input->folder;
    FOR_EACH (Input, input, inputs) {
        input->root = top ? top : input->root;
        for (size_t i = 0; !top && !input->is_folder && i < inputs->count; i++)
            if (inputs->items[i].is_folder && path_within(input->folder, inputs->items[i].folder))
                input->root = inputs->items[i].folder;
    }
}

static bool open_sources(Plan *plan, Log log) {
    const Options *options = plan->options;
    Scope *scope = &plan->scope;
    bool are_sound = true;
    FOR_EACH (const char *const, source, &options->sources) {
        Input input = {0};
        are_sound &= input_open(*source, log, &input);
        PUSH(log.arena, &scope->inputs, input);
        if (input.is_folder && options_print_file(options)) {
            log_add(log, LEVEL_ERROR, "usage", *source,
                    "this is a folder, so say where its translation goes: -o DIR or --diff");
            return false;
        }
        if (input.is_folder && input.folder)
            PUSH(log.arena, &plan->roots, input.folder);
    }
    if (are_sound && !plan->profile && scope->inputs.count > 1)
        choose_roots(&scope->inputs);
    return are_sound;
}

bool inputs_open(Plan *plan, Log log) {
    const Options *options = plan->options;
    add_include_folders(plan, log);
    if (reads_stdin(options)) {
        const char *name = options->stdin_filename ? options->stdin_filename : "stdin.cu";
        const char *folder = file_real_path(log.arena, path_folder(log.arena, name));
        PUSH(log.arena, &plan->scope.inputs,
             (Input){name, folder ? folder : "/", folder ? folder : "/", false});
        return true;
    }
    if (!open_sources(plan, log))
        return false;
    plan->real_output = options->output ? file_real_path(log.arena, options->output) : NULL;
    if (options->output && !plan->real_output)
        log_system_error(log, options->output, "use this path", errno);
    return !options->output || plan->real_output;
}

/* Standard input, and a pipe given by name, can be read only once. */
static bool hold_bytes(Entry *entry, bool is_stdin, Log log) {
    Str *bytes = NEW(log.arena, Str);
    int error = is_stdin ? file_read_descriptor(log.arena, STDIN_FILENO, MAX_SOURCE_SIZE, bytes)
                         : file_read(log.arena, entry->path, MAX_SOURCE_SIZE, bytes);
    if (error)
        log_system_error(log, entry->path, "read it", error);
    entry->held = bytes;
    return !error;
}

static bool list_stdin(Plan *plan, Log log) {
    const Input *input = plan->scope.inputs.items;
    Entry entry = {.input = input,
                   .path = plan->options->stdin_filename ? input->path : "<stdin>",
                   .relative = path_name(input->path)};
    entry.location = path_join(log.arena, input->root, entry.relative);
    PUSH(log.arena, &plan->listing.entries, entry);
    return hold_bytes(&LAST(&plan->listing.entries), true, log);
}

static bool skip_own_paths(const Options *options, Walker *walker) {
    Arena *arena = walker->log.arena;
    Strings own = options_own_paths(arena, options);
    FOR_EACH (const char *const, path, &own) {
        const char *real = file_real_path(arena, *path);
        if (!real) {
            log_system_error(walker->log, *path, "use this path", errno);
            return false;
        }
        PUSH(arena, &walker->skipped, real);
    }
    return true;
}

static void read_exclusions(Plan *plan, Arena *arena) {
    const Options *options = plan->options;
    for (size_t i = 0; i < options->excludes.count; i++)
        PUSH(arena, &plan->exclusions,
             (Exclusion){options->excludes.items[i],
                         file_real_path(arena, i < options->typed_excludes ? "" : options->config_folder),
                         false});
}

/* A name, or a glob that holds for every checkout, may well be meant for what is not there today. */
static void tell_idle_exclusions(const Plan *plan, Log log) {
    for (size_t i = 0; plan->roots.count && !plan->is_partly_listed && i < plan->exclusions.count; i++) {
        const Exclusion *exclusion = &plan->exclusions.items[i];
        if (exclusion->has_matched)
            continue;
        bool is_slip = i < plan->options->typed_excludes && strchr(exclusion->glob, '/');
        Diagnostic *told = log_add(log, is_slip ? LEVEL_WARNING : LEVEL_NOTE, "skipped-file", "",
                                   "--exclude %s matches nothing in the sources", exclusion->glob);
        told->cause = exclusion->glob;
        told->is_shown = true;
    }
}

bool inputs_list(Plan *plan, Arena *scratch, Log log) {
    if (reads_stdin(plan->options))
        return list_stdin(plan, log);
    Walker walker = {log, scratch, &plan->exclusions, .skips_generated = true,
                     .keeps_names = plan->profile != NULL};
    if (!skip_own_paths(plan->options, &walker))
        return false;
    read_exclusions(plan, log.arena);
    if (plan->profile && plan->is_partly_listed) {
        PUSH(log.arena, &walker.wanted, plan->selected);
        PUSH(log.arena, &walker.wanted, plan->profile->texts);
    }
    FOR_EACH (const Input, input, &plan->scope.inputs)
        walk(&walker, input, &plan->listing);
    tell_idle_exclusions(plan, log);
    bool are_held = true;
    FOR_EACH (Entry, entry, &plan->listing.entries)
        if (entry->kind == ENTRY_FILE && !entry->input->is_folder && !file_is_regular(entry->path))
            are_held &= hold_bytes(entry, false, log);
    return are_held;
}
