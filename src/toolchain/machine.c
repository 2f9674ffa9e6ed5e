#include "toolchain/machine.h"

#include "base/file.h"
#include "base/path.h"

#include <unistd.h>

const char *machine_setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *machine_path(Arena *arena, const char *path) {
    const char *root = machine_setting("CHIPIFY_SYSROOT");
    return root ? path_join(arena, root, path + 1) : path;
}

static int compare_newest_first(const void *left, const void *right) {
    return strverscmp(*(const char *const *)right, *(const char *const *)left);
}

Strings machine_glob(Arena *arena, const char *folder, const char *pattern) {
    Str path = str(path_join(arena, folder, pattern));
    Strings paths = {0};
    file_glob(arena, str_slice(path, 0, path.length - strlen(pattern)), str(pattern), &paths);
    SORT(&paths, compare_newest_first);
    return paths;
}

Strings machine_globs(Arena *arena, const char *folder, const char *patterns) {
    Strings all = {0};
    for (Str rest = str(patterns); rest.length;) {
        Strings some = machine_glob(arena, folder, str_copy(arena, str_cut_word(&rest)).data);
        FOR_EACH (const char *, path, &some)
            PUSH(arena, &all, *path);
    }
    return all;
}

static bool is_program(const char *path) {
    return file_is_regular(path) && access(path, X_OK) == 0;
}

const char *machine_program(Arena *arena, const char *name) {
    if (strchr(name, '/'))
        return is_program(name) ? name : NULL;
    const char *folders = machine_setting("PATH");
    for (Str rest = str(folders ? folders : ""); rest.length;) {
        Str folder = str_cut(&rest, ':');
        const char *path = path_join(arena, folder.length ? str_copy(arena, folder).data : ".", name);
        if (is_program(path))
            return path;
    }
    return NULL;
}

/* Debian spreads the toolkit over /usr/include, so being one folder below it proves nothing. */
bool machine_has_cuda_headers(Arena *arena, const char *folder) {
    const char *marker =
        strcmp(path_name(folder), "cccl") == 0 ? "../crt/host_config.h" : "crt/host_config.h";
    return file_exists(path_join(arena, folder, marker));
}
