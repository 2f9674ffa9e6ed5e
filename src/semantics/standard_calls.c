/* Uses of the standard library that nvcc compiles for the device, and clang does not. */
#include "semantics/checks.h"
#include "syntax/expressions.h"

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

static bool has_device_functor(const Parse *parse) {
    FOR_EACH (Node *const, function, &parse->functions)
        if ((*function)->spaces == ON_DEVICE && (*function)->entity && !(*function)->entity->is_builtin &&
            str_is((*function)->entity->name, "operator()"))
            return true;
    return false;
}

/* Any of them may be asked about such a functor, in an instance that the parse does not see. */
static void check_call_traits(Parse *parse) {
    FOR_EACH (Text *const, text, &parse->unit->texts) {
        const Source *source = (*text)->source;
        for (At at = 3; at + 1 < source->tokens.count; at++)
            if (is_punctuator(source, at + 1, '<') && is_punctuator(source, at - 1, COLONS) &&
                token_is(source, at - 2, "std") && token_has_trait(source, at, TRAIT_CALL_TRAIT))
                parse_tell(parse, (Place){*text, token(source, at)->offset},
                           (Fact){FACT_FINDING, .end = token_end(source, at), .text = str("call-trait")});
    }
}

void check_standard_calls(Parse *parse) {
    if (parse->pass != PASS_DEVICE)
        return;
    if (has_device_functor(parse))
        check_call_traits(parse);
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *call = *entry;
        if (call->kind == CXCursor_CallExpr && call->entity && call->entity->is_builtin && call->function &&
            node_space(call) != RUNS_ON_HOST)
            check_call(parse, call);
    }
}
