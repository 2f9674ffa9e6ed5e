/* A value is followed back through variables, members, parameters and results. */
#include "semantics/variation.h"

#include "semantics/warp_sums.h"
#include "syntax/expressions.h"

enum { WARPS_IN_WAVEFRONT = 2, MAX_STEPS = 20000, MAX_DEPTH = 200 };

/* A call whose result is being followed. */
typedef struct Frame {
    const Node *call;
    const struct Frame *caller;
} Frame;

typedef struct {
    Parse *parse;
    int steps;
    int depth;
    /* The values, parameters and functions that are being followed. */
    VECTOR(const Node *) open;
    /* Every operand of a call counts, and atomic reads of one address are taken to agree. */
    bool is_for_wait;
} Search;

static Variation vary(Search *search, const Node *node, const Frame *frame);

static Variation join(Variation left, Variation right) {
    return left > right ? left : right;
}

static Variation scattered(Variation variation) {
    if (variation == VARIES_BY_WARP_NUMBER)
        return VARIES_BY_WARP;
    return variation == VARIES_BY_THREAD ? VARIES_BY_LANE : variation;
}

static bool open_node(Search *search, const Node *node) {
    FOR_EACH (const Node *, open, &search->open)
        if (*open == node)
            return false;
    PUSH(search->parse->arena, &search->open, node);
    return true;
}

bool choice_at(const Node *node, Choice *choice) {
    if (node->kind != CXCursor_IfStmt && node->kind != CXCursor_ConditionalOperator)
        return false;
    const Node *condition = node->child;
    while (condition && (condition->kind == CXCursor_DeclStmt || condition->kind == CXCursor_VarDecl))
        condition = condition->next;
    if (!condition || !condition->next)
        return false;
    *choice = (Choice){condition, condition->next, condition->next->next};
    return true;
}

static Variation vary_children(Search *search, const Node *node, const Frame *frame) {
    Variation variation = VARIES_NOT;
    FOR_EACH_CHILD (part, node)
        variation = join(variation, vary(search, part, frame));
    return variation;
}

/* Of the conditions that decide whether the node runs, up to `scope`. */
static Variation vary_conditions(Search *search, const Node *node, const Node *scope, const Frame *frame) {
    Variation variation = VARIES_NOT;
    Choice choice;
    for (; node->parent && node->parent != node->function && !node_is_within(scope, node->parent);
         node = node->parent)
        if (choice_at(node->parent, &choice) && node != choice.condition)
            variation = join(variation, scattered(vary(search, choice.condition, frame)));
    return variation;
}

static Variation vary_parameter(Search *search, const Node *parameter, const Frame *frame) {
    const Entity *function = parameter->parent ? parameter->parent->entity : NULL;
    Variation variation = VARIES_NOT;
    if (!function || (parameter->parent->spaces & ON_GRID))
        return variation;
    bool is_bound = frame && frame->call->entity == function;
    FOR_EACH (Node *const, use, &function->uses) {
        bool counts = is_bound ? *use == frame->call : (*use)->kind == CXCursor_CallExpr;
        const Node *argument =
            counts && search->steps-- > 0 ? node_argument_for(search->parse, parameter, *use) : NULL;
        if (argument)
            variation = join(variation, vary(search, argument, is_bound ? frame->caller : NULL));
    }
    return variation;
}

/* Is the value given to the whole variable on every way to the use? */
static bool always_precedes(const Node *value, const Node *use) {
    const Node *statement = value->parent;
    if (statement->kind == CXCursor_BinaryOperator &&
        node_inner(statement->child)->kind != CXCursor_DeclRefExpr)
        return false;
    if ((statement->kind != CXCursor_BinaryOperator && statement->kind != CXCursor_VarDecl) ||
        value->order > use->order || node_is_within(use, statement))
        return false;
    for (const Node *outer = statement->parent;
         outer && (outer->kind == CXCursor_CompoundStmt || outer->kind == CXCursor_DeclStmt);
         outer = outer->parent)
        if (node_is_within(use, outer))
            return true;
    return false;
}

