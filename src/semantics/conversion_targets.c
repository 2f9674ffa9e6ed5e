/* Names the type that an operand is converted to in the code's own words, so that the name is right for each
 * use of a macro, each instance of a template and each setting of the project's switches. */
#include "semantics/numbers.h"
#include "syntax/expressions.h"

typedef struct {
    Extent operand;
    /* Empty if the code has no words for it. */
    Str type;
} Wrapping;

static Str hip_spelling(const Source *source, At at) {
    const Word *word = token(source, at)->word;
    for (const NameRow *row = word ? word->rows : NULL; row; row = row->next)
        if (row->target == TARGET_RENAMED && (!row->terms.compat || row->kind == KIND_TYPE) &&
            row->kind != KIND_NAMESPACE)
            return row->hip;
    return token_text(source, at);
}

static Str words_of(Parse *parse, const Source *source, Span span) {
    Str words = str("");
    for (At at = span.first; at <= span.last; at++) {
        if (token_is(source, at, "cuda") && at + 2 <= span.last && token_is(source, at + 2, "std"))
            at += 2;
        bool is_apart = at > span.first && token_end(source, at - 1) < token(source, at)->offset;
        words = str_format(parse->arena, "%.*s%s%.*s", STR_ARG(words), is_apart ? " " : "",
                           STR_ARG(hip_spelling(source, at)));
    }
    return words;
}

static Wrapping target_between(Parse *parse, Text *text, Span type, Span operand) {
    bool is_whole = type.first && type.first <= type.last && type.last - type.first < WALK_LIMIT &&
                    operand.first && operand.first <= operand.last;
    return is_whole ? (Wrapping){{text, operand}, words_of(parse, text->source, type)} : (Wrapping){0};
}

static Span inside(const Source *source, At open) {
    At close = token(source, open)->partner;
    return close > open ? (Span){open + 1, close - 1} : (Span){0};
}

/* The operand of (type), which in a macro's body only the tokens tell. */
static Span after_cast(Parse *parse, Text *text, At first, const Node *operand) {
    const Source *source = text->source;
    Extent extent = node_extent(parse, operand);
    if (extent.text == text && extent.span.first == first)
        return extent.span;
    At at = first;
    while (token_in(source, at, "- + * ~ !"))
        at = token_next(source, at);
    bool is_cast = is_punctuator(source, at, '(') && operand->kind == CXCursor_CStyleCastExpr;
    return (Span){first, is_cast                                   ? 0
                         : token(source, at)->kind == TOKEN_NUMBER ? at
                                                                   : postfix_end(source, at)};
}

/* A macro may use its argument a second time, for which it must stay as it is. */
static bool has_other_use(Parse *parse, const Node *operand) {
    Place start = node_written_start(parse, operand), spelled = node_spelled(parse, operand);
    CXType converted = node_type(node_outer(operand)->parent);
    size_t first = operand->order > WALK_LIMIT ? operand->order - WALK_LIMIT : 0;
    for (size_t i = first; i < parse->nodes.count && i < operand->order + WALK_LIMIT; i++) {
        const Node *other = parse->nodes.items[i];
        if (other->kind == operand->kind && other->function == operand->function &&
            !node_is_within(other, operand) && place_equal(node_written_start(parse, other), start) &&
            place_equal(node_spelled(parse, other), spelled) && !node_is_within(operand, other) &&
            !clang_equalTypes(node_type(node_outer(other)->parent), converted))
            return true;
    }
    return false;
}

/* In a macro's body libclang does not tell where an expression ends, but an assigned one does at a separator.
 */
