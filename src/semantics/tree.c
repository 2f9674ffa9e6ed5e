/* Builds the tree, and links each name to what it means. */
#include "semantics/tree.h"

/* What lies deeper, such as the start of a very long sum, stays unknown. */
enum { MAX_DEPTH = 1500 };
/* In a tree larger than this, one instance of a template stands for all that differ from it only in
 * constants. */
enum { MANY_NODES = 1 << 20 };

typedef struct {
    Parse *parse;
    Node *parent;
    Node **last;
    unsigned depth;
} Builder;

typedef struct {
    unsigned spaces;
    CXCursor annotation;
} Attributes;

static enum CXChildVisitResult read_attribute(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Attributes *attributes = data;
    attributes->spaces |= (cursor.kind == CXCursor_CUDAHostAttr ? ON_HOST : 0) |
                          (cursor.kind == CXCursor_CUDADeviceAttr ? ON_DEVICE : 0) |
                          (cursor.kind == CXCursor_CUDAConstantAttr ? ON_DEVICE : 0) |
                          (cursor.kind == CXCursor_CUDAGlobalAttr ? ON_GRID : 0) |
                          (cursor.kind == CXCursor_CUDASharedAttr ? IN_SHARED_MEMORY : 0);
    if (cursor.kind == CXCursor_AnnotateAttr)
        attributes->annotation = cursor;
    bool is_template_parameter =
        cursor.kind >= CXCursor_TemplateTypeParameter && cursor.kind <= CXCursor_TemplateTemplateParameter;
    return clang_isAttribute(cursor.kind) || is_template_parameter ? CXChildVisit_Continue
                                                                   : CXChildVisit_Break;
}

static Attributes attributes_of(CXCursor declaration) {
    Attributes attributes = {0};
    if (declaration.kind == CXCursor_FunctionTemplate || clang_Cursor_hasAttrs(declaration))
        clang_visitChildren(declaration, read_attribute, &attributes);
    return attributes;
}

unsigned cursor_spaces(CXCursor declaration) {
    return attributes_of(declaration).spaces;
}

bool cursor_is_function(enum CXCursorKind kind) {
    return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod || kind == CXCursor_Constructor ||
           kind == CXCursor_Destructor || kind == CXCursor_ConversionFunction ||
           kind == CXCursor_FunctionTemplate;
}

static Str role_of(Parse *parse, Str name) {
    FOR_EACH (const RoleRow, row, &parse->unit->reader->knowledge->roles)
        if (matcher_run(parse->matcher, row->names, name) == MATCH_YES)
            return row->mark;
    return str("");
}

static void describe_entity(Parse *parse, Entity *entity, CXCursor declaration) {
    Attributes attributes = attributes_of(declaration);
    entity->name = parse_string(parse, clang_getCursorSpelling(declaration));
    entity->word = tables_word(parse->unit->reader->project->tables, entity->name);
    entity->is_builtin = !place_written(parse, clang_getCursorLocation(entity->cursor)).text;
    entity->spaces = attributes.spaces;
    if (entity->is_builtin && attributes.annotation.kind)
        entity->mark = parse_string(parse, clang_getCursorSpelling(attributes.annotation));
    else if (entity->is_builtin && cursor_is_function(declaration.kind))
        entity->mark = role_of(parse, entity->name);
}

Entity *entity_of(Parse *parse, CXCursor declaration) {
    if (!clang_isDeclaration(declaration.kind))
        return NULL;
    CXCursor first = clang_getCanonicalCursor(declaration);
    unsigned hash = clang_hashCursor(first);
    Entity *others = map_get(&parse->entities, BYTES_OF(hash));
    for (Entity *entity = others; entity; entity = entity->same_hash)
        if (clang_equalCursors(entity->cursor, first))
            return entity;
    Entity *entity = NEW(parse->arena, Entity);
    *entity = (Entity){first, .same_hash = others};
    map_put(parse->arena, &parse->entities, str_copy(parse->arena, BYTES_OF(hash)), entity);
    describe_entity(parse, entity, declaration);
    return entity;
}

