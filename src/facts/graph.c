/* The include graph, and what flows along it. */
#include "base/file.h"
#include "base/path.h"
#include "facts/file_names.h"
#include "facts/project.h"

bool file_is_cuda(const File *file) {
    return file->in_cu || !set_is_empty(file->unit_libraries);
}

static void add_if_on_disk(Project *project, Arena *scratch, const char *folder, Str name) {
    const char *location = path_reached(scratch, folder, str_copy(scratch, name).data);
    if (map_get(&project->by_location, str(location)))
        return;
    project_probe(project, location);
    if (file_is_regular(location))
        project_add_file(project, str_copy(project->arena, str(location)).data, NULL);
}

static bool is_in_a_root(const Project *project, const char *location) {
    FOR_EACH (const char *const, root, &project->roots)
        if (path_within(location, *root))
            return true;
    return false;
}

/* A header that is not being translated still decides whose the names are that it declares. */
static void add_outside_header(Project *project, Arena *scratch, const File *from, const Include *include) {
    if (!include->angled && (str_starts(include->name, str("..")) || !is_in_a_root(project, from->location)))
        add_if_on_disk(project, scratch, path_folder(scratch, from->location), include->name);
    FOR_EACH (const char *const, folder, &project->include_folders)
        if (!is_in_a_root(project, *folder))
            add_if_on_disk(project, scratch, *folder, include->name);
}

static void resolve_includes(Project *project, Arena *scratch, File *file) {
    FOR_EACH (Include, include, &file->includes) {
        if (include->resolved)
            continue;
        bool beside = false;
        add_outside_header(project, scratch, file, include);
        include->resolved = true;
        include->target = project_resolve(project, scratch, file, include->name, include->angled, &beside);
        if (include->target)
            include->target->is_source = !include->target->is_verbatim;
        else
            include->toolkit = tables_header(project->tables, include->name);
    }
}

static bool raise_flag(bool *flag, bool value) {
    bool raised = value && !*flag;
    *flag |= value;
    return raised;
}

/* Passes what it can from one end of an include to the other, and returns the file that changed, if any. */
typedef File *Flow(File *includer, const Include *include);

static File *flow_up(File *includer, const Include *include) {
    bool changed = set_merge(&includer->libraries, include->target->libraries);
    changed |= set_merge(&includer->named_libraries, include->target->named_libraries);
    changed |= raise_flag(&includer->includes_runtime, include->target->includes_runtime);
    changed |= raise_flag(&includer->has_cuda_names, include->target->has_cuda_names);
    changed |= raise_flag(&includer->needs_hip_compiler,
                          include->for_any_compiler && include->target->needs_hip_compiler);
    return changed ? includer : NULL;
}

static File *flow_needs(File *includer, const Include *include) {
    return includer->is_fragment && set_merge(&includer->left_compat, include->target->left_compat) ? includer
                                                                                                    : NULL;
}

static File *flow_fragments(File *includer, const Include *include) {
    return raise_flag(&include->target->is_fragment, includer->is_fragment || include->nested)
               ? include->target
               : NULL;
}

static File *flow_down(File *includer, const Include *include) {
    File *target = include->target;
    bool changed = set_merge(&target->unit_libraries, includer->unit_libraries);
    changed |= set_merge(&target->unit_named_libraries, includer->unit_named_libraries);
    changed |= raise_flag(&target->unit_has_cuda_names, includer->unit_has_cuda_names);
    changed |= raise_flag(&target->in_cu, includer->in_cu);
    changed |= raise_flag(&target->in_host_unit, includer->in_host_unit);
    changed |= raise_flag(&target->unit_has_runtime, includer->unit_has_runtime);
    if (target->amd_only && !target->is_hip && !includer->amd_only && !include->amd_only) {
        target->amd_only = false;
        changed = true;
    }
    if (target->dead && !includer->dead && include->live) {
        target->dead = false;
        changed = true;
    }
    if (target->is_spare && !includer->is_spare) {
        target->is_spare = false;
        changed = true;
    }
    return changed ? target : NULL;
}

static void spread(Project *project, Arena *scratch, Flow *flow, bool upward) {
    Files pending = {0};
    bool *is_pending = NEW_ARRAY(scratch, bool, project->files.count);
    FOR_EACH (File *, file, &project->files) {
        is_pending[(*file)->id] = true;
        PUSH(scratch, &pending, *file);
    }
    while (pending.count) {
        File *file = pending.items[--pending.count];
        is_pending[file->id] = false;
        FOR_EACH (const Include, include, &file->includes) {
            File *changed = include->target ? flow(file, include) : NULL;
            const Files *affected = upward ? &file->includers : &(Files){&changed, 1, 1};
            for (size_t i = 0; changed && i < affected->count; i++)
                if (raise_flag(&is_pending[affected->items[i]->id], true))
                    PUSH(scratch, &pending, affected->items[i]);
        }
    }
}

