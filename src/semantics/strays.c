/* nvcc reads the device code of a template only when it is used, so a slip there goes unnoticed. A name that
 * other functions have for a local, or a namespace for a function, is no macro, and device code has no
 * globals of the system's. */
#include "semantics/errors.h"
#include "syntax/declarations.h"
#include "syntax/expressions.h"

static Str body_key(Parse *parse, const Text *text, At brace) {
    return str_format(parse->arena, "%zu %u", text->prepared->file->id, brace);
}

/* An arm that the parse skipped may declare the name. */
static bool has_conditional(const Source *source, At body) {
    for (At at = statement_start(source, body); at && at < token(source, body)->partner; at++)
        if (token(source, at)->directive && token_directive(source, at)->kind != DIRECTIVE_PRAGMA)
            return true;
    return false;
}

static void note_namespace(Parse *parse, Strays *strays, const Node *function) {
    Str path = str("");
    CXCursor scope = clang_getCursorSemanticParent(function->cursor);
    for (; scope.kind == CXCursor_Namespace; scope = clang_getCursorSemanticParent(scope))
        if (!clang_Cursor_isAnonymous(scope))
            path = str_format(parse->arena, "%s::%s",
                              parse_string(parse, clang_getCursorSpelling(scope)).data, path.data);
    if (!function->entity || scope.kind != CXCursor_TranslationUnit)
        return;
    const Str *known = map_get(&strays->namespaces, function->entity->name);
    *MAP_OBTAIN(parse->arena, &strays->namespaces, function->entity->name, Str) =
        !known || str_equal(*known, path) ? path : str("");
}

static void find_suspects(Parse *parse, Strays *strays) {
    strays->is_filled = true;
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        if (node->kind == CXCursor_VarDecl && node->function && node->entity)
            map_add(parse->arena, &strays->locals, node->entity->name);
        if (node->kind == CXCursor_FunctionDecl || node->kind == CXCursor_FunctionTemplate)
            note_namespace(parse, strays, node);
        if (node->kind != CXCursor_CompoundStmt || !node->function || node->parent != node->function ||
            node->in_instance || (node->function->spaces != ON_DEVICE && node->function->spaces != ON_GRID) ||
            !is_in_template(node->function->cursor))
            continue;
        Place start = node_written_start(parse, node);
        At body = place_token(start);
        if (body)
            map_add(parse->arena, &strays->unread_bodies, body_key(parse, start.text, body));
    }
}

bool is_read_by_nvcc(Parse *parse, Place place) {
    At body =
        place.text ? function_around(place.text->source, token_around(place.text->source, place.offset)) : 0;
    At name = body ? function_name(place.text->source, body) : 0;
    if (!name)
        return false;
    const Place declared = {place.text, token(place.text->source, name)->offset};
    FOR_EACH (Node *const, function, &parse->functions)
        if (place_equal(node_written(parse, *function), declared))
            return !(*function)->in_instance && !is_in_template((*function)->cursor);
    return false;
}

bool is_stray(Parse *parse, Strays *strays, Error *error) {
    At at = place_token(error->place);
    const Source *source = at ? error->place.text->source : NULL;
    At body = at && str_equal(token_text(source, at), error->name) ? function_around(source, at) : 0;
    if (!body || map_get(&parse->members, error->name) ||
        project_declared(parse->unit->reader->project, error->name)->list.count)
        return false;
    if (!strays->is_filled)
        find_suspects(parse, strays);
    bool is_call = call_parenthesis(source, at) != 0;
    const Str *scope = is_call ? map_get(&strays->namespaces, error->name) : NULL;
    error->second_name = scope ? *scope : str("");
    bool is_suspect = is_call ? error->second_name.length > 0
                              : map_get(&strays->locals, error->name) && !has_conditional(source, body);
    return is_suspect && map_get(&strays->unread_bodies, body_key(parse, error->place.text, body));
}
