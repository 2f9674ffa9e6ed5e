/* Loops in which a thread waits for another. If that one is in the same wavefront, it never gets to run. The
 * usual lock is mended by having the lanes take turns. */
#include "semantics/checks.h"
#include "semantics/variation.h"
#include "syntax/expressions.h"

enum { MAX_CALL_DEPTH = 4, MAX_STEPS = 2000 };

static bool leaves_function(const Node *statement) {
    if (statement->kind == CXCursor_CompoundStmt && statement->child)
        statement = node_last_child(statement);
    return statement->kind == CXCursor_ReturnStmt;
}

static bool is_guarded_for_one_thread(Parse *parse, const Node *node) {
    Choice choice;
    for (; node->parent && node->parent != node->function; node = node->parent) {
        if (choice_at(node->parent, &choice) && node != choice.condition &&
            singles_out_thread(parse, choice.condition, node == choice.then))
            return true;
        int steps = WALK_LIMIT;
        for (const Node *earlier = node->parent->child; earlier != node && steps-- > 0;
             earlier = earlier->next)
            if (choice_at(earlier, &choice) && leaves_function(choice.then) &&
                singles_out_thread(parse, choice.condition, false))
                return true;
    }
    return false;
}

/* A variable that no other thread sees. */
static bool is_private(const Node *node) {
    const Entity *variable = node_inner(node)->kind == CXCursor_DeclRefExpr ? node_inner(node)->entity : NULL;
    return variable && variable->definition && variable->definition->function && !variable->spaces &&
           clang_getCanonicalType(clang_getCursorType(variable->cursor)).kind != CXType_LValueReference;
}

/* An atomic operation that reads, or that stores a constant. A retry that stores what it computed always
 * ends. */
typedef struct {
    /* The address or the object; NULL for any other node. */
    const Node *target;
    bool takes_lock;
    bool stores;
} Atomic;

/* The marks of a member function say which argument is stored, or what is. */
static Atomic constant_atomic(Parse *parse, const Node *call) {
    if (!node_has_role(parse, call, "atomic"))
        return (Atomic){0};
    Nodes arguments = node_arguments(parse, call);
    const Node *callee = node_callee(call);
    const Node *object = callee && callee->kind == CXCursor_MemberRefExpr ? callee->child : NULL;
    const Node *target = object || !arguments.count ? object : arguments.items[0];
    if (node_has_role(parse, call, "loads"))
        return (Atomic){target, false, false};
    if (node_has_role(parse, call, "takes") || node_has_role(parse, call, "gives"))
        return (Atomic){target, node_has_role(parse, call, "takes"), true};
    bool swaps = node_has_role(parse, call, "swaps") ||
                 (call->entity && str_starts(call->entity->name, str("atomicCAS")));
    size_t stored = !object || swaps;
    Value value = stored < arguments.count ? node_value(arguments.items[stored]) : UNKNOWN_VALUE;
    return (Atomic){value.known ? target : NULL, swaps || value.number != 0, true};
}

typedef struct {
    Parse *parse;
    const Node *loop;
    int steps;
    /* What it reads again and again; and whether it does anything else that others can see. */
    const Node *poll;
    bool works;
} Wait;

static bool changes_in(const Entity *variable, const Node *loop) {
    for (size_t i = 0; i < variable->uses.count && i < WALK_LIMIT; i++) {
        const Node *use = node_outer(variable->uses.items[i]);
        if (use->parent && use->parent->child == use && node_changes_operand(use->parent) &&
            node_is_within(use, loop))
            return true;
    }
    return variable->definition && node_is_within(variable->definition, loop);
}

static bool is_same_each_round(const Node *address, const Node *loop) {
    if (address->kind == CXCursor_DeclRefExpr && address->entity && changes_in(address->entity, loop))
        return false;
    FOR_EACH_CHILD (part, address)
        if (!is_same_each_round(part, loop))
            return false;
    return true;
}