/* A later value comes round to the use only in a loop that does not start afresh. */
static bool may_reach(const Node *value, const Node *use, const Node *start) {
    if (value->order < use->order && !node_is_within(use, value))
        return !start || value->order >= start->order;
    for (const Node *loop = use->parent; loop && !node_is_within(start, loop); loop = loop->parent)
        if (node_is_loop(loop) && node_is_within(value, loop))
            return true;
    return false;
}

/* All threads see the same shared or global variable, whichever wrote it. */
static Variation vary_variable(Search *search, const Node *use, const Frame *frame) {
    const Entity *variable = use->entity;
    const Node *declaration = variable->definition;
    bool is_local = declaration && declaration->function;
    if ((!is_local && variable->cursor.kind != CXCursor_FieldDecl) || variable->spaces)
        return VARIES_NOT;
    const Node *start = NULL;
    size_t last = NOT_FOUND;
    for (size_t i = 0; is_local && i < variable->values.count && search->steps-- > 0; i++) {
        const Node *value = variable->values.items[i];
        start = always_precedes(value, use) ? value : start;
        last = value->order < use->order && !node_is_within(use, value->parent) ? i : last;
    }
    if (last != NOT_FOUND && combines_lanes(search->parse, variable, last))
        return join(VARIES_BY_WARP, vary_conditions(search, variable->values.items[last], use, frame));
    Variation variation = VARIES_NOT;
    if (is_local && !start && declaration->kind == CXCursor_ParmDecl && open_node(search, declaration)) {
        variation = vary_parameter(search, declaration, frame);
        search->open.count--;
    }
    for (size_t i = 0; i < variable->values.count && search->steps-- > 0; i++) {
        const Node *value = variable->values.items[i];
        if ((is_local && !may_reach(value, use, start)) || !open_node(search, value))
            continue;
        variation = join(variation, vary(search, value, is_local ? frame : NULL));
        if (is_local)
            variation = join(variation, vary_conditions(search, value, use, frame));
        search->open.count--;
    }
    return variation;
}

static Variation vary_member(Search *search, const Node *member, const Frame *frame) {
    const Node *object = member->child ? node_inner(member->child) : NULL;
    if (object && has_mark(object->entity, "thread-index"))
        return member->entity && str_is(member->entity->name, "x") ? VARIES_BY_THREAD : VARIES_BY_WARP;
    if (!member->entity || member->entity->is_builtin)
        return object ? vary(search, object, frame) : VARIES_NOT;
    bool is_in_memory =
        object && (node_type(object).kind == CXType_Pointer || object->kind == CXCursor_ArraySubscriptExpr);
    return join(vary_variable(search, member, frame),
                is_in_memory ? scattered(vary(search, object, frame)) : VARIES_NOT);
}

static Variation vary_results(Search *search, const Node *node, const Frame *frame) {
    if (node->kind == CXCursor_ReturnStmt)
        return join(vary_children(search, node, frame), vary_conditions(search, node, node->function, frame));
    Variation variation = VARIES_NOT;
    FOR_EACH_CHILD (part, node)
        if (!clang_isExpression(part->kind) && search->steps-- > 0)
            variation = join(variation, vary_results(search, part, frame));
    return variation;
}

static bool only_reads(Parse *parse, const Node *call) {
    Nodes arguments = node_arguments(parse, call);
    Value operand = arguments.count == 2 ? node_value(arguments.items[1]) : UNKNOWN_VALUE;
    return node_has_role(parse, call, "loads") ||
           (node_has_role(parse, call, "adds") && operand.known && operand.number == 0);
}

