/* In HIP 6 each call of the runtime overwrites the last error, so a launch's must be read before the next. */
#include "semantics/checks.h"

enum { MAX_CALL_DEPTH = 3, MAX_STEPS = 2000 };

typedef enum { NO_LAUNCH, LAUNCHED, OVERWRITTEN } State;

static bool is_runtime_call(const Parse *parse, const Entity *callee) {
    const NameRow *row = callee->is_builtin && callee->word ? callee->word->rows : NULL;
    return row && row->kind == KIND_FUNCTION &&
           row->library == parse->unit->reader->project->tables->runtime && row->target == TARGET_RENAMED &&
           !has_mark(callee, "keeps-last-error");
}

/* A function that is not known, or too long to search, may. */
static bool may_read_error(const Node *node, int depth, int *steps) {
    const Entity *callee = node->kind == CXCursor_CallExpr ? node->entity : NULL;
    if (--*steps <= 0 || has_mark(callee, "reads-last-error"))
        return true;
    if (callee && !callee->is_builtin && callee->cursor.kind == CXCursor_FunctionDecl &&
        (!callee->definition || depth == 0 || may_read_error(callee->definition, depth - 1, steps)))
        return true;
    FOR_EACH_CHILD(part, node)
    if (may_read_error(part, depth, steps))
        return true;
    return false;
}

static State follow(Parse *parse, const Node *node, State state) {
    if (node->kind == CXCursor_LambdaExpr || cursor_is_function(node->kind))
        return state;
    FOR_EACH_CHILD(part, node) {
        /* What a branch calls is not sure to run: mostly it reports the error of the call before it. */
        bool is_branch = node->kind == CXCursor_IfStmt && part != node->child;
        bool is_report = is_branch && state == OVERWRITTEN;
        State after = follow(parse, part, is_report ? NO_LAUNCH : state);
        bool stays = is_report ? after == NO_LAUNCH : is_branch && after == OVERWRITTEN && state == LAUNCHED;
        state = stays ? state : after;
    }
    const Entity *callee = node->kind == CXCursor_CallExpr ? node->entity : NULL;
    if (!callee)
        return state;
    if (has_mark(callee, "launch") || (callee->spaces & ON_GRID))
        return LAUNCHED;
    if (has_mark(callee, "reads-last-error") && state == OVERWRITTEN)
        tell_finding(parse, node, "late-error-check", callee->name);
    if (state == NO_LAUNCH || has_mark(callee, "reads-last-error"))
        return NO_LAUNCH;
    if (callee->is_builtin)
        return is_runtime_call(parse, callee) ? OVERWRITTEN : state;
    return may_read_error(node, MAX_CALL_DEPTH, &(int){MAX_STEPS}) ? NO_LAUNCH : state;
}

void check_error_reads(Parse *parse) {
    FOR_EACH (Node *const, function, &parse->functions)
        if (node_space(*function) == RUNS_ON_HOST && (*function)->child)
            follow(parse, node_last_child(*function), NO_LAUNCH);
}
