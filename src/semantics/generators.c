/* hipRAND's states have a constructor, which no variable in the device's memory may have. */
#include "semantics/errors.h"
#include "syntax/expressions.h"

typedef struct {
    Parse *parse;
    bool has_generator;
} Search;

static void search_type(Search *search, CXType type);

static enum CXVisitorResult search_field(CXCursor field, CXClientData search) {
    search_type(search, clang_getCursorType(field));
    return ((Search *)search)->has_generator ? CXVisit_Break : CXVisit_Continue;
}

static void search_type(Search *search, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_ConstantArray)
        search_type(search, clang_getArrayElementType(type));
    else if (type.kind == CXType_Record && has_mark(entity_of_type(search->parse, type), "generator"))
        search->has_generator = true;
    else if (type.kind == CXType_Record)
        clang_Type_visitFields(type, search_field, search);
}

/* One that is declared elsewhere too has to stay a variable, which it can only outside namespaces. */
bool repair_generator_variable(Parse *parse, const Error *error) {
    const Node *variable = node_declared_at(parse, error->location);
    At name = place_token(error->place);
    if (!variable || !name ||
        (!clang_equalCursors(clang_getCanonicalCursor(variable->cursor), variable->cursor) &&
         token(error->place.text->source, name)->parent))
        return false;
    Search search = {parse, false};
    search_type(&search, clang_getCursorType(variable->cursor));
    const Source *source = error->place.text->source;
    At first = statement_start(source, name);
    At keyword = first + token_is(source, first, "static");
    if (!search.has_generator || !token_in(source, keyword, "__device__ __constant__") ||
        span_has(source, (Span){first, name}, "__managed__"))
        return false;
    parse_tell(parse, error->place, (Fact){FACT_CONSTRUCTED, .number = token(source, keyword)->offset});
    /* The parse only needs the variable to be valid. */
    parse_patch(parse, error->place.text,
                (Edit){.start = token(source, first)->offset,
                       .end = token(source, keyword)->offset,
                       .text = str("extern ")});
    return true;
}
