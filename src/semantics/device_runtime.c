/* Calls that need the runtime, in code that is compiled for the device. HIP has no runtime there. */
#include "semantics/checks.h"

/* One with rows for the device has a stand-in there, and those that return nothing are the device's own. */
static bool is_host_call_on_both(const Parse *parse, const Node *call) {
    const Entity *callee = call->kind == CXCursor_CallExpr ? call->entity : NULL;
    return callee && node_space(call) == RUNS_ON_BOTH && is_runtime_entry(parse, callee) &&
           str_starts(callee->word->rows->cuda, str("cuda")) && !callee->word->has_device_rows &&
           node_type(call).kind != CXType_Void;
}

/* CUB's functions for the whole device, as the prelude has them. */
static bool launches_on_device(Parse *parse, const Node *call) {
    const Entity *callee = call->kind == CXCursor_CallExpr ? call->entity : NULL;
    if (!callee || !callee->is_builtin || node_space(call) != RUNS_ON_DEVICE)
        return false;
    CXCursor owner = clang_getCursorSemanticParent(callee->cursor);
    return clang_CXXMethod_isStatic(callee->cursor) &&
           str_starts(parse_string(parse, clang_getCursorSpelling(owner)), str("Device"));
}

static void follow(Parse *parse, const Node *node, Map *seen, Nodes *pending) {
    Node *callee = node->kind == CXCursor_CallExpr && node->entity ? node->entity->definition : NULL;
    if (node->entity && is_host_call_on_both(parse, node))
        tell_finding(parse, node, "reached-host-call", node->entity->name);
    else if (callee && map_add(parse->arena, seen, str_copy(parse->arena, BYTES_OF(callee->order))))
        PUSH(parse->arena, pending, callee);
    FOR_EACH_CHILD (part, node)
        follow(parse, part, seen, pending);
}

/* With separate compilation, CUDA has a runtime on the device too, so a kernel may really make the call. */
static void tell_reached_calls(Parse *parse) {
    Map seen = {0};
    Nodes pending = {0};
    FOR_EACH (Node *const, function, &parse->functions)
        if (node_space(*function) == RUNS_ON_DEVICE)
            PUSH(parse->arena, &pending, *function);
    while (pending.count)
        follow(parse, pending.items[--pending.count], &seen, &pending);
}

void check_device_runtime(Parse *parse) {
    if (parse->pass != PASS_DEVICE)
        return;
    bool has_host_call = false;
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        if (launches_on_device(parse, node)) {
            tell_finding(parse, node, "device-launch", node->entity->name);
        } else if (is_host_call_on_both(parse, node)) {
            tell_finding_on(parse, node, str("host-runtime-call"), node->entity->name, false);
            has_host_call = true;
        }
    }
    if (has_host_call)
        tell_reached_calls(parse);
}
