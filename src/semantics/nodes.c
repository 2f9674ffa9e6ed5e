/* Questions about one node of the tree. */
#include "semantics/tree.h"
#include "syntax/expressions.h"
#include "syntax/screen.h"

enum { MAX_VALUE_DEPTH = 12, MAX_MACRO_STEPS = 32 };

static bool is_wrapper(const Node *node) {
    return (node->kind == CXCursor_UnexposedExpr || node->kind == CXCursor_ParenExpr) && node->child &&
           !node->child->next && clang_isExpression(node->child->kind);
}

Node *node_inner(const Node *node) {
    while (is_wrapper(node))
        node = node->child;
    return (Node *)node;
}

Node *node_outer(const Node *node) {
    while (node->parent && is_wrapper(node->parent))
        node = node->parent;
    return (Node *)node;
}

const Node *node_unconverted(const Node *argument) {
    const Node *inner = node_inner(argument);
    while (inner->kind == CXCursor_CallExpr && inner->child && !inner->child->next &&
           clang_equalRanges(clang_getCursorExtent(inner->cursor),
                             clang_getCursorExtent(inner->child->cursor))) {
        inner = node_inner(inner->child);
        if (inner->kind == CXCursor_MemberRefExpr && inner->entity &&
            inner->entity->cursor.kind == CXCursor_ConversionFunction && inner->child)
            inner = node_inner(inner->child);
    }
    return inner;
}

Node *node_last_child(const Node *node) {
    Node *last = node->child;
    while (last && last->next)
        last = last->next;
    return last;
}

Node *node_callee(const Node *call) {
    if (call->entity && call->entity->cursor.kind == CXCursor_Constructor)
        return NULL;
    FOR_EACH_CHILD (part, call)
        if (node_inner(part)->entity == call->entity && node_inner(part)->kind != CXCursor_CallExpr)
            return node_inner(part);
    return call->child ? node_inner(call->child) : NULL;
}

static bool is_default_argument(const Node *argument) {
    return !argument->child && argument->kind == CXCursor_UnexposedExpr &&
           clang_Range_isNull(clang_getCursorExtent(argument->cursor));
}

Nodes node_arguments(Parse *parse, const Node *call) {
    Nodes arguments = {0};
    const Node *callee = node_callee(call);
    FOR_EACH_CHILD (part, call)
        if (clang_isExpression(part->kind) && node_inner(part) != callee &&
            !has_mark(part->entity, "launch") && !is_default_argument(part))
            PUSH(parse->arena, &arguments, part);
    return arguments;
}

const Node *node_argument_for(Parse *parse, const Node *parameter, const Node *call) {
    size_t later = 0;
    size_t count = 0;
    FOR_EACH_CHILD (other, parameter->parent) {
        count += other->kind == CXCursor_ParmDecl;
        later = other == parameter ? 0 : later + (other->kind == CXCursor_ParmDecl);
    }
    Nodes arguments = node_arguments(parse, call);
    size_t index = (arguments.count > count ? arguments.count : count) - later - 1;
    return index < arguments.count ? arguments.items[index] : NULL;
}

ExecutionSpace node_space(const Node *node) {
    bool is_function = cursor_is_function(node->kind) || node->kind == CXCursor_LambdaExpr;
    const Node *function = is_function ? node : node->function;
    unsigned spaces = function ? function->spaces : 0;
    if (!(spaces & (ON_DEVICE | ON_GRID)))
        return RUNS_ON_HOST;
    return spaces & ON_HOST ? RUNS_ON_BOTH : RUNS_ON_DEVICE;
}

bool is_in_template(CXCursor cursor) {
    for (; clang_isDeclaration(cursor.kind); cursor = clang_getCursorSemanticParent(cursor))
        if (cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
            cursor.kind == CXCursor_ClassTemplatePartialSpecialization)
            return true;
    return false;
}

