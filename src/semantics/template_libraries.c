/* hipCUB calls a functor as a constant, where CUB takes one whose operator lacks the const. */
#include "semantics/checks.h"

typedef struct {
    Parse *parse;
    CXCursor call;
    size_t calls;
    /* It has something else that the operator could change, or could call only as it is. */
    bool has_more;
} Functor;

static enum CXChildVisitResult read_member(CXCursor member, CXCursor parent, CXClientData data) {
    (void)parent;
    Functor *functor = data;
    bool is_method = member.kind == CXCursor_CXXMethod || member.kind == CXCursor_FunctionTemplate;
    bool is_call =
        is_method && str_is(parse_string(functor->parse, clang_getCursorSpelling(member)), "operator()");
    functor->call = is_call ? member : functor->call;
    functor->calls += is_call;
    functor->has_more |=
        member.kind == CXCursor_FieldDecl || member.kind == CXCursor_CXXBaseSpecifier ||
        (is_method && !is_call && !clang_CXXMethod_isConst(member) && !clang_CXXMethod_isStatic(member));
    return CXChildVisit_Continue;
}

static void check_functor(Parse *parse, const Node *argument) {
    CXType type = node_type(argument);
    if (type.kind != CXType_Record)
        return;
    CXCursor class = clang_getTypeDeclaration(type);
    CXCursor pattern = clang_getSpecializedCursorTemplate(class);
    Functor functor = {.parse = parse};
    clang_visitChildren(clang_Cursor_isNull(pattern) ? class : pattern, read_member, &functor);
    if (functor.calls != 1 || functor.has_more || clang_CXXMethod_isConst(functor.call) ||
        clang_CXXMethod_isStatic(functor.call))
        return;
    Place name = place_written(parse, clang_getCursorLocation(functor.call));
    At keyword = place_token(name);
    const Source *source = keyword ? name.text->source : NULL;
    if (!keyword || !token_is(source, keyword, "operator"))
        return;
    At close = token(source, token_after(source, token_next(source, keyword)))->partner;
    /* A definition elsewhere would need the const too. */
    if (close && is_punctuator(source, token_next(source, close), '{'))
        parse_tell(parse, (Place){name.text, token(source, close)->offset},
                   (Fact){FACT_FINDING, .end = token_end(source, close), .text = str("constant-functor")});
}

void check_functors(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *call = *entry;
        if (call->kind != CXCursor_CallExpr || !call->entity || !call->entity->is_builtin ||
            !clang_CXXMethod_isStatic(call->entity->cursor) ||
            !has_mark(entity_of(parse, clang_getCursorSemanticParent(call->entity->cursor)),
                      "constant-functors"))
            continue;
        Nodes arguments = node_arguments(parse, call);
        FOR_EACH (Node *const, argument, &arguments)
            check_functor(parse, *argument);
    }
}