Entity *entity_of_type(Parse *parse, CXType type) {
    type = type_bare(type);
    return type.kind == CXType_Record ? entity_of(parse, clang_getTypeDeclaration(type)) : NULL;
}

static enum CXChildVisitResult read_call_operator(CXCursor cursor, CXCursor parent, CXClientData spaces) {
    (void)parent;
    if (cursor_is_function(cursor.kind))
        *(unsigned *)spaces |= cursor_spaces(cursor);
    return CXChildVisit_Continue;
}

/* A lambda with no space of its own runs where it stands. */
static unsigned lambda_spaces(const Node *lambda) {
    unsigned spaces = 0;
    clang_visitChildren(clang_getTypeDeclaration(node_type(lambda)), read_call_operator, &spaces);
    return spaces || !lambda->function ? spaces : lambda->function->spaces;
}

static bool is_variable(enum CXCursorKind kind) {
    return kind == CXCursor_VarDecl || kind == CXCursor_ParmDecl || kind == CXCursor_FieldDecl;
}

static void note_member(Parse *parse, const Node *node) {
    enum CXCursorKind owner = node->parent ? node->parent->kind : CXCursor_TranslationUnit;
    if (owner != CXCursor_StructDecl && owner != CXCursor_ClassDecl && owner != CXCursor_ClassTemplate &&
        owner != CXCursor_ClassTemplatePartialSpecialization && owner != CXCursor_EnumDecl)
        return;
    Str name = parse_string(parse, clang_getCursorSpelling(node->cursor));
    map_add(parse->arena, &parse->members, name);
    if (node->kind == CXCursor_FunctionTemplate)
        map_add(parse->arena, &parse->member_templates, name);
}

static void enter(Parse *parse, Node *node) {
    enum CXCursorKind kind = node->kind;
    if (kind == CXCursor_DeclRefExpr || kind == CXCursor_MemberRefExpr || kind == CXCursor_CallExpr ||
        kind == CXCursor_MemberRef)
        node->entity = entity_of(parse, clang_getCursorReferenced(node->cursor));
    else if (is_variable(kind) || cursor_is_function(kind))
        node->entity = entity_of(parse, node->cursor);
    if (cursor_is_function(kind)) {
        node->spaces = cursor_spaces(node->cursor);
        node->in_instance |= !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(node->cursor));
    } else if (kind == CXCursor_LambdaExpr) {
        node->spaces = lambda_spaces(node);
    }
    if (cursor_is_function(kind) || kind == CXCursor_LambdaExpr)
        PUSH(parse->arena, &parse->functions, node);
    if (clang_isDeclaration(kind))
        note_member(parse, node);
}

/* In a template, or where the arguments do not fit the prelude's declaration, a name still tells the
 * function. */
static void name_unresolved_call(Parse *parse, Node *node) {
    Node *name = node->child;
    bool is_recovered = node->kind == CXCursor_UnexposedExpr;
    if (!name || name->kind != CXCursor_DeclRefExpr || !name->child)
        return;
    FOR_EACH_CHILD (part, name) {
        if (part->kind != CXCursor_OverloadedDeclRef || clang_getNumOverloadedDecls(part->cursor) == 0 ||
            (is_recovered &&
             clang_equalRanges(clang_getCursorExtent(node->cursor), clang_getCursorExtent(name->cursor))))
            continue;
        node->kind = CXCursor_CallExpr;
        node->is_unresolved = name->is_unresolved = true;
        node->entity = name->entity = entity_of(parse, clang_getOverloadedDecl(part->cursor, 0));
    }
}

/* The variable or member that an assignment to the expression changes, wholly or in part. */
static Entity *target_of(const Node *target) {
    for (target = node_inner(target); target->kind == CXCursor_ArraySubscriptExpr && target->child;) {
        target = node_inner(target->child);
        if (node_type(target).kind != CXType_ConstantArray)
            return NULL;
    }
    if (target->kind == CXCursor_MemberRefExpr && target->entity && target->entity->is_builtin &&
        target->child)
        return target_of(target->child);
    return target->kind == CXCursor_CallExpr ? NULL : target->entity;
}

