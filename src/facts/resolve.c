/* Finds the file that an #include means, as a compiler would where the search path is given, and else by
 * name. */
#include "base/path.h"
#include "facts/file_names.h"
#include "facts/project.h"

static int compare_locations(const void *left, const void *right) {
    return strcmp((*(File *const *)left)->location, (*(File *const *)right)->location);
}

static void index_longer_endings(Project *project, File *file) {
    const char *name = path_name(file->location);
    for (const char *slash = file->location; slash + 1 < name; slash = strchr(slash + 1, '/')) {
        Files *files = MAP_OBTAIN(project->arena, &project->by_ending, str(slash + 1), Files);
        PUSH(project->arena, files, file);
    }
}

void project_index_names(Project *project) {
    VECTOR(Files *) shared = {0};
    FOR_EACH (File *const, file, &project->files) {
        if (!(*file)->output ||
            ((*file)->is_verbatim && strstr((*file)->location, COMPAT_FOLDER "/include/")))
            continue;
        Files *same_named =
            MAP_OBTAIN(project->arena, &project->by_ending, str(path_name((*file)->location)), Files);
        PUSH(project->arena, same_named, *file);
        if (same_named->count == 2)
            PUSH(project->arena, &shared, same_named);
    }
    FOR_EACH (Files *const, same_named, &shared) {
        SORT(*same_named, compare_locations);
        FOR_EACH (File *const, file, *same_named)
            index_longer_endings(project, *file);
    }
}

static File *find_in(const Project *project, Arena *scratch, const char *folder, const char *name,
                     const File *from) {
    File *file = map_get(&project->by_location, str(path_reached(scratch, folder, name)));
    return file == from ? NULL : file;
}

static size_t shared_length(const char *left, const char *right) {
    size_t length = 0;
    while (left[length] && left[length] == right[length])
        length++;
    return length;
}

/* By depth. Of twins for several backends, a build for the GPU takes the one with CUDA in it. */
static size_t remoteness(const File *file) {
    return 2 * str_count_byte(str(file->location), '/') + (file->interest != INTEREST_ALWAYS);
}

/* Of the files, other than `from`, whose location starts most like its own, the first that is least remote.
 */
static File *nearest(const Files *files, const File *from) {
    enum { COMPARED = 16 };
    size_t at;
    BISECT(at, files->count, strcmp(files->items[at]->location, from->location) >= 0);
    size_t after = at + (at < files->count && files->items[at] == from);
    size_t shared = at > 0 ? shared_length(files->items[at - 1]->location, from->location) : 0;
    if (after < files->count && shared_length(files->items[after]->location, from->location) > shared)
        shared = shared_length(files->items[after]->location, from->location);
    BISECT(at, files->count, strncmp(files->items[at]->location, from->location, shared) >= 0);
    File *best = NULL;
    for (size_t i = at; i < files->count && i < at + COMPARED; i++) {
        File *file = files->items[i];
        if (file != from && strncmp(file->location, from->location, shared) == 0 &&
            (!best || remoteness(file) < remoteness(best)))
            best = file;
    }
    return best;
}

/* The nearest file whose path ends in the name. One that is named like a toolkit header must look meant. */
static File *find_by_name(const Project *project, Arena *scratch, const File *from, const char *name,
                          bool is_toolkit_name) {
    const Files *same_named = project_files(&project->by_ending, str(path_name(name)));
    if (same_named->count == 0)
        return NULL;
    Str ending = str_format(scratch, "%s/%s", is_toolkit_name ? "/include" : "", name);
    if (same_named->count > 1)
        return nearest(project_files(&project->by_ending, str_from(ending, 1)), from);
    return str_ends(str(same_named->items[0]->location), ending) ? nearest(same_named, from) : NULL;
}

static File *find_included(const Project *project, Arena *scratch, const File *from, Str name, bool angled,
                           bool *beside) {
    const char *path = str_replace(scratch, name, str("\\"), str("/")).data;
    File *file = angled ? NULL : find_in(project, scratch, path_folder(scratch, from->location), path, from);
    *beside = file != NULL;
    for (size_t i = 0; !file && i < project->include_folders.count; i++)
        file = find_in(project, scratch, project->include_folders.items[i], path, from);
    bool is_toolkit_name = !file && tables_header(project->tables, name);
    if (file || (is_toolkit_name && angled))
        return file;
    for (size_t i = 0; !file && !angled && i < project->roots.count; i++)
        file = find_in(project, scratch, project->roots.items[i], path, from);
    if (file)
        return file;
    /* <vector> is not the project's script or program of that name. */
    file = find_by_name(project, scratch, from, path, is_toolkit_name);
    return file && (!angled || name_is_source(name) || strchr(path, '/')) ? file : NULL;
}

File *project_resolve(const Project *project, Arena *scratch, const File *from, Str name, bool angled,
                      bool *beside) {
    File *file = find_included(project, scratch, from, name, angled, beside);
    bool is_unused = file && file->is_unused_copy;
    *beside &= !is_unused;
    return is_unused ? NULL : file;
}

/* <math.h> is the project's only if the compiler is told of its folder. */
bool include_is_followed(const Project *project, Str name, bool angled, const File *target) {
    FOR_EACH (const char *const, folder, &project->include_folders) {
        const char *rest = path_within(target->location, *folder);
        if (rest && str_is(name, rest))
            return true;
    }
    return !angled || str_find_byte(name, '/') != NOT_FOUND;
}
