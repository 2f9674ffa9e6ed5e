/* Uses of what the prelude marks: conversions, operators and functions that HIP lacks or means otherwise. */
#include "semantics/checks.h"
#include "semantics/numbers.h"

/* What a constructor, an assignment or a conversion converts. */
static const Node *operand_of(const Node *call) {
    bool converts_object = call->entity->cursor.kind == CXCursor_ConversionFunction;
    const Node *operand = converts_object && call->child ? call->child->child : node_last_child(call);
    /* An argument by value is copied first. */
    const Node *copy = operand ? node_inner(operand) : NULL;
    return copy && copy->kind == CXCursor_CallExpr && copy->child && copy->entity &&
                   clang_CXXConstructor_isCopyConstructor(copy->entity->cursor) &&
                   clang_equalRanges(clang_getCursorExtent(copy->cursor),
                                     clang_getCursorExtent(copy->child->cursor))
               ? copy->child
               : operand;
}

static void check_marked_call(Parse *parse, const Node *call) {
    const Entity *callee = call->entity;
    const Node *operand = operand_of(call);
    if (check_number_call(parse, call, operand) || call->is_unresolved)
        return;
    if (str_ends(callee->mark, str("-handle"))) {
        check_handle(parse, call);
    } else if (operand && !is_index(operand) && callee->cursor.kind != CXCursor_FunctionDecl &&
               clang_Cursor_hasAttrs(callee->cursor) &&
               clang_getCursorSemanticParent(callee->cursor).kind == CXCursor_StructDecl) {
        const Node *target = callee->cursor.kind == CXCursor_CXXMethod ? node_inner(call->child) : call;
        const Entity *type = entity_of_type(parse, node_type(target));
        tell_finding_on(parse, operand, callee->mark, type ? type->name : str(""),
                        node_has_generic_type(target) || node_has_generic_type(node_inner(operand)));
    }
}

void check_conversions(Parse *parse) {
    FOR_EACH (Node *const, node, &parse->nodes)
        if ((*node)->kind == CXCursor_CallExpr && (*node)->entity && (*node)->entity->mark.length)
            check_marked_call(parse, *node);
        else
            check_number_use(parse, *node);
}
