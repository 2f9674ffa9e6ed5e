/* nvcc gives host code to GCC, which works out a call's arguments from the last to the first. clang starts at
 * the first. That matters where two of them advance the same thing, such as a generator of random numbers. */
#include "semantics/checks.h"
#include "syntax/expressions.h"

enum { MAX_ORDERED_ARGUMENTS = 8, MAX_CALL_DEPTH = 3 };

typedef struct {
    Parse *parse;
    int steps;
} Search;

/* The variable or member that the node steps, as in  i++  or  seed *= 5;  else NULL. */
static const Entity *stepped_by(const Node *node) {
    const Node *target = node_changes_operand(node) ? node_inner(node->child) : NULL;
    if (target && target->kind == CXCursor_UnaryOperator && target->child)
        return node_inner(target->child)->entity;
    return target && target->kind != CXCursor_CallExpr &&
                   !(target->kind == CXCursor_MemberRefExpr && target->child &&
                     node_inner(target->child)->kind != CXCursor_CXXThisExpr)
               ? target->entity
               : NULL;
}

static bool outlasts_call(const Node *step, const Entity *variable) {
    return variable->cursor.kind == CXCursor_FieldDecl ||
           clang_Cursor_hasVarDeclGlobalStorage(variable->cursor) == 1 ||
           (variable->cursor.kind == CXCursor_ParmDecl &&
            (clang_getCursorType(variable->cursor).kind == CXType_LValueReference ||
             node_inner(step->child)->kind == CXCursor_UnaryOperator));
}

/* The first thing that the code advances: a variable, or a function of the library that keeps a state. */
static const Entity *advanced_by(Search *search, const Node *node, int depth) {
    const Entity *variable = stepped_by(node);
    const Entity *callee = node->kind == CXCursor_CallExpr ? node->entity : NULL;
    if (variable && (depth == 0 || outlasts_call(node, variable)))
        return variable;
    if (callee && callee->is_builtin &&
        str_in(callee->name, search->parse->unit->reader->project->tables->traits[TRAIT_ADVANCES]))
        return callee;
    if (search->steps-- <= 0 || node->kind == CXCursor_LambdaExpr || node->kind == CXCursor_UnaryExpr)
        return NULL;
    const Entity *found = NULL;
    for (const Node *part = node->child; part && !found; part = part->next)
        found = advanced_by(search, part, depth);
    const Node *definition = callee && !callee->is_builtin && callee->cursor.kind != CXCursor_Constructor
                                 ? callee->definition
                                 : NULL;
    return found || !definition || depth == MAX_CALL_DEPTH ? found
                                                           : advanced_by(search, definition, depth + 1);
}

/* False if a parameter may be bound to a variable through it. */
static bool is_value(const Node *argument) {
    switch (argument->kind) {
    case CXCursor_ParenExpr:
        return is_value(argument->child);
    case CXCursor_CallExpr:
        return argument->entity &&
               clang_getCanonicalType(clang_getCursorResultType(argument->entity->cursor)).kind !=
                   CXType_LValueReference;
    case CXCursor_UnaryOperator:
        return clang_getCursorUnaryOperatorKind(argument->cursor) <= CXUnaryOperator_PostDec ||
               clang_getCursorUnaryOperatorKind(argument->cursor) >= CXUnaryOperator_Plus;
    case CXCursor_BinaryOperator:
        return clang_getCursorBinaryOperatorKind(argument->cursor) < CXBinaryOperator_Assign;
    default:
        return argument->kind == CXCursor_UnexposedExpr || argument->kind == CXCursor_IntegerLiteral ||
               argument->kind == CXCursor_FloatingLiteral ||
               (node_is_cast(argument) && is_value(node_last_child(argument)));
    }
}

/* The stand-in passes a copy, which must do as well. */
static bool can_be_kept(const Node *argument, bool advances) {
    CXType given = node_type(node_unconverted(argument));
    bool is_number = given.kind >= CXType_Bool && given.kind <= CXType_LongDouble;
    if (!is_value(argument) || node_inner(argument)->kind == CXCursor_InitListExpr)
        return false;
    return advances ? clang_isPODType(given) && clang_getArraySize(given) < 0
                    : is_number && node_type(argument).kind != CXType_Pointer;
}

/* A macro parts its arguments at every comma outside parentheses. */
static size_t count_for_macro(const Source *source, Span span) {
    size_t count = 1;
    for (At at = span.first; at <= span.last;
         at = is_punctuator(source, at, '(') && token(source, at)->partner > at ? token(source, at)->partner
                                                                                : at + 1) {
        if (token(source, at)->directive != token(source, span.first)->directive ||
            is_punctuator(source, at, '{'))
            return 0;
        count += is_punctuator(source, at, ',');
    }
    return count;
}

static void tell_order(Parse *parse, Node *const *arguments, size_t count) {
    Extent first = node_extent(parse, arguments[0]);
    Extent last = node_extent(parse, arguments[count - 1]);
    const Source *source = first.text && first.text == last.text ? first.text->source : NULL;
    At open = source ? token(source, first.span.first)->parent : 0;
    Span span = {first.span.first, last.span.last};
    if (open && is_punctuator(source, open, '(') && open == token(source, span.last)->parent &&
        token_in(source, token_previous(source, span.first), "( ,") &&
        token_in(source, token_next(source, span.last), ") ,") && count_for_macro(source, span) == count &&
        !parse_definitions(parse, token_text(source, token_previous(source, open))).count)
        parse_tell(parse, (Place){first.text, token(source, span.first)->offset},
                   (Fact){FACT_FINDING, .end = token_end(source, span.last), .text = str("argument-order")});
}

static void check_call(Parse *parse, const Node *call) {
    Nodes arguments = node_arguments(parse, call);
    if (arguments.count < 2 || arguments.count > WALK_LIMIT)
        return;
    const Entity **advanced = NEW_ARRAY(parse->arena, const Entity *, arguments.count);
    size_t first = arguments.count;
    size_t last = 0;
    for (size_t i = 0; i < arguments.count; i++) {
        advanced[i] = advanced_by(&(Search){parse, WALK_LIMIT}, arguments.items[i], 0);
        for (size_t earlier = 0; advanced[i] && earlier < i; earlier++)
            if (advanced[earlier] == advanced[i] ||
                (advanced[earlier] && advanced[earlier]->is_builtin && advanced[i]->is_builtin)) {
                first = earlier < first ? earlier : first;
                last = i;
            }
    }
    for (size_t i = first; i <= last; i++)
        if (!can_be_kept(arguments.items[i], advanced[i] != NULL))
            return;
    if (last && last - first < MAX_ORDERED_ARGUMENTS)
        tell_order(parse, arguments.items + first, last - first + 1);
}

void check_argument_order(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *call = *entry;
        if (parse->pass != PASS_PLAIN && call->kind == CXCursor_CallExpr && call->entity && call->function &&
            !call->is_unresolved && node_space(call) != RUNS_ON_DEVICE &&
            !str_starts(call->entity->name, str("operator")))
            check_call(parse, call);
    }
}
