/* Code that compiles, but for which clang names a symbol that the link lacks. */
#include "base/buffer.h"
#include "semantics/checks.h"
#include "syntax/expressions.h"

static bool is_private_device_variable(const Node *node) {
    return node && node->kind == CXCursor_VarDecl && !node->function && !node->in_instance && node->entity &&
           (node->entity->spaces & (ON_DEVICE | IN_SHARED_MEMORY)) == ON_DEVICE &&
           clang_getCursorLinkage(node->cursor) != CXLinkage_External;
}

/* The parse shows no use of one whose type it lacks. */
static bool may_be_used_by_host_late(const Entity *variable) {
    bool is_used_by_device = false;
    FOR_EACH (Node *const, use, &variable->uses) {
        if ((*use)->function && node_space(*use) != RUNS_ON_DEVICE)
            return is_used_by_device;
        is_used_by_device |= (*use)->function != NULL;
    }
    return clang_isInvalidDeclaration(variable->cursor);
}

/* The finding stands at the end of the declaration, and names all its variables, since units differ in their
 * uses. */
static void check_private_variable(Parse *parse, const Node *node) {
    Place name = node_written(parse, node);
    At at = place_token(name);
    const Source *source = at ? name.text->source : NULL;
    At end = at ? statement_end(source, at) : 0;
    if (!end || !is_punctuator(source, end, ';') || token(source, end)->directive ||
        token_is(source, token_next(source, end), "CHIPIFY_HOST_USES"))
        return;
    uint32_t start = token(source, statement_start(source, at))->offset;
    Buffer names = {.arena = parse->arena};
    size_t first = node->order > WALK_LIMIT ? node->order - WALK_LIMIT : 0;
    for (size_t i = first; i < parse->nodes.count && i < node->order + WALK_LIMIT; i++) {
        const Node *other = parse->nodes.items[i];
        Place place = is_private_device_variable(other) ? node_written(parse, other) : (Place){0};
        if (place.text == name.text && place.offset >= start && place.offset < token(source, end)->offset)
            buffer_format(&names, "%s%.*s", names.length ? ", " : "", STR_ARG(other->entity->name));
    }
    parse_tell(parse, (Place){name.text, token(source, end)->offset},
               (Fact){FACT_FINDING, .end = token_end(source, end), .text = str("late-host-use"),
                      .detail = buffer_text(&names)});
}

static bool is_constant(CXType type) {
    type = clang_getCanonicalType(type);
    return clang_isConstQualifiedType(type) ||
           (type.kind == CXType_ConstantArray && is_constant(clang_getArrayElementType(type)));
}

static bool names_host_address(const Node *node) {
    const Entity *entity = node->kind == CXCursor_DeclRefExpr ? node->entity : NULL;
    if (entity && !entity->is_builtin && !(entity->spaces & (ON_DEVICE | ON_GRID)) &&
        (cursor_is_function(entity->cursor.kind)
             ? node->parent->kind != CXCursor_CallExpr && node_outer(node)->parent->kind != CXCursor_CallExpr
             : entity->cursor.kind == CXCursor_VarDecl && !is_constant(clang_getCursorType(entity->cursor))))
        return true;
    FOR_EACH_CHILD (part, node)
        if (names_host_address(part))
            return true;
    return false;
}

/* clang gives the device a copy of each constant that other units can name, with the addresses in it. */
static void check_host_table(Parse *parse, const Node *node) {
    if (node->kind != CXCursor_VarDecl || node->function || node->in_instance || !node->entity ||
        node->entity->spaces || !is_constant(clang_getCursorType(node->cursor)) ||
        clang_getCursorLinkage(node->cursor) != CXLinkage_External ||
        (node->parent && node->parent->kind != CXCursor_Namespace &&
         node->parent->kind != CXCursor_LinkageSpec && node->parent->kind != CXCursor_TranslationUnit) ||
        !names_host_address(node))
        return;
    Place name = node_written(parse, node);
    At last = place_token(name);
    const Source *source = last ? name.text->source : NULL;
    At first = last && !token(source, last)->directive ? statement_start(source, last) : 0;
    for (At word = first; word && word < last; word++)
        if (token_in(source, word, "inline template CHIPIFY_HOST_TABLE"))
            return;
    if (!first)
        return;
    /* A macro before `const` may stand for extern "C". */
    At at = first;
    while (at < last && !token_in(source, at, "const constexpr * ( <"))
        at++;
    at = token_in(source, at, "const constexpr")
             ? at
             : first + 2 * (token(source, first + 1)->kind == TOKEN_STRING);
    parse_tell(parse, (Place){name.text, token(source, at)->offset},
               (Fact){FACT_FINDING, .end = token_end(source, at), .text = str("host-table")});
}

static void check_host_bfloat16(Parse *parse, const Node *call) {
    if (call->kind != CXCursor_CallExpr || !call->entity || !call->entity->is_builtin ||
        parse->pass == PASS_PLAIN)
        return;
    const Entity *result = entity_of_type(parse, node_type(call));
    if (result && result->is_builtin && str_in(result->name, "__nv_bfloat16 __nv_bfloat162") &&
        !clang_CXXConstructor_isDefaultConstructor(call->entity->cursor) &&
        !clang_CXXConstructor_isCopyConstructor(call->entity->cursor) &&
        !clang_CXXConstructor_isMoveConstructor(call->entity->cursor) && node_space(call) != RUNS_ON_DEVICE)
        tell_finding(parse, call, "host-bfloat16", str(""));
}

void check_missing_symbols(Parse *parse) {
    bool is_device_unit = parse->pass == PASS_DEVICE && parse->unit->texts.items[0]->prepared->file->is_cu;
    FOR_EACH (Node *const, node, &parse->nodes) {
        check_host_bfloat16(parse, *node);
        if (!is_device_unit)
            continue;
        check_host_table(parse, *node);
        if (is_private_device_variable(*node) && may_be_used_by_host_late((*node)->entity))
            check_private_variable(parse, *node);
    }
}
