#include "tables/detect.h"

#include "base/file.h"
#include "base/path.h"

enum { MAX_DETECTED_SIZE = 1 << 20 };

void detect_add_folders(Arena *arena, Str place, Strings *folders) {
    if (!str_starts(place, str("$"))) {
        file_glob(arena, str(""), place, folders);
        return;
    }
    size_t end = 1;
    while (end < place.length && is_word_byte(place.data[end]))
        end++;
    const char *value = getenv(str_copy(arena, str_slice(place, 1, end)).data);
    for (Str rest = str(value ? value : ""); rest.length;) {
        Str folder = str_cut(&rest, ':');
        if (folder.length)
            file_glob(arena, folder, str_from(place, end), folders);
    }
}

const char *detect_file(Arena *arena, const Strings *folders, const Strs *names, const Pattern *pattern) {
    FOR_EACH (const char *const, folder, folders) {
        FOR_EACH (const Str, name, names) {
            const char *path = path_join(arena, *folder, name->data);
            Str text;
            if (file_is_regular(path) && file_read(arena, path, MAX_DETECTED_SIZE, &text) == 0)
                return matcher_run(matcher_new(arena), pattern, text) == MATCH_YES ? path : NULL;
        }
    }
    return NULL;
}