static bool reads_memory(const Node *node) {
    if (clang_getArrayElementType(node_type(node)).kind != CXType_Invalid)
        return false;
    return node->kind == CXCursor_ArraySubscriptExpr || node->kind == CXCursor_MemberRefExpr ||
           (node->kind == CXCursor_DeclRefExpr && node->entity &&
            node->entity->cursor.kind == CXCursor_VarDecl && !is_private(node)) ||
           (node->kind == CXCursor_UnaryOperator &&
            clang_getCursorUnaryOperatorKind(node->cursor) == CXUnaryOperator_Deref);
}

static void find_work(Wait *wait, const Node *node, int depth) {
    const Entity *callee = node->kind == CXCursor_CallExpr ? node->entity : NULL;
    wait->works |= wait->steps-- <= 0 || (node_changes_operand(node) && !is_private(node->child));
    if (callee && callee->definition && depth > 0)
        find_work(wait, node_last_child(callee->definition), depth - 1);
    else if (node->kind == CXCursor_CallExpr)
        wait->works |= !has_mark(callee, "idle") && !constant_atomic(wait->parse, node).target;
    for (const Node *part = node->child; part && !wait->works; part = part->next)
        find_work(wait, part, depth);
}

/* In a condition, or in what its variables are set to in the loop. */
static void find_poll(Wait *wait, const Node *node, int depth) {
    if (wait->poll || wait->steps-- <= 0)
        return;
    const Node *target = constant_atomic(wait->parse, node).target;
    if ((target && is_same_each_round(target, wait->loop)) ||
        (reads_memory(node) &&
         clang_isVolatileQualifiedType(clang_getCanonicalType(clang_getCursorType(node->cursor))) &&
         is_same_each_round(node, wait->loop))) {
        wait->poll = node;
        return;
    }
    const Entity *named = depth > 0 ? node->entity : NULL;
    if (named && node->kind == CXCursor_CallExpr && named->definition && is_same_each_round(node, wait->loop))
        find_poll(wait, node_last_child(named->definition), depth - 1);
    for (size_t i = 0; named && is_private(node) && i < named->values.count; i++)
        if (node_is_within(named->values.items[i], wait->loop))
            find_poll(wait, named->values.items[i], depth - 1);
    FOR_EACH_CHILD (part, node)
        find_poll(wait, part, depth);
}

static bool has_jump(const Node *node, bool counts_break, bool counts_continue) {
    if (node->kind == CXCursor_GotoStmt || node->kind == CXCursor_LabelStmt ||
        (node->kind == CXCursor_BreakStmt && counts_break) ||
        (node->kind == CXCursor_ContinueStmt && counts_continue))
        return true;
    FOR_EACH_CHILD (part, node)
        if (has_jump(part, counts_break && !node_is_loop(node) && node->kind != CXCursor_SwitchStmt,
                     counts_continue && !node_is_loop(node)))
            return true;
    return false;
}

/* NULL unless the loop waits. */
static const Node *poll_of(Parse *parse, const Node *loop) {
    Wait wait = {parse, loop, MAX_STEPS, NULL, false};
    const Node *body = loop->kind == CXCursor_DoStmt ? loop->child : node_last_child(loop);
    bool is_endless = true;
    FOR_EACH_CHILD (part, loop) {
        if (part != body && clang_isExpression(part->kind)) {
            find_poll(&wait, part, MAX_CALL_DEPTH);
            is_endless &= node_value(part).known;
        }
    }
    Choice choice;
    for (const Node *part = !body || !is_endless                  ? NULL
                            : body->kind == CXCursor_CompoundStmt ? body->child
                                                                  : body;
         part; part = part->next)
        if (choice_at(part, &choice) && (leaves_function(choice.then) || has_jump(choice.then, true, false)))
            find_poll(&wait, choice.condition, MAX_CALL_DEPTH);
    if (wait.poll)
        find_work(&wait, loop, MAX_CALL_DEPTH);
    return wait.works ? NULL : wait.poll;
}

/* Do both name one pointer, object or variable that other threads see? */
static bool names(const Node *node, const Entity *entity, int depth) {
    const Node *called =
        node->kind == CXCursor_CallExpr && node->entity && depth > 0 ? node->entity->definition : NULL;
    if (node->entity == entity || (called && names(called, entity, depth - 1)))
        return true;
    FOR_EACH_CHILD (part, node)
        if (names(part, entity, depth))
            return true;
    return false;
}

