/* An NVIDIA GPU shifts all bits out when the count reaches the type's width, and an AMD GPU takes the count's
 * low bits. This finds the forms in which a count is apt to get there. */
#include "semantics/checks.h"
#include "semantics/variation.h"
#include "syntax/expressions.h"

enum { MAX_BOUNDS_DEPTH = 8 };
#define FAR ((int64_t)1 << 30)

typedef struct {
    int64_t least;
    int64_t most;
    /* It goes by a template's parameter, so only the instances tell. */
    bool is_open;
} Bounds;

static enum CXBinaryOperatorKind operator_of(const Node *node) {
    return node && node->kind == CXCursor_BinaryOperator && node->child && node->child->next
               ? clang_getCursorBinaryOperatorKind(node->cursor)
               : CXBinaryOperator_Invalid;
}

static int64_t within_reach(int64_t number) {
    return number < -FAR ? -FAR : number > FAR ? FAR : number;
}

static Bounds bounds_of(const Node *node, int depth);

/* for (int i = FIRST; i < END; ...) */
static Bounds bounds_of_counter(const Entity *variable, int depth) {
    const Node *start = variable->definition ? variable->definition->parent : NULL;
    const Node *test = start && start->parent && start->parent->kind == CXCursor_ForStmt ? start->next : NULL;
    enum CXBinaryOperatorKind relation = operator_of(test);
    if (!test || (relation != CXBinaryOperator_LT && relation != CXBinaryOperator_LE) ||
        !variable->values.count || node_inner(test->child)->entity != variable)
        return (Bounds){-FAR, FAR, false};
    Bounds first = bounds_of(variable->values.items[0], depth);
    Bounds end = bounds_of(test->child->next, depth);
    return (Bounds){first.least, end.most - (relation == CXBinaryOperator_LT), first.is_open || end.is_open};
}

static Bounds bounds_of_name(const Node *name, int depth) {
    Entity *named = name->entity;
    if (!named || (named->cursor.kind != CXCursor_VarDecl && named->cursor.kind != CXCursor_ParmDecl))
        return (Bounds){-FAR, FAR, true};
    const Node *value = entity_only_value(named);
    return value ? bounds_of(value, depth) : bounds_of_counter(named, depth);
}

static Bounds combine(enum CXBinaryOperatorKind kind, Bounds left, Bounds right) {
    int64_t least = -FAR;
    int64_t most = FAR;
    if (kind == CXBinaryOperator_And && right.least >= 0) {
        least = 0;
        most = right.most;
    } else if (kind == CXBinaryOperator_Rem && right.least > 0) {
        least = 0;
        most = right.most - 1;
    } else if (kind == CXBinaryOperator_Add) {
        least = left.least + right.least;
        most = left.most + right.most;
    } else if (kind == CXBinaryOperator_Sub) {
        least = left.least - right.most;
        most = left.most - right.least;
    } else if (kind == CXBinaryOperator_Mul && left.least >= 0 && right.least >= 0) {
        least = left.least * right.least;
        most = left.most * right.most;
    }
    return (Bounds){within_reach(least), within_reach(most), left.is_open || right.is_open};
}

static Bounds bounds_of(const Node *node, int depth) {
    Value value = node_value(node);
    node = node_inner(node);
    if (value.known)
        return (Bounds){within_reach(value.number), within_reach(value.number), false};
    if (depth > 0 && node->kind == CXCursor_DeclRefExpr)
        return bounds_of_name(node, depth - 1);
    if (depth > 0 && node_is_cast(node) && node->child)
        return bounds_of(node_last_child(node), depth - 1);
    if (depth > 0 && node->child && operator_of(node))
        return combine(operator_of(node), bounds_of(node->child, depth - 1),
                       bounds_of(node->child->next, depth - 1));
    return (Bounds){-FAR, FAR, node->kind == CXCursor_UnaryExpr || node_type(node).kind == CXType_Dependent};
}

static bool has_value(const Node *node, int64_t number) {
    Value value = node_value(node);
    return value.known && value.number == number;
}

