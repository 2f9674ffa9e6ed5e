/* HIP's headers declare names that CUDA's do not, such as std::real and ::detail. With a using-directive, a
 * project's own name then has two meanings. nvcc saw only the project's, so that one is spelled out. */
#include "semantics/errors.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

/* Its full name, if exactly one candidate is the project's and another is not. */
static Str project_candidate(Parse *parse, const Error *error) {
    Str found = {0};
    bool has_foreign = false;
    FOR_EACH (const Note, note, &error->notes) {
        Str name = note->message;
        if (!str_starts(str_cut(&name, '\''), str("candidate found")))
            continue;
        name = str_cut(&name, '\'');
        if (!place_written(parse, note->location).text)
            has_foreign = true;
        else if (found.length && !str_equal(found, name))
            return str("");
        else
            found = name;
    }
    return has_foreign ? found : str("");
}

/* In "T ::A::f()", T would be taken for a qualifier. Returns the last token of such a declarator's name. */
static At declarator_end(const Source *source, At name) {
    At before = token_previous(source, name);
    At colons = token_next(source, name);
    colons = is_punctuator(source, colons, '<') ? token_next(source, angle_close(source, colons)) : colons;
    if (!is_punctuator(source, colons, COLONS) || function_around(source, name) ||
        !(is_word(source, before) || token_in(source, before, "> >>")) ||
        token_in(source, before, "typename typedef using const static namespace"))
        return 0;
    At at = colons;
    for (int steps = 0; at && steps < WALK_LIMIT; steps++, at = token_next(source, at)) {
        if (token_is(source, at, "operator"))
            at = token_after(source, token_next(source, at)) - 1;
        At next = token_next(source, at);
        if (token_in(source, next, "( = ; [ {"))
            return at;
        if (is_word(source, at) && (is_word(source, next) || token_in(source, next, "* &")))
            break;
    }
    return 0;
}

bool repair_ambiguous(Parse *parse, const Error *error) {
    Place place = place_spelled(parse, error->location);
    At at = place_token(place);
    Str name = project_candidate(parse, error);
    if (!at || !name.length || !str_equal(token_text(place.text->source, at), error->name))
        return false;
    const Source *source = place.text->source;
    if (is_punctuator(source, token_previous(source, at), COLONS))
        return false;
    /* A namespace without a name is reached through the one around it. */
    Buffer scope = {.arena = parse->arena};
    for (Str part = str_cut(&name, ':'); name.length; part = str_cut(&name, ':'))
        if (part.length && part.data[0] != '(')
            buffer_format(&scope, "%.*s::", STR_ARG(part));
    At last = scope.length ? 0 : declarator_end(source, at);
    bool follows_colon = place.offset > 0 && source->text.data[place.offset - 1] == ':';
    if (!scope.length)
        buffer_add(&scope, str(last ? "(::" : follows_colon ? " ::" : "::"));
    if (last)
        repair_insert(parse, place.text, token_end(source, last), str(")"), SIDE_CLOSING);
    repair_insert(parse, place.text, place.offset, buffer_text(&scope), SIDE_OPENING);
    return parse->is_outdated;
}