static bool share_data(const Node *left, const Node *right, int depth) {
    const Entity *entity = left->entity;
    enum CXTypeKind type = node_type(left).kind;
    bool is_data = entity && !entity->is_builtin && left->kind != CXCursor_CallExpr &&
                   !cursor_is_function(entity->cursor.kind) &&
                   (!is_private(left) || type == CXType_Pointer || type == CXType_Record);
    if ((is_data && names(right, entity, 1)) ||
        (depth > 0 && entity && left->kind == CXCursor_CallExpr && entity->definition &&
         share_data(entity->definition, right, depth - 1)))
        return true;
    FOR_EACH_CHILD (part, left)
        if (share_data(part, right, depth))
            return true;
    return false;
}

/* Does the code store a constant in what `taking` names? */
static bool sets(Parse *parse, const Node *node, const Node *taking, int depth) {
    const Entity *callee = node->kind == CXCursor_CallExpr ? node->entity : NULL;
    bool stores = node_is_assignment(node) && node->child && node->child->next && !is_private(node->child) &&
                  node_value(node->child->next).known;
    Atomic atomic = constant_atomic(parse, node);
    const Node *target = stores ? node->child : atomic.stores ? atomic.target : NULL;
    if (target)
        return !taking || share_data(taking, target, 1);
    if (callee && callee->definition && depth > 0 && sets(parse, callee->definition, NULL, depth - 1))
        return !taking || share_data(taking, node, 1);
    FOR_EACH_CHILD (part, node)
        if (sets(parse, part, taking, depth))
            return true;
    return false;
}

static bool declares_for(const Node *statement, const Node *later) {
    for (const Node *variable = statement->kind == CXCursor_DeclStmt ? statement->child : NULL; variable;
         variable = variable->next)
        for (size_t i = 0; variable->entity && i < variable->entity->uses.count; i++)
            if (node_is_within(variable->entity->uses.items[i], later))
                return true;
    return false;
}

/* The statement that releases the lock, or a later one if the braces would else hide a variable from it. */
static const Node *end_of_section(Parse *parse, const Node *first, const Node *taking) {
    const Node *last = first->next;
    for (int steps = WALK_LIMIT; last && !sets(parse, last, taking, 2);
         last = steps-- > 0 ? last->next : NULL)
        continue;
    int steps = MAX_STEPS;
    for (const Node *inner = first; last && inner != last->next; inner = inner->next) {
        if (has_jump(inner, true, true) || has_meeting(parse, inner))
            return NULL;
        for (const Node *later = inner->kind == CXCursor_DeclStmt ? last->next : NULL; later && steps-- > 0;
             later = later->next)
            last = declares_for(inner, later) ? later : last;
    }
    return last;
}

static bool tell_section(Parse *parse, const Node *first, const Node *last) {
    Place start = node_written_start(parse, first);
    Place end = node_written_end(parse, last);
    At open = start.text == end.text ? place_token(start) : 0;
    const Source *source = open ? start.text->source : NULL;
    At close = open ? token_around(source, end.offset - 1) : 0;
    close =
        close && is_punctuator(source, token_next(source, close), ';') ? token_next(source, close) : close;
    if (close <= open || token(source, open)->parent != token(source, close)->parent ||
        token_branch(source, open) != token_branch(source, close) ||
        !is_punctuator(source, token(source, open)->parent, '{'))
        return false;
    parse_tell(
        parse, start,
        (Fact){FACT_FINDING, .end = token_end(source, close), .text = str("lock"), .detail = str("while")});
    return true;
}

/* The number 1, or a dim3 of ones. */
static bool is_one(Parse *parse, const Node *size) {
    size = node_inner(size);
    size = size->kind == CXCursor_CXXFunctionalCastExpr ? node_inner(node_last_child(size)) : size;
    if (size->kind != CXCursor_CallExpr || !size->entity || !str_is(size->entity->name, "dim3"))
        return node_value(size).known && node_value(size).number == 1;
    Nodes sides = node_arguments(parse, size);
    FOR_EACH (Node *const, side, &sides)
        if (!is_one(parse, *side))
            return false;
    return true;
}

