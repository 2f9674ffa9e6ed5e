#include "tree/exclusions.h"

#include "base/file.h"
#include "base/path.h"

#include <fnmatch.h>

/* A "**" between slashes, or at the start, may also stand for no folder at all. */
static void add_pattern(Arena *arena, ExcludedPaths *paths, const char *root, ExcludedPath path) {
    const char *flat =
        str_replace(arena, str_format(arena, "/%s", path.pattern), str("/**/"), str("/")).data + 1;
    path.origin->has_matched |= file_exists(path_join(arena, root, path.pattern));
    PUSH(arena, paths, path);
    if (strcmp(flat, path.pattern) != 0)
        PUSH(arena, paths, (ExcludedPath){flat, false, path.origin});
}

/* The glob as a path from where it was written, if that leads into the root. */
static const char *as_written(Arena *arena, const char *glob, const char *written_in, const char *root) {
    const char *whole = written_in ? path_reached(arena, written_in, glob) : glob;
    const char *folder = path_within(whole, root) ? NULL : file_real_path(arena, path_folder(arena, whole));
    return path_within(folder ? path_join(arena, folder, path_name(whole)) : whole, root);
}

ExcludedPaths exclusions_for(Arena *arena, Exclusions *exclusions, const char *root, const char *folder) {
    ExcludedPaths paths = {0};
    FOR_EACH (Exclusion, exclusion, exclusions) {
        const char *glob = path_normalize(arena, str(exclusion->glob));
        const char *rooted = glob + (*glob == '/');
        const char *written = strchr(glob, '/') ? as_written(arena, glob, exclusion->written_in, root) : NULL;
        if (*rooted)
            add_pattern(arena, &paths, root, (ExcludedPath){rooted, !strchr(glob, '/'), exclusion});
        if (*rooted && strcmp(folder, root) != 0)
            add_pattern(
                arena, &paths, root,
                (ExcludedPath){path_join(arena, path_within(folder, root), rooted), false, exclusion});
        if (written && *written)
            add_pattern(arena, &paths, root, (ExcludedPath){written, false, exclusion});
    }
    return paths;
}

bool exclusions_match(const ExcludedPaths *paths, const char *relative) {
    bool matches = false;
    FOR_EACH (const ExcludedPath, path, paths)
        if (fnmatch(path->pattern, relative, 0) == 0 ||
            (path->is_name && fnmatch(path->pattern, path_name(relative), 0) == 0))
            matches = path->origin->has_matched = true;
    return matches;
}
