#include "semantics/warp_sums.h"

static bool names(const Node *node, const Entity *variable) {
    return node && node_inner(node)->kind == CXCursor_DeclRefExpr && node_inner(node)->entity == variable;
}

/* The distance over which lanes swap the variable's value, or NULL. */
static const Node *exchange_step(Parse *parse, const Node *node, const Entity *variable) {
    node = node_inner(node);
    Nodes arguments = node->kind == CXCursor_CallExpr && has_mark(node->entity, "warp-exchange")
                          ? node_arguments(parse, node)
                          : (Nodes){0};
    return arguments.count > 2 && names(arguments.items[1], variable) ? arguments.items[2] : NULL;
}

/* The step of x += __shfl_xor_sync(mask, x, step), or of x = max(x, the same); else NULL. */
static const Node *combining_step(Parse *parse, const Node *value, const Entity *variable) {
    const Node *step = exchange_step(parse, value, variable);
    if (step)
        return value->parent->kind == CXCursor_CompoundAssignOperator ? step : NULL;
    bool has_own = false;
    FOR_EACH_CHILD (part, node_inner(value)) {
        has_own |= names(part, variable);
        step = step ? step : exchange_step(parse, part, variable);
    }
    return has_own ? step : NULL;
}

/* The bits of a lane's number that the step flips over all rounds of its loop; all of them if unknown. */
static uint64_t flipped_bits(const Node *step) {
    Value fixed = node_value(step);
    const Entity *counter = node_inner(step)->entity;
    if (fixed.known)
        return (uint64_t)fixed.number;
    const Node *loop = step;
    while (loop && !node_is_loop(loop))
        loop = loop->parent;
    if (!loop || !counter || !counter->values.count)
        return UINT64_MAX;
    Value first = node_value(counter->values.items[0]);
    FOR_EACH_CHILD (test, loop) {
        if (!node_is_ordering(test) || !names(test->child, counter))
            continue;
        enum CXBinaryOperatorKind order = clang_getCursorBinaryOperatorKind(test->cursor);
        Value bound = node_value(test->child->next);
        int64_t last = bound.number + (order == CXBinaryOperator_GT) - (order == CXBinaryOperator_LT);
        uint64_t bits = 0;
        for (int64_t bit = 1; bit < LANES; bit *= 2)
            bits |= (bit >= first.number && bit <= last) || (bit >= last && bit <= first.number) ? bit : 0;
        return first.known && bound.known ? bits : UINT64_MAX;
    }
    return UINT64_MAX;
}

bool combines_lanes(Parse *parse, const Entity *variable, size_t last) {
    uint64_t bits = 0;
    for (size_t i = last + 1; i > 0; i--) {
        const Node *step = combining_step(parse, variable->values.items[i - 1], variable);
        if (!step)
            break;
        bits |= flipped_bits(step);
    }
    return bits % LANES == LANES - 1;
}