static Variation vary_call(Search *search, const Node *call, const Frame *frame) {
    const Entity *callee = call->entity;
    Variation operands = search->is_for_wait ? scattered(vary_children(search, call, frame)) : VARIES_NOT;
    if (operands > VARIES_BY_WAVEFRONT || (search->is_for_wait && only_reads(search->parse, call)))
        return operands;
    if (has_mark(callee, "lane-index") || node_has_role(search->parse, call, "atomic"))
        return VARIES_BY_LANE;
    if (has_mark(callee, "thread-rank"))
        return VARIES_BY_THREAD;
    if (has_mark(callee, "barrier"))
        return VARIES_NOT;
    if (has_mark(callee, "warp-result") || has_mark(callee, "warp-index"))
        return VARIES_BY_WARP;
    if (!callee || !callee->definition || !cursor_is_function(callee->cursor.kind) ||
        callee->cursor.kind == CXCursor_Constructor)
        return vary_children(search, call, frame);
    if (!open_node(search, callee->definition))
        return VARIES_NOT;
    Variation variation = vary_results(search, callee->definition, &(Frame){call, frame});
    search->open.count--;
    return variation;
}

/* Does the operation on a count give the same for each run of that size, for all that is known? */
static bool keeps_whole(unsigned size, enum CXBinaryOperatorKind operation, Value other, bool is_on_left) {
    if (operation == CXBinaryOperator_Shr)
        return is_on_left && (!other.known || other.number >= __builtin_ctz(size));
    if (operation == CXBinaryOperator_And)
        return other.known && other.number % size == 0;
    if (operation == CXBinaryOperator_Div)
        return is_on_left && (!other.known || other.number % size == 0);
    if (operation < CXBinaryOperator_LT || operation > CXBinaryOperator_GE)
        return false;
    bool splits_before = (operation == CXBinaryOperator_LT || operation == CXBinaryOperator_GE) == is_on_left;
    return !other.known || ((uint64_t)other.number + !splits_before) % size == 0;
}

static Variation vary_operation(Search *search, const Node *node, const Frame *frame) {
    enum CXBinaryOperatorKind operation = clang_getCursorBinaryOperatorKind(node->cursor);
    Variation left = vary(search, node->child, frame);
    Variation right = vary(search, node->child->next, frame);
    Variation both = join(left, right);
    bool is_count = both == VARIES_BY_THREAD || both == VARIES_BY_WARP_NUMBER;
    if (!is_count || operation == CXBinaryOperator_Assign ||
        (both == VARIES_BY_THREAD &&
         (operation == CXBinaryOperator_Add || operation == CXBinaryOperator_Sub ||
          operation == CXBinaryOperator_Mul)))
        return both;
    Value other = node_value(left == both ? node->child->next : node->child);
    unsigned warp = both == VARIES_BY_THREAD ? LANES : 1;
    if (left == right || !keeps_whole(warp, operation, other, left == both))
        return scattered(both);
    if (other.known && keeps_whole(warp * WARPS_IN_WAVEFRONT, operation, other, left == both))
        return VARIES_BY_WAVEFRONT;
    bool numbers_warps =
        both == VARIES_BY_THREAD && other.known &&
        (operation == CXBinaryOperator_Shr || (operation == CXBinaryOperator_Div && other.number == LANES));
    return numbers_warps ? VARIES_BY_WARP_NUMBER : VARIES_BY_WARP;
}

static Variation vary_inner(Search *search, const Node *node, const Frame *frame) {
    switch (node->kind) {
    case CXCursor_DeclRefExpr:
        if (has_mark(node->entity, "thread-index"))
            return VARIES_BY_THREAD;
        return node->entity ? vary_variable(search, node, frame) : VARIES_NOT;
    case CXCursor_MemberRefExpr:
        return vary_member(search, node, frame);
    case CXCursor_CallExpr:
        return vary_call(search, node, frame);
    case CXCursor_BinaryOperator:
        return node->child && node->child->next ? vary_operation(search, node, frame) : VARIES_NOT;
    case CXCursor_GCCAsmStmt:
        return node_has_role(search->parse, node, "lane-register")
                   ? VARIES_BY_LANE
                   : scattered(vary_children(search, node, frame));
    case CXCursor_UnaryExpr:
    case CXCursor_LambdaExpr:
        return VARIES_NOT;
    default:
        return node_is_cast(node) ? vary_children(search, node, frame)
                                  : scattered(vary_children(search, node, frame));
    }
}

