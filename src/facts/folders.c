#include "facts/folders.h"

#include "facts/file_names.h"

/* The root is the empty text. */
static Str parent_of(Str path) {
    return str_slice(path, 0, str_find_last_byte(path, '/'));
}

static bool merge(Folder *folder, const Folder *more) {
    bool is_new = (more->has_cu && !folder->has_cu) || (more->has_host_cuda && !folder->has_host_cuda);
    folder->has_cu |= more->has_cu;
    folder->has_host_cuda |= more->has_host_cuda;
    return set_merge(&folder->libraries, more->libraries) || is_new;
}

void folders_survey(Project *project) {
    FOR_EACH (File *const, entry, &project->files) {
        const File *file = *entry;
        if (!file->is_source || file->is_hip || file->is_verbatim)
            continue;
        Str path = str(file->location);
        bool uses_cuda = file->includes_runtime || !set_is_empty(file->libraries);
        Folder own = {file->is_cu, uses_cuda && name_is_host_source(path), file->named_libraries};
        do
            path = parent_of(path);
        while (merge(MAP_OBTAIN(project->arena, &project->folders, path, Folder), &own) && path.length);
    }
}

const Folder *folder_of(const Project *project, const File *file) {
    static const Folder empty = {0};
    const Folder *folder = map_get(&project->folders, parent_of(str(file->location)));
    return folder ? folder : &empty;
}
