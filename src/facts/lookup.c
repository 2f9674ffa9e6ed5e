#include "facts/lookup.h"

#include "syntax/expressions.h"
#include "syntax/scopes.h"

/* Of the headers that declare a name, only so many are read. */
enum { MAX_HEADERS = 50 };

typedef struct {
    Indexes occurrences;
    bool is_read;
    VECTOR(Declaration) locals;
    VECTOR(Declaration) others;
} NameEntry;

typedef struct SourceIndex {
    Arena *arena;
    Map names;
    Map answers;
} SourceIndex;

static SourceIndex *new_index(Arena *arena, const Source *source) {
    SourceIndex *index = NEW(arena, SourceIndex);
    index->arena = arena;
    for (At at = 1; at < source->tokens.count; at++) {
        if (!is_word(source, at))
            continue;
        NameEntry *entry = MAP_OBTAIN(arena, &index->names, token_text(source, at), NameEntry);
        PUSH(arena, &entry->occurrences, at);
    }
    return index;
}

static SourceIndex *index_of(View *view, const Source *source) {
    if (source == view->source)
        return view->index ? view->index : (view->index = new_index(view->arena, source));
    Arena *arena = &view->cache->arena;
    SourceIndex *index = map_get(&view->cache->indexes, BYTES_OF(source));
    if (!index)
        map_put(arena, &view->cache->indexes, str_copy(arena, BYTES_OF(source)),
                index = new_index(arena, source));
    return index;
}

const Indexes *lookup_occurrences(View *view, const Source *source, Str name) {
    static const Indexes none = {0};
    const NameEntry *entry = map_get(&index_of(view, source)->names, name);
    return entry ? &entry->occurrences : &none;
}

Indexes lookup_occurrences_in(View *view, const Source *source, Str name, Span span) {
    const Indexes *all = lookup_occurrences(view, source, name);
    size_t first;
    size_t end;
    BISECT(first, all->count, all->items[first] >= span.first);
    BISECT(end, all->count, all->items[end] > span.last);
    return first < end ? (Indexes){all->items + first, end - first, end - first} : (Indexes){0};
}

const Source *lookup_source(View *view, const File *file) {
    return file == view->file ? view->source : view->cache->load(view->cache->context, file, str(""));
}

bool lookup_ask(View *view, const Found *found, DeclarationTest *question) {
    SourceIndex *index = index_of(view, found->source);
    const uintptr_t key[] = {(uintptr_t)question, found->declaration.name};
    bool *answer = map_get(&index->answers, BYTES_OF(key));
    if (!answer) {
        answer = MAP_OBTAIN(index->arena, &index->answers, str_copy(index->arena, BYTES_OF(key)), bool);
        *answer = question(view, found->source, &found->declaration);
    }
    return *answer;
}

static const NameEntry *declarations_of(View *view, const Source *source, Str name) {
    SourceIndex *index = index_of(view, source);
    NameEntry *entry = map_get(&index->names, name);
    if (!entry || entry->is_read)
        return entry;
    entry->is_read = true;
    FOR_EACH (const At, at, &entry->occurrences) {
        Declaration declaration;
        if (!declaration_at(source, *at, &declaration) ||
            (declaration.what == DECLARES_CLASS && !declaration.body))
            continue;
        if (declaration.reach == REACH_LOCAL)
            PUSH(index->arena, &entry->locals, declaration);
        else
            PUSH(index->arena, &entry->others, declaration);
    }
    return entry;
}

static const Declaration *local_in_sight(const NameEntry *entry, At at) {
    size_t end;
    BISECT(end, entry->locals.count, entry->locals.items[end].name > at);
    for (size_t steps = 0; end > 0 && steps < WALK_LIMIT; steps++, end--)
        if (entry->locals.items[end - 1].visible_until >= at)
            return &entry->locals.items[end - 1];
    return NULL;
}

/* A member of an enclosing scope hides the rest. Another class's member is out of sight. */
static void weigh(const Source *source, const NameEntry *entry, const Strs *scopes, Found *best,
                  int *best_rank) {
    for (size_t i = 0; entry && i < entry->others.count && i < WALK_LIMIT; i++) {
        const Declaration *declaration = &entry->others.items[i];
        bool encloses = strs_contain(scopes, token_text(source, scope_name(source, declaration->scope)));
        int rank = encloses ? 3 + (declaration->reach == REACH_CLASS)
                            : (declaration->reach != REACH_CLASS) + (declaration->reach == REACH_GLOBAL);
        if (rank > *best_rank) {
            *best = (Found){source, *declaration};
            *best_rank = rank;
        }
    }
}

static Found lookup_in(View *view, const Source *source, At at, bool in_typed_files_only) {
    Str name = token_text(source, at);
    const NameEntry *entry = declarations_of(view, source, name);
    At before = token_previous(source, at);
    const Declaration *local =
        entry && !is_punctuator(source, before, COLONS) && !is_member_access(source, before)
            ? local_in_sight(entry, at)
            : NULL;
    if (local)
        return (Found){source, *local};
    Strs scopes = {0};
    if (qualifier_of(source, at))
        PUSH(view->arena, &scopes, token_text(source, qualifier_of(source, at)));
    else
        scopes_in_reach(view->arena, source, at, &scopes);
    Found best = {0};
    int rank = 0;
    weigh(source, entry, &scopes, &best, &rank);
    if (rank < 2 && source != view->source && view->file->types.count)
        weigh(view->source, declarations_of(view, view->source, name), &scopes, &best, &rank);
    if (rank >= 2)
        return best;
    const Files *headers = view_reach(view, project_files(&view->project->offered, name));
    for (size_t i = 0; i < headers->count && i < MAX_HEADERS && rank < 2; i++) {
        const File *file = headers->items[i];
        bool is_wanted = file != view->file && (file->types.count || !in_typed_files_only);
        const Source *header = is_wanted ? lookup_source(view, file) : NULL;
        if (header && header != source)
            weigh(header, declarations_of(view, header, name), &scopes, &best, &rank);
    }
    return best;
}

Found lookup_name(View *view, const Source *source, At at) {
    return lookup_in(view, source, at, true);
}

Found lookup_class(View *view, const Source *source, At at) {
    return lookup_in(view, source, at, false);
}
