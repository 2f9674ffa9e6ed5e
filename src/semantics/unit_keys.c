#include "semantics/unit_keys.h"

#include "base/buffer.h"
#include "facts/settings.h"
#include "semantics/unit.h"

typedef struct {
    Hash hash;
    bool is_known;
    /* The files that its text leads to. */
    Files reached;
    /* The last root that it was met from. */
    const File *met_from;
} FileKey;

static void add_number(Buffer *bytes, uint64_t number) {
    buffer_add(bytes, BYTES_OF(number));
}

static void add_text(Buffer *bytes, Str text) {
    add_number(bytes, text.length);
    buffer_add(bytes, text);
}

static void add_state(Buffer *bytes, const MacroState *state) {
    add_number(bytes, state->defined * 2U + state->value.known);
    add_number(bytes, (uint64_t)state->value.number);
}

static void add_switches(Buffer *bytes, const Switches *switches) {
    add_number(bytes, switches ? switches->count : 0);
    for (size_t i = 0; switches && i < switches->count; i++) {
        const Setting *setting = &switches->items[i];
        add_text(bytes, setting->name);
        for (const WorldSetting *world = setting->worlds; world < setting->worlds + WORLD_COUNT; world++) {
            add_number(bytes, world->doubt_ends * 8ULL + world->is_touched * 4U + world->is_default * 2U +
                                  setting->goes_by_platform);
            add_state(bytes, &world->changed);
            add_state(bytes, &world->lasting);
        }
    }
}

static void add_target(Buffer *bytes, FileKey *key, File *target) {
    add_number(bytes, target ? target->key : 0);
    if (target)
        PUSH(bytes->arena, &key->reached, target);
}

static void find_file_key(Buffer *bytes, const Project *project, const File *file, FileKey *key) {
    const bool flags[] = {
        file->is_source, file->is_of_copied_library, file->screened, file->gathered, file->in_cu,
        file->dead,      file->needs_hip_compiler};
    bytes->length = 0;
    add_number(bytes, file->key);
    buffer_add(bytes, BYTES_OF(file->hash));
    buffer_add(bytes, BYTES_OF(flags));
    buffer_add(bytes, BYTES_OF(file->libraries));
    buffer_add(bytes, BYTES_OF(file->unit_libraries));
    add_switches(bytes, file->given_switches);
    FOR_EACH (const Declared, declared, &file->declared)
        if (declared->collides)
            add_number(bytes, declared->offset);
    FOR_EACH (const Include, include, &file->includes) {
        add_target(bytes, key, include->target);
        add_switches(bytes, include->switches);
    }
    bool beside = false;
    FOR_EACH (const Include, header, &file->tested_headers)
        add_target(bytes, key,
                   project_resolve(project, bytes->arena, file, header->name, header->angled, &beside));
    key->hash = hash_of(buffer_text(bytes));
    key->is_known = true;
}

static Hash key_of_settings(Buffer *bytes, const Project *project) {
    const bool flags[] = {project->filter.compat, project->filter.warp32,
                          project->tables->amd_switches_are_set};
    buffer_add(bytes, BYTES_OF(flags));
    FOR_EACH (const Str, text, &project->tables->added_texts)
        add_text(bytes, *text);
    FOR_EACH (const char *const, folder, &project->include_folders)
        add_text(bytes, str(*folder));
    return hash_of(buffer_text(bytes));
}

Hash *unit_keys(Arena *arena, const Project *project, const Files *roots, const File *const *homes) {
    Hash *keys = NEW_ARRAY(arena, Hash, roots->count);
    FileKey *file_keys = NEW_ARRAY(arena, FileKey, project->files.count);
    Buffer of_file = {.arena = arena};
    Buffer of_unit = {.arena = arena};
    Hash settings = key_of_settings(&of_file, project);
    Files files = {0};
    FOR_EACH (File *const, root, roots) {
        of_unit.length = files.count = 0;
        buffer_add(&of_unit, BYTES_OF(settings));
        add_number(&of_unit, standard_of(project, *root));
        PUSH(arena, &files, *root);
        file_keys[(*root)->id].met_from = *root;
        for (size_t i = 0; i < files.count; i++) {
            FileKey *key = &file_keys[files.items[i]->id];
            if (!key->is_known)
                find_file_key(&of_file, project, files.items[i], key);
            buffer_add(&of_unit, BYTES_OF(key->hash));
            buffer_add_byte(&of_unit, homes[files.items[i]->id] == *root ? 'y' : 'n');
            FOR_EACH (File *const, file, &key->reached) {
                if (file_keys[(*file)->id].met_from != *root)
                    PUSH(arena, &files, *file);
                file_keys[(*file)->id].met_from = *root;
            }
        }
        keys[root - roots->items] = hash_of(buffer_text(&of_unit));
    }
    return keys;
}
