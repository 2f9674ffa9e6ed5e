/* CUDA's vector types have no operators, so projects write their own. HIP's have, and they compete. Each use
 * must go on calling the project's, unless HIP's does the same. */
#include "semantics/checks.h"
#include "syntax/expressions.h"

/* The signs of HIP's operators; and those among them that are no templates, and so tie with the project's. */
static const char HIP_SIGNS[] = "+ - * / % & | ^ << >> == != ~ ++ -- += -= *= /= %= &= |= ^= <<= >>=";
static const char TYING_SIGNS[] = "* / ++ -- += -= *= /=";
/* Those that take any type beside a vector. */
static const char ANY_OPERAND_SIGNS[] = "+ - * / % & | ^ << >> == !=";
enum { MAX_BASE_DEPTH = 4 };

static Str sign_of(const Entity *function) {
    Str sign = function && !function->is_builtin && str_starts(function->name, str("operator"))
                   ? str_from(function->name, strlen("operator"))
                   : str("");
    return sign.length && str_in(sign, HIP_SIGNS) ? sign : str("");
}

static CXType parameter_type(CXCursor function, unsigned index) {
    return type_bare(clang_getArgType(clang_getCursorType(function), index));
}

static bool is_number(CXType type) {
    return type.kind >= CXType_Bool && type.kind <= CXType_LongDouble;
}

static bool is_mutable_reference(CXType type) {
    type = clang_getCanonicalType(type);
    return type.kind == CXType_LValueReference && !clang_isConstQualifiedType(clang_getPointeeType(type));
}

static bool is_volatile(CXType type) {
    return type.kind != CXType_Invalid &&
           clang_isVolatileQualifiedType(clang_getNonReferenceType(clang_getCanonicalType(type)));
}

typedef struct {
    const Node *function;
    Str sign;
    size_t length;
    size_t terms;
} Body;

/* 1 for the left operand, or its component of this term; 2 for the right; else 0. */
static int operand_in(Parse *parse, const Body *body, const Node *node, bool is_whole) {
    node = node_inner(node);
    bool has_member = node->kind == CXCursor_MemberRefExpr && node->entity && node->child;
    if (has_member && (is_whole || node->entity->name.data[0] != "xyzw"[body->terms]))
        return 0;
    node = has_member ? node_inner(node->child) : node;
    if (node->kind != CXCursor_DeclRefExpr ||
        (!is_whole && has_member != (vector_length(parse, node_type(node)) > 0)))
        return 0;
    int position = 0;
    FOR_EACH_CHILD (parameter, body->function)
        if (parameter->kind == CXCursor_ParmDecl && ++position && parameter->entity == node->entity)
            return position;
    return 0;
}

static bool is_term(Parse *parse, Body *body, const Node *node) {
    Str sign = parse_string(
        parse, clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(node->cursor)));
    Str bare = str_slice(body->sign, 0, body->sign.length - str_ends(body->sign, str("=")));
    if (body->terms == body->length || (!str_equal(sign, body->sign) && !str_equal(sign, bare)))
        return false;
    int left = operand_in(parse, body, node->child, false);
    int right = operand_in(parse, body, node->child->next, false);
    /* Where a sum goes, if not to its place in a list. */
    const Node *user = node_outer(node)->parent;
    const Node *target = clang_getCursorBinaryOperatorKind(user->cursor) == CXBinaryOperator_Assign
                             ? node_inner(user->child)
                             : NULL;
    bool is_placed = target ? target->entity && target->entity->name.data[0] == "xyzw"[body->terms] &&
                                  (str_equal(bare, body->sign) || operand_in(parse, body, target, false) == 1)
                            : str_equal(sign, body->sign);
    body->terms++;
    return is_placed && ((left == 1 && right == 2) || (left == 2 && right == 1 && str_in(sign, "+ *")));
}

static bool does_what_hips_does(Parse *parse, const Entity *function);

