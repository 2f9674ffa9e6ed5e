/* clang does not match a method's definition whose parameter has a type from a missing header, and so does
 * not tell that its spaces differ from the declaration's. It must still be one of its class's methods. */
#include "semantics/errors.h"
#include "syntax/expressions.h"

/* The spaces that all of the class's methods of this name and count of parameters have; else -1. */
static int spaces_in_class(const Nodes *declared, const Node *definition, const Node **only) {
    int spaces = -1;
    FOR_EACH (Node *const, method, declared) {
        if (clang_Cursor_getNumArguments((*method)->cursor) !=
            clang_Cursor_getNumArguments(definition->cursor))
            continue;
        if (spaces >= 0 && spaces != (int)(*method)->spaces)
            return -1;
        *only = spaces < 0 ? *method : NULL;
        spaces = (int)(*method)->spaces;
    }
    return spaces;
}

/* Two words in a row before the name, of which the first is not known: that may be a macro for spaces. */
static bool may_have_unseen_mark(Parse *parse, const Node *method) {
    Place place = node_written(parse, method);
    At name = place_token(place);
    const Source *source = name ? place.text->source : NULL;
    for (At at = name ? statement_start(source, name) : 0; at && at < name; at++)
        if (is_word(source, at) && is_word(source, at + 1) && !token(source, at)->word &&
            !token_in(
                source, at,
                "const volatile inline static constexpr explicit virtual typename class struct unsigned signed long short") &&
            !parse_definitions(parse, token_text(source, at)).count && !token_is(source, at + 1, "const") &&
            (at + 1 < qualified_start(source, name) || method->kind == CXCursor_Constructor))
            return true;
    return !name;
}

static Str method_key(Parse *parse, const Node *method) {
    return str_format(
        parse->arena, "%s %s",
        parse_string(parse, clang_getCursorUSR(clang_getCursorSemanticParent(method->cursor))).data,
        parse_string(parse, clang_getCursorSpelling(method->cursor)).data);
}

static bool is_written_method(const Node *function) {
    return (function->kind == CXCursor_CXXMethod || function->kind == CXCursor_Constructor) &&
           !function->in_instance;
}

static bool is_outside_class(const Node *method) {
    return !clang_equalCursors(clang_getCursorSemanticParent(method->cursor),
                               clang_getCursorLexicalParent(method->cursor));
}

void repair_unmatched_methods(Parse *parse) {
    Nodes unmatched = {0};
    FOR_EACH (Node *const, function, &parse->functions)
        if (is_written_method(*function) && clang_isInvalidDeclaration((*function)->cursor) &&
            is_outside_class(*function))
            PUSH(parse->arena, &unmatched, *function);
    Map by_name = {0};
    FOR_EACH (Node *const, function, &parse->functions) {
        if (!unmatched.count || !is_written_method(*function) || is_outside_class(*function) ||
            clang_isCursorDefinition((*function)->cursor))
            continue;
        Nodes *declared = MAP_OBTAIN(parse->arena, &by_name, method_key(parse, *function), Nodes);
        if (declared->count < WALK_LIMIT)
            PUSH(parse->arena, declared, *function);
    }
    FOR_EACH (Node *const, definition, &unmatched) {
        const Nodes *declared = map_get(&by_name, method_key(parse, *definition));
        const Node *only = NULL;
        int spaces = declared ? spaces_in_class(declared, *definition, &only) : -1;
        CXSourceLocation place = clang_getCursorLocation((*definition)->cursor);
        if (spaces < 0 || may_have_unseen_mark(parse, *definition) ||
            (only && may_have_unseen_mark(parse, only)))
            continue;
        if (only)
            unite_spaces(parse, clang_getCursorLocation(only->cursor), only->spaces, place,
                         (*definition)->spaces);
        else if (spaces > ON_HOST)
            add_spaces(parse, place, (unsigned)spaces & ~(*definition)->spaces);
    }
}
