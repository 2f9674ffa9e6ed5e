/* nvcc lets a local of device code hide a template's parameter. clang does not, so the local gets another
 * name. */
#include "semantics/errors.h"
#include "syntax/expressions.h"

/* The last token at which the name can mean the local; else 0. */
static At scope_end(const Source *source, At name) {
    At open = token(source, name)->parent;
    if (is_punctuator(source, open, '{'))
        return token(source, open)->scope == SCOPE_BLOCK ? token(source, open)->partner : 0;
    At close = is_punctuator(source, open, '(') ? token(source, open)->partner : 0;
    At before = token_previous(source, open);
    At body = close ? token_next(source, close) : 0;
    if (is_punctuator(source, body, '{') && token_in(source, before, "for while ]"))
        return token(source, body)->partner;
    /* Only an if can have an else that follows the first statement. */
    At last = body && token_in(source, before, "for while") ? statement_end(source, body) : 0;
    return last && !token_is(source, token_next(source, last), "else") && !token_is(source, body, "do") ? last
                                                                                                        : 0;
}

static bool macro_mentions(const Source *source, const Directive *macro, Str name) {
    bool is_in_body = false;
    for (At at = macro->operand; macro->kind == DIRECTIVE_DEFINE && at && at <= macro->last; at++)
        if (str_equal(token_text(source, at), name)) {
            if (at != macro->operand && at < macro->body)
                return false;
            is_in_body = true;
        }
    return is_in_body;
}

/* Such a macro would go on to compile, with the template's parameter. */
static bool is_in_any_macro(const Parse *parse, Str name) {
    FOR_EACH (Text *const, text, &parse->unit->texts)
        FOR_EACH (const Directive, directive, &(*text)->source->directives)
            if (macro_mentions((*text)->source, directive, name))
                return true;
    return false;
}

bool repair_shadow(Parse *parse, const Error *error) {
    At name = place_token(error->place);
    const Source *source = name ? error->place.text->source : NULL;
    At last = name && str_equal(token_text(source, name), error->name) && function_around(source, name)
                  ? scope_end(source, name)
                  : 0;
    Str other = str_format(parse->arena, "%.*s_local", STR_ARG(error->name));
    /* In a range's loop, what follows the colon still means the parameter. */
    if (!last || is_punctuator(source, token_next(source, name), ':') ||
        is_in_any_macro(parse, error->name) || str_find(source->text, other) != NOT_FOUND)
        return false;
    for (At at = name; at <= last; at++) {
        At before = token_previous(source, at);
        if (str_equal(token_text(source, at), error->name) && !is_member_access(source, before) &&
            !is_punctuator(source, before, COLONS))
            repair_replace(parse, error->place.text, (Span){at, at}, other);
        /* So do the bounds of an array. */
        for (At bound = at == name ? at + 1 : 0; is_punctuator(source, bound, '['); bound = at + 1)
            at = token(source, bound)->partner;
    }
    return true;
}