/* The body of += as:  a = a + b; return a;  */
static bool delegates(Parse *parse, const Body *body, const Node *statements) {
    const Node *first = statements->child ? node_inner(statements->child) : NULL;
    const Node *last = first ? statements->child->next : NULL;
    if (!first || first->kind != CXCursor_CallExpr || !first->entity ||
        !str_is(first->entity->name, "operator=") ||
        (last && (last->next || last->kind != CXCursor_ReturnStmt || !last->child ||
                  operand_in(parse, body, last->child, true) != 1)))
        return false;
    Nodes sides = node_arguments(parse, first);
    const Node *sum = sides.count == 2 ? node_inner(sides.items[1]) : NULL;
    if (!sum || sum->kind != CXCursor_CallExpr || !sign_of(sum->entity).length ||
        !str_equal(str_format(parse->arena, "%.*s=", STR_ARG(sign_of(sum->entity))), body->sign))
        return false;
    Nodes operands = node_arguments(parse, sum);
    return operands.count == 2 && operand_in(parse, body, sides.items[0], true) == 1 &&
           operand_in(parse, body, node_unconverted(operands.items[0]), true) == 1 &&
           operand_in(parse, body, node_unconverted(operands.items[1]), true) == 2 &&
           clang_equalTypes(parameter_type(sum->entity->cursor, 1),
                            parameter_type(body->function->cursor, 1)) &&
           does_what_hips_does(parse, sum->entity);
}

/* One term for each component in turn, and nothing else that computes or decides. */
static bool is_componentwise(Parse *parse, Body *body, const Node *node) {
    bool is_operation =
        node->kind == CXCursor_BinaryOperator || node->kind == CXCursor_CompoundAssignOperator;
    if (is_operation && node->child && node->child->next &&
        clang_getCursorBinaryOperatorKind(node->cursor) != CXBinaryOperator_Assign &&
        clang_getCursorBinaryOperatorKind(node->cursor) != CXBinaryOperator_Comma)
        return is_term(parse, body, node);
    bool is_plumbing = is_operation || node->kind == CXCursor_CompoundStmt ||
                       node->kind == CXCursor_ReturnStmt || node->kind == CXCursor_DeclStmt ||
                       node->kind == CXCursor_VarDecl || node->kind == CXCursor_TypeRef ||
                       node->kind == CXCursor_InitListExpr || node->kind == CXCursor_DeclRefExpr ||
                       node->kind == CXCursor_MemberRefExpr || node->kind == CXCursor_CXXFunctionalCastExpr ||
                       node_inner(node) != node ||
                       (node->kind == CXCursor_CallExpr && node->entity && node->entity->is_builtin &&
                        vector_length(parse, node_type(node)) == body->length);
    FOR_EACH_CHILD (part, node)
        is_plumbing = is_plumbing && is_componentwise(parse, body, part);
    return is_plumbing;
}

static enum CXVisitorResult take_type(CXCursor field, CXClientData type) {
    *(CXType *)type = type_bare(clang_getCursorType(field));
    return CXVisit_Break;
}

/* HIP's converts a scalar to the type of the components first, and gives a vector of the operand's type. */
static bool does_what_hips_does(Parse *parse, const Entity *function) {
    CXType left = parameter_type(function->cursor, 0);
    CXType right = parameter_type(function->cursor, 1);
    CXType vector = vector_length(parse, left) ? left : right;
    CXType result = type_bare(clang_getCursorResultType(function->cursor));
    CXType component = {0};
    Body body = {function->definition, sign_of(function), vector_length(parse, vector), 0};
    if (!body.function || !body.length || (result.kind != CXType_Void && !clang_equalTypes(result, vector)))
        return false;
    clang_Type_visitFields(vector, take_type, &component);
    return (clang_equalTypes(left, right) || clang_equalTypes(left, component) ||
            clang_equalTypes(right, component)) &&
           (delegates(parse, &body, node_last_child(body.function)) ||
            (is_componentwise(parse, &body, node_last_child(body.function)) && body.terms == body.length));
}

static bool ties_with_hips(Parse *parse, const Entity *function) {
    CXType left = parameter_type(function->cursor, 0);
    Str sign = sign_of(function);
    return function->cursor.kind == CXCursor_FunctionDecl && sign.length && str_in(sign, TYING_SIGNS) &&
           vector_length(parse, left) &&

           (str_in(sign, "++ --") || clang_equalTypes(left, parameter_type(function->cursor, 1)));
}

/* Only one that is declared once, and outside macros, can be put behind an #if. HIP's take nothing volatile.
 */
static bool is_left_to_hip(Parse *parse, const Entity *function) {
    const Node *definition = function->definition;
    CXType type = clang_getCursorType(function->cursor);
    return definition && !is_volatile(clang_getArgType(type, 0)) && !is_volatile(clang_getArgType(type, 1)) &&
           clang_equalCursors(definition->cursor, function->cursor) &&
           place_equal(node_spelled(parse, definition), node_written(parse, definition)) &&
           does_what_hips_does(parse, function);
}

