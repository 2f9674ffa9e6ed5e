/* A function that ends with no return, or returns a reference to its own local. C++ leaves both undefined,
 * and nvcc forgives them. clang drops the code that leads there. */
#include "semantics/returns.h"

#include "semantics/checks.h"
#include "semantics/errors.h"
#include "semantics/variation.h"
#include "syntax/expressions.h"

bool is_scalar(CXType type) {
    return (type.kind >= CXType_Bool && type.kind <= CXType_LongDouble) || type.kind == CXType_Pointer ||
           type.kind == CXType_Enum;
}

bool takes_zero(CXType type) {
    return is_scalar(type) && type.kind != CXType_Enum;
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

bool goes_on(Parse *parse, const Node *statement) {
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
    bool has_empty_value = is_scalar(type) || (type.kind == CXType_Record && clang_isPODType(type));
    return written.kind != CXType_Auto && has_empty_value ? str(takes_zero(type) ? "0" : "{}") : str("");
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

bool is_automatic(const Entity *variable) {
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

void check_returns(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->functions) {
        const Node *function = *entry;
        if (parse->pass != PASS_PLAIN && !function->in_instance && function->entity &&
            function->entity->definition == function && !clang_isInvalidDeclaration(function->cursor))
            check_end(parse, function);
    }
}

void repair_dangling_results(Parse *parse) {
    FOR_EACH (Node *const, node, &parse->nodes)
        if ((*node)->kind == CXCursor_ReturnStmt && (*node)->child && !(*node)->in_instance &&
            (*node)->function && (*node)->function->entity && cursor_is_function((*node)->function->kind) &&
            node_space(*node) != RUNS_ON_HOST)
            check_returned(parse, *node);
}
