/* nvcc lets a template's definition give default arguments. clang takes them only from the first
 * declaration. */
#include "semantics/errors.h"
#include "syntax/expressions.h"

typedef struct {
    Text *text;
    Spans list;
} Parameters;

static Parameters parameters_at(Parse *parse, CXSourceLocation name) {
    Place place = place_spelled(parse, name);
    At at = place_token(place);
    At open =
        at && place_equal(place, place_written(parse, name)) ? call_parenthesis(place.text->source, at) : 0;
    return open ? (Parameters){place.text, split_list(parse->arena, place.text->source, open,
                                                      token(place.text->source, open)->partner)}
                : (Parameters){0};
}

/* From the equals sign on; else empty. */
static Span default_of(const Source *source, Span parameter) {
    for (At at = parameter.first; at && at < parameter.last; at = token_after(source, at))
        if (is_punctuator(source, at, '='))
            return (Span){at, parameter.last};
    return (Span){0, 0};
}

/* A name may mean something else at the declaration, or nothing yet. */
static bool is_literal(const Source *source, Span value) {
    for (At at = value.first; at <= value.last; at++)
        if (is_word(source, at) && !token_in(source, at, "true false NULL nullptr"))
            return false;
    return true;
}

/* clang does not link a member that it rejects to its declaration. So that is the one of its name in the
 * class. */
static CXCursor first_declaration(const Parse *parse, const Node *function) {
    CXCursor first = clang_getCanonicalCursor(function->cursor);
    CXCursor class = clang_getCursorSemanticParent(function->cursor);
    size_t count = 0;
    FOR_EACH (Node *const, other, &parse->functions) {
        if (*other != function && (*other)->entity && !(*other)->in_instance &&
            str_equal((*other)->entity->name, function->entity->name) &&
            clang_equalCursors(clang_getCursorLexicalParent((*other)->cursor), class) && count++ == 0)
            first = (*other)->cursor;
    }
    return count == 1 ? first : clang_getCanonicalCursor(function->cursor);
}

bool repair_default_arguments(Parse *parse, const Error *error) {
    const Node *declared = node_declared_at(parse, error->location);
    const Node *function = declared && declared->kind == CXCursor_ParmDecl ? declared->parent : declared;
    if (!function || !cursor_is_function(function->kind))
        return false;
    Parameters later = parameters_at(parse, clang_getCursorLocation(function->cursor));
    Parameters first = parameters_at(parse, clang_getCursorLocation(first_declaration(parse, function)));
    if (!later.text || !first.text || later.list.count != first.list.count || !later.list.count ||
        (later.text == first.text && later.list.items->first == first.list.items->first))
        return false;
    const Source *source = later.text->source;
    FOR_EACH (const Span, parameter, &later.list)
        if (default_of(source, *parameter).first && !is_literal(source, default_of(source, *parameter)))
            return false;
    for (size_t i = 0; i < later.list.count; i++) {
        Span given = default_of(source, later.list.items[i]);
        if (!given.first)
            continue;
        repair_insert(parse, first.text, token_end(first.text->source, first.list.items[i].last),
                      str_format(parse->arena, " %.*s", STR_ARG(span_text(source, given))), SIDE_CLOSING);
        parse_repair(parse, later.text,
                     (Edit){token_end(source, given.first - 1), token_end(source, given.last), str(""),
                            .side = SIDE_BETWEEN});
    }
    return parse->is_outdated;
}
