/* What the 32-lane layer cannot make right: threads that count on running apart. */
#include "semantics/checks.h"
#include "semantics/variation.h"
#include "syntax/expressions.h"

enum { MAX_CALL_DEPTH = 4, MAX_STEPS = 20000 };

typedef struct {
    Parse *parse;
    /* It looks for what all threads of a block must reach, not all lanes of a warp. */
    bool wants_barrier;
    int steps;
    const Entity *found;
} MeetingSearch;

static bool is_meeting(MeetingSearch *search, const Node *call) {
    if (search->wants_barrier)
        return has_mark(call->entity, "barrier");
    if (!has_mark(call->entity, "warp-call") && !has_mark(call->entity, "warp-result"))
        return false;
    Nodes arguments = node_arguments(search->parse, call);
    Value mask = arguments.count ? node_value(arguments.items[0]) : known_value(-1);
    return mask.known && (uint32_t)mask.number == UINT32_MAX;
}

/* The first call in the code that is such a meeting, or leads to one. */
static const Node *meeting_in(MeetingSearch *search, const Node *node, int depth) {
    if (search->steps-- <= 0)
        return NULL;
    if (node->kind == CXCursor_CallExpr && is_meeting(search, node)) {
        search->found = node->entity;
        return node;
    }
    const Node *called = node->kind == CXCursor_CallExpr && node->entity ? node->entity->definition : NULL;
    if (called && depth > 0 && cursor_is_function(called->kind) && meeting_in(search, called, depth - 1))
        return node;
    FOR_EACH_CHILD(part, node) {
        const Node *meeting = meeting_in(search, part, depth);
        if (meeting)
            return meeting;
    }
    return NULL;
}

static void check_choice(Parse *parse, const Choice *choice) {
    for (int wants_barrier = 0; wants_barrier < 2; wants_barrier++) {
        MeetingSearch search = {parse, wants_barrier, MAX_STEPS, NULL};
        const Node *second = meeting_in(&search, choice->then, MAX_CALL_DEPTH)
                                 ? meeting_in(&search, choice->otherwise, MAX_CALL_DEPTH)
                                 : NULL;
        if (second &&
            variation_of(parse, choice->condition) >= (wants_barrier ? VARIES_BY_WARP : VARIES_BY_THREAD))
            tell_finding(parse, second, wants_barrier ? "split-barrier" : "split-warp-call",
                         search.found->name);
    }
}

static bool leaves(const Node *statement) {
    if (statement->kind == CXCursor_CompoundStmt && statement->child)
        statement = node_last_child(statement);
    return statement->kind == CXCursor_ReturnStmt;
}

static bool runs_on_one_thread(Parse *parse, const Node *node, int depth) {
    const Entity *function = node->function ? node->function->entity : NULL;
    Choice choice;
    for (; node->parent && node->parent != node->function; node = node->parent) {
        if (choice_at(node->parent, &choice) && node != choice.condition &&
            singles_out_thread(parse, choice.condition, node == choice.then))
            return true;
        int steps = WALK_LIMIT;
        for (const Node *earlier = node->parent->child; earlier != node && steps-- > 0;
             earlier = earlier->next)
            if (choice_at(earlier, &choice) && leaves(choice.then) &&
                singles_out_thread(parse, choice.condition, false))
                return true;
    }
    size_t calls = 0;
    for (size_t i = 0; function && depth > 0 && i < function->uses.count && i < WALK_LIMIT; i++) {
        const Node *use = function->uses.items[i];
        if (use->kind == CXCursor_CallExpr && !runs_on_one_thread(parse, use, depth - 1))
            return false;
        calls += use->kind == CXCursor_CallExpr;
    }
    return calls > 0;
}

static bool does_nothing(const Node *statement) {
    statement = node_inner(statement);
    if (statement->kind != CXCursor_CompoundStmt)
        return statement->kind == CXCursor_NullStmt || statement->kind == CXCursor_ContinueStmt ||
               (statement->kind == CXCursor_CallExpr && has_mark(statement->entity, "idle"));
    FOR_EACH_CHILD(part, statement)
    if (!does_nothing(part))
        return false;
    return true;
}

