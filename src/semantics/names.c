/* What the rules ask about CUDA's names: where code runs, what a call calls and with what, and whose a member
 * is. */
#include "semantics/checks.h"
#include "syntax/expressions.h"

typedef struct {
    Parse *parse;
    CXType wanted;
    Buffer *names;
    Str stars;
} AliasSearch;

static enum CXChildVisitResult add_alias(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    AliasSearch *search = data;
    if (cursor.kind == CXCursor_TypedefDecl &&
        clang_equalTypes(type_bare(clang_getCursorType(cursor)), search->wanted))
        buffer_format(search->names, " %s%.*s",
                      parse_string(search->parse, clang_getCursorSpelling(cursor)).data,
                      STR_ARG(search->stars));
    bool is_past_prelude = clang_isDeclaration(cursor.kind) &&
                           place_written(search->parse, clang_getCursorLocation(cursor)).text;
    return is_past_prelude ? CXChildVisit_Break : CXChildVisit_Continue;
}

static void add_type_names(Parse *parse, CXType type, Str stars, Buffer *names) {
    CXType inner = type.kind == CXType_Pointer ? clang_getPointeeType(type) : clang_getArrayElementType(type);
    Str spelling = parse_string(parse, clang_getTypeSpelling(type));
    /* Blanks part the names, and an unsigned int is no int. */
    if (type.kind >= CXType_FirstBuiltin && type.kind <= CXType_LastBuiltin)
        spelling = str_replace(parse->arena, spelling, str(" "), str("_"));
    if (inner.kind == CXType_Invalid)
        buffer_format(names, " %.*s%.*s", STR_ARG(spelling), STR_ARG(stars));
    else
        add_type_names(parse, type_bare(inner), str_format(parse->arena, "%.*s*", STR_ARG(stars)), names);
    if (type.kind == CXType_Record || type.kind == CXType_Enum || type.kind == CXType_Pointer)
        clang_visitChildren(clang_getTranslationUnitCursor(parse->tree), add_alias,
                            &(AliasSearch){parse, type, names, stars});
}

Str type_names(Parse *parse, CXType type) {
    type = type_bare(type);
    Str key = parse_string(parse, clang_getTypeSpelling(type));
    Buffer *names = MAP_OBTAIN(parse->arena, &parse->type_names, key, Buffer);
    if (!names->arena) {
        names->arena = parse->arena;
        add_type_names(parse, type, str(""), names);
    }
    return str_trim(buffer_text(names));
}

static bool has_known_type(const Node *node) {
    CXType type = node_type(node);
    const Entity *entity = node_inner(node)->entity;
    return type.kind != CXType_Dependent && type.kind != CXType_Unexposed && type.kind != CXType_Invalid &&
           !(entity && clang_isInvalidDeclaration(entity->cursor));
}

/* The place is the call's, so that it holds for an argument that a macro supplies. */
static void tell_arguments(Parse *parse, const Node *call, Place name) {
    Nodes arguments = node_arguments(parse, call);
    parse_tell(parse, name, (Fact){FACT_CALL, .number = (int64_t)arguments.count});
    for (size_t i = 0; i < arguments.count && i < UINT8_MAX; i++) {
        const Node *argument = node_unconverted(arguments.items[i]);
        Value value = node_value(argument);
        if (has_known_type(argument))
            parse_tell(parse, name,
                       (Fact){FACT_ARGUMENT, .position = (uint8_t)(i + 1), .is_known = value.known,
                              .is_generic = node_has_generic_type(argument),
                              .number = value.known ? value.number : 0,
                              .text = type_names(parse, node_type(argument)),
                              .detail = parse_string(parse, clang_getTypeSpelling(node_type(argument)))});
    }
}

static void check_call(Parse *parse, const Node *call) {
    const Entity *callee = call->entity;
    const Node *name = node_callee(call);
    if (!name || (!callee->word && !has_mark(callee, "launch")))
        return;
    Place place = node_spelled(parse, name);
    if (!callee->word || callee->word->calls ||
        (callee->word->in_scope && callee->cursor.kind == CXCursor_CXXMethod))
        tell_arguments(parse, call, place);
    if (!call->is_unresolved && callee->word && callee->word->rows &&
        callee->word->rows->target == TARGET_RENAMED)
        parse_tell(parse, place, (Fact){FACT_CALLEE, .number = !callee->is_builtin});
}