static Variation vary(Search *search, const Node *node, const Frame *frame) {
    if (search->steps-- <= 0 || search->depth == MAX_DEPTH)
        return VARIES_NOT;
    search->depth++;
    Variation variation = vary_inner(search, node_inner(node), frame);
    search->depth--;
    return variation;
}

Variation variation_of(Parse *parse, const Node *expression) {
    return vary(&(Search){parse, .steps = MAX_STEPS}, expression, NULL);
}

/* Of the conditions of the statement and of those in it. */
static Variation vary_choices(Search *search, const Node *node, bool looks_inside) {
    Variation variation = VARIES_NOT;
    Choice choice;
    if (choice_at(node, &choice))
        variation = vary(search, choice.condition, NULL);
    const Node *body = node->kind == CXCursor_DoStmt ? node->child : node_last_child(node);
    bool has_head = node_is_loop(node) || node->kind == CXCursor_SwitchStmt;
    FOR_EACH_CHILD (part, node) {
        if (has_head && part != body)
            variation = join(variation, vary(search, part, NULL));
        else if (looks_inside && search->steps-- > 0)
            variation = join(variation, vary_choices(search, part, true));
    }
    return variation;
}

bool wavefront_stays_together(Parse *parse, const Node *statement) {
    Search search = {parse, .steps = MAX_STEPS, .is_for_wait = true};
    Variation variation = statement->kind == CXCursor_CallExpr ? vary_children(&search, statement, NULL)
                                                               : vary_choices(&search, statement, true);
    for (const Node *outer = statement->parent; outer && outer != statement->function; outer = outer->parent)
        variation = join(variation, vary_choices(&search, outer, false));
    return search.steps > 0 && variation <= VARIES_BY_WAVEFRONT;
}

static bool singles_out(Parse *parse, const Node *condition, bool outcome, int depth) {
    condition = node_inner(condition);
    const Node *left = condition->child;
    const Entity *entity = condition->entity;
    if (depth == 0)
        return false;
    if (condition->kind == CXCursor_UnaryOperator && left &&
        clang_getCursorUnaryOperatorKind(condition->cursor) == CXUnaryOperator_LNot)
        return singles_out(parse, left, !outcome, depth - 1);
    if (condition->kind == CXCursor_DeclRefExpr && entity && entity->values.count == 1 &&
        singles_out(parse, entity->values.items[0], outcome, depth - 1))
        return true;
    const Node *body = condition->kind == CXCursor_CallExpr && entity && entity->definition
                           ? node_last_child(entity->definition)
                           : NULL;
    if (body && body->child && body->child->kind == CXCursor_ReturnStmt && body->child->child &&
        singles_out(parse, body->child->child, outcome, depth - 1))
        return true;
    if (condition->kind != CXCursor_BinaryOperator || !left || !left->next)
        return !outcome && variation_of(parse, condition) == VARIES_BY_THREAD;
    enum CXBinaryOperatorKind operation = clang_getCursorBinaryOperatorKind(condition->cursor);
    if (operation == (outcome ? CXBinaryOperator_LAnd : CXBinaryOperator_LOr))
        return singles_out(parse, left, outcome, depth - 1) ||
               singles_out(parse, left->next, outcome, depth - 1);
    Value bound = node_value(left->next);
    bool is_test = operation == (outcome ? CXBinaryOperator_EQ : CXBinaryOperator_NE) ||
                   (operation == (outcome ? CXBinaryOperator_LT : CXBinaryOperator_GT) && bound.known &&
                    bound.number == outcome);
    return is_test && join(variation_of(parse, left), variation_of(parse, left->next)) == VARIES_BY_THREAD;
}

bool singles_out_thread(Parse *parse, const Node *condition, bool outcome) {
    return singles_out(parse, condition, outcome, 8);
}