static Extent wrappable_extent(Parse *parse, const Node *operand) {
    Extent extent = node_extent(parse, operand);
    if (extent.text)
        return token(extent.text->source, extent.span.first)->directive ||
                       !has_other_use(parse, node_inner(operand))
                   ? extent
                   : (Extent){0};
    Place start = place_spelled(parse, clang_getRangeStart(clang_getCursorExtent(operand->cursor)));
    At first = place_token(start);
    const Source *source = first ? start.text->source : NULL;
    if (first && token(source, first)->directive &&
        token_in(source, token_previous(source, first), "= += -= *= /= return"))
        return (Extent){start.text, {first, expression_end(source, first)}};
    return extent;
}

/* TYPE(operand), where TYPE is a macro without parameters, and so ends in the cast's type. */
static Wrapping target_of_macro_cast(Parse *parse, const Node *cast, const Node *operand) {
    Place start = node_written_start(parse, cast);
    At name = place_token(start);
    Extent extent = name ? wrappable_extent(parse, operand) : (Extent){0};
    if (!extent.text || extent.text != start.text || extent.span.first != name + 2 ||
        token(start.text->source, name + 1)->partner != extent.span.last + 1)
        return (Wrapping){0};
    Place type = place_spelled(parse, clang_getRangeStart(clang_getCursorExtent(cast->cursor)));
    const Directive *definition = token_directive(type.text->source, place_token(type));
    bool is_type =
        definition->body == definition->operand + 1 &&
        str_equal(token_text(type.text->source, definition->operand), token_text(start.text->source, name));
    return is_type ? target_between(parse, start.text, (Span){name, name}, extent.span) : (Wrapping){0};
}

/* (type)operand, static_cast<type>(operand), type(operand) or type{operand} */
static Wrapping target_of_cast(Parse *parse, const Node *cast, const Node *operand) {
    Place start = place_spelled(parse, clang_getRangeStart(clang_getCursorExtent(cast->cursor)));
    At first = place_token(start);
    if (!first)
        return (Wrapping){0};
    const Source *source = start.text->source;
    if (cast->kind == CXCursor_CStyleCastExpr)
        return target_between(
            parse, start.text, inside(source, first),
            after_cast(parse, start.text, token_next(source, token(source, first)->partner), operand));
    At open = first;
    while (open && (is_word(source, open) || is_punctuator(source, open, COLONS) ||
                    is_punctuator(source, open, '<'))) {
        At last = is_punctuator(source, open, '<')     ? angle_close(source, open)
                  : token_is(source, open, "decltype") ? token(source, open + 1)->partner
                                                       : open;
        open = last ? token_next(source, last) : 0;
    }
    if (!open || !token_in(source, open, "( {")) { /* The type is an argument of a macro. */
        Extent extent = open ? wrappable_extent(parse, operand) : (Extent){0};
        bool is_beside = extent.text == start.text &&
                         token(source, extent.span.first)->directive == token(source, first)->directive;
        return is_beside ? target_between(parse, start.text, (Span){first, open - 1}, extent.span)
                         : target_of_macro_cast(parse, cast, operand);
    }
    if (cast->kind != CXCursor_CXXStaticCastExpr)
        return target_between(parse, start.text, (Span){first, open - 1}, inside(source, open));
    Wrapping target = target_between(parse, start.text, (Span){first + 2, open - 1}, inside(source, open));
    /* The last token may be a ">>", of which only the second half is the cast's. */
    target.type.length -= target.type.length > 0;
    return target;
}

static Wrapping with_type_of(Parse *parse, Extent operand, Span place) {
    return (Wrapping){operand, str_format(parse->arena, "decltype(%.*s)",
                                          STR_ARG(words_of(parse, operand.text->source, place)))};
}

