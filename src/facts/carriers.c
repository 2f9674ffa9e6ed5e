#include "facts/carriers.h"

#include "facts/lookup.h"
#include "syntax/expressions.h"

enum { MAX_FOLLOWED_NAMES = 2000, DECLARATION_LENGTH = 60 };

typedef struct {
    Arena *arena;
    Map known;
    Strs names;
} Carriers;

typedef VECTOR(const Source *) Sources;

static void add_name(Carriers *carriers, Str name) {
    if (map_get(&carriers->known, name))
        return;
    PUSH(carriers->arena, &carriers->names, str_copy(carriers->arena, name));
    map_add(carriers->arena, &carriers->known, LAST(&carriers->names));
}

static void add_declared_near(Carriers *carriers, const Source *source, At mention) {
    At at = statement_start(source, mention);
    for (int steps = 0; at && steps < DECLARATION_LENGTH && !token_in(source, at, "; {");
         steps++, at = token_after(source, at)) {
        Declaration declaration;
        if (!declaration_at(source, at, &declaration))
            continue;
        bool takes_type = declaration.type.first
                              ? (mention >= declaration.type.first && mention <= declaration.type.last) ||
                                    span_has(source, declaration.type, "auto")
                              : declaration.what == DECLARES_ALIAS;
        if (takes_type)
            add_name(carriers, token_text(source, at));
    }
}

static void follow_names(View *view, Carriers *carriers, const Sources *sources) {
    for (size_t i = 0; i < carriers->names.count && i < MAX_FOLLOWED_NAMES; i++) {
        FOR_EACH (const Source *const, source, sources) {
            const Indexes *mentions = lookup_occurrences(view, *source, carriers->names.items[i]);
            FOR_EACH (const At, at, mentions)
                add_declared_near(carriers, *source, *at);
        }
    }
}

/* Those that the files in reach which name the type declare. */
static const Carriers *shared_carriers(View *view, Str type) {
    Companions *companions = view_companions(view);
    Carriers *carriers = MAP_OBTAIN(companions->arena, &companions->carriers, type, Carriers);
    if (carriers->arena)
        return carriers;
    carriers->arena = companions->arena;
    Sources sources = {0};
    const Files *files = view_reach(view, project_files(&view->project->types, type));
    FOR_EACH (File *const, file, files) {
        const Source *source = lookup_source(view, *file);
        if (source)
            PUSH(view->arena, &sources, source);
    }
    add_name(carriers, type);
    follow_names(view, carriers, &sources);
    return carriers;
}

Indexes carriers_find(View *view, Str type) {
    const Source *source = view->source;
    const Carriers *shared = shared_carriers(view, type);
    Carriers own = {.arena = view->arena};
    for (At at = 1; at < source->tokens.count; at++)
        if (is_word(source, at) && map_get(&shared->known, token_text(source, at)))
            add_name(&own, token_text(source, at));
    if (!strs_contain(&view->file->types, type))
        follow_names(view, &own, &(Sources){&source, 1, 1});
    Indexes found = {0};
    for (At at = 1; own.names.count && at < source->tokens.count; at++)
        if (is_word(source, at) && map_get(&own.known, token_text(source, at)) &&
            !str_equal(token_text(source, at), type))
            PUSH(view->arena, &found, at);
    return found;
}
