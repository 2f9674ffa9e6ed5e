/* nvcc looks at the whole unit for what a definition needs, and clang only above it. So the definition is
 * repeated further down, or what it needs is declared above. */
#include "semantics/errors.h"
#include "syntax/expressions.h"

/* The token that ends the braces or the branch around this one, or else the number of tokens. */
static At end_of_scope(const Source *source, At at) {
    uint32_t closing = source->branches.items[token_branch(source, at)].closing;
    At brace = token(source, token(source, at)->parent)->partner;
    At end = closing ? source->directives.items[closing].hash : (At)source->tokens.count;
    return brace && brace < end ? brace : end;
}

/* The rule for the output makes its own copy, of the translated statement. */
static void define_at_end(Parse *parse, Text *text, Span statement) {
    const Source *source = text->source;
    At end = end_of_scope(source, statement.first);
    uint32_t offset = end < source->tokens.count ? token(source, end)->offset : (uint32_t)source->text.length;
    uint32_t start = token(source, statement.first)->offset;
    if (!parse_patch(parse, text, (Edit){start, start, str("extern "), .side = SIDE_BETWEEN}))
        return;
    parse_patch(parse, text,
                (Edit){offset, offset,
                       str_format(parse->arena, "\n%.*s\n", STR_ARG(span_text(source, statement))),
                       .side = SIDE_LINE});
    parse_tell(parse, (Place){text, start},
               (Fact){FACT_EARLY, .end = token_end(source, statement.last), .number = offset});
}

static bool has_directive(const Source *source, Span span) {
    for (At at = span.first; at <= span.last; at++)
        if (token(source, at)->directive)
            return true;
    return false;
}

static bool can_repeat(const Source *source, Span statement) {
    return statement.first && is_punctuator(source, statement.last, ';') && !has_directive(source, statement);
}

/* Is a function with one of the names declared further down, in the same scope? */
static bool is_declared_later(const Source *source, At after, Span names) {
    for (At at = after, end = end_of_scope(source, after); at && at < end; at = token_after(source, at))
        for (At name = names.first;
             is_word(source, at) && is_punctuator(source, at + 1, '(') && name <= names.last; name++)
            if (str_equal(token_text(source, at), token_text(source, name)))
                return true;
    return false;
}

/* A device variable needs a constructor whose body is known to be empty. */
bool repair_early_variable(Parse *parse, Place place) {
    At name = place_token(place);
    const Source *source = name ? place.text->source : NULL;
    Span statement = {name ? statement_start(source, name) : 0, name + 1};
    if (!name || !can_repeat(source, statement) || span_has(source, statement, "static") ||
        span_has(source, statement, "extern") || !is_declared_later(source, statement.last, statement))
        return false;
    define_at_end(parse, place.text, statement);
    return parse->is_outdated;
}

static bool is_instantiation(const Source *source, Span statement) {
    return can_repeat(source, statement) && token_is(source, statement.first, "template") &&
           !is_punctuator(source, statement.first + 1, '<');
}

/* An explicit instantiation stands above a function that the template calls. */
bool repair_early_instance(Parse *parse, const Error *error) {
    Place request = {0};
    FOR_EACH (const Note, note, &error->notes)
        request = str_starts(note->message, str("in instantiation of")) ? place_written(parse, note->location)
                                                                        : request;
    At name = place_token(request);
    const Source *source = name ? request.text->source : NULL;
    Span statement = name ? (Span){statement_start(source, name), statement_end(source, name)} : (Span){0};
    At callee = error->place.text == request.text ? place_token(error->place) : 0;
    if (!callee || !is_instantiation(source, statement) ||
        !is_declared_later(source, statement.last, (Span){callee, callee}))
        return false;
    define_at_end(parse, request.text, statement);
    return parse->is_outdated;
}

/* An explicit instantiation stands above a specialization that it needs. clang does not say which one. */
bool repair_late_specialization(Parse *parse, Place place) {
    At name = place_token(place);
    const Source *source = name ? place.text->source : NULL;
    At first = name ? token(source, name)->parent + 1 : 0;
    while (first < name && token(source, first)->directive)
        first = token_directive(source, first)->last + 1;
    for (At at = first; at && at < name; at = token_after(source, at)) {
        if (!token_is(source, at, "template") || statement_start(source, at) != at)
            continue;
        Span statement = {at, statement_end(source, at)};
        if (is_instantiation(source, statement) && end_of_scope(source, at) > name)
            define_at_end(parse, place.text, statement);
    }
    return parse->is_outdated;
}

/* A template launches a kernel, or names a template, that is defined below it. */
bool repair_late_callee(Parse *parse, const Error *error) {
    Text *text = error->place.text;
    const Source *source = text->source;
    At use = place_token(error->place);
    At body = use && str_equal(token_text(source, use), error->name) ? function_around(source, use) : 0;
    At caller = body ? statement_start(source, body) : 0;
    if (!caller || !token_is(source, caller, "template") ||
        token(source, scope_around(source, caller))->scope == SCOPE_CLASS)
        return false;
    uint32_t offset = token(source, caller)->offset;
    for (At at = body, end = end_of_scope(source, caller); at && at < end; at = token_after(source, at)) {
        At close = is_punctuator(source, at + 1, '(') ? token(source, at + 1)->partner : 0;
        if (!close || !is_punctuator(source, close + 1, '{') ||
            !str_equal(token_text(source, at), error->name) || qualifier_of(source, at) ||
            token_branch(source, at) != token_branch(source, caller))
            continue;
        Span head = {statement_start(source, at), close};
        if (has_directive(source, head) || str_find_byte(span_text(source, head), '=') != NOT_FOUND ||
            !parse_patch(parse, text,
                         (Edit){offset, offset,
                                str_format(parse->arena, "%.*s;\n", STR_ARG(span_text(source, head))),
                                .side = SIDE_LINE}))
            continue;
        parse_tell(parse, (Place){text, token(source, head.first)->offset},
                   (Fact){FACT_LATE, .end = token_end(source, close), .number = offset});
    }
    return parse->is_outdated;
}
