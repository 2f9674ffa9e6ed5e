#include "semantics/dependence.h"

#include "syntax/expressions.h"

enum { MAX_DEPTH = 8, MAX_NAMESAKES = 50 };

static bool is_dependent_type(CXType type) {
    for (CXType inner = type; inner.kind != CXType_Invalid;) {
        type = type_bare(inner);
        inner = type.kind == CXType_Pointer ? clang_getPointeeType(type) : clang_getArrayElementType(type);
    }
    return type.kind == CXType_Unexposed || type.kind == CXType_Dependent || type.kind == CXType_Auto;
}

static bool mentions_parameter(Parse *parse, const Node *node, int depth);

static bool declares_dependent(Parse *parse, const Node *declaration, int depth) {
    CXCursor cursor = declaration->cursor;
    if (cursor.kind >= CXCursor_TemplateTypeParameter && cursor.kind <= CXCursor_TemplateTemplateParameter)
        return true;
    CXType type =
        cursor_is_function(cursor.kind) ? clang_getCursorResultType(cursor) : clang_getCursorType(cursor);
    return !clang_isInvalidDeclaration(cursor) && is_dependent_type(type) &&
           (cursor.kind != CXCursor_VarDecl || mentions_parameter(parse, declaration, depth));
}

static bool mentions_parameter(Parse *parse, const Node *node, int depth) {
    if (node->kind == CXCursor_TypeRef || node->kind == CXCursor_CXXThisExpr)
        return is_dependent_type(node_type(node));
    bool is_name = node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr;
    if (is_name && node->entity &&
        (node->entity->cursor.kind == CXCursor_NonTypeTemplateParameter ||
         (depth > 0 && node->entity->definition &&
          declares_dependent(parse, node->entity->definition, depth - 1))))
        return true;
    FOR_EACH_CHILD (part, node)
        if (mentions_parameter(parse, part, depth))
            return true;
    return false;
}

static const Nodes *declarations_named(Parse *parse, Str name) {
    bool is_indexed = parse->by_name.nodes != NULL;
    for (size_t i = 0; !is_indexed && i < parse->nodes.count; i++) {
        Node *node = parse->nodes.items[i];
        Nodes *same_named =
            clang_isDeclaration(node->kind) && !node->in_instance
                ? MAP_OBTAIN(parse->arena, &parse->by_name,
                             parse_string(parse, clang_getCursorSpelling(node->cursor)), Nodes)
                : NULL;
        if (same_named)
            PUSH(parse->arena, same_named, node);
    }
    return map_get(&parse->by_name, name);
}

static bool encloses(Parse *parse, const Node *scope, Place use) {
    Place start = node_written_start(parse, scope);
    return start.text == use.text && start.offset <= use.offset &&
           use.offset <= node_written_end(parse, scope).offset;
}

/* The innermost declaration around the use counts. Without one, it may be any member of that name. */
static bool names_dependent(Parse *parse, Str name, Place use) {
    const Nodes *same_named = declarations_named(parse, name);
    bool has_dependent_member = false;
    for (size_t i = same_named ? same_named->count : 0; i > 0; i--) {
        const Node *declaration = same_named->items[i - 1];
        const Node *scope = declaration->function ? declaration->function : declaration->parent;
        if (scope && encloses(parse, scope, use) &&
            (!declaration->function || node_written(parse, declaration).offset <= use.offset))
            return declares_dependent(parse, declaration, MAX_DEPTH);
        has_dependent_member =
            has_dependent_member || (declaration->kind == CXCursor_FieldDecl && i <= MAX_NAMESAKES &&
                                     declares_dependent(parse, declaration, 0));
    }
    return has_dependent_member;
}

static bool is_in_class_template(Parse *parse, Place use) {
    FOR_EACH (Node *const, function, &parse->functions) {
        if ((*function)->in_instance || !encloses(parse, *function, use))
            continue;
        for (CXCursor owner = clang_getCursorSemanticParent((*function)->cursor);
             clang_isDeclaration(owner.kind); owner = clang_getCursorSemanticParent(owner))
            if (owner.kind == CXCursor_ClassTemplate ||
                owner.kind == CXCursor_ClassTemplatePartialSpecialization)
                return true;
    }
    return false;
}

/* In a class template, what a method gives depends on the `this` that is not written. */
static bool calls_own_method(Parse *parse, const Source *source, At name, Place use) {
    const Nodes *same_named = is_punctuator(source, token_next(source, name), '(') &&
                                      !is_member_access(source, token_previous(source, name))
                                  ? declarations_named(parse, token_text(source, name))
                                  : NULL;
    for (size_t i = 0; same_named && i < same_named->count && i < MAX_NAMESAKES; i++)
        if (same_named->items[i]->kind == CXCursor_CXXMethod &&
            !clang_isInvalidDeclaration(same_named->items[i]->cursor))
            return is_in_class_template(parse, use);
    return false;
}

static bool span_is_dependent(Parse *parse, const Source *source, Span span, Place use) {
    for (At at = span.first; at && at <= span.last && at - span.first < WALK_LIMIT; at++)
        if (is_word(source, at) &&
            (token_is(source, at, "this") || names_dependent(parse, token_text(source, at), use) ||
             calls_own_method(parse, source, at, use)))
            return true;
    return false;
}

bool owner_is_dependent(Parse *parse, const Text *text, At name, Place use) {
    const Source *source = text->source;
    At access = token_previous(source, name);
    At last = token_previous(source, access);
    Span owner = {is_punctuator(source, access, COLONS) ? qualified_start(source, name)
                                                        : postfix_start(source, last),
                  last};
    At open =
        use.text && token(source, name)->directive ? call_parenthesis(use.text->source, place_token(use)) : 0;
    return span_is_dependent(parse, source, owner, use) ||
           (open && span_is_dependent(parse, use.text->source,
                                      (Span){open, token(use.text->source, open)->partner}, use));
}
