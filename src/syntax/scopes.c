#include "syntax/scopes.h"

#include "syntax/expressions.h"

At skip_attributes_backward(const Source *source, At at) {
    for (;;) {
        At open = token(source, at)->partner;
        At before = open && open < at ? token_previous(source, open) : 0;
        if (is_punctuator(source, at, ']') && open && is_punctuator(source, token_next(source, open), '['))
            at = before;
        else if (is_punctuator(source, at, ')') &&
                 (token_in(source, before, "__attribute__ __declspec alignas") ||
                  token_has_trait(source, before, TRAIT_ATTRIBUTE)))
            at = token_previous(source, before);
        else
            return at;
    }
}

/* head: (struct | class | union | enum [class]) attribute* [name [<...>]] [final] [: base, ...] */
At scope_keyword(const Source *source, At brace) {
    At at = token_previous(source, brace);
    for (int steps = 0; steps < WALK_LIMIT; steps++, at = token_previous(source, at)) {
        at = skip_attributes_backward(source, at);
        if (token_in(source, at, "struct class union enum"))
            return token_is(source, token_previous(source, at), "enum") ? token_previous(source, at) : at;
        At macro = is_punctuator(source, at, ')') ? token_before(source, at) : 0;
        if (is_word(source, macro) && token_in(source, token_previous(source, macro), "struct class union"))
            at = macro;
        else if (angle_open(source, at))
            at = angle_open(source, at);
        else if (!is_word(source, at) && !token_in(source, at, ":: : ,"))
            return 0;
    }
    return 0;
}

static bool opens_namespace(const Source *source, At brace) {
    At at = token_previous(source, brace);
    for (int steps = 0; steps < WALK_LIMIT && (is_word(source, at) || is_punctuator(source, at, COLONS));
         steps++) {
        if (token_is(source, at, "namespace"))
            return true;
        at = token_previous(source, at);
    }
    return false;
}

static bool follows_return_type(const Source *source, At brace) {
    At at = token_previous(source, brace);
    for (int steps = 0; steps < WALK_LIMIT && at; steps++, at = token_previous(source, at)) {
        if (angle_open(source, at))
            at = angle_open(source, at);
        else if (!is_word(source, at) && !token_in(source, at, ":: * &"))
            break;
    }
    return is_punctuator(source, at, ARROW);
}

/* After a macro, as in "FOREVER {", only what is in the braces and after them tells a block from a list. */
static bool holds_statements(const Source *source, At brace) {
    At close = token(source, brace)->partner;
    At after = token_next(source, close);
    At parent = token(source, brace)->parent;
    if (is_word(source, after) || token_in(source, token_next(source, brace), "if for while switch try"))
        return true;
    if (is_punctuator(source, after, '}'))
        return token(source, parent)->scope != SCOPE_INITIALIZER &&
               token(source, parent)->scope != SCOPE_ENUM;
    At at = token_next(source, brace);
    for (int steps = 0; at && at != close && steps < WALK_LIMIT; steps++, at = token_after(source, at))
        if (is_punctuator(source, at, ';'))
            return true;
    return false;
}

ScopeKind scope_classify(const Source *source, At brace) {
    At before = token_previous(source, brace);
    At parent = token(source, brace)->parent;
    if (token(source, before)->kind == TOKEN_STRING)
        return SCOPE_LINKAGE;
    if (is_punctuator(source, before, '{'))
        return token(source, parent)->scope == SCOPE_INITIALIZER ? SCOPE_INITIALIZER : SCOPE_BLOCK;
    if (token_in(source, before, "= , ( return"))
        return SCOPE_INITIALIZER;
    if (opens_namespace(source, brace))
        return SCOPE_NAMESPACE;
    At keyword = scope_keyword(source, brace);
    if (keyword)
        return token_is(source, keyword, "enum") ? SCOPE_ENUM : SCOPE_CLASS;
    if (is_punctuator(source, before, ']'))
        return is_word(source, token_before(source, before)) ? SCOPE_INITIALIZER : SCOPE_BLOCK;
    if (!is_word(source, before) && !is_punctuator(source, before, '>') &&
        !is_punctuator(source, before, SHIFT_RIGHT))
        return SCOPE_BLOCK;
    bool follows_head = token_in(source, before, "else do try const noexcept override final mutable") ||
                        is_punctuator(source, token_previous(source, before), ')') ||
                        (is_word(source, before) && holds_statements(source, brace));
    return follows_head || follows_return_type(source, brace) ? SCOPE_BLOCK : SCOPE_INITIALIZER;
}

