/* nvcc looks a template's names up once it has the arguments. clang must be told beforehand what they are. */
#include "semantics/dependence.h"
#include "semantics/errors.h"
#include "syntax/expressions.h"

enum { MAX_BASE_DEPTH = 8 };

/* Only "template" tells clang that the '<' of Traits<T>::cast<4>(x), or of tile.load<4>(), is no comparison.
 */
static bool add_template_keyword(Parse *parse, Text *text, At name, Place use) {
    const Source *source = text->source;
    At access = token_previous(source, name);
    return is_punctuator(source, token_next(source, name), '<') &&
           (is_member_access(source, access) || is_punctuator(source, access, COLONS)) &&
           owner_is_dependent(parse, text, name, use) &&
           repair_insert(parse, text, token(source, name)->offset, str("template "), SIDE_BETWEEN);
}

bool repair_template(Parse *parse, const Error *error, Place place) {
    At name = place_token(place);
    for (int steps = 0; name && steps < WALK_LIMIT; steps++, name = token_next(place.text->source, name))
        if (str_equal(token_text(place.text->source, name), error->name))
            return add_template_keyword(parse, place.text, name, error->place);
    return false;
}

/* In an expression, only an instance shows that Outer::Inner() names a type, and clang offers no fix. */
bool repair_typename(Parse *parse, const Error *error, Place place) {
    At start = place_token(place);
    if (!start)
        return false;
    const Source *source = place.text->source;
    for (At name = start; name && name - start < WALK_LIMIT; name = token_next(source, name)) {
        At first = qualified_start(source, name);
        if (first != name && first <= start && str_equal(token_text(source, name), error->name))
            return !token_is(source, token_previous(source, first), "typename") &&
                   repair_insert(parse, place.text, token(source, first)->offset, str("typename "),
                                 SIDE_BETWEEN);
    }
    return false;
}

/* nvcc reads  template <class T> void f<T>(T)  as the template itself. */
bool repair_own_arguments(Parse *parse, Place place) {
    At name = place_token(place);
    const Source *source = name ? place.text->source : NULL;
    At open = name ? token_next(source, name) : 0;
    At close = open && is_punctuator(source, open, '<') ? angle_close(source, open) : 0;
    if (!close)
        return false;
    At head = 0;
    for (At at = statement_start(source, name); at && at < name; at = token_after(source, at))
        head = token_is(source, at, "template") ? token_next(source, at) : head;
    At head_end = head ? angle_close(source, head) : 0;
    Spans parameters = head_end ? split_list(parse->arena, source, head, head_end) : (Spans){0};
    Spans arguments = split_list(parse->arena, source, open, close);
    bool are_own = parameters.count == arguments.count;
    for (size_t i = 0; are_own && i < arguments.count; i++)
        are_own = arguments.items[i].first == arguments.items[i].last &&
                  str_equal(token_text(source, arguments.items[i].last),
                            token_text(source, parameters.items[i].last));
    return are_own && repair_replace(parse, place.text, (Span){open, close}, str(""));
}

static At type_of_parameter(const Source *source, Span parameter) {
    return parameter.first + token_is(source, parameter.first, "const");
}

/* nvcc and GCC take C++20's  void f(auto x)  in older standards too. It is short for a template. */
bool repair_auto_parameters(Parse *parse, Place place) {
    At keyword = place_token(place);
    const Source *source = keyword ? place.text->source : NULL;
    At open = keyword && token_is(source, keyword, "auto") ? token(source, keyword)->parent : 0;
    if (!open || !is_punctuator(source, open, '(') || token(source, open)->directive)
        return false;
    At first = statement_start(source, open);
    while (token_in(source, first, "public protected private"))
        first = token_next(source, token_next(source, first));
    At head_end = token_is(source, first, "template") ? angle_close(source, token_next(source, first)) : 0;
    /* Before a member that is defined outside its class, the head may be the class's. */
    if (head_end && qualifier_of(source, token_previous(source, open)))
        return false;
    Buffer added = {.arena = parse->arena};
    Spans parameters = split_list(parse->arena, source, open, token(source, open)->partner);
    /* One with a concept is C++20's for certain, and would change places with the others. */
    FOR_EACH (const Span, parameter, &parameters)
        if (span_has(source, *parameter, "auto") &&
            !token_is(source, type_of_parameter(source, *parameter), "auto"))
            return false;
    FOR_EACH (const Span, parameter, &parameters) {
        At type = type_of_parameter(source, *parameter);
        Str name = str_format(parse->arena, "Auto%td_", parameter - parameters.items + 1);
        if (token_is(source, type, "auto") && repair_replace(parse, place.text, (Span){type, type}, name))
            buffer_format(&added, "%sclass%s %.*s", added.length || head_end ? ", " : "",
                          span_has(source, *parameter, "...") ? "..." : "", STR_ARG(name));
    }
    Str list = buffer_text(&added);
    return list.length &&
           repair_insert(parse, place.text, token(source, head_end ? head_end : first)->offset,
                         head_end ? list : str_format(parse->arena, "template <%.*s> ", STR_ARG(list)),
                         SIDE_OPENING);
}

