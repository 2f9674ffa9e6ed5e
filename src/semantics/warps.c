/* What the 32-lane layer cannot make right: threads that meet from different branches. */
#include "semantics/checks.h"
#include "semantics/variation.h"

enum { MAX_CALL_DEPTH = 4, MAX_STEPS = 20000 };

/* What all lanes of a warp must reach; what all threads of a block must; and the two steps of a split
 * barrier. */
typedef enum { MEETING_WARP, MEETING_BLOCK, MEETING_WAIT, MEETING_ARRIVAL } Meeting;

typedef struct {
    Parse *parse;
    Meeting wanted;
    int steps;
    const Node *found;
} MeetingSearch;

static bool is_meeting(MeetingSearch *search, const Node *call) {
    static const char *const roles[] = {
        [MEETING_BLOCK] = "barrier", [MEETING_WAIT] = "waits", [MEETING_ARRIVAL] = "arrives"};
    if (search->wanted != MEETING_WARP)
        return node_has_role(search->parse, call, roles[search->wanted]);
    if (node_has_role(search->parse, call, "matrix-product"))
        return true;
    if (call->kind != CXCursor_CallExpr ||
        (!has_mark(call->entity, "warp-call") && !has_mark(call->entity, "warp-exchange") &&
         !has_mark(call->entity, "warp-result")))
        return false;
    Nodes arguments = node_arguments(search->parse, call);
    Value mask = arguments.count ? node_value(arguments.items[0]) : known_value(-1);
    return mask.known && (uint32_t)mask.number == UINT32_MAX;
}

/* The first call in the code that is such a meeting, or leads to one. */
static const Node *meeting_in(MeetingSearch *search, const Node *node, int depth) {
    if (search->steps-- <= 0)
        return NULL;
    if (is_meeting(search, node)) {
        search->found = node;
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
    for (Meeting wanted = MEETING_WARP; wanted <= MEETING_WAIT; wanted++)
        if (meeting_in(&(MeetingSearch){parse, wanted, MAX_STEPS, NULL}, node, MAX_CALL_DEPTH))
            return true;
    return false;
}

/* What one way of a branch and the other must not both have, if the condition varies that much. */
static const struct {
    Meeting one;
    Meeting other;
    Variation variation;
    const char *finding;
} SPLITS[] = {
    {MEETING_WARP, MEETING_WARP, VARIES_BY_THREAD, "split-warp-call"},
    {MEETING_BLOCK, MEETING_BLOCK, VARIES_BY_WARP_NUMBER, "split-barrier"},
    {MEETING_ARRIVAL, MEETING_WAIT, VARIES_BY_WARP_NUMBER, "split-wait"},
    {MEETING_WAIT, MEETING_ARRIVAL, VARIES_BY_WARP_NUMBER, "split-wait"},
};

enum { FIRST_WAIT = 2 };

/* The second way goes on through the statements after `other`. */
static void check_ways(Parse *parse, const Node *condition, const Node *one, const Node *other,
                       size_t first_split) {
    for (size_t i = first_split; i < COUNT_OF(SPLITS); i++) {
        MeetingSearch searches[] = {{parse, SPLITS[i].one, MAX_STEPS, NULL},
                                    {parse, SPLITS[i].other, MAX_STEPS, NULL}};
        const Node *ways[] = {meeting_in(&searches[0], one, MAX_CALL_DEPTH), NULL};
        for (const Node *part = ways[0] ? other : NULL; part && !ways[1]; part = part->next)
            ways[1] = meeting_in(&searches[1], part, MAX_CALL_DEPTH);
        if (!ways[1] || variation_of(parse, condition) < SPLITS[i].variation)
            continue;
        size_t told = SPLITS[i].one != MEETING_WAIT;
        const Entity *called = searches[told].found->entity;
        tell_finding(parse, ways[told], SPLITS[i].finding, called ? called->name : str("asm"));
        if (SPLITS[i].other == MEETING_WAIT)
            return;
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
        check_ways(parse, statement->child, first, label, 0);
}

static const Node *last_statement(const Node *statement) {
    return statement->kind == CXCursor_CompoundStmt && statement->child ? node_last_child(statement)
                                                                        : statement;
}

static bool has(Parse *parse, const Node *node, Meeting wanted) {
    return meeting_in(&(MeetingSearch){parse, wanted, MAX_STEPS, NULL}, node, MAX_CALL_DEPTH) != NULL;
}

/* Of two ifs in a row, the compiler may make the two ways of one. That matters if some threads only arrive.
 */
static void check_neighbours(Parse *parse, const Node *statement, const Choice *first) {
    Choice second;
    if (statement->kind != CXCursor_IfStmt || !statement->next || !choice_at(statement->next, &second) ||
        !has(parse, first->then, MEETING_ARRIVAL) == !has(parse, first->then, MEETING_WAIT) ||
        variation_of(parse, second.condition) < VARIES_BY_WARP_NUMBER)
        return;
    check_ways(parse, first->condition, first->then, second.then, FIRST_WAIT);
}

static Str body_key(Parse *parse, const Node *function) {
    Place end = node_written_end(parse, function);
    const size_t key[] = {(size_t)end.text, end.offset};
    return str_copy(parse->arena, BYTES_OF(key));
}

void check_warps(Parse *parse) {
    /* An instance knows the numbers that its template does not, so it speaks for it. */
    Map instantiated = {0};
    FOR_EACH (Node *const, function, &parse->functions)
        if ((*function)->in_instance && node_space(*function) != RUNS_ON_HOST)
            map_add(parse->arena, &instantiated, body_key(parse, *function));
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        Choice choice;
        if (node_space(node) == RUNS_ON_HOST ||
            (node->kind == CXCursor_IfStmt && node->function && !node->in_instance &&
             map_get(&instantiated, body_key(parse, node->function))))
            continue;
        if (choice_at(node, &choice) && choice.otherwise)
            check_ways(parse, choice.condition, choice.then, choice.otherwise, 0);
        else if (choice_at(node, &choice) && last_statement(choice.then)->kind == CXCursor_ReturnStmt &&
                 node->parent->kind == CXCursor_CompoundStmt)
            check_ways(parse, choice.condition, choice.then, node->next, 0);
        else if (choice_at(node, &choice) && last_statement(choice.then)->kind == CXCursor_BreakStmt)
            check_ways(parse, choice.condition, choice.then, node->next, FIRST_WAIT);
        else if (choice_at(node, &choice))
            check_neighbours(parse, node, &choice);
        else if (node->kind == CXCursor_SwitchStmt && node->child && node->child->next)
            check_switch(parse, node);
    }
}