bool is_runtime_entry(const Parse *parse, const Entity *callee) {
    const NameRow *row = callee->is_builtin && callee->word ? callee->word->rows : NULL;
    return row && row->kind == KIND_FUNCTION &&
           row->library == parse->unit->reader->project->tables->runtime && row->target == TARGET_RENAMED;
}

bool node_is_cast(const Node *node) {
    return node->kind == CXCursor_CStyleCastExpr || node->kind == CXCursor_CXXStaticCastExpr ||
           node->kind == CXCursor_CXXFunctionalCastExpr || node->kind == CXCursor_CXXReinterpretCastExpr;
}

bool node_is_ordering(const Node *node) {
    return node->kind == CXCursor_BinaryOperator &&
           clang_getCursorBinaryOperatorKind(node->cursor) >= CXBinaryOperator_LT &&
           clang_getCursorBinaryOperatorKind(node->cursor) <= CXBinaryOperator_GE;
}

bool node_is_assignment(const Node *node) {
    return node->kind == CXCursor_BinaryOperator &&
           clang_getCursorBinaryOperatorKind(node->cursor) == CXBinaryOperator_Assign;
}

bool node_changes_operand(const Node *node) {
    enum CXUnaryOperatorKind operation = node->kind == CXCursor_UnaryOperator
                                             ? clang_getCursorUnaryOperatorKind(node->cursor)
                                             : CXUnaryOperator_Invalid;
    return node->child && (node_is_assignment(node) || node->kind == CXCursor_CompoundAssignOperator ||
                           (operation >= CXUnaryOperator_PostInc && operation <= CXUnaryOperator_PreDec));
}

bool node_is_loop(const Node *node) {
    return node->kind == CXCursor_WhileStmt || node->kind == CXCursor_DoStmt ||
           node->kind == CXCursor_ForStmt || node->kind == CXCursor_CXXForRangeStmt;
}

bool node_is_within(const Node *node, const Node *outer) {
    while (node && node != outer)
        node = node->parent;
    return node != NULL;
}

/* A use that only reads the variable has a conversion to a value around it. */
static bool is_never_changed(Entity *variable) {
    const unsigned never_changed = UINT32_MAX;
    if (variable->visit == never_changed)
        return true;
    if (variable->cursor.kind != CXCursor_VarDecl || variable->values.count != 1 ||
        variable->values.items[0]->parent != variable->definition)
        return false;
    FOR_EACH (Node *const, use, &variable->uses)
        if (node_outer(*use)->kind != CXCursor_UnexposedExpr)
            return false;
    variable->visit = never_changed;
    return true;
}

const Node *entity_only_value(Entity *variable) {
    return is_never_changed(variable) ? variable->values.items[0] : NULL;
}

static Value value_within(const Node *node, int depth) {
    CXEvalResult result = clang_Cursor_Evaluate(node->cursor);
    bool is_integer = result && clang_EvalResult_getKind(result) == CXEval_Int;
    Value value = is_integer ? known_value(clang_EvalResult_getAsLongLong(result)) : UNKNOWN_VALUE;
    clang_EvalResult_dispose(result);
    node = node_inner(node);
    if (value.known || depth == 0)
        return value;
    if (node->kind == CXCursor_DeclRefExpr && node->entity && is_never_changed(node->entity))
        return value_within(node->entity->values.items[0], depth - 1);
    if (node_is_cast(node) && node->child)
        return value_within(node_last_child(node), depth - 1);
    if (node->kind != CXCursor_BinaryOperator || !node->child || !node->child->next)
        return UNKNOWN_VALUE;
    static const uint16_t signs[] = {[CXBinaryOperator_Mul] = '*',        [CXBinaryOperator_Div] = '/',
                                     [CXBinaryOperator_Rem] = '%',        [CXBinaryOperator_Add] = '+',
                                     [CXBinaryOperator_Sub] = '-',        [CXBinaryOperator_Shl] = SHIFT_LEFT,
                                     [CXBinaryOperator_Shr] = SHIFT_RIGHT};
    size_t kind = clang_getCursorBinaryOperatorKind(node->cursor);
    return kind < COUNT_OF(signs) && signs[kind]
               ? value_combine(signs[kind], value_within(node->child, depth - 1),
                               value_within(node->child->next, depth - 1))
               : UNKNOWN_VALUE;
}

