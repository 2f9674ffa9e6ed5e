#include "facts/joins.h"

#include "syntax/expressions.h"

enum { MAX_FORWARDING = 8, MAX_DEFINERS = 50 };

typedef struct {
    View *view;
    Map *known;
    int depth;
} Search;

static Join find_join(Search search, Str macro);

/* a ## b ## c, all of them parameters */
static Join pasted_at(const Source *source, At at) {
    Join join = {0};
    for (;; at = token_next(source, at + 1)) {
        size_t place = macro_parameter(source, at);
        if (place == NOT_FOUND || join.count == MAX_JOINED)
            return (Join){0};
        join.places[join.count++] = place;
        if (!is_punctuator(source, token_next(source, at), PASTE))
            return join;
    }
}

/* The parameter that an argument is, perhaps inside a call such as EXPAND(a). */
static size_t parameter_in(const Source *source, Span argument) {
    bool is_call = argument.last == argument.first + 3 && call_parenthesis(source, argument.first);
    return is_call || argument.first == argument.last ? macro_parameter(source, argument.first + 2 * is_call)
                                                      : NOT_FOUND;
}

static Join forwarded_at(Search search, const Source *source, At callee) {
    At open = token_next(source, callee);
    Spans arguments = split_list(search.view->arena, source, open, token(source, open)->partner);
    bool passes_all = arguments.count == 1 && token_is(source, arguments.items[0].first, "__VA_ARGS__") &&
                      token_is(source, token_directive(source, callee)->operand + 2, "...");
    if (arguments.count < 2 && !passes_all)
        return (Join){0};
    search.depth++;
    Join join = find_join(search, token_text(source, callee));
    for (size_t i = 0; i < join.count && !passes_all; i++) {
        size_t inner = join.places[i];
        join.places[i] = inner < arguments.count ? parameter_in(source, arguments.items[inner]) : NOT_FOUND;
        if (join.places[i] == NOT_FOUND)
            return (Join){0};
    }
    return join;
}

static Join join_of_definition(Search search, const Source *source, const Directive *definition) {
    Join join = {0};
    for (At at = definition->body; at && !join.count && at - definition->body < WALK_LIMIT;
         at = token_next(source, at)) {
        if (!is_word(source, at) || is_punctuator(source, token_previous(source, at), PASTE))
            continue;
        if (is_punctuator(source, token_next(source, at), PASTE))
            join = pasted_at(source, at);
        else if (is_punctuator(source, token_next(source, at), '('))
            join = forwarded_at(search, source, at);
    }
    return join;
}

static Join join_in_file(Search search, const File *file, Str macro) {
    const View *view = search.view;
    const Source *source =
        file == view->file ? view->source : view->cache->load(view->cache->context, file, str(""));
    size_t directive = source ? source_definition(source, macro) : 0;
    return directive ? join_of_definition(search, source, &source->directives.items[directive]) : (Join){0};
}

static Join find_join(Search search, Str macro) {
    View *view = search.view;
    Join *join = map_get(search.known, macro);
    if (join || search.depth > MAX_FORWARDING)
        return join ? *join : (Join){0};
    join = MAP_OBTAIN(view->arena, search.known, macro, Join);
    if (str_in(macro, view->project->tables->traits[TRAIT_JOINS_ARGUMENTS]))
        return *join = (Join){2, {0, 1}};
    const Files *everywhere = project_files(&view->project->macros, macro);
    const Files *in_reach = view_reach(view, everywhere);
    /* The build may bring in a header by a way that the includes do not show. */
    const Files *definers = in_reach->count ? in_reach : everywhere;
    for (size_t i = 0; i < definers->count && i < MAX_DEFINERS && !join->count; i++)
        *join = join_in_file(search, definers->items[i], macro);
    return *join;
}

Join join_of_macro(View *view, Map *known, Str macro) {
    return find_join((Search){view, known, 0}, macro);
}
