/* Numbers that stand for enumerators which HIP numbers differently. */
#include "semantics/checks.h"

typedef struct {
    Parse *parse;
    long long value;
    Str name;
} Search;

static enum CXChildVisitResult find_enumerator(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Search *search = data;
    if (cursor.kind != CXCursor_EnumConstantDecl || clang_getEnumConstantDeclValue(cursor) != search->value)
        return CXChildVisit_Continue;
    const Word *word = entity_of(search->parse, cursor)->word;
    const NameRow *row = word ? rows_choose(word->rows, &search->parse->unit->reader->project->filter) : NULL;
    search->name = row && row->target == TARGET_RENAMED ? row->hip : search->name;
    return search->name.length ? CXChildVisit_Break : CXChildVisit_Continue;
}

/* HIP's name for what the number is in CUDA, or empty. */
static Str enumerator_for(Parse *parse, const Entity *enumeration, long long value) {
    Search search = {parse, value, str("")};
    clang_visitChildren(enumeration->cursor, find_enumerator, &search);
    return search.name;
}

/* Those for 0, 1 and 2, as arguments; or the one that HIP has for all. */
static Str first_enumerators(Parse *parse, const Entity *enumeration, Str zero, Str one) {
    Str two = enumerator_for(parse, enumeration, 2);
    return str_equal(zero, one) ? zero
                                : str_format(parse->arena, "%.*s, %.*s, %.*s", STR_ARG(zero), STR_ARG(one),
                                             STR_ARG(two.length ? two : str("2")));
}

static const Entity *renumbered_type(Parse *parse, const Node *node) {
    CXType type = node_type(node);
    const Entity *entity = type.kind == CXType_Enum ? entity_of(parse, clang_getTypeDeclaration(type)) : NULL;
    return entity && entity->is_builtin && map_get(&parse->unit->reader->knowledge->renumbered, entity->name)
               ? entity
               : NULL;
}

static bool is_integer(const Node *node) {
    return node_type(node).kind >= CXType_Bool && node_type(node).kind <= CXType_Int128;
}

/* A number that was made of an enumerator is right as it is. */
static bool comes_from_enumerator(Parse *parse, const Node *node, int *steps) {
    if (!node || --*steps < 0 || node_type(node).kind == CXType_Enum)
        return node && *steps >= 0;
    const Entity *variable =
        node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr ? node->entity : NULL;
    for (size_t i = 0; variable && i < variable->values.count; i++)
        if (comes_from_enumerator(parse, variable->values.items[i], steps))
            return true;
    const Node *parameter =
        variable && variable->cursor.kind == CXCursor_ParmDecl ? variable->definition : NULL;
    const Entity *function = parameter && parameter->parent ? parameter->parent->entity : NULL;
    for (size_t i = 0; function && i < function->uses.count && *steps > 0; i++)
        if (function->uses.items[i]->kind == CXCursor_CallExpr &&
            comes_from_enumerator(parse, node_argument_for(parse, parameter, function->uses.items[i]), steps))
            return true;
    FOR_EACH_CHILD (part, node)
        if (comes_from_enumerator(parse, part, steps))
            return true;
    return false;
}

static void check_number(Parse *parse, const Node *number, const Entity *enumeration) {
    enum { MAX_STEPS = 500 };
    if (!enumeration || !is_integer(node_inner(number)) ||
        comes_from_enumerator(parse, number, &(int){MAX_STEPS}))
        return;
    const Renumbering *renumbering = map_get(&parse->unit->reader->knowledge->renumbered, enumeration->name);
    Value value = node_value(number);
    /* Where the first values agree, as those of a status do, a variable mostly holds what a call returned. */
    if ((value.known                                    ? value.number
         : enumerator_for(parse, enumeration, 0).length ? 1
                                                        : INT64_MAX) < renumbering->from)
        return;
    Str name = enumerator_for(parse, enumeration, value.known ? value.number : 1);
    Str zero = enumerator_for(parse, enumeration, 0);
    const Node *replaced = node_is_cast(node_outer(number)->parent) ? node_outer(number)->parent : number;
    Extent extent =
        value.known && name.length && !number->in_instance ? node_extent(parse, replaced) : (Extent){0};
    if (extent.text && !token(extent.text->source, extent.span.first)->directive)
        parse_tell(parse, (Place){extent.text, token(extent.text->source, extent.span.first)->offset},
                   (Fact){FACT_REPAIR, .end = token_end(extent.text->source, extent.span.last),
                          .number = SIDE_BETWEEN, .text = name});
    else if (node_type(node_inner(number)).kind == CXType_Bool && name.length && zero.length)
        tell_finding_on(parse, number, str("flag-as-enumerator"),
                        str_format(parse->arena, "%.*s : %.*s", STR_ARG(name), STR_ARG(zero)), false);
    else if (!value.known && replaced != number && renumbering->finding.length && zero.length && name.length)
        tell_finding_on(parse, number, renumbering->finding,
                        first_enumerators(parse, enumeration, zero, name), false);
    else if (!value.known || name.length)
        tell_finding(parse, number, "renumbered", enumeration->name);
}

void check_enumerators(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        const Node *last =
            node_is_cast(node) || node->kind == CXCursor_BinaryOperator ? node_last_child(node) : NULL;
        /* An instance has a cast of a number in the place of an enumerator that it was given. */
        if (!last || !clang_isExpression(last->kind) ||
            clang_equalRanges(clang_getCursorExtent(node->cursor), clang_getCursorExtent(last->cursor)))
            continue;
        enum CXBinaryOperatorKind operation =
            node_is_cast(node) ? CXBinaryOperator_Invalid : clang_getCursorBinaryOperatorKind(node->cursor);
        if (node_is_cast(node))
            check_number(parse, last, renumbered_type(parse, node));
        else if ((operation == CXBinaryOperator_EQ || operation == CXBinaryOperator_NE) &&
                 node_inner(last)->kind == CXCursor_IntegerLiteral)
            check_number(parse, last, renumbered_type(parse, node_inner(node->child)));
    }
}
