/* Slips that C++ leaves undefined and nvcc forgives: a missing return, a variable that is read before it is
 * set, and a reference to a local that is gone. clang assumes that they never happen, and drops the code that
 * leads to them. */
#include "semantics/checks.h"
#include "semantics/errors.h"
#include "semantics/variation.h"
#include "syntax/expressions.h"

enum { MAX_BLOCK_TOKENS = 20000 };

static bool is_scalar(CXType type) {
    return (type.kind >= CXType_Bool && type.kind <= CXType_LongDouble) || type.kind == CXType_Pointer ||
           type.kind == CXType_Enum;
}

/* clang drops a statement that names what the parse lacks, so the tree has to account for the last tokens. */
static bool is_seen_to_the_end(Parse *parse, const Node *block) {
    Place close = node_written_end(parse, block);
    const Node *last = node_last_child(block);
    Place start = node_written_start(parse, block);
    if (place_token(start) && is_word(start.text->source, place_token(start)))
        return block->parent != block->function; /* a macro's */
    Place end = last ? node_written_end(parse, last) : start;
    if (!close.text || close.text != end.text || end.offset >= close.offset)
        return false;
    const Source *source = close.text->source;
    At brace = token_around(source, close.offset - 1);
    At at = token_around(source, end.offset - (last != NULL)) + 1;
    return is_punctuator(source, brace, '}') && at + is_punctuator(source, at, ';') == brace;
}

static bool is_always_true(const Node *condition) {
    Value value = node_value(condition);
    return value.known && value.number;
}

/* An assertion counts only if it always fails. */
static bool may_not_return(Parse *parse, const Node *node) {
    if (node->kind == CXCursor_ConditionalOperator && node->child && !node_value(node->child).known)
        return false;
    const char *ending = parse->unit->reader->project->tables->traits[TRAIT_NO_RETURN];
    if (node->kind == CXCursor_CXXThrowExpr || node->kind == CXCursor_GCCAsmStmt ||
        (node->kind == CXCursor_CallExpr &&
         (!node->entity || node->is_unresolved || str_in(node->entity->name, ending))))
        return true;
    FOR_EACH_CHILD (part, node)
        if (may_not_return(parse, part))
            return true;
    return false;
}

/* Can control plainly get past the statement? */
static bool goes_on(Parse *parse, const Node *statement) {
    Choice choice;
    At keyword = 0;
    switch (statement->kind) {
    case CXCursor_CompoundStmt:
        return is_seen_to_the_end(parse, statement) &&
               (!statement->child || goes_on(parse, node_last_child(statement)));
    case CXCursor_IfStmt:
        keyword = place_token(node_written_start(parse, statement));
        return keyword &&
               !token_is(node_written_start(parse, statement).text->source, keyword + 1, "constexpr") &&
               choice_at(statement, &choice) &&
               (!choice.otherwise || goes_on(parse, choice.then) || goes_on(parse, choice.otherwise));
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
        FOR_EACH_CHILD (part, statement)
            if (part->next && clang_isExpression(part->kind) && node_type(part).kind == CXType_Bool)
                return !is_always_true(part);
        return false;
    case CXCursor_DoStmt:
        return goes_on(parse, statement->child) && !is_always_true(node_last_child(statement));
    case CXCursor_UnexposedStmt:
        return statement->child && goes_on(parse, node_last_child(statement));
    case CXCursor_CXXForRangeStmt:
    case CXCursor_DeclStmt:
        return true;
    default:
        return clang_isExpression(statement->kind) && !may_not_return(parse, statement);
    }
}

/* What may be returned in place of no value; else empty. */
static Str stand_in_result(const Node *function) {
    CXType written = clang_getCursorResultType(function->cursor);
    CXType type = clang_getCanonicalType(written);
    if (type.kind == CXType_LValueReference)
        return str(function->kind == CXCursor_CXXMethod &&
                           str_starts(function->entity->name, str("operator")) &&
                           str_ends(function->entity->name, str("=")) &&
                           clang_equalLocations(
                               clang_getCursorLocation(clang_getTypeDeclaration(type_bare(type))),
                               clang_getCursorLocation(clang_getCursorSemanticParent(function->cursor)))
                       ? "*this"
                       : "");
    return str(written.kind != CXType_Auto &&
                       (is_scalar(type) || (type.kind == CXType_Record && clang_isPODType(type)))
                   ? "{}"
                   : "");
}

