/* nvcc lets device code reach the same bytes as several types. clang assumes that it does not, unless it gets
 * -fno-strict-aliasing. */
#include "semantics/checks.h"
#include "syntax/expressions.h"

/* Signed and unsigned count as one, as they do for aliasing. */
static enum CXTypeKind aliasing_kind(CXType type) {
    return type.kind >= CXType_UShort && type.kind <= CXType_UInt128
               ? type.kind - CXType_UShort + CXType_Short
               : type.kind;
}

static CXType element_of(CXType type) {
    for (type = type_bare(type); clang_getArrayElementType(type).kind != CXType_Invalid;)
        type = type_bare(clang_getArrayElementType(type));
    return type;
}

static CXType pointee_of(CXType type) {
    return element_of(type.kind == CXType_Pointer ? clang_getPointeeType(type) : type);
}

static bool aliases_all(CXType type) {
    return type.kind == CXType_Void || type.kind == CXType_Char_S || type.kind == CXType_Char_U ||
           type.kind == CXType_UChar || type.kind == CXType_SChar;
}

static bool are_alike(CXType left, CXType right) {
    return left.kind <= CXType_LastBuiltin && left.kind >= CXType_FirstBuiltin
               ? aliasing_kind(left) == aliasing_kind(right)
               : clang_equalTypes(left, right);
}

/* HIP's own structs are unions, or are mostly copied whole, and so alias all too. */
static bool is_told_apart(Parse *parse, CXType type) {
    const Entity *record = entity_of_type(parse, type);
    return !aliases_all(type) &&
           (record ? !record->is_builtin : type.kind >= CXType_Bool && type.kind <= CXType_Double);
}

/* The array or pointer in  x,  x + i  and  &x[i];  else NULL. */
static const Entity *base_of(const Node *address) {
    for (address = node_inner(address); address->child && address->kind != CXCursor_DeclRefExpr;
         address = node_inner(address->child))
        if (address->kind != CXCursor_BinaryOperator && address->kind != CXCursor_UnaryOperator &&
            address->kind != CXCursor_ArraySubscriptExpr)
            return NULL;
    return address->kind == CXCursor_DeclRefExpr ? address->entity : NULL;
}

static bool is_element_access(const Node *use) {
    const Node *element = node_outer(use)->parent;
    if (!element || element->kind != CXCursor_ArraySubscriptExpr || node_inner(element->child) != use)
        return false;
    while (node_outer(element)->parent->kind == CXCursor_ArraySubscriptExpr &&
           node_inner(node_outer(element)->parent->child) == element)
        element = node_outer(element)->parent;
    const Node *user = node_outer(element)->parent;
    return user->kind != CXCursor_UnaryOperator ||
           clang_getCursorUnaryOperatorKind(user->cursor) != CXUnaryOperator_AddrOf;
}

/* One function reaches an array that may change both by its own type and through the cast. */
static bool gives_second_view(Parse *parse, const Node *cast) {
    const Node *operand = node_last_child(cast);
    const Node *user = node_outer(cast)->parent;
    CXType target = clang_getPointeeType(node_type(cast));
    const Entity *base = base_of(operand);
    CXType own = pointee_of(node_type(operand));
    /* Two classes are mostly a base and one that derives from it. */
    if (!base || !are_alike(own, pointee_of(type_bare(clang_getCursorType(base->cursor)))) ||
        (own.kind == CXType_Record && element_of(target).kind == CXType_Record) ||
        !is_told_apart(parse, element_of(target)) || !is_told_apart(parse, own) ||
        clang_isVolatileQualifiedType(target) ||
        clang_isConstQualifiedType(clang_getPointeeType(node_type(operand))) ||
        (user->kind == CXCursor_CallExpr && user->entity && user->entity->is_builtin))
        return false;
    for (size_t i = 0; i < base->uses.count && i < WALK_LIMIT; i++)
        if (base->uses.items[i]->function == cast->function && is_element_access(base->uses.items[i]))
            return true;
    return false;
}

/* On the host, a cast of bytes or of void is mostly that of new memory. */
static bool reinterprets(const Node *cast) {
    CXType written = clang_getCanonicalType(clang_getCursorType(cast->cursor));
    CXType from = node_type(node_inner(node_last_child(cast)));
    bool is_pointer = written.kind == CXType_Pointer;
    bool is_reference = !is_pointer && cast->kind != CXCursor_CXXStaticCastExpr &&
                        cast->kind != CXCursor_CXXFunctionalCastExpr &&
                        node_last_child(cast)->kind != CXCursor_UnexposedExpr &&
                        clang_Type_getSizeOf(written) > 0 && clang_Type_getSizeOf(from) > 0;
    CXType to = is_pointer ? pointee_of(written) : element_of(written);
    from = is_pointer ? pointee_of(from) : element_of(from);
    if ((!is_pointer && !is_reference) || aliases_all(to) || are_alike(to, from))
        return false;
    if (cast->kind == CXCursor_CXXStaticCastExpr && from.kind != CXType_Void)
        return false;
    return node_space(cast) != RUNS_ON_HOST ||
           (is_pointer && !aliases_all(from) && to.kind != CXType_Pointer);
}

static bool is_dynamic_memory(const Node *node) {
    return node->kind == CXCursor_VarDecl && node->entity && (node->entity->spaces & IN_SHARED_MEMORY) &&
           clang_Cursor_hasVarDeclExternalStorage(node->cursor);
}

void check_aliasing(Parse *parse) {
    bool is_told = false;
    CXType dynamic_memory = {0};
    for (size_t i = 0; parse->pass != PASS_PLAIN && i < parse->nodes.count; i++) {
        const Node *node = parse->nodes.items[i];
        bool is_cast = node_is_cast(node) && node->child && reinterprets(node);
        if (is_dynamic_memory(node) && !dynamic_memory.kind)
            dynamic_memory = element_of(node_type(node));
        if (!is_cast && (!is_dynamic_memory(node) || are_alike(dynamic_memory, element_of(node_type(node)))))
            continue;
        /* It is the unit's build that needs the flag. A forced parse can speak only of its own arms. */
        if (!is_told || parse->unit->is_forced)
            parse_tell(parse,
                       parse->unit->is_forced ? node_written(parse, node)
                                              : (Place){parse->unit->texts.items[0], 0},
                       (Fact){FACT_FINDING, .text = str(FINDING_REINTERPRETS)});
        is_told = true;
        if (is_cast && node_space(node) != RUNS_ON_HOST && gives_second_view(parse, node))
            tell_finding(parse, node, "second-view", base_of(node_last_child(node))->name);
    }
}
