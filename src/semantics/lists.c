/* Values in braces. CUDA's vectors are aggregates: a list may stop short, or leave their braces out. HIP's
 * have constructors, which want every component. And some of HIP's structs have their members in another
 * order. */
#include "facts/file_names.h"
#include "semantics/checks.h"
#include "semantics/returns.h"
#include "syntax/expressions.h"

typedef struct {
    Parse *parse;
    const Node *list;
    /* The next value that no member has taken. */
    Node *value;
    /* The members that are being filled have braces of their own. */
    bool is_top;
    /* The first value of the innermost array or class whose braces are left out. */
    const Node *unbraced;
} Filling;

static bool is_designated(const Node *value) {
    return value->kind == CXCursor_UnexposedExpr && value->child && value->child->kind == CXCursor_MemberRef;
}

static bool is_lone_zero(const Node *list) {
    const Node *value = list->child ? node_inner(list->child) : NULL;
    return value && !list->child->next && value->kind == CXCursor_IntegerLiteral &&
           node_value(value).number == 0;
}

static Str zeros(Parse *parse, size_t count) {
    return str_format(parse->arena, "%.*s", (int)(count * strlen(", 0")), ", 0, 0, 0");
}

/* {0} becomes {}, which means the same for any type that a template or a macro may have there. */
static bool drop_lone_zero(Parse *parse, const Node *list) {
    Extent zero = is_lone_zero(list) ? node_extent(parse, list->child) : (Extent){0};
    const Source *source = zero.text ? zero.text->source : NULL;
    if (!source || !is_punctuator(source, token_previous(source, zero.span.first), '{'))
        return false;
    At last = is_punctuator(source, token_next(source, zero.span.last), ',')
                  ? token_next(source, zero.span.last)
                  : zero.span.last;
    parse_tell(parse, (Place){zero.text, token(source, zero.span.first)->offset},
               (Fact){FACT_REPAIR, .end = token_end(source, last), .number = SIDE_BETWEEN});
    return true;
}

static void tell_aggregate(Parse *parse, const Node *node, CXType vector) {
    tell_finding(parse, node, "vector-aggregate", entity_of_type(parse, vector)->name);
}

static bool is_c_unit(const Parse *parse) {
    return name_has_extension(str(parse->unit->texts.items[0]->prepared->file->location), ".c");
}

/* HIP's constructor of one component is explicit. */
static void name_lone_value(Parse *parse, const Node *value, CXType vector) {
    if (!is_c_unit(parse))
        tell_finding_on(parse, value, str("lone-component"), entity_of_type(parse, vector)->name, false);
}

/* As in  T x{1}  and  T{1} */
static bool is_direct(Parse *parse, const Node *list) {
    Extent braces = node_extent(parse, list);
    At before = braces.text ? token_previous(braces.text->source, braces.span.first) : 0;
    return !before || !token_in(braces.text->source, before, "= , ( { return");
}

/* Bare braces at the start of an array or class would be taken for its own, so there they get the type. */
static void add_braces(Parse *parse, Extent values, size_t missing, Str type) {
    const Source *source = values.text->source;
    Place start = {values.text, token(source, values.span.first)->offset};
    if (type.length && is_c_unit(parse))
        return;
    if (type.length)
        parse_tell(parse, start, (Fact){FACT_REPAIR, .number = SIDE_BETWEEN, .text = type});
    parse_tell(parse, start,
               (Fact){FACT_FINDING, .end = token_end(source, values.span.last),
                      .text = str("unbraced-vector"), .detail = zeros(parse, missing)});
}

static void brace_vector(Filling *filling, CXType type, size_t length) {
    Parse *parse = filling->parse;
    const Node *first = filling->value;
    const Node *last = first;
    size_t count = 0;
    for (; count < length && filling->value; count++, filling->value = filling->value->next)
        last = filling->value;
    Extent start = node_extent(parse, first);
    Extent end = node_extent(parse, last);
    if (drop_lone_zero(parse, filling->list))
        return;
    if (!start.text || start.text != end.text || node_has_generic_type(filling->list) ||
        token(start.text->source, start.span.first)->parent != token(end.text->source, end.span.last)->parent)
        tell_aggregate(parse, first, type);
    else if (length == 1)
        name_lone_value(parse, first, type);
    else
        add_braces(parse, (Extent){start.text, {start.span.first, end.span.last}}, length - count,
                   first == filling->unbraced ? entity_of_type(parse, type)->name : str(""));
}

static void fill(Filling *filling, CXType type);

static enum CXVisitorResult fill_field(CXCursor field, CXClientData context) {
    Filling *filling = context;
    Parse *parse = filling->parse;
    Entity *member = entity_of(parse, field);
    CXCursor owner = clang_getCursorSemanticParent(field);
    if (!filling->value || is_designated(filling->value))
        return CXVisit_Break;
    PUSH(parse->arena, &member->values, filling->value);
    if (has_mark(entity_of(parse, owner), "reordered") && !is_lone_zero(filling->list)) {
        Extent value = filling->is_top ? node_extent(parse, filling->value) : (Extent){0};
        if (value.text)
            parse_tell(parse, (Place){value.text, token(value.text->source, value.span.first)->offset},
                       (Fact){FACT_POSITIONAL, .text = type_names(parse, clang_getCursorType(owner)),
                              .detail = member->name});
        else
            tell_finding(parse, filling->value, "reordered", entity_of(parse, owner)->name);
    }
    bool is_top = filling->is_top;
    filling->is_top = false;
    fill(filling, type_bare(clang_getCursorType(field)));
    filling->is_top = is_top;
    return owner.kind == CXCursor_UnionDecl ? CXVisit_Break : CXVisit_Continue;
}

