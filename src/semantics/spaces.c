/* nvcc gives a function the execution spaces of all its declarations together, and a template's to its
 * specializations. For clang, declarations whose spaces differ are different functions. */
#include "semantics/errors.h"
#include "syntax/expressions.h"

/* The start of the specifiers before a function's name, as far as they are plain and on one line. */
static At head_start(const Source *source, At name) {
    At start = qualified_start(source, name);
    for (int steps = 0; steps < WALK_LIMIT && !token(source, start)->starts_line; steps++) {
        At before = token_previous(source, start);
        At open = angle_open(source, before);
        At word = open ? token_previous(source, open) : before;
        if (token_in(source, before, "* & &&"))
            start = before;
        else if (is_word(source, word) && !token_in(source, word, "template extern friend"))
            start = qualified_start(source, word);
        else
            break;
    }
    return start;
}

static bool add_spaces(Parse *parse, CXSourceLocation name, unsigned spaces) {
    Place place = place_spelled(parse, name);
    At at = place_token(place);
    Str text = str_format(parse->arena, "%s%s%s", spaces & ON_GRID ? "__global__ " : "",
                          spaces & ON_HOST ? "__host__ " : "", spaces & ON_DEVICE ? "__device__ " : "");
    if (!at || !spaces)
        return false;
    /* A header without the runtime's would not know the words. */
    parse_tell(parse, place, (Fact){FACT_FINDING, .text = str("added-space")});
    return repair_insert(parse, place.text,
                         token(place.text->source, head_start(place.text->source, at))->offset, text,
                         SIDE_BETWEEN);
}

static bool unite(Parse *parse, CXSourceLocation first, unsigned first_spaces, CXSourceLocation second,
                  unsigned second_spaces) {
    unsigned all = first_spaces | second_spaces;
    if (all == ON_HOST || ((all & ON_GRID) && all != ON_GRID))
        return false;
    bool has_edited = add_spaces(parse, first, all & ~first_spaces);
    return add_spaces(parse, second, all & ~second_spaces) || has_edited;
}

/* An explicit instantiation has no node, so its own words have to tell. */
static unsigned spaces_written(Parse *parse, const Error *error) {
    const Node *function = node_declared_at(parse, error->location);
    if (function)
        return function->spaces;
    Place place = place_spelled(parse, error->location);
    At name = place_token(place);
    Span head = {name ? statement_start(place.text->source, name) : 0, name};
    const Source *source = name ? place.text->source : NULL;
    return !name ? 0
                 : (span_has(source, head, "__host__") ? ON_HOST : 0) |
                       (span_has(source, head, "__device__") ? ON_DEVICE : 0) |
                       (span_has(source, head, "__global__") ? ON_GRID : 0);
}

bool repair_spaces(Parse *parse, const Error *error) {
    const Node *earlier = node_declared_at(parse, error->note->location);
    if (!earlier || clang_isInvalidDeclaration(earlier->cursor))
        return false;
    /* What has a body and no space runs on the host, and goes on doing so. */
    unsigned for_body = earlier->spaces == 0 && clang_isCursorDefinition(earlier->cursor) ? ON_HOST : 0;
    unsigned own = spaces_written(parse, error);
    bool has_edited = own && own != ON_GRID && add_spaces(parse, error->note->location, for_body);
    return unite(parse, error->note->location, earlier->spaces | (has_edited ? for_body : 0), error->location,
                 own) ||
           has_edited;
}

static bool is_device_macro(const Parse *parse, Str name) {
    FOR_EACH (Text *const, text, &parse->unit->texts) {
        const Source *source = (*text)->source;
        const Directive *definition = &source->directives.items[source_definition(source, name)];
        if (definition->body && span_has(source, (Span){definition->body, definition->last}, "__device__"))
            return true;
    }
    return false;
}

/* A macro gives the callee __device__ in the device's pass, and nothing in the host's. clang checks device
 * code in both. */
bool repair_one_pass_mark(Parse *parse, const Error *error) {
    Place place = place_spelled(parse, error->note->location);
    At name = parse->pass == PASS_HOST ? place_token(place) : 0;
    const Source *source = name ? place.text->source : NULL;
    for (At at = name ? statement_start(source, name) : 0; at && at < name; at++) {
        bool is_macro =
            is_word(source, at) && map_get(&parse->unit->reader->project->macros, token_text(source, at));
        if (!is_macro || !is_device_macro(parse, token_text(source, at)))
            continue;
        parse_tell(parse, place, (Fact){FACT_FINDING, .text = str("added-space")});
        return repair_insert(parse, place.text, token(source, at)->offset, str("__host__ __device__ "),
                             SIDE_BETWEEN);
    }
    return false;
}

static bool is_plain_function(const Node *function) {
    return (function->kind == CXCursor_FunctionDecl || function->kind == CXCursor_FunctionTemplate) &&
           !function->in_instance && !function->entity->is_builtin &&
           !clang_isInvalidDeclaration(function->cursor);
}

void repair_redeclared_spaces(Parse *parse) {
    Map first_by_name = {0};
    Map is_mixed = {0};
    FOR_EACH (Node *const, function, &parse->functions) {
        void **first = is_plain_function(*function)
                           ? map_slot(parse->arena, &first_by_name, (*function)->entity->name)
                           : NULL;
        if (first && !*first)
            *first = *function;
        else if (first && ((*function)->spaces | ON_HOST) != (((Node *)*first)->spaces | ON_HOST))
            map_add(parse->arena, &is_mixed, (*function)->entity->name);
    }
    Map by_signature = {0};
    FOR_EACH (Node *const, entry, &parse->functions) {
        Node *function = *entry;
        if (!is_plain_function(function) || !map_get(&is_mixed, function->entity->name))
            continue;
        /* That of a static function tells its file too. */
        Str signature = parse_string(parse, clang_getCursorUSR(function->cursor));
        void **slot =
            map_slot(parse->arena, &by_signature, str_from(signature, str_find_byte(signature, '@') + 1));
        const Node *earlier = *slot;
        /* Two bodies are overloads, which only clang has. */
        if (earlier && earlier->entity != function->entity &&
            !(earlier->entity->definition && function->entity->definition))
            unite(parse, clang_getCursorLocation(earlier->cursor), earlier->spaces,
                  clang_getCursorLocation(function->cursor), function->spaces);
        *slot = function;
    }
}
