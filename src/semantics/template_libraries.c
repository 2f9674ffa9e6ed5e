/* Arguments that CUB and Thrust take, and hipCUB and rocThrust do not. */
#include "semantics/checks.h"
#include "syntax/expressions.h"

static enum CXChildVisitResult find_changing_operator(CXCursor member, CXCursor parent, CXClientData parse) {
    (void)parent;
    bool is_call = (member.kind == CXCursor_CXXMethod || member.kind == CXCursor_FunctionTemplate) &&
                   str_is(parse_string(parse, clang_getCursorSpelling(member)), "operator()");
    return is_call && !clang_CXXMethod_isConst(member) && !clang_CXXMethod_isStatic(member)
               ? CXChildVisit_Break
               : CXChildVisit_Continue;
}

/* They call a functor as a constant. */
static void check_functor(Parse *parse, const Node *argument) {
    const Entity *type = entity_of_type(parse, node_type(argument));
    if (!type || type->is_builtin)
        return;
    CXCursor class = clang_getTypeDeclaration(node_type(argument));
    CXCursor pattern = clang_getSpecializedCursorTemplate(class);
    if (clang_visitChildren(clang_Cursor_isNull(pattern) ? class : pattern, find_changing_operator, parse))
        tell_finding_on(parse, argument, str("changing-functor"), type->name, false);
}

/* The keys may lie behind a pointer, in a DoubleBuffer, or in an iterator. */
static void check_sort_key(Parse *parse, const Node *argument) {
    if (str_find(parse_string(parse, clang_getTypeSpelling(node_type(argument))), str("__nv_bfloat16")) !=
        NOT_FOUND)
        tell_finding(parse, argument, "bfloat16-keys", str(""));
}

static bool is_marked_call(Parse *parse, const Node *call, const char *mark) {
    return has_mark(call->entity, mark) ||
           (clang_CXXMethod_isStatic(call->entity->cursor) &&
            has_mark(entity_of(parse, clang_getCursorSemanticParent(call->entity->cursor)), mark));
}

static void check_call(Parse *parse, const Node *call) {
    bool takes_constants = is_marked_call(parse, call, "constant-functors");
    if (!takes_constants && !is_marked_call(parse, call, "radix-sort"))
        return;
    Nodes arguments = node_arguments(parse, call);
    FOR_EACH (Node *const, argument, &arguments)
        (takes_constants ? check_functor : check_sort_key)(parse, *argument);
}

/* Thrust's tuple is that of cuda::std, and rocThrust's is its own. */
static void check_tuples(Parse *parse) {
    FOR_EACH (Node *const, node, &parse->nodes) {
        Place place = (*node)->kind == CXCursor_NamespaceRef ? node_spelled(parse, *node) : (Place){0};
        At at = place_token(place);
        const Source *source = at ? place.text->source : NULL;
        At name = at ? token_next(source, token_next(source, at)) : 0;
        if (at && token_is(source, at, "std") && token_is(source, qualifier_of(source, at), "cuda") &&
            token_in(source, name, "get tuple make_tuple"))
            parse_tell(parse, place, (Fact){FACT_FINDING, .text = str("thrust-tuple")});
    }
}

void check_template_libraries(Parse *parse) {
    bool has_zip = false;
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        has_zip |= has_mark(node->entity, "zip");
        if (node->kind == CXCursor_CallExpr && node->entity && node->entity->is_builtin)
            check_call(parse, node);
    }
    if (has_zip)
        check_tuples(parse);
}
