/* In HIP 6 each call of the runtime overwrites the last error. So one that the program reads later has to be
 * kept where it arises. */
#include "semantics/checks.h"

enum { MAX_CALL_DEPTH = 3, MAX_STEPS = 5000 };

/* A launch in one function, whose error another may read. */
static const char READ_ELSEWHERE[] = "kept-launch:";

typedef struct {
    Parse *parse;
    int steps;
    /* The calls since the last read whose errors nothing has looked at, and how many of them have been
     * overwritten. */
    Nodes pending;
    size_t overwritten;
    /* Code that is not in sight has run since then; and a call of the runtime after it. */
    bool follows_unknown;
    bool unknown_is_overwritten;
} Flow;

static bool is_launch(const Node *call) {
    return call->entity->spaces & ON_GRID;
}

static bool is_runtime_call(const Parse *parse, const Entity *callee) {
    return is_runtime_entry(parse, callee) && !has_mark(callee, "keeps-last-error");
}

static bool is_discarded(const Node *call) {
    const Node *outer = node_outer(call);
    const Node *user = outer->parent;
    if (user && node_is_cast(user))
        return node_type(user).kind == CXType_Void;
    return user && (user->kind == CXCursor_CompoundStmt ||
                    (clang_isStatement(user->kind) && user->kind != CXCursor_ReturnStmt &&
                     user->kind != CXCursor_DoStmt && outer != user->child));
}

static void read_error(Flow *flow, const Node *read) {
    for (size_t i = 0; i < flow->overwritten && !is_discarded(read); i++) {
        const Node *call = flow->pending.items[i];
        tell_finding_on(flow->parse, call, str(is_launch(call) ? "kept-launch" : "kept-call"),
                        read->entity->name, false);
    }
    if (flow->unknown_is_overwritten && !is_discarded(read))
        parse_tell(flow->parse, (Place){flow->parse->unit->texts.items[0], 0},
                   (Fact){FACT_EXPORT, .text = str(READ_ELSEWHERE)});
    /* A peek leaves the error there, but one that is handed to a checker ends the program. */
    const Node *user = node_outer(read)->parent;
    bool is_checked = user->kind == CXCursor_CallExpr ||
                      !place_equal(node_spelled(flow->parse, user), node_written(flow->parse, user));
    if (has_mark(read->entity, "reads-last-error") || is_checked)
        *flow = (Flow){flow->parse, .steps = flow->steps};
}

static void leave_to_others(const Flow *flow) {
    FOR_EACH (Node *const, call, &flow->pending)
        if (is_launch(*call))
            tell_about(flow->parse, *call,
                       (Fact){FACT_IMPORT, .text = str(READ_ELSEWHERE), .detail = str("cudaGetLastError")});
}

static void follow(Flow *flow, Node *node, int depth);

static void follow_call(Flow *flow, Node *call, int depth) {
    const Entity *callee = call->entity;
    if (has_mark(callee, "reads-last-error") || has_mark(callee, "peeks-at-last-error")) {
        read_error(flow, call);
    } else if (is_launch(call) || is_runtime_call(flow->parse, callee)) {
        flow->overwritten = flow->pending.count;
        /* A read after a launch is about that launch. */
        flow->follows_unknown &= !is_launch(call);
        flow->unknown_is_overwritten = flow->follows_unknown;
        if (is_launch(call) || is_discarded(call))
            PUSH(flow->parse->arena, &flow->pending, call);
    } else if (callee->definition && cursor_is_function(callee->cursor.kind) && depth > 0) {
        follow(flow, node_last_child(callee->definition), depth - 1);
    } else if (!callee->is_builtin && !callee->definition && cursor_is_function(callee->cursor.kind)) {
        leave_to_others(flow);
        flow->follows_unknown = true;
    }
}

/* What a branch calls is not sure to run: mostly it reports the failure of the call in its condition. */
static void follow_branch(Flow *flow, Node *branch, int depth, bool is_report) {
    Flow inside = is_report ? (Flow){flow->parse, .steps = flow->steps} : *flow;
    follow(&inside, branch, depth);
    flow->steps = inside.steps;
    if (!is_report && inside.pending.count >= flow->pending.count)
        *flow = inside;
}

static bool tests_status(const Node *condition) {
    CXType type = node_type(condition);
    bool is_status = type.kind == CXType_Enum &&
                     clang_Location_isFromMainFile(clang_getCursorLocation(clang_getTypeDeclaration(type)));
    FOR_EACH_CHILD (part, condition)
        is_status = is_status || tests_status(part);
    return is_status;
}

static void follow(Flow *flow, Node *node, int depth) {
    if (flow->steps-- <= 0 || node->kind == CXCursor_LambdaExpr || cursor_is_function(node->kind))
        return;
    FOR_EACH_CHILD (part, node) {
        if (node->kind == CXCursor_IfStmt && part != node->child)
            follow_branch(flow, part, depth, part == node->child->next && tests_status(node->child));
        else
            follow(flow, part, depth);
    }
    /* The next round overwrites what this one leaves. */
    if (node_is_loop(node) && node->kind != CXCursor_DoStmt && flow->pending.count &&
        node_is_within(LAST(&flow->pending), node))
        flow->overwritten = flow->pending.count;
    if (node->kind == CXCursor_CallExpr && node->entity && !has_mark(node->entity, "launch"))
        follow_call(flow, node, depth);
}

void check_error_reads(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->functions) {
        const Node *function = *entry;
        if (node_space(function) != RUNS_ON_HOST || !function->child)
            continue;
        bool has_unseen_callers =
            !function->entity || (!function->entity->uses.count && !str_is(function->entity->name, "main"));
        Flow flow = {parse, MAX_STEPS, .follows_unknown = has_unseen_callers};
        follow(&flow, node_last_child(function), MAX_CALL_DEPTH);
        if (has_unseen_callers)
            leave_to_others(&flow);
    }
}