typedef struct {
    Parse *parse;
    Str name;
    int depth;
    CXCursor found;
} MemberSearch;

static void search_class(MemberSearch *search, CXCursor class, int depth);

static enum CXChildVisitResult search_base(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    MemberSearch *search = data;
    if (cursor.kind != CXCursor_TemplateRef && cursor.kind != CXCursor_TypeRef)
        return CXChildVisit_Continue;
    CXCursor base = clang_getCursorReferenced(cursor);
    if (base.kind == CXCursor_TypedefDecl || base.kind == CXCursor_TypeAliasDecl)
        clang_visitChildren(base, search_base, search);
    else
        search_class(search, clang_getCursorDefinition(base), search->depth + 1);
    return CXChildVisit_Break;
}

static enum CXChildVisitResult search_member(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    MemberSearch *search = data;
    if (cursor.kind == CXCursor_CXXBaseSpecifier)
        clang_visitChildren(cursor, search_base, search);
    else if (search->depth > 0 && clang_isDeclaration(cursor.kind) &&
             cursor.kind != CXCursor_UsingDeclaration && cursor.kind != CXCursor_TemplateTypeParameter &&
             cursor.kind != CXCursor_NonTypeTemplateParameter &&
             str_equal(parse_string(search->parse, clang_getCursorSpelling(cursor)), search->name))
        search->found = cursor;
    if (search->found.kind)
        return CXChildVisit_Break;
    return cursor.kind == CXCursor_EnumDecl ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static void search_class(MemberSearch *search, CXCursor class, int depth) {
    int outer_depth = search->depth;
    search->depth = depth;
    if (depth < MAX_BASE_DEPTH && clang_isDeclaration(class.kind))
        clang_visitChildren(class, search_member, search);
    search->depth = outer_depth;
}

/* nvcc finds a name in a base that depends on the template's parameters. clang has to be told that it is a
 * member. */
bool repair_member(Parse *parse, Str member, Place written, Place place) {
    const Node *method = map_get(&parse->members, member) ? node_method_around(parse, written) : NULL;
    At name = place_token(place);
    if (!method || !name || !str_equal(token_text(place.text->source, name), member))
        return false;
    CXCursor class = clang_getCursorSemanticParent(method->cursor);
    MemberSearch search = {parse, member, 0, {0}};
    search_class(&search, class, 0);
    enum CXCursorKind kind = search.found.kind;
    if (!kind)
        return false;
    bool is_template = is_punctuator(place.text->source, token_next(place.text->source, name), '<') &&
                       (kind == CXCursor_FunctionTemplate || kind == CXCursor_ClassTemplate);
    bool is_value = kind == CXCursor_VarDecl || kind == CXCursor_EnumConstantDecl ||
                    clang_CXXMethod_isStatic(search.found);
    bool needs_object = !is_value && (kind == CXCursor_FieldDecl || cursor_is_function(kind));
    Str owner = needs_object ? str("this->")
                             : str_format(parse->arena, "%s%s::", is_value ? "" : "typename ",
                                          parse_string(parse, clang_getCursorSpelling(class)).data);
    return repair_insert(parse, place.text, place.offset,
                         str_format(parse->arena, "%s%s", owner.data, is_template ? "template " : ""),
                         SIDE_BETWEEN);
}

/* A static member is a constant, but an object that leads to it is none. So its class leads there instead. */
bool repair_object_of_constant(Parse *parse, Place place) {
    At object = place_token(place);
    const Source *source = object ? place.text->source : NULL;
    At access = object ? token_next(source, object) : 0;
    if (!access || !is_word(source, object) || !is_member_access(source, access) ||
        !is_word(source, token_next(source, access)) ||
        is_member_access(source, token_previous(source, object)))
        return false;
    Str name = str("decay_t");
    const Indexes *entries = prelude_entries(parse->unit->reader->prelude, name);
    FOR_EACH (const uint32_t, entry, entries)
        PUSH(parse->unit->arena, &parse->unit->entries, *entry);
    return repair_replace(parse, place.text, (Span){object, access},
                          str_format(parse->arena, "std::%s<decltype(%s%.*s)>::", name.data,
                                     is_punctuator(source, access, ARROW) ? "*" : "",
                                     STR_ARG(token_text(source, object))));
}

static void check_dependent_name(Parse *parse, const Node *node) {
    Place end = place_spelled(parse, clang_getRangeEnd(clang_getCursorExtent(node->cursor)));
    At next = place_token(end);
    At name = next ? token_previous(end.text->source, next) : 0;
    if (name && map_get(&parse->member_templates, token_text(end.text->source, name)) &&
        call_parenthesis(end.text->source, name))
        add_template_keyword(parse, end.text, name, node_written(parse, node));
}

/* With dependent arguments, clang objects to a base's method only in an instance, which the parse may lack.
 */
static void check_dependent_call(Parse *parse, const Node *callee, const Map *free_functions) {
    Place place = node_spelled(parse, callee);
    At name = place_token(place);
    const Source *source = name ? place.text->source : NULL;
    bool has_candidates = callee->child && callee->child->kind == CXCursor_OverloadedDeclRef &&
                          clang_getNumOverloadedDecls(callee->child->cursor);
    if (name && !has_candidates && qualified_start(source, name) == name &&
        is_punctuator(source, token_next(source, name), '(') &&
        !map_get(free_functions, token_text(source, name)))
        repair_member(parse, token_text(source, name), node_written(parse, callee), place);
}

static Map free_function_names(Parse *parse) {
    Map names = {0};
    FOR_EACH (Node *const, function, &parse->functions)
        if ((*function)->entity &&
            ((*function)->kind == CXCursor_FunctionDecl ||
             ((*function)->kind == CXCursor_FunctionTemplate &&
              clang_getTemplateCursorKind((*function)->cursor) == CXCursor_FunctionDecl)))
            map_add(parse->arena, &names, (*function)->entity->name);
    return names;
}

static bool is_template_argument(const Node *node) {
    for (; node->parent && clang_isExpression(node->parent->kind); node = node->parent) {
        if (node->parent->kind == CXCursor_DeclRefExpr ||
            (node->parent->kind == CXCursor_MemberRefExpr && node != node->parent->child))
            return true;
        if (node->parent->kind == CXCursor_UnaryExpr || node->parent->kind == CXCursor_CallExpr ||
            node->parent->kind == CXCursor_MemberRefExpr)
            return false;
    }
    return false;
}

static bool is_constant_condition(Parse *parse, const Node *node) {
    while (node->parent && clang_isExpression(node->parent->kind))
        node = node->parent;
    if (!node->parent || node->parent->kind != CXCursor_IfStmt || node != node->parent->child)
        return node->parent && node->parent->kind == CXCursor_StaticAssert;
    Place start = node_written_start(parse, node->parent);
    At keyword = place_token(start);
    return keyword && token_is(start.text->source, token_next(start.text->source, keyword), "constexpr");
}

static void check_constant_member(Parse *parse, const Node *member) {
    const Node *object = member->child ? node_inner(member->child) : NULL;
    const Entity *variable = object && object->kind == CXCursor_DeclRefExpr ? object->entity : NULL;
    enum CXTypeKind type =
        variable ? clang_getCanonicalType(clang_getCursorType(variable->cursor)).kind : CXType_Invalid;
    bool is_unknown = variable ? variable->cursor.kind == CXCursor_ParmDecl &&
                                     (type == CXType_LValueReference || type == CXType_Pointer)
                               : object && object->kind == CXCursor_CXXThisExpr;
    bool is_static = member->entity && (member->entity->cursor.kind == CXCursor_VarDecl ||
                                        clang_CXXMethod_isStatic(member->entity->cursor));
    if (is_unknown && (is_template_argument(member) || (is_static && is_constant_condition(parse, member))) &&
        (!member->entity || member->entity->cursor.kind != CXCursor_FieldDecl)) {
        /* decltype(this->x) stands there too, and may name any member. */
        Place place = node_spelled(parse, object);
        At at = place_token(place);
        At open = at ? token(place.text->source, at)->parent : 0;
        if (at && !token_is(place.text->source, token_previous(place.text->source, open), "decltype"))
            repair_object_of_constant(parse, place);
    }
}

void repair_from_tree(Parse *parse) {
    if (parse->pass == PASS_PLAIN)
        return;
    repair_redeclared_spaces(parse);
    repair_unmatched_methods(parse);
    repair_late_attributes(parse);
    repair_dangling_results(parse);
    const Map free_functions = free_function_names(parse);
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        if (node->in_instance || (node->kind != CXCursor_MemberRefExpr && node->kind != CXCursor_DeclRefExpr))
            continue;
        if (!node->entity && node_type(node).kind == CXType_Dependent)
            check_dependent_name(parse, node);
        if (node->kind == CXCursor_DeclRefExpr && node->function && node_type(node).kind == CXType_Overload)
            check_dependent_call(parse, node, &free_functions);
        if (node->kind == CXCursor_MemberRefExpr)
            check_constant_member(parse, node);
    }
}