static void fill_members(Filling *filling, CXType type) {
    if (type.kind == CXType_Record)
        clang_Type_visitFields(type, fill_field, filling);
    for (long long i = clang_getArraySize(type); i > 0 && filling->value && !is_designated(filling->value);
         i--)
        fill(filling, type_bare(clang_getArrayElementType(type)));
}

/* A value that has the member's type, or braces, fills all of it. Else the member's own members take values.
 */
static void fill(Filling *filling, CXType type) {
    Node *value = filling->value;
    enum CXTypeKind given = node_type(value).kind;
    bool is_number =
        given >= CXType_Bool && given <= CXType_LongDouble && value->kind != CXCursor_InitListExpr;
    size_t length = vector_length(filling->parse, type);
    if (is_number && length)
        brace_vector(filling, type, length);
    else if (value->kind != CXCursor_InitListExpr && !clang_equalTypes(node_type(value), type) &&
             clang_isPODType(type) &&
             (type.kind == CXType_ConstantArray
                  ? value->kind != CXCursor_StringLiteral
                  : type.kind == CXType_Record && !has_mark(entity_of_type(filling->parse, type), "handle") &&
                        !has_mark(entity_of_type(filling->parse, type), "address"))) {
        filling->unbraced = value;
        fill_members(filling, type);
    }
    if (filling->value == value)
        filling->value = value->next;
}

/* In a template, other instances have other types, and the list's own must be named to tell them apart. */
static bool tell_generic_list(Parse *parse, const Node *list) {
    Extent braces = node_extent(parse, list);
    const Node *user = node_outer(list)->parent;
    if (!braces.text || !user)
        return false;
    const Source *source = braces.text->source;
    At before = token_previous(source, braces.span.first);
    before = is_punctuator(source, before, '=') ? token_previous(source, before) : before;
    Extent cast = user->kind == CXCursor_CXXFunctionalCastExpr ? node_extent(parse, user) : (Extent){0};
    bool is_named = user->kind == CXCursor_VarDecl || user->kind == CXCursor_FieldDecl ||
                    user->kind == CXCursor_Constructor;
    At last = token_previous(source, braces.span.last);
    last = is_punctuator(source, last, ',') ? token_previous(source, last) : last;
    if (!cast.text && (!is_named || !is_word(source, before)))
        return false;
    Str type = cast.text ? span_text(source, (Span){cast.span.first, before})
                         : str_format(parse->arena, "decltype(%s%.*s)",
                                      user->kind == CXCursor_Constructor ? "this->" : "",
                                      STR_ARG(token_text(source, before)));
    parse_tell(
        parse, (Place){braces.text, token(source, token_next(source, braces.span.first))->offset},
        (Fact){FACT_FINDING, .end = token_end(source, last), .text = str("generic-vector"), .detail = type});
    return true;
}

static void check_vector_list(Parse *parse, const Node *list, size_t length) {
    size_t count = 0;
    FOR_EACH_CHILD (value, list)
        count++;
    bool is_generic = node_has_generic_type(list);
    if (is_designated(list->child) && !is_generic)
        parse_tell(parse, node_spelled(parse, list),
                   (Fact){FACT_DESIGNATED, .number = (int64_t)length,
                          .text = entity_of_type(parse, node_type(list))->name});
    else if (length == 1 && !is_generic && is_scalar(node_type(list->child)) && !is_direct(parse, list))
        name_lone_value(parse, list->child, node_type(list));
    else if (!is_designated(list->child) &&
             (count >= length || vector_length(parse, node_type(list->child)) ||
              drop_lone_zero(parse, list) || (is_generic && tell_generic_list(parse, list))))
        return;
    else if (is_generic || !node_extent(parse, node_last_child(list)).text)
        tell_aggregate(parse, list, node_type(list));
    else
        tell_finding_on(parse, node_last_child(list), str("short-vector"), zeros(parse, length - count),
                        false);
}

void check_lists(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->nodes) {
        const Node *node = *entry;
        bool is_list = node->kind == CXCursor_InitListExpr && node->child;
        bool is_binding = node->kind == CXCursor_UnexposedDecl && node->child &&
                          node->child->kind == CXCursor_UnexposedDecl;
        size_t length = is_list || is_binding ? vector_length(parse, node_type(node)) : 0;
        if (is_binding && length)
            tell_finding(parse, node, "bound-vector", entity_of_type(parse, node_type(node))->name);
        else if (is_list && length)
            check_vector_list(parse, node, length);
        else if (is_list && !clang_equalTypes(node_type(node->child), node_type(node)))
            fill_members(&(Filling){parse, node, node->child, .is_top = true}, node_type(node));
    }
}