static bool launches_one_thread(Parse *parse, const Node *launch) {
    FOR_EACH_CHILD (part, launch) {
        Nodes shape = has_mark(part->entity, "launch") ? node_arguments(parse, part) : (Nodes){0};
        if (shape.count > 1)
            return is_one(parse, shape.items[1]);
    }
    return false;
}

/* Each use of the kernel is a launch with one thread in a block. */
static bool runs_alone(Parse *parse, const Node *function) {
    const Entity *kernel = function && (function->spaces & ON_GRID) ? function->entity : NULL;
    for (size_t i = 0; kernel && i < kernel->uses.count; i++) {
        const Node *use = kernel->uses.items[i];
        const Node *launch = use->kind == CXCursor_CallExpr ? use : node_outer(use)->parent;
        if (i == WALK_LIMIT || !launch || launch->entity != kernel || !launches_one_thread(parse, launch))
            return false;
    }
    return kernel && kernel->uses.count;
}

/* `taking` is the poll, or a call that leads to it. Returns whether all is well on every way there. */
static bool settle(Parse *parse, const Node *statement, const Node *taking, bool is_lock, int depth) {
    if (is_guarded_for_one_thread(parse, statement) || runs_alone(parse, statement->function))
        return true;
    /* A macro may have put braces, or a loop that runs once, around it. */
    for (statement = node_outer(statement);
         is_lock && statement->parent && statement->parent != statement->function;
         statement = statement->parent) {
        const Node *last = statement->parent->kind == CXCursor_CompoundStmt
                               ? end_of_section(parse, statement, taking)
                               : NULL;
        if (last && tell_section(parse, statement, last))
            return true;
        if (statement->parent->kind != CXCursor_CompoundStmt && statement->parent->kind != CXCursor_DoStmt)
            break;
    }
    const Entity *function =
        statement->function && !(statement->function->spaces & ON_GRID) ? statement->function->entity : NULL;
    bool is_called = false;
    for (size_t i = 0; function && depth > 0 && i < function->uses.count && i < WALK_LIMIT; i++) {
        const Node *use = function->uses.items[i];
        if (use->kind == CXCursor_CallExpr && !settle(parse, use, use, is_lock, depth - 1))
            return false;
        is_called |= use->kind == CXCursor_CallExpr;
    }
    return is_called;
}

/* Lanes that all wait for one thing do not wait for each other. */
static bool waits_together(Parse *parse, const Node *statement, int depth) {
    const Node *function = statement->function;
    if (!function || !function->entity || depth == 0 || !wavefront_stays_together(parse, statement))
        return false;
    bool is_reached = function->spaces & ON_GRID;
    for (size_t i = 0; !(function->spaces & ON_GRID) && i < function->entity->uses.count; i++) {
        const Node *use = function->entity->uses.items[i];
        if (i == WALK_LIMIT || (use->kind == CXCursor_CallExpr && !waits_together(parse, use, depth - 1)))
            return false;
        is_reached |= use->kind == CXCursor_CallExpr;
    }
    return is_reached;
}

/* A flag that a kernel never sets is another kernel's, or the host's, to set. */
static bool is_set_from_outside(Parse *parse, const Node *loop, const Node *poll) {
    const Node *kernel = loop->function;
    if (!(kernel->spaces & ON_GRID) || poll->function != kernel)
        return false;
    int steps = MAX_STEPS;
    for (size_t i = kernel->order + 1;
         i < parse->nodes.count && node_is_within(parse->nodes.items[i], kernel); i++) {
        const Node *node = parse->nodes.items[i];
        bool may_store =
            node->kind == CXCursor_CallExpr || (node_changes_operand(node) && !is_private(node->child));
        if (steps-- <= 0 || (may_store && !node_is_within(node, loop) &&
                             share_data(poll, node->kind == CXCursor_CallExpr ? node : node->child, 0)))
            return false;
    }
    return true;
}

static bool is_in_shared_memory(const Node *node) {
    if (node->kind == CXCursor_DeclRefExpr)
        return node->entity && (node->entity->spaces & IN_SHARED_MEMORY);
    return node->child && node->kind != CXCursor_CallExpr && is_in_shared_memory(node->child);
}