Value node_value(const Node *node) {
    return value_within(node, MAX_VALUE_DEPTH);
}

CXType type_bare(CXType type) {
    return type.kind == CXType_Invalid
               ? type
               : clang_getUnqualifiedType(clang_getNonReferenceType(clang_getCanonicalType(type)));
}

CXType node_type(const Node *node) {
    return type_bare(clang_getCursorType(node->cursor));
}

bool node_has_generic_type(const Node *node) {
    CXType type = clang_getCursorType(node->cursor);
    while (type.kind == CXType_Elaborated || type.kind == CXType_Typedef) {
        CXCursor alias = clang_getTypeDeclaration(type);
        /* A member of a class template may stand for another type in each instance. */
        if (type.kind == CXType_Typedef &&
            !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(clang_getCursorSemanticParent(alias))))
            return node->in_instance;
        type = type.kind == CXType_Typedef ? clang_getTypedefDeclUnderlyingType(alias)
                                           : clang_Type_getNamedType(type);
    }
    return node->in_instance && (type.kind == CXType_Unexposed || type.kind == CXType_Auto);
}

static enum CXVisitorResult count_field(CXCursor field, CXClientData count) {
    (void)field;
    ++*(size_t *)count;
    return CXVisit_Continue;
}

size_t vector_length(Parse *parse, CXType type) {
    const Entity *entity = entity_of_type(parse, type);
    size_t count = 0;
    if (has_mark(entity, "vector") || has_mark(entity, "realigned-vector"))
        clang_Type_visitFields(type_bare(type), count_field, &count);
    return count;
}

static Str location_key(Parse *parse, CXSourceLocation location) {
    const Place places[] = {place_written(parse, location), place_spelled(parse, location)};
    const uintptr_t key[] = {(uintptr_t)places[0].text, places[0].offset, (uintptr_t)places[1].text,
                             places[1].offset};
    return str_copy(parse->arena, BYTES_OF(key));
}

const Node *node_declared_at(Parse *parse, CXSourceLocation name) {
    bool is_indexed = parse->declarations.nodes != NULL;
    for (size_t i = parse->nodes.count; !is_indexed && i > 0; i--)
        if (clang_isDeclaration(parse->nodes.items[i - 1]->kind))
            map_put(parse->arena, &parse->declarations,
                    location_key(parse, clang_getCursorLocation(parse->nodes.items[i - 1]->cursor)),
                    parse->nodes.items[i - 1]);
    return map_get(&parse->declarations, location_key(parse, name));
}

static Nodes *methods_in(Parse *parse, const Text *text) {
    return MAP_OBTAIN(parse->arena, &parse->methods, text ? BYTES_OF(text->prepared->file->id) : str(""),
                      Nodes);
}

const Node *node_method_around(Parse *parse, Place place) {
    bool is_indexed = parse->methods.nodes != NULL;
    for (size_t i = 0; !is_indexed && i < parse->functions.count; i++) {
        Node *function = parse->functions.items[i];
        if (function->function || function->kind == CXCursor_FunctionDecl || function->in_instance)
            continue;
        Place end = node_written_end(parse, function);
        Nodes *methods = methods_in(parse, end.text);
        /* A file that is included again repeats its methods. */
        if (!methods->count || node_written_end(parse, LAST(methods)).offset < end.offset)
            PUSH(parse->arena, methods, function);
    }
    const Nodes *methods = methods_in(parse, place.text);
    size_t next;
    BISECT(next, methods->count, place.offset < node_written_end(parse, methods->items[next]).offset);
    const Node *method = next < methods->count ? methods->items[next] : NULL;
    return method && node_written_start(parse, method).offset <= place.offset ? method : NULL;
}

