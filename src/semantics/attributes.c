/* In a class, clang 19 wants [[nodiscard]], or a macro for it, before the execution spaces. A later one does
 * not object, so the tree has to show it. */
#include "semantics/errors.h"
#include "syntax/expressions.h"

static bool starts_attribute(const Source *source, At at) {
    return is_punctuator(source, at, '[') && is_punctuator(source, at + 1, '[');
}

/* Its last token, or 0 if no attribute stands there. */
static At attribute_end(const Parse *parse, const Source *source, At at) {
    if (!is_word(source, at))
        return starts_attribute(source, at) ? token(source, at)->partner : 0;
    Definitions definitions = parse_definitions(parse, token_text(source, at));
    FOR_EACH (const Definition, definition, &definitions) {
        At body = definition->directive->body;
        if (body && body < definition->directive->last && starts_attribute(definition->text->source, body))
            return call_parenthesis(source, at) ? token(source, at + 1)->partner : at;
    }
    return 0;
}

static void move_to_front(Parse *parse, Text *text, At first, Span attribute) {
    const Source *source = text->source;
    repair_insert(parse, text, token(source, first)->offset,
                  str_format(parse->arena, "%.*s ", STR_ARG(span_text(source, attribute))), SIDE_BETWEEN);
    parse_repair(parse, text,
                 (Edit){.start = token_end(source, attribute.first - 1),
                        .end = token_end(source, attribute.last),
                        .text = str("")});
}

static void check_member(Parse *parse, Place place) {
    At name = place_token(place);
    const Source *source = name ? place.text->source : NULL;
    At first = 0;
    for (At at = name ? statement_start(source, name) : 0; at && at < name; at = token_after(source, at)) {
        At last = attribute_end(parse, source, at);
        if (last && first && token_previous(source, at) == at - 1)
            move_to_front(parse, place.text, first, (Span){at, last});
        else if (!last)
            first = !is_word(source, at) ? 0 : first ? first : at;
    }
}

void repair_late_attributes(Parse *parse) {
    FOR_EACH (Node *const, entry, &parse->functions) {
        const Node *function = *entry;
        enum CXCursorKind owner = function->parent ? function->parent->kind : CXCursor_InvalidCode;
        if (function->spaces && !function->in_instance &&
            (owner == CXCursor_StructDecl || owner == CXCursor_ClassDecl || owner == CXCursor_ClassTemplate ||
             owner == CXCursor_ClassTemplatePartialSpecialization))
            check_member(parse, node_spelled(parse, function));
    }
}
