#include "plan/makefile_parts.h"

#include "base/path.h"
#include "build_files/build_files.h"
#include "build_files/make_families.h"
#include "facts/file_names.h"

typedef VECTOR(Planned *) Items;

/* The folders in an include are mostly variables, so only the file's own name is compared. */
static void follow_includes(Arena *scratch, Str text, const Map *by_name, Items *pending) {
    Strs paths = make_included_paths(scratch, text);
    FOR_EACH (const Str, path, &paths) {
        const Items *named = map_get(by_name, str(path_name(path->data)));
        for (size_t i = 0; named && i < named->count; i++) {
            if (named->items[i]->treatment != TREAT_AS_BUILD_FILE)
                PUSH(scratch, pending, named->items[i]);
            named->items[i]->treatment = TREAT_AS_BUILD_FILE;
        }
    }
}

void makefile_parts_find(Plan *plan, Arena *scratch) {
    Map by_name = {0};
    Items pending = {0};
    FOR_EACH (Planned, item, &plan->items) {
        Str name = str(path_name(item->entry->relative));
        if (item->file == NOT_FOUND || item->entry->size > MAX_SCRIPT_SIZE)
            continue;
        if (item->treatment == TREAT_AS_BUILD_FILE && !build_file_is_cmake(item->entry->relative)) {
            PUSH(scratch, &pending, item);
        } else if (item->treatment == TREAT_AS_COPY || item->treatment == TREAT_AS_SCRIPT ||
                   (item->treatment == TREAT_AS_SOURCE && name_has_extension(name, ".inc"))) {
            Items *named = MAP_OBTAIN(scratch, &by_name, make_copied_name(name), Items);
            PUSH(scratch, named, item);
        }
    }
    /* One that cannot be read gets its error when it is translated. */
    for (Str text; pending.count;)
        if (entry_read(scratch, pending.items[--pending.count]->entry, &text) == 0)
            follow_includes(scratch, text, &by_name, &pending);
}