/* An earlier translation may have left a library's header in its HIP spelling. */
static void note_hip_header(const Project *project, File *file, Str name) {
    if (!str_starts(name, str("hip")))
        return;
    FOR_EACH (Library *const, library, &project->tables->libraries) {
        const NameRow *row =
            (*library)->header.length ? tables_header(project->tables, (*library)->header) : NULL;
        if (row && str_equal(row->hip, name))
            set_add(&file->named_libraries, (*library)->id);
    }
}

/* A file that includes one of HIP's headers, and not for AMD alone, has been translated. What it still spells
 * as CUDA does is its own. */
bool file_is_translated(const File *file) {
    FOR_EACH (const Include, include, &file->includes)
        if (include->live && !include->amd_only && str_starts(include->name, str("hip")) &&
            str_find_byte(include->name, '/') != NOT_FOUND && !include->target)
            return true;
    return false;
}

static void link_includers(Project *project) {
    FOR_EACH (File *, file, &project->files)
        (*file)->includers.count = 0;
    FOR_EACH (File *, entry, &project->files) {
        File *file = *entry;
        file->is_fragment = false;
        file->libraries = file->is_cu || file->is_cuh ? project->tables->runtime->provides : (Set){0};
        file->includes_runtime = file->is_cu;
        file->has_cuda_names = file->spells_cuda && !file_is_translated(file);
        FOR_EACH (const Include, include, &file->includes) {
            file->includes_runtime |=
                str_is(include->toolkit ? include->toolkit->hip : include->name, HIP_RUNTIME_HEADER);
            if (include->target)
                PUSH(project->arena, &include->target->includers, file);
            if (!include->toolkit && !include->target)
                note_hip_header(project, file, include->name);
            if (!include->toolkit)
                continue;
            set_merge(&file->libraries, include->toolkit->library->provides);
            file->has_cuda_names |= include->toolkit->target == TARGET_RENAMED;
            set_add(&file->named_libraries, include->toolkit->library->id);
            file->needs_hip_compiler |=
                include->for_any_compiler &&
                str_in(include->toolkit->library->name, project->tables->traits[TRAIT_HIP_COMPILER_ONLY]);
        }
    }
}

/* Files that only include each other have no includer to say who compiles them, so each counts as a start. */
static bool *reached_from_a_start(const Project *project, Arena *scratch) {
    bool *reached = NEW_ARRAY(scratch, bool, project->files.count);
    Files pending = {0};
    FOR_EACH (File *const, file, &project->files)
        if ((*file)->includers.count == 0 || (*file)->is_cu)
            PUSH(scratch, &pending, *file);
    while (pending.count) {
        const File *file = pending.items[--pending.count];
        FOR_EACH (const Include, include, &file->includes)
            if (include->target && raise_flag(&reached[include->target->id], true))
                PUSH(scratch, &pending, include->target);
    }
    return reached;
}

static bool is_samples_helper(const Project *project, Arena *scratch, const File *file) {
    if (!file->input || file->is_cu || name_is_host_source(str(file->input)))
        return false;
    Str path = str_format(scratch, "/%s", file->input);
    for (Str parts = str(project->tables->traits[TRAIT_SAMPLES_PART]), part;
         (part = str_cut_word(&parts)).length;)
        if (str_find(path, part) != NOT_FOUND)
            return true;
    return false;
}

static void seed_downward(Project *project, Arena *scratch) {
    bool has_cu = false;
    FOR_EACH (File *const, file, &project->files)
        has_cu |= (*file)->is_cu;
    const bool *is_included = reached_from_a_start(project, scratch);
    FOR_EACH (File *, entry, &project->files) {
        File *file = *entry;
        file->unit_libraries = file->libraries;
        file->unit_named_libraries = file->named_libraries;
        file->in_cu = file->is_cu;
        file->in_host_unit = !is_included[file->id] && name_is_host_source(str(file->location));
        file->unit_has_cuda_names = file->is_cu || file->has_cuda_names;
        file->unit_has_runtime = file->includes_runtime;
        file->dead = is_included[file->id] && !file->is_cu && !file->is_hip;
        file->amd_only = file->is_hip || file->dead;
        file->is_spare = has_cu && is_samples_helper(project, scratch, file);
    }
}

void project_link(Project *project, Arena *scratch) {
    for (size_t i = 0; i < project->files.count; i++)
        resolve_includes(project, scratch, project->files.items[i]);
    link_includers(project);
    spread(project, scratch, flow_fragments, false);
    spread(project, scratch, flow_up, true);
    seed_downward(project, scratch);
    spread(project, scratch, flow_down, false);
    FOR_EACH (File *, entry, &project->files) {
        File *file = *entry;
        file->needs_tokens |= file->interest == INTEREST_IN_CUDA && file_is_cuda(file);
        for (size_t i = 0; file->is_fragment && i < file->includers.count; i++)
            file->includers.items[i]->needs_tokens = true;
    }
}

void project_pass_on_needs(Project *project, Arena *scratch) {
    spread(project, scratch, flow_needs, true);
}
