/* What the 32-lane layer cannot make right: threads that meet from different branches. */
#include "semantics/checks.h"
#include "semantics/variation.h"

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
    FOR_EACH_CHILD (part, node) {
        const Node *meeting = meeting_in(search, part, depth);
        if (meeting)
            return meeting;
    }
    return NULL;
}

bool has_meeting(Parse *parse, const Node *node) {
    return meeting_in(&(MeetingSearch){parse, true, MAX_STEPS, NULL}, node, MAX_CALL_DEPTH) ||
           meeting_in(&(MeetingSearch){parse, false, MAX_STEPS, NULL}, node, MAX_CALL_DEPTH);
}

/* The second way goes on through the statements after `other`. */
static void check_ways(Parse *parse, const Node *condition, const Node *one, const Node *other) {
    for (int wants_barrier = 0; wants_barrier < 2; wants_barrier++) {
        MeetingSearch search = {parse, wants_barrier, MAX_STEPS, NULL};
        const Node *second = NULL;
        for (const Node *part = meeting_in(&search, one, MAX_CALL_DEPTH) ? other : NULL; part && !second;
             part = part->next)
            second = meeting_in(&search, part, MAX_CALL_DEPTH);
        if (second && variation_of(parse, condition) >= (wants_barrier ? VARIES_BY_WARP : VARIES_BY_THREAD))
            tell_finding(parse, second, wants_barrier ? "split-barrier" : "split-warp-call",
                         search.found->name);
    }
}

static void check_switch(Parse *parse, const Node *statement) {
    const Node *first = node_last_child(statement)->child;
    while (first && !has_meeting(parse, first))
        first = first->next;
    const Node *label = first ? first->next : NULL;
    while (label && label->kind != CXCursor_CaseStmt && label->kind != CXCursor_DefaultStmt)
        label = label->next;
    if (label)
        check_ways(parse, statement->child, first, label);
}

static const Node *last_statement(const Node *statement) {
    return statement->kind == CXCursor_CompoundStmt && statement->child ? node_last_child(statement)
                                                                        : statement;
}

void check_warps(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        Choice choice;
        if (node_space(node) == RUNS_ON_HOST)
            continue;
        if (choice_at(node, &choice) && choice.otherwise)
            check_ways(parse, choice.condition, choice.then, choice.otherwise);
        else if (choice_at(node, &choice) && last_statement(choice.then)->kind == CXCursor_ReturnStmt &&
                 node->parent->kind == CXCursor_CompoundStmt)
            check_ways(parse, choice.condition, choice.then, node->next);
        else if (node->kind == CXCursor_SwitchStmt && node->child && node->child->next)
            check_switch(parse, node);
    }
}
