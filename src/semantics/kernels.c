/* What a kernel leads to through its calls: products of matrices, which are worth tuning, and barriers for
 * part of a block, which it has to prepare. */
#include "semantics/checks.h"

typedef void Visitor(Parse *parse, const Node *function);

/* Visits each function that has a node of the role, or leads to one that has. */
static void visit_callers(Parse *parse, const char *role, Visitor *visit) {
    Nodes pending = {0};
    FOR_EACH (Node *const, node, &parse->nodes)
        if (node_has_role(parse, *node, role))
            PUSH(parse->arena, &pending, (*node)->function);
    bool *is_seen = pending.count ? NEW_ARRAY(parse->arena, bool, parse->nodes.count) : NULL;
    while (pending.count) {
        const Node *function = pending.items[--pending.count];
        if (!function || is_seen[function->order])
            continue;
        is_seen[function->order] = true;
        visit(parse, function);
        PUSH(parse->arena, &pending, function->function);
        for (size_t i = 0;
             function->entity && !(function->spaces & ON_GRID) && i < function->entity->uses.count; i++)
            PUSH(parse->arena, &pending, function->entity->uses.items[i]->function);
    }
}

static void tell_of_product(Parse *parse, const Node *function) {
    if ((function->spaces & ON_GRID) && function->entity)
        tell_finding(parse, function, "matrix-cores", function->entity->name);
}

static bool is_for_other_units(Parse *parse, const Node *function) {
    const Entity *entity = function->entity;
    return entity && function->kind == CXCursor_FunctionDecl && !function->in_instance &&
           (entity->spaces & ON_DEVICE) && clang_getCursorLinkage(function->cursor) == CXLinkage_External &&
           !clang_Cursor_isFunctionInlined(function->cursor) &&
           (entity->uses.count == 0 || place_written(parse, clang_getCursorLocation(entity->cursor)).text !=
                                           node_written(parse, function).text);
}

static void prepare_barriers(Parse *parse, const Node *function) {
    if (function->spaces & ON_GRID) {
        Place brace = place_spelled(parse, clang_getCursorLocation(node_last_child(function)->cursor));
        parse_tell(parse, brace,
                   (Fact){FACT_FINDING, .end = brace.offset + 1, .text = str("counted-barriers")});
    } else if (is_for_other_units(parse, function)) {
        tell_finding(parse, function, "barrier-elsewhere", function->entity->name);
    }
}

void check_kernels(Parse *parse) {
    visit_callers(parse, "matrix-product", tell_of_product);
    visit_callers(parse, "counted-barrier", prepare_barriers);
}
