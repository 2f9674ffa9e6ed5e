/* Structs whose members would lie elsewhere on AMD. An attribute on the member puts it back. */
#include "semantics/checks.h"
#include "syntax/expressions.h"

enum { MAX_DEPTH = 8, BITS = 8, ALIGNMENT_IN_CUDA = 16 };

static CXType element_of(CXType type) {
    for (type = type_bare(type); type.kind == CXType_ConstantArray;)
        type = type_bare(clang_getArrayElementType(type));
    return type;
}

typedef VECTOR(CXCursor) Cursors;

typedef struct {
    Arena *arena;
    Cursors fields;
} FieldList;

static enum CXVisitorResult add_field(CXCursor field, CXClientData data) {
    FieldList *list = data;
    PUSH(list->arena, &list->fields, field);
    return CXVisit_Continue;
}

static Cursors fields_of(Parse *parse, CXType type) {
    FieldList list = {parse->arena, {0}};
    if (type.kind == CXType_Record)
        clang_Type_visitFields(type, add_field, &list);
    return list.fields;
}

/* With a vector in it, a struct is no longer plain data to the compiler. */
static bool holds_vector(Parse *parse, CXType type, int depth) {
    type = element_of(type);
    if (vector_length(parse, type))
        return true;
    Cursors fields = depth > 0 ? fields_of(parse, type) : (Cursors){0};
    FOR_EACH (const CXCursor, field, &fields)
        if (holds_vector(parse, clang_getCursorType(*field), depth - 1))
            return true;
    return false;
}

static bool is_packed_by_itself(const Source *source, At declarator) {
    return declarator + 4 < source->tokens.count && token_is(source, declarator + 1, "__attribute__") &&
           is_punctuator(source, declarator + 2, '(') && is_punctuator(source, declarator + 3, '(') &&
           token_is(source, declarator + 4, "packed");
}

/* After the member's own declarator, since a declaration may have several. */
static void tell_member(Parse *parse, CXCursor field, const char *finding, Str detail, bool is_generic) {
    Place name = place_spelled(parse, clang_getCursorLocation(field));
    At last = place_token(name);
    while (last && is_punctuator(name.text->source, token_next(name.text->source, last), '['))
        last = token(name.text->source, token_next(name.text->source, last))->partner;
    if (last && !is_packed_by_itself(name.text->source, last))
        parse_tell(parse, name,
                   (Fact){FACT_FINDING, .end = token_end(name.text->source, last), .is_generic = is_generic,
                          .text = str(finding), .detail = detail});
}

static void tell_aligned(Parse *parse, CXCursor field, long long alignment) {
    tell_member(parse, field, "aligned-member", str_format(parse->arena, "%lld", alignment), false);
}

typedef struct {
    bool is_packed;
    CXCursor base;
} Head;

static enum CXChildVisitResult read_head(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Head *head = data;
    head->is_packed |= cursor.kind == CXCursor_PackedAttr;
    head->base = cursor.kind == CXCursor_CXXBaseSpecifier ? cursor : head->base;
    return CXChildVisit_Continue;
}

/* A derived struct fills the padding at the end of a base that is not plain data. */
static void check_base(Parse *parse, CXCursor base, const Cursors *fields) {
    CXType type = type_bare(clang_getCursorType(base));
    const Entity *entity = entity_of_type(parse, type);
    Cursors inherited = fields_of(parse, type);
    if (!fields->count || !inherited.count)
        return;
    long long end = clang_Cursor_getOffsetOfField(LAST(&inherited)) / BITS +
                    clang_Type_getSizeOf(clang_getCursorType(LAST(&inherited)));
    if (has_mark(entity, "realigned-vector"))
        parse_tell(parse, place_written(parse, clang_getCursorLocation(base)),
                   (Fact){FACT_FINDING, .text = str("realigned-base"), .detail = entity->name});
    else if (end < clang_Type_getSizeOf(type) &&
             clang_Cursor_getOffsetOfField(fields->items[0]) / BITS >= clang_Type_getSizeOf(type) &&
             holds_vector(parse, type, MAX_DEPTH))
        tell_aligned(parse, fields->items[0], clang_Type_getAlignOf(type));
}