/* One thread waits for a flag of its block, which another sets further down or in another branch. */
static bool awaits_own_block(Parse *parse, const Node *loop, const Node *poll) {
    const Node *flag = constant_atomic(parse, poll).target ? constant_atomic(parse, poll).target : poll;
    const Node *branch = loop;
    Choice choice = {0};
    while (branch != loop->function && branch->parent &&
           !(choice_at(branch->parent, &choice) &&
             singles_out_thread(parse, choice.condition, branch == choice.then)))
        branch = branch->parent;
    if (branch == loop->function || poll->function != loop->function || !is_in_shared_memory(flag))
        return false;
    for (size_t i = branch->parent->order; i < parse->nodes.count && i - branch->parent->order < MAX_STEPS &&
                                           node_is_within(parse->nodes.items[i], loop->function);
         i++) {
        const Node *store = parse->nodes.items[i];
        if (has_mark(store->entity, "barrier") && !node_is_within(store, branch->parent))
            return false;
        if (node_changes_operand(store) && !node_is_within(store, branch) &&
            is_in_shared_memory(store->child) && share_data(flag, store->child, 0))
            return true;
    }
    return false;
}

/* The constant of  while (x == CONSTANT)  */
static Value awaited_change(const Node *loop) {
    const Node *test = node_inner(loop->kind == CXCursor_DoStmt ? node_last_child(loop) : loop->child);
    bool is_equality = test->kind == CXCursor_BinaryOperator && test->child && test->child->next &&
                       clang_getCursorBinaryOperatorKind(test->cursor) == CXBinaryOperator_EQ;
    return is_equality ? node_value(test->child->next) : UNKNOWN_VALUE;
}

/* A scan's look-back: each flag gets a first value before the wait, which that value ends, and another after
 * it. */
static bool is_told_beforehand(Parse *parse, const Node *loop, const Node *poll) {
    const Node *function = loop->function;
    Value unset = node_is_loop(loop) && poll->function == function ? awaited_change(loop) : UNKNOWN_VALUE;
    Value first = UNKNOWN_VALUE;
    bool has_second = false;
    for (size_t i = function->order + 1;
         unset.known && i < parse->nodes.count && node_is_within(parse->nodes.items[i], function); i++) {
        const Node *store = parse->nodes.items[i];
        if (i - function->order > MAX_STEPS)
            return has_second;
        if (!node_is_assignment(store) || !store->child || !store->child->next || is_private(store->child) ||
            !share_data(poll, store->child, 0))
            continue;
        Value value = node_value(store->child->next);
        bool is_early = store->order < loop->order;
        if (is_early && value.known && value.number != unset.number &&
            !is_guarded_for_one_thread(parse, store))
            first = value;
        else if (!is_early && (!first.known || !value.known || value.number == first.number))
            return false;
        has_second |= !is_early;
    }
    return has_second;
}

void check_waits(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *loop = *entry;
        bool blocks = node_has_role(parse, loop, "blocks");
        const Node *poll = (!blocks && !node_is_loop(loop)) || node_space(loop) == RUNS_ON_HOST ? NULL
                           : blocks                                                             ? loop
                                    : poll_of(parse, loop);
        Atomic atomic = poll ? constant_atomic(parse, poll) : (Atomic){0};
        bool is_lock = atomic.target && atomic.takes_lock;
        const Node *taking = !poll || poll->function != loop->function ? loop
                             : is_lock                                 ? atomic.target
                                                                       : poll;
        if (!poll ||
            (!is_lock && (is_set_from_outside(parse, loop, poll) || is_told_beforehand(parse, loop, poll) ||
                          waits_together(parse, loop, MAX_CALL_DEPTH))))
            continue;
        if ((!is_lock && awaits_own_block(parse, loop, poll)) ||
            !settle(parse, loop, taking, is_lock, MAX_CALL_DEPTH))
            tell_finding(parse, loop->kind == CXCursor_DoStmt ? node_last_child(loop) : loop, "spin-wait",
                         blocks ? loop->entity->name : str("while"));
    }
}
