/* Where a function, an operator or a conversion of numbers means something else in HIP. Most findings only
 * bring in a header, whose overloads then win. */
#include "semantics/numbers.h"
#include "semantics/checks.h"

#include <string.h>

static bool is_integer(CXType type) {
    return type.kind > CXType_Bool && type.kind <= CXType_Int128;
}

static bool is_below_int(CXType type) {
    return (type.kind == CXType_Bool || is_integer(type)) && clang_Type_getSizeOf(type) < 4;
}

static CXType written_type(const Node *value) {
    return node_type(node_inner(value));
}

/* False if it is no constant. */
static bool read_constant(const Node *node, double *value) {
    CXEvalResult result = clang_Cursor_Evaluate(node->cursor);
    CXEvalResultKind kind = result ? clang_EvalResult_getKind(result) : CXEval_UnExposed;
    if (kind == CXEval_Float)
        *value = clang_EvalResult_getAsDouble(result);
    else if (kind == CXEval_Int)
        *value = (double)clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return kind == CXEval_Float || kind == CXEval_Int;
}

/* HIP goes through float, which matters if that lands halfway between two bfloat16 values. */
static bool may_round_twice(const Node *operand) {
    double value;
    if (is_below_int(written_type(operand)))
        return false;
    if (!read_constant(operand, &value))
        return true;
    float nearest = (float)value;
    uint32_t bits;
    memcpy(&bits, &nearest, sizeof bits);
    return (bits & 0xffff) == 0x8000 && (double)nearest != value;
}

static bool converts_otherwise(const Node *call, const Node *operand) {
    if (has_mark(call->entity, "rounded-to-bfloat16"))
        return may_round_twice(operand);
    if (has_mark(call->entity, "integer-into-half"))
        return node_space(call) != RUNS_ON_DEVICE;
    return has_mark(call->entity, "converted");
}

static bool has_other_result_type(Parse *parse, const Node *call) {
    Nodes arguments = node_arguments(parse, call);
    if (call->is_unresolved || arguments.count == 0)
        return false;
    CXType first = written_type(arguments.items[0]);
    if (has_mark(call->entity, "float-overload"))
        return first.kind == CXType_Float;
    if (node_space(call) == RUNS_ON_HOST)
        return false;
    if (has_mark(call->entity, "power"))
        return first.kind == CXType_Float &&
               clang_getArgType(clang_getCursorType(call->entity->cursor), 1).kind == CXType_Int;
    if (has_mark(call->entity, "extreme"))
        return is_below_int(first) && node_type(call).kind == CXType_Int &&
               written_type(arguments.items[arguments.count - 1]).kind == first.kind;
    return has_mark(call->entity, "int-test");
}

/* The prelude's functors have no bodies, in which the comparison would be found. */
static bool compares_halves(Parse *parse, const Node *call) {
    CXType operand = clang_Type_getTemplateArgumentAsType(node_type(call), 0);
    const Entity *type = entity_of_type(parse, operand);
    return has_mark(type, "half-pair") || (has_mark(call->entity, "loose-order") && has_mark(type, "half"));
}

static bool is_wide_atomic(Parse *parse, const Node *call) {
    Nodes arguments = node_arguments(parse, call);
    CXType place = arguments.count ? clang_getPointeeType(node_type(arguments.items[0])) : (CXType){0};
    return (place.kind == CXType_Record || is_integer(place)) && clang_Type_getSizeOf(place) == 16;
}

static bool is_norm_of_complex(Parse *parse, const Node *call) {
    return str_is(call->entity->name, "norm") && node_arguments(parse, call).count < 2;
}

/* libcu++ gives such an object a lock. */
static bool is_wide_atomic_object(const Node *call) {
    enum { WIDEST = 8 };
    CXType owner =
        str_starts(call->entity->mark, str("atomic")) && call->entity->cursor.kind == CXCursor_CXXMethod
            ? clang_getCursorType(clang_getCursorSemanticParent(call->entity->cursor))
            : (CXType){0};
    return owner.kind == CXType_Record &&
           clang_Type_getSizeOf(clang_Type_getTemplateArgumentAsType(owner, 0)) > WIDEST;
}

/* The finding for a call that is left as it stands, or NULL. */
static const char *finding_at_call(Parse *parse, const Node *call) {
    const Entity *callee = call->entity;
    if (has_mark(callee, "math-range"))
        return node_space(call) != RUNS_ON_HOST && !is_norm_of_complex(parse, call) ? "math-range" : NULL;
    if (has_mark(callee, "bessel"))
        return node_space(call) != RUNS_ON_HOST ? "bessel" : NULL;
    if (has_mark(callee, "device-half"))
        return node_space(call) != RUNS_ON_DEVICE ? "device-half" : NULL;
    if (has_mark(callee, "any-size-atomic"))
        return is_wide_atomic(parse, call) ? "wide-atomic" : NULL;
    if (is_wide_atomic_object(call))
        return "wide-atomic";
    if (has_mark(callee, "loose-order") || has_mark(callee, "strict-order"))
        return compares_halves(parse, call) ? "half-comparison" : NULL;
    if (has_mark(callee, "half-comparison") && !call->is_unresolved)
        return "half-comparison";
    return has_other_result_type(parse, call) ? "result-type" : NULL;
}

bool check_number_call(Parse *parse, const Node *call, const Node *operand) {
    const char *finding = finding_at_call(parse, call);
    const Node *name = finding ? node_callee(call) : NULL;
    if (finding)
        tell_finding(parse, name ? name : call, finding, call->entity->name);
    else if (operand && converts_otherwise(call, operand))
        tell_conversion(parse, call, operand, "converted", "converted-implicitly");
    else
        return has_mark(call->entity, "rounded-to-bfloat16") || has_mark(call->entity, "integer-into-half");
    return true;
}

