#include "build_files/make_families.h"

#include "base/buffer.h"
#include "base/path.h"
#include "build_files/make_syntax.h"

enum { LARGEST_FAMILY = 1 << 18, MOST_RELATIVES = 200 };

Strs make_included_paths(Arena *arena, Str text) {
    Strs paths = {0};
    for (Str line; (line = str_cut_line(&text)).length;) {
        line = str_trim(str_cut(&line, '#'));
        bool includes = str_in(str_cut_word(&line), "include -include sinclude");
        for (Str path; includes && (path = str_cut_word(&line)).length;)
            PUSH(arena, &paths, str_copy(arena, path));
    }
    return paths;
}

Str make_copied_name(Str name) {
    Str extension = path_extension(name);
    return str_in(extension, ".example .default .sample .template")
               ? str_slice(name, 0, name.length - extension.length)
               : name;
}

/* A path with a variable means the one file of that name, if there is just one. */
static Relative *find_included(Arena *scratch, const Map *by_location, const Map *by_name,
                               const File *includer, Str path) {
    const char *folder = path_folder(scratch, includer->location);
    Relative *found = map_get(by_location, str(path_reached(scratch, folder, path.data)));
    const Relatives *named = map_get(by_name, str(path_name(path.data)));
    return found ? found : named && named->count == 1 && strchr(path.data, '$') ? named->items[0] : NULL;
}

static Relative *keep(Arena *arena, Map *kept, const Relative *relative) {
    Relative *copy = MAP_OBTAIN(arena, kept, str(relative->file->location), Relative);
    if (!copy->file)
        *copy = (Relative){.file = relative->file, .text = str_copy(arena, relative->text)};
    return copy;
}

/* Is the file one of those that a path such as mk/rules_$(COMPILER).mk chooses from? */
static bool is_choice(Arena *scratch, const File *includer, Str path, const File *file) {
    const char *pattern = path_name(path.data);
    if (file == includer || !make_may_expand_to(str(pattern), str(path_name(file->location))))
        return false;
    const char *folder = path_folder(scratch, includer->location);
    const char *written = path_folder(scratch, path.data);
    return strchr(written, '$')
               ? pattern[0] != '$' && path_within(file->location, folder)
               : !strcmp(path_reached(scratch, folder, written), path_folder(scratch, file->location));
}

/* A choice for another compiler tells the includer what may run, and learns nothing from it. */
static void link_files(Arena *arena, Map *kept, const Relative *from, const Relative *to, bool is_mutual) {
    Relative *includer = keep(arena, kept, from);
    Relative *included = keep(arena, kept, to);
    PUSH(arena, &includer->includes, included);
    if (is_mutual)
        PUSH(arena, &included->includers, includer);
}

Map make_families_link(Arena *arena, Arena *scratch, const Relatives *all) {
    Map by_location = {0}, by_name = {0}, kept = {0};
    FOR_EACH (Relative *const, each, all) {
        map_put(scratch, &by_location, str((*each)->file->location), *each);
        Relatives *named = MAP_OBTAIN(scratch, &by_name, str(path_name((*each)->file->location)), Relatives);
        PUSH(scratch, named, *each);
    }
    FOR_EACH (Relative *const, each, all) {
        void **copy = map_slot(scratch, &by_location, make_copied_name(str((*each)->file->location)));
        *copy = *copy ? *copy : *each;
    }
    FOR_EACH (Relative *const, each, all) {
        Strs paths = make_included_paths(scratch, (*each)->text);
        FOR_EACH (const Str, path, &paths) {
            const Relative *found = find_included(scratch, &by_location, &by_name, (*each)->file, *path);
            if (found && found != *each)
                link_files(arena, &kept, *each, found, true);
            for (size_t i = 0; !found && strchr(path_name(path->data), '$') && i < all->count; i++)
                if (is_choice(scratch, (*each)->file, *path, all->items[i]->file))
                    link_files(arena, &kept, *each, all->items[i],
                               str_find(all->items[i]->text, str("nvcc")) != NOT_FOUND);
        }
    }
    return kept;
}

/* Extends the list by all that its members lead to. False if they are too many. */
static bool close_over(Arena *arena, Relatives *family, Map *seen, bool upward) {
    for (size_t i = 0; i < family->count; i++) {
        const Relatives *next = upward ? &family->items[i]->includers : &family->items[i]->includes;
        if (family->count + next->count > MOST_RELATIVES)
            return false;
        FOR_EACH (Relative *const, other, next)
            if (map_add(arena, seen, str((*other)->file->location)))
                PUSH(arena, family, *other);
    }
    return true;
}

MakeFamily make_family_of(Arena *arena, const Project *project, const File *file) {
    Relative *own = map_get(&project->makefiles, str(file->location));
    Relatives family = {0};
    Map seen = {0};
    if (!own)
        return (MakeFamily){0};
    PUSH(arena, &family, own);
    map_add(arena, &seen, str(file->location));
    if (!close_over(arena, &family, &seen, true) || !close_over(arena, &family, &seen, false))
        return (MakeFamily){0};
    Buffer text = {.arena = arena};
    size_t roots = 0;
    for (size_t i = family.count; i-- > 0;) {
        if (text.length + family.items[i]->text.length > LARGEST_FAMILY)
            return (MakeFamily){0};
        roots += family.items[i]->includers.count == 0;
        buffer_add(&text, family.items[i]->text);
        buffer_add(&text, str("\n\n"));
    }
    return (MakeFamily){buffer_text(&text), roots > 1};
}