static void check_end(Parse *parse, const Node *function) {
    const Node *body = node_last_child(function);
    Str result = stand_in_result(function);
    if (!result.length || str_is(function->entity->name, "main") || !goes_on(parse, body))
        return;
    Place end = node_written_end(parse, body);
    parse_tell(parse, (Place){end.text, end.offset - 1},
               (Fact){FACT_FINDING, .end = end.offset, .text = str("missing-return"), .detail = result});
}

static bool is_automatic(const Entity *variable) {
    if (!variable || !variable->definition || !variable->definition->function || variable->spaces ||
        (variable->cursor.kind != CXCursor_VarDecl && variable->cursor.kind != CXCursor_ParmDecl))
        return false;
    enum CXTypeKind kind = clang_getCanonicalType(clang_getCursorType(variable->cursor)).kind;
    return !clang_Cursor_hasVarDeclGlobalStorage(variable->cursor) && kind != CXType_LValueReference &&
           kind != CXType_RValueReference;
}

/* Returns whether the function now returns a copy. Its other declarations may be those of other units too. */
static bool return_by_value(Parse *parse, const Node *function) {
    Place name = node_written(parse, function);
    At sign = place_token(name) ? token_previous(name.text->source, place_token(name)) : 0;
    if (!sign || !is_punctuator(name.text->source, sign, '&') ||
        !clang_equalCursors(clang_getCanonicalCursor(function->cursor), function->cursor) ||
        clang_CXXMethod_isVirtual(function->cursor))
        return false;
    uint32_t offset = token(name.text->source, sign)->offset;
    bool parts_words = token_end(name.text->source, sign - 1) == offset && name.offset == offset + 1;
    return parse_repair(parse, name.text,
                        (Edit){offset, offset + 1, str(parts_words ? " " : ""), .side = SIDE_BETWEEN}) ||
           parse->is_outdated;
}

static void check_returned(Parse *parse, const Node *statement) {
    const Node *function = statement->function;
    const Node *value = node_inner(statement->child);
    enum CXTypeKind result = clang_getCanonicalType(clang_getCursorResultType(function->cursor)).kind;
    bool is_address = result == CXType_Pointer && value->kind == CXCursor_UnaryOperator && value->child &&
                      clang_getCursorUnaryOperatorKind(value->cursor) == CXUnaryOperator_AddrOf;
    const Node *name = is_address ? node_inner(value->child) : value;
    bool is_local = name->kind == CXCursor_DeclRefExpr && is_automatic(name->entity) &&
                    name->entity->definition->function == function;
    if (result == CXType_LValueReference) {
        bool is_temporary = value->kind == CXCursor_CXXFunctionalCastExpr ||
                            (value->kind == CXCursor_CallExpr && value->entity &&
                             value->entity->cursor.kind == CXCursor_Constructor);
        if ((is_local || is_temporary) && !return_by_value(parse, function))
            tell_finding(parse, value, "dangling", function->entity->name);
    } else if (result == CXType_Pointer && is_local &&
               (is_address || (name->entity->cursor.kind == CXCursor_VarDecl &&
                               node_type(name).kind == CXType_ConstantArray))) {
        tell_finding(parse, value, "dangling", function->entity->name);
    }
}

/* A use that only reads has a conversion to a value around it. */
static bool is_read(const Node *use) {
    const Node *outer = node_outer(use);
    return outer->kind == CXCursor_UnexposedExpr ||
           (outer->parent && outer->parent->kind == CXCursor_CompoundAssignOperator &&
            outer == outer->parent->child) ||
           (outer->parent && outer->parent->kind == CXCursor_UnaryOperator &&
            clang_getCursorUnaryOperatorKind(outer->parent->cursor) <= CXUnaryOperator_PreDec);
}

static bool holds(const Nodes *nodes, const Node *node) {
    FOR_EACH (Node *const, other, nodes)
        if (*other == node)
            return true;
    return false;
}