static void check_member(Parse *parse, const Node *member) {
    const Entity *field = member->entity;
    if (!field->word || !field->word->fields)
        return;
    CXCursor owner = clang_getCursorSemanticParent(field->cursor);
    while (clang_Cursor_isAnonymousRecordDecl(owner))
        owner = clang_getCursorSemanticParent(owner);
    parse_tell(parse, node_spelled(parse, member),
               (Fact){FACT_MEMBER,
                      .text = field->is_builtin ? type_names(parse, clang_getCursorType(owner)) : str("")});
}

/* A global of the same name is renamed if HIP has one too, and a method names both alike. */
static void check_namesake_member(Parse *parse, const Node *name) {
    const Entity *named = name->entity;
    if (named->is_builtin || !named->word || !word_may_collide(named->word) || named->word->fields ||
        name->kind == CXCursor_CallExpr)
        return;
    enum CXCursorKind owner = clang_getCursorSemanticParent(named->cursor).kind;
    if (named->cursor.kind != CXCursor_Constructor && named->cursor.kind != CXCursor_ParmDecl &&
        (owner == CXCursor_StructDecl || owner == CXCursor_ClassDecl || owner == CXCursor_ClassTemplate))
        parse_tell(parse, node_spelled(parse, name), (Fact){FACT_MEMBER, .text = str("")});
}

/* An alias template is worked out in the function that uses it, which may be the device's. */
static void check_declval(Parse *parse, const Node *name) {
    const Node *owner = name->parent;
    while (owner && owner != name->function && owner->kind != CXCursor_TypeAliasTemplateDecl)
        owner = owner->parent;
    Place place = node_spelled(parse, name);
    if (owner && place.text &&
        (owner == name->function ? node_space(name) == RUNS_ON_DEVICE
                                 : place.text->prepared->file->is_cu || place.text->prepared->file->is_cuh))
        parse_tell(parse, place,
                   (Fact){FACT_FINDING, .text = str("device-declval"), .detail = name->entity->name});
}

static void check_name_in_macro(Parse *parse, const Node *name) {
    Place place = node_spelled(parse, name);
    At at = place_token(place);
    if (at && token(place.text->source, at)->directive)
        parse_tell(parse, place, (Fact){FACT_SPACE, .number = node_space(name)});
}

void tell_if_pasted(Parse *parse, CXSourceLocation location, Str name) {
    const Word *word = tables_word(parse->unit->reader->project->tables, name);
    CXFile file = NULL;
    if (!word || !word->rows)
        return;
    clang_getSpellingLocation(location, &file, NULL, NULL, NULL);
    if (!file)
        parse_tell(parse, place_written(parse, location), (Fact){FACT_PASTED, .text = name});
}

/* A default argument does not make HIP's function fit a pointer of CUDA's type. */
static void check_address(Parse *parse, const Node *name) {
    const char *const *traits = parse->unit->reader->project->tables->traits;
    if (!str_in(name->entity->name, traits[TRAIT_DEFAULTED]) &&
        !str_in(name->entity->name, traits[TRAIT_OVERLOADED]))
        return;
    const Node *user = node_outer(name)->parent;
    if (!user || user->kind != CXCursor_CallExpr || node_callee(user) != name)
        tell_finding(parse, name, "function-address", name->entity->name);
}

/* A macro that is not known may have been its execution space. */
static void check_function(Parse *parse, const Node *function) {
    Place start = node_written_start(parse, function);
    Place end = node_written_end(parse, function);
    if (start.text && start.text == end.text && start.text->is_home &&
        (function->spaces || !clang_isInvalidDeclaration(function->cursor)))
        parse_tell(parse, start, (Fact){FACT_FUNCTION, .end = end.offset, .number = node_space(function)});
}

static bool is_seen_globally(Parse *parse, const Node *function) {
    CXCursor scope = clang_getCursorSemanticParent(function->cursor);
    if (scope.kind != CXCursor_Namespace || clang_Cursor_isAnonymous(scope))
        return true;
    Str name = parse_string(parse, clang_getCursorSpelling(scope));
    FOR_EACH (Node *const, node, &parse->nodes)
        if ((*node)->kind == CXCursor_NamespaceRef &&
            ((*node)->parent->kind == CXCursor_UsingDirective ||
             (*node)->parent->kind == CXCursor_UsingDeclaration) &&
            str_equal(parse_string(parse, clang_getCursorSpelling((*node)->cursor)), name))
            return true;
    return false;
}

