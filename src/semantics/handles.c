/* CUdeviceptr and its like are integers, and what they become are pointers. Each conversion between a handle
 * and a number is looked at: some need no cast, most can have one, and some would lose bits or their sense.
 */
#include "semantics/checks.h"
#include "semantics/errors.h"
#include "syntax/expressions.h"

static enum CXBinaryOperatorKind operation_of(const Node *node) {
    return node && node->kind == CXCursor_BinaryOperator ? clang_getCursorBinaryOperatorKind(node->cursor)
                                                         : CXBinaryOperator_Invalid;
}

static bool is_sum(const Node *node) {
    return operation_of(node) == CXBinaryOperator_Add || operation_of(node) == CXBinaryOperator_Sub;
}

static bool is_call_of(const Node *node, const char *mark) {
    return node && node_inner(node)->kind == CXCursor_CallExpr && has_mark(node_inner(node)->entity, mark);
}

/* The handle in a call of its conversion to a number. */
static const Node *handle_in(const Node *conversion) {
    const Node *member = node_inner(conversion)->child;
    return member ? member->child : NULL;
}

static bool is_address(Parse *parse, const Node *handle) {
    return handle && has_mark(entity_of_type(parse, node_type(handle)), "address");
}

static bool is_zero(const Node *node) {
    node = node_inner(node);
    /* An instance shows the value of its template's parameter as a name of no variable. */
    bool is_given = node->in_instance && node->kind == CXCursor_DeclRefExpr &&
                    (!node->entity || node->entity->cursor.kind == CXCursor_NonTypeTemplateParameter);
    Value value = is_given || node->kind == CXCursor_IntegerLiteral ? node_value(node) : UNKNOWN_VALUE;
    return node->kind == CXCursor_GNUNullExpr || (value.known && value.number == 0);
}

static bool is_wide(CXType type) {
    return clang_Type_getSizeOf(type) >= (long long)sizeof(uint64_t);
}

/* How many addresses a sum adds up; more than one if it subtracts any. */
static int addresses_in(Parse *parse, const Node *node) {
    node = node_inner(node);
    if (!is_sum(node) || !node->child || !node->child->next)
        return is_call_of(node, "from-handle") && is_address(parse, handle_in(node));
    return addresses_in(parse, node->child) +
           addresses_in(parse, node->child->next) * (operation_of(node) == CXBinaryOperator_Sub ? 2 : 1);
}

/* Is it an address and some bytes, which becomes an address again? */
static bool is_step(Parse *parse, const Node *sum) {
    while (is_sum(node_outer(sum)->parent))
        sum = node_outer(sum)->parent;
    const Node *user = node_outer(sum)->parent;
    bool makes_pointer = user && node_is_cast(user) && node_type(user).kind == CXType_Pointer;
    return is_sum(sum) && addresses_in(parse, sum) == 1 && (makes_pointer || is_call_of(user, "to-handle"));
}

static void tell(Parse *parse, const Node *node, const char *finding, const Node *handle) {
    const Entity *type = entity_of_type(parse, node_type(handle));
    if (type)
        tell_finding_on(parse, node, str(finding), type->name, node_has_generic_type(node_inner(handle)));
}

static void check_cast(Parse *parse, const Node *cast, const Node *handle, bool loses_bits) {
    Place keyword = node_spelled(parse, cast);
    if (loses_bits || (cast->kind == CXCursor_CXXStaticCastExpr && node_has_generic_type(node_inner(handle))))
        tell(parse, cast, "handle-misused", handle);
    else if (cast->kind == CXCursor_CXXStaticCastExpr)
        parse_tell(parse, keyword,
                   (Fact){FACT_REPAIR, .end = keyword.offset + (uint32_t)strlen("static_cast"),
                          .number = SIDE_BETWEEN, .text = str("reinterpret_cast")});
}