/* Without words for the left side, only a built-in assignment can tell its right side the type. */
static Wrapping target_of_assignment(Parse *parse, const Node *assignment, Extent operand) {
    const Source *source = operand.text->source;
    At sign = token_previous(source, operand.span.first), last = token_previous(source, sign);
    At first = token_in(source, sign, "= += -= *= /=") ? postfix_start(source, last) : 0;
    while (first && is_punctuator(source, token_previous(source, first), '*'))
        first = token_previous(source, first);
    if (first)
        return with_type_of(parse, operand, (Span){first, last});
    Extent left = node_extent(parse, node_inner(assignment->child));
    if (left.text == operand.text &&
        token(source, left.span.first)->directive == token(source, operand.span.first)->directive)
        return with_type_of(parse, operand, left.span);
    return assignment->kind == CXCursor_CallExpr ? (Wrapping){0} : (Wrapping){.operand = operand};
}

/* The words before the first name that the statement declares. */
static Span declared_type(Parse *parse, const Node *variable, const Text *text) {
    const Node *head =
        variable->parent && variable->parent->kind == CXCursor_DeclStmt ? variable->parent->child : variable;
    Place start = place_spelled(parse, clang_getRangeStart(clang_getCursorExtent(head->cursor))),
          name = node_spelled(parse, head);
    if (start.text != text || name.text != text || !place_token(name))
        return (Span){0};
    Span type = {place_token(start), place_token(name) - 1};
    while (type.first && token_in(text->source, type.first, "static constexpr inline register thread_local"))
        type.first++;
    while (token_in(text->source, type.last, "* &"))
        type.last--;
    return token(text->source, type.first)->directive == token(text->source, type.last)->directive
               ? type
               : (Span){0};
}

/* Of a variable or a member. After `=` the operand is told the type, and in brackets it is not. */
static Wrapping target_of_initializer(Parse *parse, const Node *owner, Extent operand) {
    const Source *source = operand.text->source;
    At open = token_previous(source, operand.span.first), name = token_previous(source, open);
    if (!token_in(source, open, "( {") || !is_word(source, name))
        return (Wrapping){.operand = operand};
    if (owner->kind == CXCursor_Constructor)
        return with_type_of(parse, operand, (Span){name, name});
    return target_between(parse, operand.text, declared_type(parse, owner, operand.text), operand.span);
}

static bool is_assignment(const Node *node) {
    if (node->kind == CXCursor_BinaryOperator)
        return clang_getCursorBinaryOperatorKind(node->cursor) == CXBinaryOperator_Assign;
    return node->kind == CXCursor_CallExpr && node->entity && node->entity->is_builtin &&
           str_starts(node->entity->name, str("operator")) && str_ends(node->entity->name, str("="));
}

/* What takes the converted value. */
static const Node *user_of(const Node *conversion) {
    const Node *user = conversion;
    if (node_is_cast(user) || is_assignment(user) || user->kind == CXCursor_InitListExpr)
        return user;
    do
        user = user->parent;
    while (user && (user->kind == CXCursor_UnexposedExpr || user->kind == CXCursor_ParenExpr));
    return user;
}

static Wrapping target_of(Parse *parse, const Node *conversion, const Node *operand) {
    const Node *user = user_of(conversion);
    if (user && node_is_cast(user))
        return target_of_cast(parse, user, node_inner(operand));
    Extent extent = wrappable_extent(parse, operand);
    if (!user || !extent.text)
        return (Wrapping){0};
    if (user->kind == CXCursor_VarDecl || user->kind == CXCursor_Constructor)
        return target_of_initializer(parse, user, extent);
    return is_assignment(user) ? target_of_assignment(parse, user, extent) : (Wrapping){.operand = extent};
}

void tell_conversion(Parse *parse, const Node *conversion, const Node *operand, const char *typed,
                     const char *untyped) {
    Wrapping target = target_of(parse, conversion, operand);
    if (!target.operand.text) {
        tell_finding(parse, operand, typed, str(""));
        return;
    }
    const Source *source = target.operand.text->source;
    parse_tell(parse, (Place){target.operand.text, token(source, target.operand.span.first)->offset},
               (Fact){FACT_FINDING, .end = token_end(source, target.operand.span.last),
                      .text = str(target.type.length ? typed : untyped), .detail = target.type});
}