Place node_spelled(Parse *parse, const Node *node) {
    return place_spelled(parse, clang_getCursorLocation(node->cursor));
}

Place node_written(Parse *parse, const Node *node) {
    return place_written(parse, clang_getCursorLocation(node->cursor));
}

Place node_written_start(Parse *parse, const Node *node) {
    return place_written(parse, clang_getRangeStart(clang_getCursorExtent(node->cursor)));
}

Place node_written_end(Parse *parse, const Node *node) {
    return place_written(parse, clang_getRangeEnd(clang_getCursorExtent(node->cursor)));
}

/* Empty unless the bytes are whole tokens, in one pair of brackets and in one argument of a macro. */
static Extent extent_between(Parse *parse, Place start, Place end) {
    At first = start.text == end.text && start.offset < end.offset ? place_token(start) : 0;
    if (!first)
        return (Extent){0};
    const Source *source = start.text->source;
    size_t after;
    BISECT(after, source->tokens.count, after > 0 && source->tokens.items[after].offset >= end.offset);
    At last = (At)after - 1;
    bool is_whole =
        token_end(source, last) == end.offset &&
        token(source, first)->parent == token(source, last)->parent &&
        token(source, first)->directive == token(source, last)->directive &&
        token_branch(source, first) == token_branch(source, last) &&
        (token(source, first)->directive || !is_punctuator(source, token(source, first)->parent, '(') ||
         split_list(parse->arena, source, token_previous(source, first), last + 1).count <= 1);
    return is_whole ? (Extent){start.text, {first, last}} : (Extent){0};
}

/* Does the macro there, or one that it starts with, end a statement in some branch? No node shows the ';'. */
static bool ends_statement(Parse *parse, Place use) {
    Strs names = {0};
    if (place_token(use))
        PUSH(parse->arena, &names, token_text(use.text->source, place_token(use)));
    for (size_t i = 0; i < names.count && i < MAX_MACRO_STEPS; i++) {
        Definitions definitions = parse_definitions(parse, names.items[i]);
        FOR_EACH (const Definition, definition, &definitions) {
            const Source *source = definition->text->source;
            At body = definition->directive->body;
            if (body &&
                (token_is(source, definition->directive->last, ";") || token_in(source, body, "{ do if")))
                return true;
            if (body && !strs_contain(&names, token_text(source, body)))
                PUSH(parse->arena, &names, token_text(source, body));
        }
    }
    return false;
}

/* Is the node all that the macro at its start expands to? */
static bool fills_its_macro(Parse *parse, const Node *node) {
    Place start = node_written_start(parse, node);
    Place end = node_written_end(parse, node);
    while (node->parent && clang_equalRanges(clang_getCursorExtent(node->parent->cursor),
                                             clang_getCursorExtent(node->cursor)))
        node = node->parent;
    if (!node->parent || (place_equal(node_written_start(parse, node->parent), start) &&
                          place_equal(node_written_end(parse, node->parent), end)))
        return false;
    FOR_EACH_CHILD (sibling, node->parent)
        if (sibling != node && node_written_start(parse, sibling).offset < end.offset &&
            node_written_end(parse, sibling).offset > start.offset)
            return false;
    return !ends_statement(parse, start);
}

/* The chevrons tell where a launch is spelled, since a macro may be given the kernel. */
static Extent launch_extent(Parse *parse, const Node *launch) {
    const Node *configuration = launch->child;
    while (configuration && !has_mark(configuration->entity, "launch"))
        configuration = configuration->next;
    Place chevrons = configuration ? node_spelled(parse, configuration) : (Place){0};
    At open = place_token(chevrons);
    const Source *source = open ? chevrons.text->source : NULL;
    At first = open ? postfix_start(source, token_previous(source, open)) : 0;
    for (At at = open; first && at && at - open < WALK_LIMIT && !is_punctuator(source, at, ';');
         at = token_after(source, at))
        if (is_punctuator(source, at, '(') && token_in(source, at - 1, "> >>") &&
            token_in(source, at - 2, "> >>") && token(source, at)->partner)
            return (Extent){chevrons.text, {first, token(source, at)->partner}};
    return (Extent){0};
}