static void check_as_number(Parse *parse, const Node *conversion) {
    const Node *handle = handle_in(conversion);
    const Node *outer = node_outer(conversion);
    const Node *user = outer->parent;
    if (!handle || !user || node_type(outer).kind == CXType_Bool || is_call_of(user, "to-handle"))
        return;
    enum CXBinaryOperatorKind operation = operation_of(user);
    bool is_equality = operation == CXBinaryOperator_EQ || operation == CXBinaryOperator_NE;
    bool compares = is_equality || node_is_ordering(user);
    const Node *other = user->child == outer ? outer->next : user->child;
    bool computes = user->kind == CXCursor_UnaryOperator ||
                    (operation != CXBinaryOperator_Invalid && operation != CXBinaryOperator_Assign);
    if (compares && other && (is_call_of(other, "from-handle") || (is_equality && is_zero(other))))
        return;
    if (node_is_cast(user))
        check_cast(parse, user, handle, !is_wide(node_type(user)));
    else if (is_sum(user) && is_step(parse, user))
        tell(parse, handle, "address-step", handle);
    else if (compares || (is_wide(node_type(outer)) && (!computes || is_address(parse, handle))))
        tell(parse, handle, is_wide(node_type(conversion)) ? "handle-as-number" : "handle-as-signed", handle);
    else
        tell(parse, handle, "handle-misused", handle);
}

static void check_from_number(Parse *parse, const Node *construction) {
    const Node *number = node_last_child(construction);
    const Node *user = node_outer(construction)->parent;
    if (!number || is_zero(number) || is_call_of(number, "from-handle") || is_step(parse, node_inner(number)))
        return;
    bool has_lost_bits = !is_wide(node_type(node_inner(number))) && !node_value(number).known;
    if (user && node_is_cast(user))
        check_cast(parse, user, construction, false);
    else
        tell(parse, number, has_lost_bits ? "handle-misused" : "number-as-handle", construction);
}

void check_handle(Parse *parse, const Node *call) {
    Nodes arguments = node_arguments(parse, call);
    if (has_mark(call->entity, "from-handle"))
        check_as_number(parse, call);
    else if (has_mark(call->entity, "to-handle"))
        check_from_number(parse, call);
    else if (has_mark(call->entity, "other-handle") && node_last_child(call))
        tell(parse, node_last_child(call), "number-as-handle", call);
    else if (arguments.count)
        tell(parse, arguments.items[0],
             has_mark(call->entity, "step-handle") && is_address(parse, arguments.items[0])
                 ? "address-advance"
                 : "handle-misused",
             arguments.items[0]);
}

static size_t position_of_parameter(const Source *source, At parameter) {
    size_t position = 0;
    for (At at = parameter; at && parameter - at < WALK_LIMIT && !token_is(source, at, "template");
         at = token_before(source, at))
        position += is_punctuator(source, at, ',');
    return position;
}

/* In Owner<CUdeviceptr, 0>, HIP's handle needs nullptr. The prelude's is a class, which no template takes as
 * a value, so there the parameter takes the number. */
bool repair_null_handle(Parse *parse, const Error *error) {
    Place use = place_spelled(parse, error->note->location);
    At parameter = place_token(error->place);
    At name = parameter ? place_token(use) : 0;
    if (!name || !is_punctuator(use.text->source, name + 1, '<'))
        return false;
    const Source *source = use.text->source;
    const Source *head = error->place.text->source;
    Spans arguments = split_list(parse->arena, source, name + 1, angle_close(source, name + 1));
    size_t position = position_of_parameter(head, parameter);
    Span zero = position < arguments.count ? arguments.items[position] : (Span){0};
    if (zero.first != zero.last || !token_in(source, zero.first, "0 0u 0U 0L 0UL 0ull 0ULL"))
        return false;
    parse_tell(parse, (Place){use.text, token(source, zero.first)->offset},
               (Fact){FACT_REPAIR, .end = token_end(source, zero.first), .number = SIDE_BETWEEN,
                      .text = str("nullptr")});
    parse_patch(parse, error->place.text,
                (Edit){.start = token(head, parameter - 1)->offset,
                       .end = token_end(head, parameter - 1),
                       .text = str("auto")});
    return true;
}
