#include "facts/folders.h"

#include "facts/file_names.h"

/* The root is the empty text. */
static Str parent_of(Str path) {
    return str_slice(path, 0, str_find_last_byte(path, '/'));
}

static bool merge(Folder *folder, const Folder *more) {
    bool is_new = (more->has_cu && !folder->has_cu) || (more->has_host_cuda && !folder->has_host_cuda) ||
                  (more->needs_rdc && !folder->needs_rdc) || (more->reinterprets && !folder->reinterprets) ||
                  (more->build_traits & ~folder->build_traits);
    folder->has_cu |= more->has_cu;
    folder->has_host_cuda |= more->has_host_cuda;
    folder->needs_rdc |= more->needs_rdc;
    folder->reinterprets |= more->reinterprets;
    folder->build_traits |= more->build_traits;
    return set_merge(&folder->libraries, more->libraries) || is_new;
}

static bool has_finding(const File *file, const char *name) {
    Facts findings = facts_of_kind(&file->meaning, FACT_FINDING);
    FOR_EACH (const Fact, finding, &findings)
        if (str_is(finding->text, name))
            return true;
    return false;
}

static void list_hip_only(Project *project, File *file) {
    Str path = str(file->location);
    if (!file->needs_hip_compiler || !file->output || !name_is_host_source(path) || file->includers.count)
        return;
    do {
        path = parent_of(path);
        PUSH(project->arena, &MAP_OBTAIN(project->arena, &project->folders, path, Folder)->hip_only, file);
    } while (path.length);
}

void folders_note_build_file(Project *project, File *file, unsigned traits) {
    file->build_traits = traits;
    if (traits)
        MAP_OBTAIN(project->arena, &project->folders, parent_of(str(file->location)), Folder)
            ->own_build_traits |= traits;
}

/* The nearest folder around the build file that has CUDA code, or NULL. */
static Folder *reached_folder(const Project *project, const File *file) {
    Str path = str(file->location);
    while ((file->build_traits & (BUILD_REACHES_OUT | BUILD_IS_MODULE)) &&
           str_find_byte(path, '/') != NOT_FOUND) {
        path = parent_of(path);
        Folder *folder = map_get(&project->folders, path);
        if (folder && (folder->has_cu || folder->has_host_cuda))
            return folder;
    }
    return NULL;
}

void folders_survey(Project *project) {
    FOR_EACH (File *const, entry, &project->files) {
        const File *file = *entry;
        Str path = str(file->location);
        bool uses_cuda = file->includes_runtime || !set_is_empty(file->libraries);
        Folder own = {.build_traits = file->build_traits};
        if (!file->build_traits && (!file->is_source || file->is_hip || file->is_verbatim))
            continue;
        if (!file->build_traits)
            own = (Folder){file->is_cu, uses_cuda && name_is_host_source(path), file->named_libraries,
                           .needs_rdc = has_finding(file, "external-device-name"),
                           .reinterprets = has_finding(file, FINDING_REINTERPRETS)};
        list_hip_only(project, *entry);
        do
            path = parent_of(path);
        while (merge(MAP_OBTAIN(project->arena, &project->folders, path, Folder), &own) && path.length);
    }
    FOR_EACH (File *const, file, &project->files) {
        Folder *reached = reached_folder(project, *file);
        unsigned standard = (*file)->build_traits & BUILD_IS_MODULE ? BUILD_CXX20 : 0;
        if (reached)
            reached->own_build_traits |=
                (*file)->build_traits & (BUILD_COMPILES | BUILD_RDC | BUILD_CODE_OBJECTS | standard);
    }
    long lead = 0;
    FOR_EACH (File *const, file, &project->files)
        if ((*file)->is_cu && (*file)->output)
            lead += build_traits_over(project, *file) & BUILD_HIP ? 1 : -1;
    project->is_mostly_ported = lead > 0;
}

unsigned build_traits_over(const Project *project, const File *file) {
    unsigned traits = 0;
    for (Str path = str(file->location); str_find_byte(path, '/') != NOT_FOUND;) {
        path = parent_of(path);
        const Folder *folder = map_get(&project->folders, path);
        traits |= folder ? folder->own_build_traits : 0;
    }
    return traits;
}

static const Folder *folder_at(const Project *project, Str path) {
    static const Folder empty = {0};
    const Folder *folder = map_get(&project->folders, path);
    return folder ? folder : &empty;
}

const Folder *folder_of_all(const Project *project) {
    return folder_at(project, str(""));
}

const Folder *folder_of(const Project *project, const File *file) {
    return folder_at(project, parent_of(str(file->location)));
}

const Folder *folder_built_by(const Project *project, const File *file) {
    const Folder *reached = reached_folder(project, file);
    return reached ? reached : folder_of(project, file);
}