static bool changes_operand(const Node *node) {
    enum CXUnaryOperatorKind operation = node->kind == CXCursor_UnaryOperator
                                             ? clang_getCursorUnaryOperatorKind(node->cursor)
                                             : CXUnaryOperator_Invalid;
    return node->kind == CXCursor_CompoundAssignOperator ||
           (operation >= CXUnaryOperator_PostInc && operation <= CXUnaryOperator_PreDec);
}

/* Does the use set the variable, or what it points to? */
static bool is_setting(const Node *use) {
    const Node *user = node_outer(use)->parent;
    while (user && user->child == node_outer(use) && !changes_operand(user) &&
           (user->kind == CXCursor_UnaryOperator || user->kind == CXCursor_ArraySubscriptExpr ||
            user->kind == CXCursor_MemberRefExpr)) {
        use = user;
        user = node_outer(use)->parent;
    }
    if (!user || user->kind == CXCursor_CallExpr)
        return user && has_mark(user->entity, "atomic");
    return user->child == node_outer(use) &&
           (changes_operand(user) ||
            (user->kind == CXCursor_BinaryOperator &&
             clang_getCursorBinaryOperatorKind(user->cursor) == CXBinaryOperator_Assign));
}

typedef enum { WAITS_FOR_NOTHING, WAITS_FOR_THREAD, DOES_WORK } Wait;

/* A lock is taken with constants: a retry that stores a value which it computed always ends. A flag that the
 * function never sets is another kernel's, or the host's, to set. */
static Wait wait_in(Parse *parse, const Node *node, int depth) {
    Wait wait = WAITS_FOR_NOTHING;
    if (changes_operand(node))
        return DOES_WORK;
    if (node->kind == CXCursor_CallExpr) {
        const Node *body = depth > 0 && node->entity && node->entity->definition
                               ? node_last_child(node->entity->definition)
                               : NULL;
        if (body && body->child && body->child->kind == CXCursor_ReturnStmt)
            return wait_in(parse, body->child, depth - 1);
        Nodes arguments = node_arguments(parse, node);
        return has_mark(node->entity, "atomic") && arguments.count > 1 && node_value(arguments.items[1]).known
                   ? WAITS_FOR_THREAD
                   : DOES_WORK;
    }
    bool is_read = node->entity && !(node->parent->kind == CXCursor_BinaryOperator && is_setting(node));
    for (size_t i = 0; is_read && i < node->entity->uses.count && i < WALK_LIMIT; i++)
        if (node->entity->uses.items[i]->function == node->function &&
            is_setting(node->entity->uses.items[i]))
            wait = WAITS_FOR_THREAD;
    FOR_EACH_CHILD(part, node) {
        Wait inner = wait_in(parse, part, depth);
        bool is_subscript = node->kind == CXCursor_ArraySubscriptExpr && part != node->child;
        wait = inner > wait && (inner == DOES_WORK || !is_subscript) ? inner : wait;
    }
    return wait;
}

static void check_loop(Parse *parse, const Node *loop) {
    if (!loop->child || !loop->child->next || loop->child->next->next)
        return;
    const Node *condition = loop->kind == CXCursor_DoStmt ? loop->child->next : loop->child;
    const Node *body = loop->kind == CXCursor_DoStmt ? loop->child : loop->child->next;
    if (does_nothing(body) && wait_in(parse, condition, MAX_CALL_DEPTH) == WAITS_FOR_THREAD &&
        !runs_on_one_thread(parse, loop, MAX_CALL_DEPTH))
        tell_finding(parse, loop->kind == CXCursor_DoStmt ? condition : loop, "spin-wait", str("while"));
}

void check_warps(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        Choice choice;
        if (node_space(node) == RUNS_ON_HOST)
            continue;
        if (choice_at(node, &choice) && choice.otherwise)
            check_choice(parse, &choice);
        else if (node_is_loop(node))
            check_loop(parse, node);
    }
}
