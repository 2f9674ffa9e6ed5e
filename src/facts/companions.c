#include "facts/companions.h"

static void join_includers_group(File *file) {
    File *first = file->includers.items[0];
    FOR_EACH (File *const, includer, &file->includers)
        if (group_of(*includer) != group_of(first))
            return;
    file->group = first->group = group_of(first);
}

/* A header has the companions of its includers together, so it joins them if they are all in one group. Each
 * is looked at after its includers, and so never if it includes itself by some way. */
void companions_find_groups(Project *project, Arena *scratch) {
    size_t *includers_done = NEW_ARRAY(scratch, size_t, project->files.count);
    Files done = {0};
    FOR_EACH (File *const, file, &project->files)
        if ((*file)->includers.count == 0)
            PUSH(scratch, &done, *file);
    for (size_t i = 0; i < done.count; i++) {
        const File *includer = done.items[i];
        FOR_EACH (const Include, include, &includer->includes) {
            File *header = include->target;
            if (header && ++includers_done[header->id] == header->includers.count) {
                join_includers_group(header);
                PUSH(scratch, &done, header);
            }
        }
    }
}

static bool is_member(const Companions *companions, const File *file) {
    return (companions->members[file->id / 64] >> (file->id % 64)) & 1;
}

static void add_companion(Companions *companions, File *file) {
    if (!file || is_member(companions, file))
        return;
    companions->members[file->id / 64] |= (uint64_t)1 << (file->id % 64);
    PUSH(companions->arena, &companions->files, file);
}

static void put_in_order(const Project *project, Companions *companions) {
    File **next = companions->files.items;
    for (size_t word = 0; next < companions->files.items + companions->files.count; word++)
        for (uint64_t bits = companions->members[word]; bits; bits &= bits - 1)
            *next++ = project->files.items[word * 64 + (size_t)__builtin_ctzll(bits)];
}

Companions *companions_of(const Project *project, Arena *arena, const File *file) {
    Companions *found = NEW(arena, Companions);
    found->arena = arena;
    found->members = NEW_ARRAY(arena, uint64_t, project->files.count / 64 + 1);
    add_companion(found, project->files.items[group_of(file)->id]);
    for (size_t i = 0; i < found->files.count; i++) {
        const File *included = found->files.items[i];
        FOR_EACH (File *const, includer, &included->includers)
            add_companion(found, *includer);
    }
    for (size_t i = 0; i < found->files.count; i++) {
        const File *includer = found->files.items[i];
        FOR_EACH (const Include, include, &includer->includes)
            add_companion(found, include->target);
    }
    put_in_order(project, found);
    return found;
}

static bool files_contain(const Files *list, const File *file) {
    size_t at;
    BISECT(at, list->count, list->items[at]->id >= file->id);
    return at < list->count && list->items[at] == file;
}

const Files *companions_among(Companions *companions, const Files *list) {
    Files *found = map_get(&companions->subsets, BYTES_OF(list));
    if (found)
        return found;
    Arena *arena = companions->arena;
    found = MAP_OBTAIN(arena, &companions->subsets, str_copy(arena, BYTES_OF(list)), Files);
    const Files *shorter = list->count < companions->files.count ? list : &companions->files;
    FOR_EACH (File *const, file, shorter)
        if (shorter == list ? is_member(companions, *file) : files_contain(list, *file))
            PUSH(arena, found, *file);
    return found;
}

bool companions_include(Companions *companions, Str header) {
    bool *is_included = map_get(&companions->included, header);
    if (is_included)
        return *is_included;
    is_included =
        MAP_OBTAIN(companions->arena, &companions->included, str_copy(companions->arena, header), bool);
    for (size_t i = 0; i < companions->files.count && !*is_included; i++)
        FOR_EACH (const Include, include, &companions->files.items[i]->includes)
            *is_included |= !include->is_conditional && str_equal(include->name, header);
    return *is_included;
}