At scope_around(const Source *source, At at) {
    At scope = token(source, at)->parent;
    for (int steps = 0; scope && steps < WALK_LIMIT; steps++, scope = token(source, scope)->parent) {
        ScopeKind kind = token(source, scope)->scope;
        if (is_punctuator(source, scope, '{') && kind != SCOPE_LINKAGE && kind != SCOPE_INITIALIZER)
            return scope;
    }
    return 0;
}

At scope_name(const Source *source, At scope) {
    ScopeKind kind = token(source, scope)->scope;
    if (kind == SCOPE_NAMESPACE)
        return token_is(source, token_previous(source, scope), "namespace") ? 0
                                                                            : token_previous(source, scope);
    if (kind != SCOPE_CLASS && kind != SCOPE_ENUM)
        return 0;
    At name = 0;
    At keyword = scope_keyword(source, scope);
    for (At at = keyword; at && at < scope && !token_in(source, at, ": <"); at = token_after(source, at))
        if (is_word(source, at) && !token_in(source, at, "struct class union enum final") &&
            !call_parenthesis(source, at))
            name = at;
    return name;
}

At function_around(const Source *source, At at) {
    At body = 0;
    At scope = scope_around(source, at);
    for (int steps = 0; scope && steps < WALK_LIMIT; steps++, scope = scope_around(source, scope))
        if (token(source, scope)->scope == SCOPE_BLOCK)
            body = scope;
    return body;
}

ExecutionSpace execution_space(const Source *source, At at) {
    At body = function_around(source, at);
    bool on_host = false;
    bool on_device = false;
    for (At word = body ? statement_start(source, body) : 0; word && word < body;
         word = token_after(source, word)) {
        on_host |= token_has_trait(source, word, TRAIT_HOST_MARK);
        on_device |= token_has_trait(source, word, TRAIT_DEVICE_MARK);
    }
    if (!on_device)
        return RUNS_ON_HOST;
    return on_host ? RUNS_ON_BOTH : RUNS_ON_DEVICE;
}

/* Does it start as a list of parameters does, and a macro's arguments seldom do? */
static bool opens_parameters(const Source *source, At open) {
    At first = token_next(source, open);
    At second = token_next(source, first);
    return token_in(source, first, ") void") ||
           (is_word(source, first) && (is_word(source, second) || token_in(source, second, "* & && :: <")));
}

/* Macros with arguments may stand on either side of the name and its parameters. */
At function_name(const Source *source, At body) {
    At start = statement_start(source, body);
    At with_parameters = 0;
    At with_type = 0;
    for (At at = start; at && at < body && !token_in(source, at, ": -> noexcept requires");
         at = token_after(source, at)) {
        At close = token(source, at)->partner;
        if (token_is(source, at, "operator"))
            return at;
        At name = close && skip_attributes_backward(source, close) == close ? callee_of(source, at) : 0;
        if (!name || token_is(source, name, "decltype"))
            continue;
        if (opens_parameters(source, at) || is_punctuator(source, token_after(source, at), ':'))
            with_parameters = name;
        else if (name != start)
            with_type = name;
    }
    return with_parameters ? with_parameters : with_type;
}

static void add_words(Arena *arena, const Source *source, At first, At end, Strs *names) {
    for (At at = first; at && at < end; at = token_next(source, at))
        if (is_word(source, at))
            PUSH(arena, names, token_text(source, at));
}

/* The members of X are in reach in X::f's body, and in its list of initializers. */
static void add_qualifiers(Arena *arena, const Source *source, At function, Strs *names) {
    if (is_punctuator(source, token_previous(source, function), '~'))
        function = token_previous(source, function);
    add_words(arena, source, qualified_start(source, function), function, names);
}

void scopes_in_reach(Arena *arena, const Source *source, At at, Strs *names) {
    At body = function_around(source, at);
    At outermost = at;
    while (is_punctuator(source, token(source, outermost)->parent, '('))
        outermost = token(source, outermost)->parent;
    add_qualifiers(arena, source, function_name(source, body ? body : outermost), names);
    At scope = scope_around(source, at);
    for (int steps = 0; scope && steps < WALK_LIMIT; steps++, scope = scope_around(source, scope)) {
        At name = scope_name(source, scope);
        /* The words of a class's head include its bases. */
        add_words(arena, source, name ? qualified_start(source, name) : 0, scope, names);
    }
}