/* The largest statement in which the variable is set from this use on, given the `earlier` such statements.
 */
static Node *reach_of(Parse *parse, Node *use, const Nodes *earlier) {
    Choice choice;
    for (; use->parent && use->parent != use->function; use = use->parent) {
        const Node *outer = use->parent;
        if (choice_at(outer, &choice) && use->order >= choice.then->order &&
            !(use == choice.then ? choice.otherwise && !goes_on(parse, choice.otherwise)
                                 : holds(earlier, choice.then) || !goes_on(parse, choice.then)))
            break;
        if (node_is_loop(outer) && outer->kind != CXCursor_DoStmt && !use->next &&
            (outer->kind != CXCursor_WhileStmt || goes_on(parse, outer)))
            break;
    }
    return use;
}

static bool may_be_read_unset(Parse *parse, const Entity *variable) {
    Nodes reaches = {0};
    for (size_t i = 0; i < variable->uses.count && i < WALK_LIMIT; i++) {
        Node *use = variable->uses.items[i];
        if (use->function != variable->definition->function)
            return false;
        bool is_set = false;
        FOR_EACH (Node *const, reach, &reaches)
            is_set |= node_is_within(use, *reach);
        if (!is_set && is_read(use))
            return true;
        /* x = f(x) */
        const Node *next = i + 1 < variable->uses.count ? variable->uses.items[i + 1] : NULL;
        if (!is_set && next && use->parent->kind == CXCursor_BinaryOperator &&
            node_is_within(next, use->parent) && is_read(next))
            return true;
        Node *reach = is_set ? NULL : reach_of(parse, use, &reaches);
        if (reach && node_is_within(variable->definition, reach))
            return false;
        if (reach)
            PUSH(parse->arena, &reaches, reach);
    }
    return false;
}

/* False if the parse lacks a use, or if a jump may pass the declaration, which an initializer would forbid.
 */
static bool can_initialize(const Source *source, At name, const Entity *variable) {
    At open = token(source, name)->parent;
    bool is_in_loop_head = token_is(source, token_previous(source, open), "for");
    if (!token_in(source, token_next(source, name), ", ;") ||
        !(is_punctuator(source, open, '{') || is_in_loop_head))
        return false;
    size_t mentions = 0;
    for (At at = name + 1; at < token(source, open)->partner && at - name < MAX_BLOCK_TOKENS; at++) {
        if (token(source, at)->parent == open && is_punctuator(source, at, ':') &&
            (token_in(source, statement_start(source, at), "case default") ||
             statement_start(source, at) == at - 1))
            return false;
        mentions += str_equal(token_text(source, at), variable->name) && !is_member_access(source, at - 1);
    }
    return mentions <= variable->uses.count;
}

static void check_variable(Parse *parse, const Node *declaration) {
    const Entity *variable = declaration->entity;
    if (!is_automatic(variable) || !is_scalar(node_type(declaration)) ||
        clang_isInvalidDeclaration(declaration->cursor) ||
        !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(declaration->cursor)) ||
        !may_be_read_unset(parse, variable))
        return;
    Place name = node_spelled(parse, declaration);
    At at = place_token(name);
    if (at && can_initialize(name.text->source, at, variable))
        parse_tell(parse, name,
                   (Fact){FACT_FINDING, .end = token_end(name.text->source, at),
                          .text = str("unset-variable"), .detail = str("{}")});
}

void check_flow(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        if (parse->pass == PASS_PLAIN)
            return;
        if (cursor_is_function(node->kind) && !node->in_instance && node->entity &&
            node->entity->definition == node && !clang_isInvalidDeclaration(node->cursor))
            check_end(parse, node);
        else if (node->kind == CXCursor_VarDecl && node->function && node_space(node) != RUNS_ON_HOST)
            check_variable(parse, node);
    }
}

void repair_dangling_results(Parse *parse) {
    FOR_EACH (Node *const, node, &parse->nodes)
        if ((*node)->kind == CXCursor_ReturnStmt && (*node)->child && !(*node)->in_instance &&
            (*node)->function && (*node)->function->entity && cursor_is_function((*node)->function->kind) &&
            node_space(*node) != RUNS_ON_HOST)
            check_returned(parse, *node);
}
