/* A variable that may be read before it is set. nvcc passes on whatever it holds. clang assumes that it is
 * set, and so runs the code that sets it in threads that were to skip that. */
#include "semantics/checks.h"
#include "semantics/returns.h"
#include "semantics/variation.h"
#include "syntax/expressions.h"

enum { MAX_BLOCK_TOKENS = 20000, MAX_CLEARED_BYTES = 256 };

/* The member or element that a use of the whole leads to. */
static const Node *part_used(const Node *use) {
    for (const Node *user; !is_scalar(node_type(use)); use = user) {
        user = node_outer(use)->parent;
        if (!user || node_inner(user->child) != use ||
            !(user->kind == CXCursor_ArraySubscriptExpr ||
              (user->kind == CXCursor_MemberRefExpr && user->entity &&
               user->entity->cursor.kind == CXCursor_FieldDecl)))
            break;
    }
    return use;
}

/* A use that only reads has a conversion to a value around it. */
static bool is_read(const Node *use) {
    const Node *outer = node_outer(part_used(use));
    if (!is_scalar(node_type(outer)) || !is_scalar(node_type(node_inner(outer))))
        return outer->parent->kind == CXCursor_CallExpr && outer == outer->parent->child &&
               outer->parent->entity && str_in(outer->parent->entity->name, "operator+= operator-=");
    return outer->kind == CXCursor_UnexposedExpr ||
           (node_changes_operand(outer->parent) && !node_is_assignment(outer->parent) &&
            outer == outer->parent->child);
}

static bool is_unevaluated(const Node *use) {
    while (use->parent && clang_isExpression(use->kind) && use->kind != CXCursor_UnaryExpr)
        use = use->parent;
    return use->kind == CXCursor_UnaryExpr;
}

/* Under GCC the value is noise, so host code that works can only pass it on. */
static bool matters(const Node *read) {
    enum CXCursorKind user = node_outer(part_used(read))->parent->kind;
    return node_space(read) != RUNS_ON_HOST || user == CXCursor_CallExpr || user == CXCursor_ReturnStmt;
}

static bool holds(const Nodes *nodes, const Node *node) {
    FOR_EACH (Node *const, other, nodes)
        if (*other == node)
            return true;
    return false;
}

/* The largest statement in which the variable is set from this use on, given the `earlier` such statements.
 */
static Node *reach_of(Parse *parse, Node *use, const Nodes *earlier) {
    Choice choice;
    for (; use->parent && use->parent != use->function; use = use->parent) {
        const Node *outer = use->parent;
        if (choice_at(outer, &choice) && use->order >= choice.then->order &&
            !(use == choice.then ? choice.otherwise && !goes_on(parse, choice.otherwise)
                                 : holds(earlier, choice.then) || !goes_on(parse, choice.then)))
            break;
        if (node_is_loop(outer) && outer->kind != CXCursor_DoStmt && !use->next &&
            (outer->kind != CXCursor_WhileStmt || goes_on(parse, outer)))
            break;
    }
    return use;
}

static bool may_be_read_unset(Parse *parse, const Entity *variable) {
    Nodes reaches = {0};
    for (size_t i = 0; i < variable->uses.count && i < WALK_LIMIT; i++) {
        Node *use = variable->uses.items[i];
        if (use->function != variable->definition->function)
            return false;
        if (is_unevaluated(use))
            continue;
        /* Which elements are set is unknown, unless the first use of an array adds to one. */
        if (node_type(use).kind == CXType_ConstantArray)
            return is_read(use) && node_outer(part_used(use))->kind != CXCursor_UnexposedExpr && matters(use);
        bool is_set = false;
        FOR_EACH (Node *const, reach, &reaches)
            is_set |= node_is_within(use, *reach);
        if (!is_set && is_read(use) && matters(use))
            return true;
        if (is_read(use))
            continue;
        /* x = f(x) */
        const Node *next = i + 1 < variable->uses.count ? variable->uses.items[i + 1] : NULL;
        const Node *user = part_used(use)->parent;
        if (!is_set && next && user->kind == CXCursor_BinaryOperator && node_is_within(next, user) &&
            is_read(next) && !is_unevaluated(next) && matters(next))
            return true;
        Node *reach = is_set ? NULL : reach_of(parse, use, &reaches);
        if (reach && node_is_within(variable->definition, reach))
            return false;
        if (reach)
            PUSH(parse->arena, &reaches, reach);
    }
    return false;
}

/* False if the parse lacks a use, or if a jump may pass the declaration, which an initializer would forbid.
 */
static bool can_initialize(const Source *source, At last, const Entity *variable) {
    At open = token(source, last)->parent;
    bool is_in_loop_head = token_is(source, token_previous(source, open), "for");
    if (!token_in(source, token_next(source, last), ", ;") ||
        !(is_punctuator(source, open, '{') || is_in_loop_head))
        return false;
    size_t mentions = 0;
    for (At at = last + 1; at < token(source, open)->partner && at - last < MAX_BLOCK_TOKENS; at++) {
        if (token(source, at)->parent == open && is_punctuator(source, at, ':') &&
            (token_in(source, statement_start(source, at), "case default") ||
             statement_start(source, at) == at - 1))
            return false;
        mentions += str_equal(token_text(source, at), variable->name) && !is_member_access(source, at - 1);
        /* A statement that a macro is given may name it too. */
        mentions += token(source, at)->directive && macro_parameter(source, at) != NOT_FOUND &&
                    token_in(source, at - 1, "; { }") && token_in(source, at + 1, "; }");
    }
    return mentions <= variable->uses.count;
}

static bool is_plain_data(Parse *parse, CXType type) {
    return is_scalar(type) || vector_length(parse, type) ||
           (type.kind == CXType_ConstantArray && clang_Type_getSizeOf(type) <= MAX_CLEARED_BYTES &&
            is_plain_data(parse, type_bare(clang_getArrayElementType(type))));
}

/* It is a pointer in the device's pass, and an array in the host's. */
static bool is_argument_list(Parse *parse, const Node *declaration) {
    return str_ends(parse_string(parse, clang_getTypeSpelling(clang_getCursorType(declaration->cursor))),
                    str("va_list"));
}

static void check_variable(Parse *parse, const Node *declaration) {
    const Entity *variable = declaration->entity;
    CXType type = node_type(declaration);
    if (!is_automatic(variable) || clang_isInvalidDeclaration(declaration->cursor) ||
        !is_plain_data(parse, type) ||
        (is_scalar(type) && !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(declaration->cursor))) ||
        !may_be_read_unset(parse, variable) || is_argument_list(parse, declaration))
        return;
    Place name = node_spelled(parse, declaration);
    At last = place_token(name);
    const Source *source = last ? name.text->source : NULL;
    while (last && is_punctuator(source, token_next(source, last), '['))
        last = token(source, token_next(source, last))->partner;
    if (!last || !can_initialize(source, last, variable))
        return;
    bool is_generic = token(source, last)->directive || node_has_generic_type(declaration);
    parse_tell(parse, name,
               (Fact){FACT_FINDING, .end = token_end(source, last), .is_generic = is_generic,
                      .text = str("unset-variable"),
                      .detail = str(takes_zero(type) && !is_generic ? "0" : "{}")});
}

void check_unset_variables(Parse *parse) {
    FOR_EACH (Node *const, node, &parse->nodes)
        if (parse->pass != PASS_PLAIN && (*node)->kind == CXCursor_VarDecl && (*node)->function)
            check_variable(parse, *node);
}