/* Out of range, NVIDIA GPUs saturate at 32 or 64 bits. AMD's do so at 32, if the compiler cannot see the
 * value, and they make an unsigned char of a signed word. */
static bool may_not_saturate(CXType target, const Node *operand) {
    long long size = clang_Type_getSizeOf(target);
    double value, limit = size == 8 ? 0x1p64 : 0x1p32;
    if (size > 8)
        return false;
    if (!read_constant(operand, &value))
        return size == 8 || target.kind == CXType_UChar;
    bool is_signed = target.kind >= CXType_Char_S;
    return is_signed ? !(value >= -limit / 2 && value < limit / 2) : !(value > -1 && value < limit);
}

/* Even a cast does its work in an implicit conversion. */
static void check_implicit_conversion(Parse *parse, const Node *node) {
    if (!node->child || node->child->next || node_space(node) == RUNS_ON_HOST || !is_integer(node_type(node)))
        return;
    enum CXTypeKind from = node_type(node->child).kind;
    if ((from == CXType_Float || from == CXType_Double) && may_not_saturate(node_type(node), node->child))
        tell_conversion(parse, node, node->child, "saturated", "saturated-implicitly");
}

typedef struct {
    Parse *parse;
    const Node *list;
    const Node *value;
} Filling;

static CXType element_of(CXType type) {
    while (type.kind == CXType_ConstantArray)
        type = type_bare(clang_getArrayElementType(type));
    return type;
}

/* Takes one value. */
static void check_listed_value(Filling *filling, CXType target) {
    const Node *value = filling->value;
    filling->value = value->next;
    CXType given = node_type(value);
    const Entity *half = is_integer(target) ? entity_of_type(filling->parse, given) : NULL;
    bool is_rounded = (is_integer(given) || given.kind == CXType_Double) &&
                      has_mark(entity_of_type(filling->parse, target), "bfloat16") && may_round_twice(value);
    if (is_rounded || has_mark(half, "half") || has_mark(half, "bfloat16"))
        tell_conversion(filling->parse, filling->list, value, "converted", "converted-implicitly");
}

static enum CXVisitorResult check_listed_member(CXCursor field, CXClientData context) {
    Filling *filling = context;
    CXType type = type_bare(clang_getCursorType(field));
    long long count = filling->value->kind == CXCursor_InitListExpr ? 1 : clang_getArraySize(type);
    do
        check_listed_value(filling, element_of(type));
    while (filling->value && --count > 0);
    return filling->value ? CXVisit_Continue : CXVisit_Break;
}

/* libclang shows the values in an aggregate's braces without their conversions. */
static void check_list(Parse *parse, const Node *list) {
    Filling filling = {parse, list, list->child};
    CXType type = node_type(list);
    bool is_copy = filling.value && clang_equalTypes(node_type(filling.value), type);
    if (type.kind == CXType_Record && filling.value && !is_copy)
        clang_Type_visitFields(type, check_listed_member, &filling);
    while (type.kind != CXType_Record && filling.value)
        check_listed_value(&filling, element_of(type));
}

/* To HIP, the braces in  pair = {a, b}  may as well be those of the type for raw bits. */
static void check_braced_assignment(Parse *parse, const Node *call) {
    const Entity *type = call->entity && call->child && str_is(call->entity->name, "operator=")
                             ? entity_of_type(parse, node_type(call->child))
                             : NULL;
    const Node *value = has_mark(type, "half-pair") ? node_inner(node_last_child(call)) : NULL;
    Extent braces = value && value->child ? node_extent(parse, value) : (Extent){0};
    if (!braces.text || !is_punctuator(braces.text->source, braces.span.first, '{'))
        return;
    if (node_has_generic_type(node_inner(call->child)))
        tell_conversion(parse, call, value, "generic-assignment", "braced-assignment");
    else
        tell_finding_on(parse, value, str("braced-assignment"), type->name, false);
}

void check_number_use(Parse *parse, const Node *node) {
    if (node->kind == CXCursor_UnexposedExpr || node_is_cast(node))
        check_implicit_conversion(parse, node);
    else if (node->kind == CXCursor_InitListExpr)
        check_list(parse, node);
    else if (node->kind == CXCursor_CallExpr)
        check_braced_assignment(parse, node);
    else if (node->kind == CXCursor_MemberRefExpr && has_mark(node->entity, "raw-lane"))
        tell_finding_on(parse, node, node->entity->mark, node->entity->name, false);
}

static enum CXVisitorResult check_raw_member(CXCursor field, CXClientData parse) {
    const Entity *member = entity_of(parse, field);
    FOR_EACH (Node *const, entry, &member->values) {
        const Node *value = (*entry)->kind == CXCursor_InitListExpr ? (*entry)->child : *entry;
        Value known = value ? node_value(value) : known_value(0);
        if (!known.known || known.number != 0)
            tell_finding_on(parse, value, str("raw-bits"), member->name, false);
    }
    return CXVisit_Continue;
}

static enum CXChildVisitResult check_if_raw(CXCursor cursor, CXCursor parent, CXClientData parse) {
    (void)parent;
    if (cursor.kind == CXCursor_StructDecl && clang_Cursor_hasAttrs(cursor) &&
        has_mark(entity_of(parse, cursor), "raw-half"))
        clang_Type_visitFields(clang_getCursorType(cursor), check_raw_member, parse);
    return CXChildVisit_Continue;
}

void check_raw_halves(Parse *parse) {
    clang_visitChildren(clang_getTranslationUnitCursor(parse->tree), check_if_raw, parse);
}