static void check_declaration(Parse *parse, const Node *function) {
    Place keyword = node_spelled(parse, function);
    At at = place_token(keyword);
    if (!at || function->in_instance || !ties_with_hips(parse, function->entity))
        return;
    if (is_left_to_hip(parse, function->entity)) {
        parse_tell(parse, keyword,
                   (Fact){FACT_OPERATOR, .end = node_written_end(parse, function).offset,
                          .text = function->entity->name});
        return;
    }
    if (str_ends(function->entity->name, str("=")) && function->entity->definition == function &&
        function->spaces != ON_DEVICE && !does_what_hips_does(parse, function->entity))
        parse_tell(parse, keyword,
                   (Fact){FACT_FINDING, .text = str("vector-assignment"), .detail = function->entity->name});
    const Token *first = token(keyword.text->source, qualified_start(keyword.text->source, at));
    parse_tell(parse, (Place){keyword.text, first->offset},
               (Fact){FACT_FINDING, .end = first->offset + first->length, .text = str("preferred-operator"),
                      .detail = function->entity->name});
}

typedef struct {
    Parse *parse;
    int depth;
    bool found;
} BaseSearch;

static bool is_or_extends_vector(Parse *parse, CXType type, int depth);

static enum CXChildVisitResult search_base(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    BaseSearch *search = data;
    if (cursor.kind == CXCursor_CXXBaseSpecifier)
        search->found |= is_or_extends_vector(search->parse, clang_getCursorType(cursor), search->depth - 1);
    return CXChildVisit_Continue;
}

static bool is_or_extends_vector(Parse *parse, CXType type, int depth) {
    BaseSearch search = {parse, depth, vector_length(parse, type) > 0};
    if (!search.found && depth > 0 && type_bare(type).kind == CXType_Record)
        clang_visitChildren(clang_getTypeDeclaration(type_bare(type)), search_base, &search);
    return search.found;
}

static const char *spelling_of(Parse *parse, CXType type) {
    return parse_string(parse, clang_getTypeSpelling(clang_getCanonicalType(type))).data;
}

/* As far as they are types; the rest is deduced. */
static Str template_arguments(Parse *parse, CXCursor instance) {
    Buffer text = {.arena = parse->arena};
    for (int i = 0; i < clang_Cursor_getNumTemplateArguments(instance); i++) {
        CXType type = clang_Cursor_getTemplateArgumentType(instance, (unsigned)i);
        if (!is_number(type_bare(type)) && !vector_length(parse, type))
            break;
        buffer_format(&text, "%s%s", i ? ", " : "", spelling_of(parse, type));
    }
    return text.length ? str_format(parse->arena, "<%s>", buffer_text(&text).data) : str("");
}

/* An overload for just these types, which beats HIP's and calls the project's. Returns whether there can be
 * one. */
static bool tell_forwarder(Parse *parse, const Node *call, const Nodes *operands, bool is_instance) {
    CXCursor callee = call->entity->cursor;
    CXCursor declaration =
        is_instance ? clang_getCanonicalCursor(clang_getSpecializedCursorTemplate(callee)) : callee;
    Buffer parameters = {.arena = parse->arena};
    Buffer arguments = {.arena = parse->arena};
    bool has_number = false;
    for (unsigned i = 0; i < operands->count; i++) {
        CXType wanted = clang_getArgType(clang_getCursorType(callee), i);
        CXType given = node_type(node_unconverted(operands->items[i]));
        if (is_number(type_bare(wanted)) ? !is_number(given) : !vector_length(parse, wanted))
            return false;
        has_number |= is_number(given);
        bool converts = is_number(given) && !clang_equalTypes(given, type_bare(wanted));
        buffer_format(&parameters, "%s%s %c_", i ? ", " : "",
                      spelling_of(parse, is_number(given) ? given : wanted), 'a' + i);
        buffer_format(&arguments, converts ? "%s(%s)%c_" : "%s%.0s%c_", i ? ", " : "",
                      spelling_of(parse, type_bare(wanted)), 'a' + i);
    }
    Str instance = is_instance ? template_arguments(parse, callee) : str("");
    if (callee.kind != CXCursor_FunctionDecl || (is_instance && !instance.length) ||
        clang_getCursorLexicalParent(declaration).kind == CXCursor_StructDecl ||
        clang_getCursorLexicalParent(declaration).kind == CXCursor_ClassDecl)
        return false;
    const char *name = call->entity->name.data;
    /* A template gives way to an overload for that number which some other unit has. It is for both sides,
     * since a host's unit sees no spaces, and every unit must ask for the same text. */
    Str text = str_format(
        parse->arena,
        "%s__host__ __device__ inline decltype(auto) CHIPIFY_PREFERRED %s(%s) { return %s%s%s(%s); }",
        has_number ? "template <int = 0> " : "", name, buffer_text(&parameters).data, name,
        str_ends(str(name), str("<")) ? " " : "", instance.data, buffer_text(&arguments).data);
    parse_tell(parse, place_written(parse, clang_getRangeEnd(clang_getCursorExtent(declaration))),
               (Fact){FACT_FORWARDER, .text = text});
    return true;
}