/* libclang does not tell where in a macro's body an expression ends, but the tokens of a simple one do. */
static Extent extent_in_macro(const Node *node, Place start) {
    while (node->kind == CXCursor_UnexposedExpr && node->child && !node->child->next)
        node = node->child;
    At first = place_token(start);
    if (!first || !token(start.text->source, first)->directive)
        return (Extent){0};
    const Source *source = start.text->source;
    At last = 0;
    if (node->kind == CXCursor_ParenExpr || node->kind == CXCursor_InitListExpr)
        last = token(source, first)->partner;
    else if (node->kind == CXCursor_IntegerLiteral || node->kind == CXCursor_FloatingLiteral)
        last = first;
    else if (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr ||
             node->kind == CXCursor_ArraySubscriptExpr)
        last = postfix_end(source, first);
    else if (node->kind == CXCursor_CallExpr && node->entity &&
             node->entity->cursor.kind == CXCursor_FunctionDecl &&
             !str_starts(node->entity->name, str("operator")))
        last = call_parenthesis(source, first) ? token(source, call_parenthesis(source, first))->partner : 0;
    return last ? (Extent){start.text, {first, last}} : (Extent){0};
}

Extent node_extent(Parse *parse, const Node *node) {
    if (node->kind == CXCursor_CallExpr && node->entity && (node->entity->spaces & ON_GRID))
        return launch_extent(parse, node);
    Place spelled = place_spelled(parse, clang_getRangeStart(clang_getCursorExtent(node->cursor)));
    Place start = node_written_start(parse, node);
    bool is_written = place_equal(spelled, start) || fills_its_macro(parse, node);
    Extent extent = is_written ? extent_between(parse, start, node_written_end(parse, node)) : (Extent){0};
    return extent.text ? extent : extent_in_macro(node, spelled);
}

bool node_has_role(Parse *parse, const Node *node, const char *role) {
    if (node->kind != CXCursor_GCCAsmStmt)
        return node->kind == CXCursor_CallExpr && node->entity && node->entity->mark.length &&
               text_has_word(node->entity->mark, str(role));
    Place start = place_spelled(parse, clang_getCursorLocation(node->cursor));
    At keyword = place_token(start);
    const Source *source = keyword ? start.text->source : NULL;
    At open = keyword;
    while (open && is_word(source, open))
        open = token_next(source, open);
    if (!open || token(source, open)->partner < open)
        return false;
    Str text = span_text(source, (Span){keyword, token(source, open)->partner});
    FOR_EACH (const RoleRow, row, &parse->unit->reader->knowledge->roles)
        if (str_is(row->mark, role) && matcher_run(parse->matcher, row->names, text) == MATCH_YES)
            return true;
    return false;
}

void tell_finding(Parse *parse, const Node *node, const char *finding, Str detail) {
    parse_tell(parse, node_written(parse, node),
               (Fact){FACT_FINDING, .text = str(finding), .detail = detail});
}

/* What stands in a macro's body has the types of the macro's arguments. */
void tell_about(Parse *parse, const Node *node, Fact fact) {
    Extent extent = node_extent(parse, node);
    if (!extent.text) {
        parse_tell(parse, node_written_start(parse, node), fact);
        return;
    }
    const Source *source = extent.text->source;
    fact.end = token_end(source, extent.span.last);
    for (At at = extent.span.first; token(source, at)->directive && at <= extent.span.last; at++)
        fact.is_generic |= macro_parameter(source, at) != NOT_FOUND;
    parse_tell(parse, (Place){extent.text, token(source, extent.span.first)->offset}, fact);
}

void tell_finding_on(Parse *parse, const Node *node, Str finding, Str detail, bool is_generic) {
    tell_about(parse, node,
               (Fact){FACT_FINDING, .is_generic = is_generic, .text = finding, .detail = detail});
}
