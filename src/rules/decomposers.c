/* A functor that splits a key for CUB's sorts returns references in a tuple. hipCUB takes only its own tuple,
 * which braces alone do not make. */
#include "rules/translation.h"
#include "syntax/expressions.h"

#define HIP_TUPLE "hipcub::tuple"

/* The brace that opens the body of the call operator at `keyword`, or 0. */
static At body_of_call_operator(const Source *source, At keyword) {
    At at = token_is(source, keyword, "operator") ? token_next(source, keyword) : 0;
    if (!is_punctuator(source, at, '('))
        return 0;
    for (int steps = 0; at && steps < WALK_LIMIT && !token_in(source, at, "{ ;"); steps++)
        at = token_after(source, at);
    return is_punctuator(source, at, '{') ? at : 0;
}

bool translate_decomposer(Translation *translation, Span name) {
    const Source *source = translation->source;
    At open = token_next(source, name.last);
    At close = token_is(source, name.last, "tuple") ? angle_close(source, open) : 0;
    At body = close && is_punctuator(source, token_previous(source, close), '&')
                  ? body_of_call_operator(source, token_next(source, close))
                  : 0;
    At keyword = body ? token_next(source, body) : 0;
    if (!keyword || !token_is(source, keyword, "return") ||
        !is_punctuator(source, token_next(source, keyword), '{') ||
        !set_has(translation->view->file->unit_named_libraries,
                 tables_library(translation->tables, str("cub"))->id))
        return false;
    replace_span(translation, name, str(HIP_TUPLE), RULE_TYPE);
    wrap_span(translation, (Span){token_next(source, keyword), token_next(source, keyword)},
              str_format(translation->arena, "%s" HIP_TUPLE "%.*s",
                         token_end(source, keyword) == token(source, keyword + 1)->offset ? " " : "",
                         STR_ARG(span_text(source, (Span){open, close}))),
              str(""), RULE_TYPE);
    return true;
}