static void add_value(Parse *parse, Entity *entity, Node *value) {
    if (entity && value && (clang_isExpression(value->kind) || value->kind == CXCursor_GCCAsmStmt))
        PUSH(parse->arena, &entity->values, value);
}

static void note_values(Parse *parse, Node *node) {
    if (node->kind == CXCursor_VarDecl || node->kind == CXCursor_FieldDecl)
        add_value(parse, node->entity, node_last_child(node));
    else if (node->kind == CXCursor_MemberRef)
        add_value(parse, node->entity, node->next);
    else if (node->kind == CXCursor_GCCAsmStmt && node->child)
        add_value(parse, target_of(node->child), node);
    else if (node->child && (node->kind == CXCursor_CompoundAssignOperator || node_is_assignment(node)))
        add_value(parse, target_of(node->child), node->child->next);
}

static void link_entities(Parse *parse, Node *node) {
    note_values(parse, node);
    if (!node->entity)
        return;
    const Node *last = node_last_child(node);
    if (!clang_isDeclaration(node->kind))
        PUSH(parse->arena, &node->entity->uses, node);
    else if (is_variable(node->kind) ||
             (last && (last->kind == CXCursor_CompoundStmt || last->kind == CXCursor_CXXTryStmt)))
        node->entity->definition = node;
}

static bool repeats_instance(Parse *parse, CXCursor function) {
    CXCursor template = clang_getSpecializedCursorTemplate(function);
    if (clang_Cursor_isNull(template) || !clang_isCursorDefinition(function))
        return false;
    Place place = place_written(parse, clang_getCursorLocation(function));
    Buffer key = {.arena = parse->arena};
    buffer_format(&key, "%p %u %s", (void *)place.text, place.offset,
                  parse_string(parse, clang_getTypeSpelling(clang_getCursorType(function))).data);
    for (int i = 0; i < clang_Cursor_getNumTemplateArguments(function); i++)
        if (clang_Cursor_getTemplateArgumentKind(function, (unsigned)i) == CXTemplateArgumentKind_Type)
            buffer_add(&key, parse_string(parse, clang_getTypeSpelling(clang_Cursor_getTemplateArgumentType(
                                                     function, (unsigned)i))));
    return !map_add(parse->arena, &parse->signatures, buffer_text(&key));
}

static enum CXChildVisitResult add_node(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Builder *builder = data;
    Parse *parse = builder->parse;
    Node *above = builder->parent;
    if (clang_isPreprocessing(cursor.kind) || clang_isAttribute(cursor.kind) ||
        (!above && !place_written(parse, clang_getCursorLocation(cursor)).text) ||
        (parse->nodes.count > MANY_NODES && cursor.kind == CXCursor_FunctionDecl &&
         repeats_instance(parse, cursor)))
        return CXChildVisit_Continue;
    Node *node = *builder->last = NEW(parse->arena, Node);
    *node = (Node){cursor, cursor.kind, above, .order = (uint32_t)parse->nodes.count,
                   .in_instance = above && above->in_instance};
    if (above)
        node->function =
            cursor_is_function(above->kind) || above->kind == CXCursor_LambdaExpr ? above : above->function;
    builder->last = &node->next;
    PUSH(parse->arena, &parse->nodes, node);
    enter(parse, node);
    if (builder->depth < MAX_DEPTH)
        clang_visitChildren(cursor, add_node, &(Builder){parse, node, &node->child, builder->depth + 1});
    if (node->kind == CXCursor_UnexposedExpr || (node->kind == CXCursor_CallExpr && !node->entity))
        name_unresolved_call(parse, node);
    return CXChildVisit_Continue;
}

void tree_build(Parse *parse) {
    Node *first = NULL;
    clang_visitChildren(clang_getTranslationUnitCursor(parse->tree), add_node,
                        &(Builder){parse, NULL, &first, 0});
    FOR_EACH (Node *const, node, &parse->nodes)
        link_entities(parse, *node);
}
