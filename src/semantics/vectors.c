/* Where HIP's vector types and built-in indexes are not the plain structs that CUDA's are. */
#include "semantics/checks.h"

#include <math.h>

bool is_index(const Node *node) {
    const Entity *entity = node_inner(node)->entity;
    return node_inner(node)->kind == CXCursor_DeclRefExpr &&
           (has_mark(entity, "thread-index") || has_mark(entity, "block-index"));
}

/* HIP's threadIdx has members, and converts to dim3, but is no uint3. */
static void check_index(Parse *parse, const Node *index) {
    const Node *user = node_outer(index)->parent;
    if (!user || user->kind == CXCursor_MemberRefExpr)
        return;
    const Node *next_user = user->kind == CXCursor_CallExpr ? node_outer(user)->parent : NULL;
    if (!has_mark(user->entity, "uint3-as-dim3") &&
        !(next_user && has_mark(next_user->entity, "uint3-as-dim3")))
        tell_finding_on(parse, index, str("as-uint3"), index->entity->name, false);
}

/* Likewise its blockDim is no dim3. A conversion to uint3 is mended as such. Host code can only mean a
 * variable of that name which the parse has missed. */
static void check_launch_size(Parse *parse, const Node *size) {
    const Node *user = node_outer(size)->parent;
    if (user && user->kind != CXCursor_MemberRefExpr && size->function && node_space(size) != RUNS_ON_HOST)
        tell_finding_on(parse, size, str("uint3-as-dim3"), size->entity->name, false);
}

/* The members of HIP's char4 are plain char. That tells where the value keeps its type. */
static void check_char_member(Parse *parse, const Node *member) {
    const Node *outer = node_outer(member);
    const Node *user = outer->parent;
    bool is_passed = user && user->kind == CXCursor_CallExpr && user->entity && !user->entity->is_builtin &&
                     node_type(outer).kind == CXType_SChar;
    bool is_address = user && user->kind == CXCursor_UnaryOperator &&
                      clang_getCursorUnaryOperatorKind(user->cursor) == CXUnaryOperator_AddrOf &&
                      node_type(node_outer(user)).kind == CXType_Pointer &&
                      type_bare(clang_getPointeeType(node_type(node_outer(user)))).kind == CXType_SChar &&
                      !(node_outer(user)->parent && node_is_cast(node_outer(user)->parent));
    bool is_bound = user && user->kind == CXCursor_VarDecl && outer == member &&
                    clang_getCursorType(user->cursor).kind == CXType_LValueReference;
    if (is_passed || is_address || is_bound)
        tell_finding_on(parse, member, str("plain-char"), member->entity->name, member->in_instance);
}

static bool is_in_constant(const Node *node) {
    while (node->parent && clang_isExpression(node->parent->kind) &&
           node->parent->kind != CXCursor_DeclRefExpr)
        node = node->parent;
    const Node *user = node->parent;
    if (!user || user->kind != CXCursor_VarDecl)
        return user && (user->kind == CXCursor_DeclRefExpr || user->kind == CXCursor_CaseStmt ||
                        clang_isDeclaration(user->kind));
    return clang_isConstQualifiedType(clang_getCursorType(user->cursor)) ||
           !clang_equalCursors(clang_Cursor_getVarDeclInitializer(user->cursor), node->cursor);
}

/* The members of HIP's vectors lie in a union, so reading one is never a constant. Its value takes its place.
 */
static void check_constant_member(Parse *parse, const Node *member) {
    const Node *user = member->parent;
    bool is_read =
        node_outer(member)->kind == CXCursor_UnexposedExpr || user->kind == CXCursor_DeclRefExpr ||
        (clang_isDeclaration(user->kind) && clang_getCursorType(user->cursor).kind != CXType_LValueReference);
    if (!member->child || !vector_length(parse, node_type(member->child)) || !is_read ||
        member->in_instance || !clang_isConstQualifiedType(clang_getCursorType(member->cursor)) ||
        !is_in_constant(member))
        return;
    CXEvalResult result = clang_Cursor_Evaluate(node_outer(member)->cursor);
    CXEvalResultKind kind = result ? clang_EvalResult_getKind(result) : CXEval_UnExposed;
    Str value = kind == CXEval_Int ? str_format(parse->arena, "%lld", clang_EvalResult_getAsLongLong(result))
                : kind == CXEval_Float && isfinite(clang_EvalResult_getAsDouble(result))
                    ? str_format(parse->arena, "%.17g", clang_EvalResult_getAsDouble(result))
                    : str("");
    clang_EvalResult_dispose(result);
    Extent extent = value.length ? node_extent(parse, member) : (Extent){0};
    if (extent.text && !token(extent.text->source, extent.span.first)->directive)
        parse_tell(
            parse, (Place){extent.text, token(extent.text->source, extent.span.first)->offset},
            (Fact){FACT_REPAIR, .end = token_end(extent.text->source, extent.span.last),
                   .number = SIDE_BETWEEN,
                   .text = str_format(parse->arena, "((%s)%s)",
                                      parse_string(parse, clang_getTypeSpelling(node_type(member))).data,
                                      value.data)});
}

void check_vectors(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        if (node->kind == CXCursor_DeclRefExpr && is_index(node))
            check_index(parse, node);
        else if (node->kind == CXCursor_DeclRefExpr && has_mark(node->entity, "launch-size"))
            check_launch_size(parse, node);
        else if (node->kind == CXCursor_MemberRefExpr && has_mark(node->entity, "plain-char"))
            check_char_member(parse, node);
        if (node->kind == CXCursor_MemberRefExpr && node->entity && node->entity->is_builtin)
            check_constant_member(parse, node);
    }
}