static bool is_called_by_name(Parse *parse, const Node *call) {
    Extent whole = node_extent(parse, call);
    return whole.text && is_punctuator(whole.text->source, whole.span.first + 1, COLONS) &&
           token_is(whole.text->source, whole.span.first + 2, "operator");
}

/* (::operator*)(a, b) finds the project's alone. Returns whether the use can be written so. */
static bool call_by_name(Parse *parse, const Node *call, const Nodes *operands) {
    CXCursor callee = call->entity->cursor;
    Extent left = operands->count == 2 ? node_extent(parse, operands->items[0]) : (Extent){0};
    Extent right = left.text ? node_extent(parse, operands->items[1]) : (Extent){0};
    if (!left.text || left.text != right.text || left.span.last + 2 != right.span.first ||
        call->in_instance || callee.kind != CXCursor_FunctionDecl ||
        clang_getCursorSemanticParent(callee).kind != CXCursor_TranslationUnit ||
        clang_getCursorLexicalParent(callee).kind != CXCursor_TranslationUnit)
        return false;
    const Source *source = left.text->source;
    if (token(source, left.span.last + 1)->directive ||
        !str_equal(token_text(source, left.span.last + 1), str_from(call->entity->name, strlen("operator"))))
        return false;
    parse_tell(parse, (Place){left.text, token(source, left.span.first)->offset},
               (Fact){FACT_FINDING, .end = token_end(source, right.span.last), .text = str("named-operator"),
                      .detail = call->entity->name});
    const Token *sign = token(source, left.span.last + 1);
    uint32_t start =
        sign->offset - (sign->offset == token_end(source, left.span.last) + 1 && !sign->starts_line);
    parse_tell(parse, (Place){left.text, start},
               (Fact){FACT_REPAIR, .end = sign->offset + sign->length, .text = str(",")});
    return true;
}

/* What the operator takes for an operand. A method's first is its object. */
static CXType operand_type(CXCursor callee, unsigned index) {
    if (callee.kind != CXCursor_CXXMethod)
        return clang_getArgType(clang_getCursorType(callee), index);
    return index ? clang_getArgType(clang_getCursorType(callee), index - 1)
                 : clang_getCursorType(clang_getCursorSemanticParent(callee));
}

/* An element of Thrust's device_vector is a proxy, for which the prelude has a plain reference. */
static bool is_proxy(Parse *parse, const Node *operand) {
    const Node *name = operand->kind == CXCursor_CallExpr && operand->entity && operand->entity->is_builtin
                           ? node_callee(operand)
                           : NULL;
    const Node *object = !name ? NULL : name->kind == CXCursor_MemberRefExpr ? name->child : operand->child;
    return object && has_mark(entity_of_type(parse, node_type(node_inner(object))), "gives-proxies");
}

/* The type that an operand must be cast to, unless it is to be a number; else empty. A constructor or a
 * conversion function gives a new value. A base, or a volatile view, is the same object. */
static Str needed_cast(Parse *parse, const Node *call, const Nodes *operands, unsigned index) {
    CXCursor callee = call->entity->cursor;
    const Node *operand = node_unconverted(operands->items[index]);
    CXType wanted = operand_type(callee, index);
    const Entity *conversion = node_inner(operands->items[index])->entity;
    if (has_mark(conversion, "as-uint3") || has_mark(conversion, "uint3-as-dim3"))
        return str("");
    bool fits = clang_equalTypes(node_type(operand), type_bare(wanted));
    bool is_changed = is_mutable_reference(wanted);
    if (fits && !is_changed && vector_length(parse, wanted) && is_proxy(parse, operand))
        return str(spelling_of(parse, type_bare(wanted)));
    if (is_number(type_bare(wanted)) ||
        (fits && (!is_volatile(wanted) || is_volatile(clang_getCursorType(operand->cursor)))))
        return str("");
    if (operand != node_inner(operands->items[index]))
        return str(spelling_of(parse, is_changed ? wanted : type_bare(wanted)));
    Str sign = sign_of(call->entity);
    /* HIP's << wants a number on its left, so a stream needs nothing. */
    if (operands->count != 2 || !str_in(sign, ANY_OPERAND_SIGNS) || (index == 0 && str_is(sign, "<<")) ||
        !vector_length(parse, operand_type(callee, 1 - index)))
        return str("");
    return callee.kind == CXCursor_CXXMethod && index == 0
               ? str_format(parse->arena, "%s%s &", clang_CXXMethod_isConst(callee) ? "const " : "",
                            spelling_of(parse, wanted))
               : str(spelling_of(parse, wanted));
}