/* (1 << n) - 1,  ~0u >> n  and  ~0u << n */
static bool makes_mask(const Node *shift, int64_t width) {
    const Node *user = node_outer(shift)->parent;
    if (has_value(shift->child, -1) || (width == 32 && has_value(shift->child, UINT32_MAX)))
        return true;
    return operator_of(shift) == CXBinaryOperator_Shl && has_value(shift->child, 1) &&
           operator_of(user) == CXBinaryOperator_Sub && has_value(user->child->next, 1);
}

/* x << n | x >> (32 - n)  is x for an n of 0 on both. */
static bool is_in_rotation(Parse *parse, const Node *shift) {
    const Node *half = node_outer(shift);
    if (operator_of(half->parent) != CXBinaryOperator_Or)
        return false;
    const Node *other = node_inner(half == half->parent->child ? half->next : half->parent->child);
    if (operator_of(other) != CXBinaryOperator_Shl && operator_of(other) != CXBinaryOperator_Shr)
        return false;
    Extent left = node_extent(parse, node_inner(shift->child));
    Extent right = node_extent(parse, node_inner(other->child));
    return !left.text || !right.text ||
           str_equal(span_text(left.text->source, left.span), span_text(right.text->source, right.span));
}

static bool subtracts_from(const Node *node, int64_t width) {
    node = node_inner(node);
    return operator_of(node) == CXBinaryOperator_Sub &&
           (has_value(node->child, width) || subtracts_from(node->child, width));
}

static bool is_rest_of_width(const Node *count, int64_t width) {
    const Entity *variable = node_inner(count)->entity;
    for (size_t i = 0; variable && i < variable->values.count && i < WALK_LIMIT; i++)
        if (subtracts_from(variable->values.items[i], width))
            return true;
    return subtracts_from(count, width);
}

static bool names(const Node *node, const Entity *variable) {
    FOR_EACH_CHILD (part, node)
        if (names(part, variable))
            return true;
    return node->entity == variable;
}

/* n < 32 ? (1 << n) - 1 : ~0 */
static bool is_guarded(const Node *count, int64_t width) {
    Choice choice;
    for (const Node *outer = count->parent; outer && outer != count->function; outer = outer->parent) {
        const Node *test = choice_at(outer, &choice) ? node_inner(choice.condition) : NULL;
        bool compares = operator_of(test) >= CXBinaryOperator_LT && operator_of(test) <= CXBinaryOperator_NE;
        const Node *tested = compares ? node_inner(test->child) : test;
        if (tested && tested->kind == CXCursor_DeclRefExpr && tested->entity &&
            names(count, tested->entity) &&
            (is_rest_of_width(count, width) ? !compares || has_value(test->child->next, 0)
                                            : compares && has_value(test->child->next, width)))
            return true;
    }
    return false;
}

static bool may_shift_all_out(Parse *parse, const Node *shift, int64_t width) {
    const Node *count = shift->child->next;
    Value value = node_value(count);
    if (!value.known && !makes_mask(shift, width) && !is_rest_of_width(count, width))
        return false;
    Bounds bounds = bounds_of(count, MAX_BOUNDS_DEPTH);
    return bounds.most >= width && !bounds.is_open && !is_guarded(count, width) &&
           !is_in_rotation(parse, shift);
}

/* A macro's argument may have other uses, so the operand must stand beside its operator. */
static bool can_wrap(Parse *parse, const Node *operand) {
    Extent extent = node_extent(parse, operand);
    return extent.text &&
           token_in(extent.text->source, token_next(extent.text->source, extent.span.last), "<< >>");
}

void check_shifts(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *shift = *entry;
        if ((operator_of(shift) != CXBinaryOperator_Shl && operator_of(shift) != CXBinaryOperator_Shr) ||
            node_space(shift) == RUNS_ON_HOST)
            continue;
        CXType type = node_type(shift);
        long long size =
            type.kind > CXType_Bool && type.kind < CXType_Int128 ? clang_Type_getSizeOf(type) : 0;
        if ((size == 4 || size == 8) && may_shift_all_out(parse, shift, 8 * size) &&
            can_wrap(parse, shift->child))
            tell_finding_on(parse, shift->child, str("whole-shift"), str(""), false);
    }
}