static void check_record(Parse *parse, CXType type, bool is_instance) {
    CXCursor record = clang_getTypeDeclaration(type);
    Head head = {0};
    clang_visitChildren(record, read_head, &head);
    Cursors fields = fields_of(parse, type);
    FOR_EACH (const CXCursor, field, &fields) {
        const Entity *vector = entity_of_type(parse, element_of(clang_getCursorType(*field)));
        if (head.is_packed && holds_vector(parse, clang_getCursorType(*field), MAX_DEPTH))
            tell_member(parse, *field, "packed-member", str(""), false);
        else if (has_mark(vector, "realigned-vector") && clang_Type_getAlignOf(type) >= ALIGNMENT_IN_CUDA &&
                 clang_Type_getAlignOf(clang_getCursorType(*field)) == ALIGNMENT_IN_CUDA)
            tell_member(parse, *field, "realigned-vector", vector->name,
                        is_instance && clang_getCursorType(*field).kind == CXType_Unexposed);
    }
    if (head.base.kind)
        check_base(parse, head.base, &fields);
}

/* On the device, a long double is only 8 bytes. */
static void check_device_record(Parse *parse, CXType type, Map *done) {
    const Entity *record = entity_of_type(parse, type);
    Cursors fields = record && map_add(parse->arena, done, str_copy(parse->arena, BYTES_OF(record)))
                         ? fields_of(parse, type)
                         : (Cursors){0};
    FOR_EACH (const CXCursor, field, &fields) {
        CXType member = type_bare(clang_getCursorType(*field));
        if (member.kind == CXType_LongDouble) {
            tell_aligned(parse, *field, ALIGNMENT_IN_CUDA);
            if (field < &LAST(&fields))
                tell_aligned(parse, field[1], ALIGNMENT_IN_CUDA);
        } else if (element_of(member).kind == CXType_LongDouble) {
            tell_member(parse, *field, "long-doubles", str("long double"), false);
        }
        check_device_record(parse, element_of(member), done);
    }
}

static CXType pointee_of(CXType type) {
    for (type = element_of(type); type.kind == CXType_Pointer;)
        type = element_of(clang_getPointeeType(type));
    return type;
}

static bool is_dynamic_shared(const Node *variable) {
    return variable->kind == CXCursor_VarDecl && (variable->entity->spaces & IN_SHARED_MEMORY) &&
           clang_Cursor_hasVarDeclExternalStorage(variable->cursor) == 1;
}

static enum CXChildVisitResult find_alignment(CXCursor cursor, CXCursor parent, CXClientData found) {
    (void)parent;
    *(bool *)found |= cursor.kind == CXCursor_AlignedAttr;
    return CXChildVisit_Continue;
}

/* CUDA starts dynamic shared memory at a multiple of 16, and HIP right after the static. */
static void check_dynamic_shared(Parse *parse, const Nodes *variables) {
    FOR_EACH (Node *const, variable, variables) {
        bool is_aligned =
            clang_Type_getAlignOf(clang_getArrayElementType(node_type(*variable))) >= ALIGNMENT_IN_CUDA;
        clang_visitChildren((*variable)->cursor, find_alignment, &is_aligned);
        if (!is_aligned)
            tell_aligned(parse, (*variable)->cursor, ALIGNMENT_IN_CUDA);
    }
}

void check_layouts(Parse *parse) {
    Map instances = {0};
    Map on_device = {0};
    Nodes dynamic = {0};
    bool has_static_shared = false;
    FOR_EACH (Node *const, entry, &parse->nodes) {
        Node *node = *entry;
        bool is_record = node->kind == CXCursor_StructDecl || node->kind == CXCursor_ClassDecl ||
                         node->kind == CXCursor_UnionDecl;
        if (is_record && clang_isCursorDefinition(node->cursor) && clang_Type_getSizeOf(node_type(node)) > 0)
            check_record(parse, node_type(node), false);
        if (node->kind != CXCursor_FieldDecl && node->kind != CXCursor_VarDecl &&
            node->kind != CXCursor_ParmDecl)
            continue;
        /* The members of a class template's instance are not in the tree. */
        CXType type = pointee_of(node_type(node));
        const Entity *instance =
            clang_Type_getNumTemplateArguments(type) > 0 ? entity_of_type(parse, type) : NULL;
        if (instance && !instance->is_builtin &&
            map_add(parse->arena, &instances, str_copy(parse->arena, BYTES_OF(instance))) &&
            clang_Type_getSizeOf(type) > 0)
            check_record(parse, type, true);
        if (node_space(node) != RUNS_ON_HOST || node->entity->spaces)
            check_device_record(parse, type, &on_device);
        if (is_dynamic_shared(node))
            PUSH(parse->arena, &dynamic, node);
        else
            has_static_shared |= (node->entity->spaces & IN_SHARED_MEMORY) != 0;
    }
    if (has_static_shared)
        check_dynamic_shared(parse, &dynamic);
}
