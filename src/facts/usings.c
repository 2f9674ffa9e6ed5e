#include "facts/usings.h"

#include "syntax/expressions.h"

typedef struct Usings {
    /* From an alias to its first Using. */
    Map aliases;
    /* A set of member_key(), by the last part of each target. */
    Map brought_in;
    /* Those whose target the tables know, with the alias in it spelled out. */
    VECTOR(Using) known;
} Usings;

static Str member_key(Arena *arena, Str scope, Str member) {
    return str_format(arena, "%.*s %.*s", STR_ARG(scope), STR_ARG(member));
}

static Str last_part(Str qualified) {
    size_t colon = str_find_last_byte(qualified, ':');
    return colon == NOT_FOUND ? qualified : str_from(qualified, colon + 1);
}

static Str through_alias(const Usings *usings, Arena *arena, Str name) {
    Str rest = name;
    Str first = str_cut(&rest, ':');
    const Using *alias = map_get(&usings->aliases, first);
    return alias
               ? str_format(arena, "%.*s%.*s", STR_ARG(alias->target), STR_ARG(str_from(name, first.length)))
               : name;
}

static void add_aliases(Usings *usings, Arena *arena, const File *file) {
    FOR_EACH (Using, using, &file->usings)
        if (using->alias.length && !map_get(&usings->aliases, using->alias))
            map_put(arena, &usings->aliases, using->alias, using);
}

static Usings *collect(const Tables *tables, Arena *arena, const Files *files) {
    Usings *usings = NEW(arena, Usings);
    Map seen = {0};
    FOR_EACH (File *const, file, files)
        add_aliases(usings, arena, *file);
    FOR_EACH (File *const, file, files) {
        FOR_EACH (const Using, using, &(*file)->usings) {
            if (using->alias.length)
                continue;
            map_add(arena, &usings->brought_in, member_key(arena, last_part(using->target), using->member));
            Str target = through_alias(usings, arena, using->target);
            if (tables_word(tables, target) &&
                map_add(arena, &seen, member_key(arena, target, using->member)))
                PUSH(arena, &usings->known, (Using){.target = target, .member = using->member});
        }
    }
    return usings;
}

static const Usings *usings_of(View *view) {
    static const Usings none = {0};
    const Files *files = view_reach(view, &view->project->with_usings);
    if (files->count == 0)
        return &none;
    Companions *companions = view_companions(view);
    if (!companions->usings)
        companions->usings = collect(view->project->tables, companions->arena, files);
    return companions->usings;
}

bool usings_bring_in(View *view, Str scope, Str member) {
    const Map *brought_in = &usings_of(view)->brought_in;
    return map_get(brought_in, member_key(view->arena, scope, str(""))) ||
           map_get(brought_in, member_key(view->arena, scope, member));
}

static Str written_name(const View *view, At at, int depth) {
    At qualifier = depth < 8 ? qualifier_of(view->source, at) : 0;
    Str name = token_text(view->source, at);
    return qualifier ? str_format(view->arena, "%.*s::%.*s",
                                  STR_ARG(written_name(view, qualifier, depth + 1)), STR_ARG(name))
                     : name;
}

const Word *usings_qualified_word(View *view, At at) {
    const Tables *tables = view->project->tables;
    bool is_qualified = qualifier_of(view->source, at) != 0;
    if (!is_qualified && is_member_access(view->source, token_previous(view->source, at)))
        return NULL;
    const Usings *usings = usings_of(view);
    Str written = written_name(view, at, 0);
    Str name = is_qualified ? through_alias(usings, view->arena, written) : written;
    const Word *word = is_qualified ? tables_word(tables, name) : NULL;
    Str rest = name;
    Str first = str_cut(&rest, ':');
    for (size_t i = 0; !word && i < usings->known.count; i++) {
        const Using *using = &usings->known.items[i];
        if (using->member.length == 0 || str_equal(using->member, first))
            word = tables_word(tables,
                               str_format(view->arena, "%.*s::%.*s", STR_ARG(using->target), STR_ARG(name)));
    }
    return word;
}
