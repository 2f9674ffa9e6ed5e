/* Declarations that nvcc takes and clang does not: one that a jump passes, and an array of run-time size with
 * an initializer. */
#include "semantics/errors.h"
#include "syntax/expressions.h"

static const Node *variable_at(Parse *parse, CXSourceLocation location) {
    const Node *node = node_declared_at(parse, location);
    return node && node->kind == CXCursor_VarDecl && node->parent && node->parent->kind == CXCursor_DeclStmt
               ? node
               : NULL;
}

static bool is_label(const Node *node) {
    return node->kind == CXCursor_CaseStmt || node->kind == CXCursor_DefaultStmt ||
           node->kind == CXCursor_LabelStmt;
}

static Place spelled_start(Parse *parse, const Node *node) {
    return place_spelled(parse, clang_getRangeStart(clang_getCursorExtent(node->cursor)));
}

/* Is anything that the statement declares used from `label` on? */
static bool is_used_after(const Node *statement, const Node *label) {
    while (is_label(statement))
        statement = node_last_child(statement);
    for (const Node *variable = statement->kind == CXCursor_DeclStmt ? statement->child : NULL; variable;
         variable = variable->next) {
        if (!variable->entity)
            return true;
        FOR_EACH (Node *const, use, &variable->entity->uses)
            for (const Node *later = label; later; later = later->next)
                if (node_is_within(*use, later))
                    return true;
    }
    return false;
}

/* Braces from the declaration up to the next label end its scope before the jump lands. */
static bool enclose(Parse *parse, const Node *variable) {
    const Node *first = variable->parent;
    while (first->parent && is_label(first->parent))
        first = first->parent;
    const Node *label = first->next;
    while (label && !is_label(label))
        label = label->next;
    for (const Node *statement = first; label && statement != label; statement = statement->next)
        if (is_used_after(statement, label))
            return false;
    Place start = spelled_start(parse, variable->parent);
    Place end = label ? spelled_start(parse, label) : (Place){0};
    if (!place_token(end) || !token(end.text->source, place_token(end))->directive)
        start = node_written_start(parse, variable->parent);
    At open = place_token(start);
    At close = start.text == end.text ? place_token(end) : 0;
    if (!open || !close)
        return false;
    const Source *source = start.text->source;
    close = token_previous(source, close);
    if (token(source, open)->directive != token(source, close)->directive ||
        token_branch(source, open) != token_branch(source, close) ||
        token(source, open)->parent != token(source, close)->parent)
        return false;
    /* One closing brace serves all the declarations before the label. */
    return repair_insert(parse, start.text, token_end(source, close), str(" }"), SIDE_CLOSING) &&
           repair_insert(parse, start.text, start.offset, str("{ "), SIDE_OPENING);
}

/* int x = 1;   becomes   int x; x = 1; */
static bool assign_instead(Parse *parse, const Node *variable) {
    Place name = node_spelled(parse, variable);
    At at = place_token(name);
    CXType type = clang_getCursorType(variable->cursor);
    if (!at || variable->next || type.kind == CXType_Auto || !clang_isPODType(type) ||
        clang_isConstQualifiedType(clang_getCanonicalType(type)) ||
        !is_punctuator(name.text->source, token_next(name.text->source, at), '='))
        return false;
    return repair_insert(parse, name.text, token_end(name.text->source, at),
                         str_format(parse->arena, "; %s", variable->entity->name.data), SIDE_CLOSING);
}

/* The notes name the variables that the jump passes, the last first. */
bool repair_jump(Parse *parse, const Error *error) {
    const Node *variable = NULL;
    for (size_t i = error->notes.count; !variable && i > 0; i--)
        variable = variable_at(parse, error->notes.items[i - 1].location);
    if (!variable)
        return false;
    bool *is_done =
        MAP_OBTAIN(parse->arena, &parse->jumped, str_copy(parse->arena, BYTES_OF(variable)), bool);
    return *is_done = *is_done || enclose(parse, variable) || assign_instead(parse, variable);
}

static bool is_all_zero(const Source *source, Span list) {
    for (At at = list.first; at <= list.last; at++)
        if (!token_in(source, at, "{ } , 0 0. 0.f 0.0 0.0f 0u 0U false NULL nullptr \"\" '\\0'"))
            return false;
    return true;
}

