/* Device code that one unit defines and another uses, which links only with -fgpu-rdc. */
#include "semantics/checks.h"

enum { REACHED = 1 };

static bool is_device_code(const Entity *entity) {
    bool is_variable = entity && entity->cursor.kind == CXCursor_VarDecl;
    return entity && !entity->is_builtin && (entity->spaces & ON_DEVICE) &&
           !(entity->spaces & IN_SHARED_MEMORY) && (is_variable || cursor_is_function(entity->cursor.kind)) &&
           clang_getCursorLinkage(entity->cursor) == CXLinkage_External;
}

/* libclang goes through all the declarations for each answer. */
static bool is_defined(Entity *entity) {
    bool is_missing =
        entity->lacks_definition ||
        (!entity->has_definition && clang_Cursor_isNull(clang_getCursorDefinition(entity->cursor)));
    entity->lacks_definition = is_missing;
    return entity->has_definition = !is_missing;
}

/* A call in a template that is never used names an instance, but does not give it a body. */
static bool awaits_instance(const Node *use) {
    CXCursor pattern = clang_getSpecializedCursorTemplate(use->entity->cursor);
    return use->function && !use->in_instance && is_in_template(use->function->cursor) &&
           !clang_Cursor_isNull(clang_getCursorDefinition(pattern));
}

static Str link_name(Parse *parse, const Entity *entity) {
    return str_format(parse->arena, "external-device-name:%s",
                      parse_string(parse, clang_getCursorUSR(entity->cursor)).data);
}

typedef struct {
    const Node *function;
    /* The last place in the unit's own file on the way from a kernel. */
    Place site;
} Visit;

typedef VECTOR(Visit) Visits;

static void reach(Parse *parse, Visits *pending, Entity *function, Place site) {
    if (function && function->definition && function->visit != REACHED &&
        cursor_is_function(function->cursor.kind)) {
        function->visit = REACHED;
        PUSH(parse->arena, pending, (Visit){function->definition, site});
    }
}

static void follow(Parse *parse, const Node *node, Place site, Visits *pending) {
    Entity *entity = clang_isExpression(node->kind) && !node->is_unresolved ? node->entity : NULL;
    bool names_it = entity && (node->kind != CXCursor_CallExpr || !node_callee(node));
    if (names_it && !entity->is_builtin &&
        (entity->definition ? cursor_is_function(entity->cursor.kind) || is_device_code(entity)
                            : is_device_code(entity))) {
        Place here = node_written(parse, node);
        here = here.text == parse->unit->texts.items[0] ? here : site;
        if (is_device_code(entity) && !is_defined(entity) && !awaits_instance(node))
            parse_tell(parse, here,
                       (Fact){FACT_IMPORT, .text = link_name(parse, entity), .detail = entity->name});
        reach(parse, pending, entity, here);
    }
    FOR_EACH_CHILD (part, node)
        follow(parse, part, site, pending);
}

/* For a kernel in a header: the unit's first include of a file of the project. */
static Place first_include(const Text *root) {
    FOR_EACH (const Edit, patch, &root->prepared->patches)
        if (str_starts(patch->text, str("\"" TEXT_FOLDER)) &&
            is_digit(patch->text.data[strlen("\"" TEXT_FOLDER)]))
            return (Place){(Text *)root, patch->start};
    return (Place){0};
}

void check_linkage(Parse *parse) {
    Visits pending = {0};
    Text *root = parse->unit->texts.items[0];
    Place include = first_include(root);
    FOR_EACH (Node *const, entry, &parse->nodes) {
        Node *node = *entry;
        const Entity *callee = node->kind == CXCursor_CallExpr ? node->entity : NULL;
        parse->unit->needs_host_pass |= callee && (callee->spaces & (ON_HOST | ON_DEVICE)) == ON_DEVICE &&
                                        node_space(node) == RUNS_ON_BOTH;
        if (parse->pass != PASS_DEVICE || !root->prepared->file->is_cu)
            continue;
        if (clang_isDeclaration(node->kind) && is_device_code(node->entity) &&
            clang_isCursorDefinition(node->cursor) && !clang_Cursor_isFunctionInlined(node->cursor))
            parse_tell(parse, (Place){root, 0}, (Fact){FACT_EXPORT, .text = link_name(parse, node->entity)});
        /* A function for other units is compiled, used or not. */
        bool is_for_others = cursor_is_function(node->kind) && is_device_code(node->entity) &&
                             node->entity->definition == node && !node->in_instance &&
                             node->kind != CXCursor_FunctionTemplate &&
                             !clang_Cursor_isFunctionInlined(node->cursor);
        /* A library's kernel may call a functor. */
        bool is_functor =
            (node->spaces & ON_DEVICE) && node->entity && str_is(node->entity->name, "operator()");
        if ((node->spaces & ON_GRID) || is_for_others || is_functor)
            reach(parse, &pending, node->entity, include);
        else if (node->kind == CXCursor_LambdaExpr && node_space(node) != RUNS_ON_HOST &&
                 node_space(node->parent) == RUNS_ON_HOST)
            PUSH(parse->arena, &pending, (Visit){node, include});
    }
    while (pending.count) {
        Visit visit = pending.items[--pending.count];
        follow(parse, visit.function, visit.site, &pending);
    }
}