/* HIP's operators take an operand of any type as it is, so they win wherever the project's converts one. */
static void check_use(Parse *parse, const Node *call) {
    const Entity *callee = call->entity;
    Nodes operands = node_arguments(parse, call);
    bool ties = ties_with_hips(parse, callee);
    bool has_vector = ties;
    bool has_generic = false;
    for (size_t i = 0; i < operands.count; i++) {
        const Node *operand = node_unconverted(operands.items[i]);
        has_vector |= is_or_extends_vector(parse, node_type(operand), MAX_BASE_DEPTH);
        has_generic |= node_has_generic_type(operand);
    }
    if (!has_vector)
        return;
    const Node *scalar = NULL;
    CXType number = {0};
    for (unsigned i = 0; i < operands.count; i++) {
        const Node *operand = node_unconverted(operands.items[i]);
        CXType wanted = type_bare(operand_type(callee->cursor, i));
        Str cast = needed_cast(parse, call, &operands, i);
        /* A cast may choose another operator in another instance. Any type is read from the same stream. */
        bool is_stream = i == 0 && str_is(sign_of(callee), ">>") && !vector_length(parse, wanted);
        if (cast.length)
            tell_finding_on(parse, operand, str("altered-operand"), cast,
                            is_stream ? node_has_generic_type(operand) : has_generic);
        if (is_number(wanted) && !clang_equalTypes(node_type(operand), wanted)) {
            scalar = operands.items[i];
            number = wanted;
        }
    }
    bool is_instance = clang_getSpecializedCursorTemplate(callee->cursor).kind == CXCursor_FunctionTemplate;
    /* Only clang can be told to prefer an operator. */
    if (parse->pass == PASS_PLAIN && ties && !does_what_hips_does(parse, callee) &&
        !is_called_by_name(parse, call) && !call_by_name(parse, call, &operands))
        tell_finding(parse, node_callee(call), "vector-operator", callee->name);
    if ((!is_instance && (!scalar || does_what_hips_does(parse, callee))) ||
        tell_forwarder(parse, call, &operands, is_instance))
        return;
    if (scalar)
        tell_finding_on(parse, scalar, str("altered-operand"), str(spelling_of(parse, number)),
                        call->in_instance);
}

/* A class that extends a vector may convert to a number for a built-in operator. HIP's takes it as a vector.
 */
static void check_built_in(Parse *parse, const Node *operation) {
    FOR_EACH_CHILD (operand, operation) {
        CXType given = node_type(node_unconverted(operand));
        /* What the class converts to is the same in every instance, unlike what the operator then makes of
         * it. */
        CXType converted = node_type(node_inner(operand));
        if (given.kind == CXType_Record && is_number(converted) &&
            is_or_extends_vector(parse, given, MAX_BASE_DEPTH) &&
            str_in(parse_string(parse, clang_getBinaryOperatorKindSpelling(
                                           clang_getCursorBinaryOperatorKind(operation->cursor))),
                   HIP_SIGNS))
            tell_finding_on(parse, operand, str("altered-operand"), str(spelling_of(parse, converted)),
                            node_has_generic_type(node_unconverted(operand)));
    }
}

/* Only a newer libclang would report it. */
static void check_chained_comparison(Parse *parse, const Node *comparison) {
    const Node *left = comparison->child;
    while (left && left->kind == CXCursor_UnexposedExpr)
        left = left->child;
    if (left && node_is_ordering(left))
        tell_finding(parse, comparison, "chained-comparison", str("a chained comparison"));
}

void check_operators(Parse *parse) {
    bool extends_any = false;
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        extends_any |= node->kind == CXCursor_CXXBaseSpecifier && vector_length(parse, node_type(node));
        if (node_is_ordering(node))
            check_chained_comparison(parse, node);
        if (node->kind == CXCursor_FunctionDecl && sign_of(node->entity).length)
            check_declaration(parse, node);
        else if (node->kind == CXCursor_CallExpr && !node->is_unresolved && sign_of(node->entity).length &&
                 node_callee(node))
            check_use(parse, node);
        else if (node->kind == CXCursor_BinaryOperator && extends_any)
            check_built_in(parse, node);
    }
}