/* The error stands in a size, or at the name. Moves `at` to the name. */
static const Node *array_at(Parse *parse, const Error *error, At *at) {
    Place place = place_spelled(parse, error->location);
    const Source *source = place.text->source;
    while (is_punctuator(source, token(source, *at)->parent, '(') ||
           is_punctuator(source, token(source, *at)->parent, '['))
        *at = token(source, *at)->parent;
    while (is_punctuator(source, *at, '[') || is_punctuator(source, *at, ']'))
        *at = token_before(source, *at);
    FOR_EACH (Node *const, node, &parse->nodes)
        if ((*node)->kind == CXCursor_VarDecl &&
            place_equal(node_spelled(parse, *node), (Place){place.text, token(source, *at)->offset}))
            return *node;
    return NULL;
}

/* float a[n] = {x};   becomes   float a[n]; __builtin_memset(a, 0, sizeof a); a[0] = x; */
bool repair_array(Parse *parse, const Error *error) {
    Place place = place_spelled(parse, error->location);
    At name = place_token(place);
    const Source *source = name ? place.text->source : NULL;
    const Node *variable = name ? array_at(parse, error, &name) : NULL;
    if (!variable)
        return false;
    CXType row = type_bare(clang_getArrayElementType(node_type(variable)));
    CXType element = node_type(variable);
    At sign = token_next(source, name);
    for (; is_punctuator(source, sign, '['); sign = token_after(source, sign))
        element = type_bare(clang_getArrayElementType(element));
    At open = is_punctuator(source, sign, '=') ? token_next(source, sign) : sign;
    Span list = {open, token(source, open)->partner ? token(source, open)->partner : open};
    At end = statement_end(source, list.last + 1);
    bool has_values = !is_all_zero(source, list);
    if (!clang_isPODType(element) || !is_punctuator(source, end, ';') ||
        !is_punctuator(source, token(source, name)->parent, '{') ||
        (has_values && (row.kind == CXType_VariableArray || end != list.last + 1)))
        return false;
    const char *array = variable->entity->name.data;
    Str clearing = str_format(parse->arena, "__builtin_memset(%s, 0, sizeof %s);", array, array);
    uint32_t start = token_end(source, token_previous(source, sign));
    if (!has_values)
        return parse_repair(
                   parse, place.text,
                   (Edit){.start = start, .end = token_end(source, list.last), .side = SIDE_BETWEEN}) &&
               repair_insert(parse, place.text, token_end(source, end),
                             str_format(parse->arena, " %s", clearing.data), SIDE_CLOSING);
    /* The values go to an array of their own, which is then copied. */
    Str values = str_format(parse->arena, "; %s { __typeof__(*%s) %s_values[]", clearing.data, array, array);
    Str copy = str_replace(parse->arena, str(" __builtin_memcpy({}, {}_values, sizeof {}_values); }"),
                           str("{}"), str(array));
    return repair_insert(parse, place.text, start, values, SIDE_CLOSING) &&
           repair_insert(parse, place.text, token_end(source, end), copy, SIDE_CLOSING);
}

/* To clang, each spelling of double (*)[n] is another type, so the cast is given that of the variable. */
bool repair_sized_pointer(Parse *parse, const Error *error) {
    Place place = place_spelled(parse, error->location);
    At at = place_token(place);
    if (!at)
        return false;
    const Source *source = place.text->source;
    bool is_declared = error->name.length > 0;
    At name = is_declared ? at : statement_start(source, at);
    At sign = token_after(source, is_declared ? token(source, at)->parent : name);
    while (is_declared && is_punctuator(source, sign, '['))
        sign = token_after(source, sign);
    At cast = is_punctuator(source, sign, '=') ? token_next(source, sign) : 0;
    Span type = {cast + 1, token(source, cast)->partner - 1};
    return is_word(source, name) && is_punctuator(source, cast, '(') && token(source, cast)->partner &&
           is_punctuator(source, type.last, ']') &&
           str_find(span_text(source, type), str("*)")) != NOT_FOUND &&
           repair_replace(parse, place.text, type,
                          str_format(parse->arena, "__typeof__(%.*s)", STR_ARG(token_text(source, name))));
}