/* An argument of a global class, such as __half, brings the global functions into a call. */
static bool gets_global_class(Parse *parse, const Node *function) {
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *call = *entry;
        if (call->kind != CXCursor_CallExpr || !call->entity ||
            !str_equal(call->entity->name, function->entity->name) || node_type(call).kind != CXType_Record)
            continue;
        CXCursor declaration = clang_getTypeDeclaration(node_type(call));
        if (clang_getCursorSemanticParent(declaration).kind == CXCursor_TranslationUnit)
            return true;
    }
    return false;
}

/* clang's header has min and max for any two values of one type. nvcc's leaves those to the project. */
static void check_own_minmax(Parse *parse, const Node *function) {
    if (function->kind != CXCursor_FunctionTemplate || !(function->spaces & ON_DEVICE) || !function->entity ||
        !str_in(function->entity->name, parse->unit->reader->project->tables->traits[TRAIT_HIP_TEMPLATE]) ||
        clang_getTemplateCursorKind(function->cursor) != CXCursor_FunctionDecl ||
        clang_getNumArgTypes(clang_getCursorType(function->cursor)) != 2 ||
        !(is_seen_globally(parse, function) || gets_global_class(parse, function)))
        return;
    Place start = place_spelled(parse, clang_getRangeStart(clang_getCursorExtent(function->cursor)));
    At keyword = place_token(start);
    const Source *source = keyword ? start.text->source : NULL;
    At first = keyword && token_is(source, keyword, "template")
                   ? token_next(source, angle_close(source, token_next(source, keyword)))
                   : 0;
    if (first && !token_is(source, first, "CHIPIFY_PREFERRED"))
        parse_tell(parse, (Place){start.text, token(source, first)->offset},
                   (Fact){FACT_FINDING, .end = token_end(source, first), .text = str("preferred-template"),
                          .detail = function->entity->name});
}

/* Without its namespace, Thrust's min or max of two objects loses to the template in clang's header, which
 * compares them in another way. clang lets the standard library's win. */
static void check_library_minmax(Parse *parse, const Node *call) {
    const Entity *callee = call->entity;
    if (!callee->is_builtin || !call->function || node_space(call) == RUNS_ON_HOST ||
        !str_in(callee->name, parse->unit->reader->project->tables->traits[TRAIT_HIP_TEMPLATE]))
        return;
    const Node *name = node_callee(call);
    Nodes arguments = node_arguments(parse, call);
    Str scope = parse_string(parse, clang_getCursorSpelling(clang_getCursorSemanticParent(callee->cursor)));
    if (name && !name->child && str_is(scope, "thrust") && arguments.count == 2 &&
        node_type(call).kind == CXType_Record)
        tell_finding_on(parse, name, str("thrust-minmax"), callee->name,
                        node_has_generic_type(node_unconverted(arguments.items[0])));
}

/* A read that is only printed decides nothing. */
static void check_capability(Parse *parse, const Node *name) {
    const Node *user = node_outer(name)->parent;
    bool is_printed = name->kind == CXCursor_MemberRefExpr && user && user->kind == CXCursor_CallExpr &&
                      user->entity && user->entity->is_builtin;
    if (!is_printed &&
        str_in(name->entity->name, parse->unit->reader->project->tables->traits[TRAIT_CAPABILITY]))
        parse_tell(parse, (Place){parse->unit->texts.items[0], 0},
                   (Fact){FACT_EXPORT, .text = str(EXPORT_READS_CAPABILITY)});
}

void check_names(Parse *parse) {
    FOR_EACH (Node *const, function, &parse->functions)
        if (!(*function)->in_instance) {
            check_function(parse, *function);
            check_own_minmax(parse, *function);
        }
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        if (!node->entity)
            continue;
        check_namesake_member(parse, node);
        if (node->entity->is_builtin && node->entity->word &&
            (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_TypeRef))
            tell_if_pasted(parse, clang_getCursorLocation(node->cursor), node->entity->name);
        if (node->entity->is_builtin && str_is(node->entity->name, "declval"))
            check_declval(parse, node);
        if (node->kind == CXCursor_CallExpr && has_mark(node->entity, "swaps") && node->function &&
            node_space(node) != RUNS_ON_HOST)
            tell_finding(parse, node, "device-swap", node->entity->name);
        if (node->entity->is_builtin && node->entity->word)
            check_capability(parse, node);
        if (node->kind == CXCursor_CallExpr) {
            check_call(parse, node);
            check_library_minmax(parse, node);
        } else if (node->kind == CXCursor_MemberRefExpr || node->kind == CXCursor_MemberRef)
            check_member(parse, node);
        else if (node->kind == CXCursor_DeclRefExpr && node->entity->word && node->entity->is_builtin) {
            check_name_in_macro(parse, node);
            check_address(parse, node);
        }
    }
}
