/* Adding files to the project, and asking its indexes. */
#include "facts/project.h"

#include "base/path.h"
#include "facts/file_names.h"

void project_probe(Project *project, const char *path) {
    if (map_get(&project->probed, str(path)))
        return;
    PUSH(project->arena, &project->probed_paths, str_copy(project->arena, str(path)).data);
    map_add(project->arena, &project->probed, str(LAST(&project->probed_paths)));
}

File *project_add_file(Project *project, const char *location, const char *output) {
    Arena *arena = project->arena;
    File *file = NEW(arena, File);
    *file = (File){
        .id = project->files.count,
        .key = hash_of(str(location)).low,
        .location = location,
        .output = output,
        .is_source = name_is_source(str(location)),
        .is_cu = name_has_extension(str(location), ".cu"),
        .is_cuh = name_has_extension(str(location), ".cuh"),
        .is_hip = name_has_extension(str(location), ".hip"),
        .is_of_copied_library =
            output && path_has_folder(str(output), project->tables->traits[TRAIT_COPIED_LIBRARY]),
    };
    /* Two inputs may lead to one file. */
    const File *twin = map_get(&project->by_location, str(location));
    file->key = twin ? twin->key + 1 : file->key;
    PUSH(arena, &project->files, file);
    map_put(arena, &project->by_location, str(location), file);
    return file;
}

const Declarations *project_declared(const Project *project, Str name) {
    static const Declarations none = {0};
    const Declarations *found = map_get(&project->declared, name);
    return found ? found : &none;
}

const Files *project_files(const Map *index, Str name) {
    static const Files none = {0};
    const Files *found = map_get(index, name);
    return found ? found : &none;
}
