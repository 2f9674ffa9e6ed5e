/* Calls of the standard library that nvcc compiles for the device, and clang does not. */
#include "semantics/checks.h"

/* nvcc passes the bytes of an object. */
static void check_printed(Parse *parse, const Node *value) {
    const Entity *type = entity_of_type(parse, node_type(value));
    if (type && node_type(value).kind == CXType_Record && !str_starts(type->name, str("__hip_builtin")))
        tell_finding(parse, value, "printed-object", type->name);
}

/* Both GPUs take it for a double, but HIP's math functions have no overloads for it. */
static void check_long_double(Parse *parse, const Node *value) {
    if (node_type(node_unconverted(value)).kind == CXType_LongDouble)
        tell_finding_on(parse, value, str("long-double-argument"), str(""), false);
}

static bool is_math_function(const Entity *callee) {
    enum CXTypeKind result = clang_getCanonicalType(clang_getCursorResultType(callee->cursor)).kind;
    return callee->cursor.kind != CXCursor_CXXMethod && result >= CXType_Bool &&
           result <= CXType_LongDouble && !str_starts(callee->name, str("operator"));
}

/* What is checked is the object of a member function, or else the last argument. */
static void check_throwing_call(Parse *parse, const Node *call) {
    const Node *name = node_callee(call);
    Nodes arguments = node_arguments(parse, call);
    const Node *holder = name && name->kind == CXCursor_MemberRefExpr ? name->child
                         : arguments.count                            ? LAST(&arguments)
                                                                      : NULL;
    if (holder)
        tell_finding_on(parse, holder, str("throwing-access"), call->entity->name, false);
}

static void check_call(Parse *parse, const Node *call) {
    if (has_mark(call->entity, "throws")) {
        check_throwing_call(parse, call);
        return;
    }
    bool prints = str_is(call->entity->name, "printf");
    if (!prints && !is_math_function(call->entity))
        return;
    Nodes arguments = node_arguments(parse, call);
    FOR_EACH (Node *const, argument, &arguments)
        (prints ? check_printed : check_long_double)(parse, *argument);
}

void check_standard_calls(Parse *parse) {
    if (parse->pass != PASS_DEVICE)
        return;
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *call = *entry;
        if (call->kind == CXCursor_CallExpr && call->entity && call->entity->is_builtin && call->function &&
            node_space(call) != RUNS_ON_HOST)
            check_call(parse, call);
    }
}
