#include "fixes/outline.h"

#include "base/buffer.h"
#include "syntax/expressions.h"
#include "syntax/scopes.h"

enum { MAX_SCOPES = 8 };

/* Without the spacing, the comments, and any byte that would end a label. */
static void add_tokens(Buffer *text, const Source *source, At first, At last) {
    for (At at = first; at && at <= last && at - first < WALK_LIMIT; at = token_next(source, at)) {
        Str spelling = token_text(source, at);
        if (token(source, at)->kind == TOKEN_STRING || token(source, at)->kind == TOKEN_CHARACTER ||
            str_is(spelling, ";"))
            continue;
        if (text->length && is_word_byte(text->data[text->length - 1]) && is_word_byte(spelling.data[0]))
            buffer_add_byte(text, ' ');
        buffer_add(text, spelling);
    }
}

static void add_scopes(Buffer *text, const Source *source, At inner, bool has_namespaces, int depth) {
    At scope = depth < MAX_SCOPES ? scope_around(source, inner) : 0;
    if (!scope)
        return;
    add_scopes(text, source, scope, has_namespaces, depth + 1);
    if (scope_name(source, scope) && (has_namespaces || token(source, scope)->scope == SCOPE_CLASS))
        buffer_format(text, "%.*s::", STR_ARG(token_text(source, scope_name(source, scope))));
}

static Function function_of(Arena *arena, const Source *source, At name, At body) {
    Buffer short_form = {.arena = arena};
    Buffer long_form = {.arena = arena};
    At first = qualified_start(source, name);
    At open = name;
    while (open < body && !is_punctuator(source, open, '('))
        open++;
    add_scopes(&short_form, source, name, false, 0);
    add_tokens(&short_form, source, first, open - 1);
    add_scopes(&long_form, source, name, true, 0);
    add_tokens(&long_form, source, first, open < body ? token(source, open)->partner : name);
    At leftmost = first;
    while (!token(source, leftmost)->starts_line && leftmost > 1 && first - leftmost < WALK_LIMIT)
        leftmost--;
    size_t start = token(source, leftmost)->offset;
    while (start > 0 && is_blank(source->text.data[start - 1]))
        start--;
    return (Function){start, token_end(source, token(source, body)->partner), buffer_text(&short_form),
                      buffer_text(&long_form), false};
}

/* A macro may make the head, as in TEST(Solver, steps). */
static At name_of(const Source *source, At body) {
    At name = function_name(source, body);
    At close = token_previous(source, body);
    return name || !is_punctuator(source, close, ')') ? name
                                                      : callee_of(source, token(source, close)->partner);
}

Outline outline_of(Arena *arena, const FixLexer *lexer, Str text) {
    const Source *source = lexer ? lex_text(lexer->clang, lexer->tables, arena, arena, text) : NULL;
    Outline outline = {0};
    Map counts = {0};
    for (At at = 1; source && at < source->tokens.count; at++) {
        const Token *brace = token(source, at);
        if (!is_punctuator(source, at, '{') || brace->scope != SCOPE_BLOCK || brace->directive ||
            brace->partner <= at)
            continue;
        At name = name_of(source, at);
        if (name) {
            PUSH(arena, &outline, function_of(arena, source, name, at));
            ++*MAP_OBTAIN(arena, &counts, LAST(&outline).name, size_t);
        }
        at = brace->partner;
    }
    FOR_EACH (Function, function, &outline)
        function->shares_name = *(size_t *)map_get(&counts, function->name) > 1;
    return outline;
}

const Function *outline_find(const Outline *outline, size_t offset) {
    size_t i;
    BISECT(i, outline->count, outline->items[i].end > offset);
    return i < outline->count && outline->items[i].start <= offset ? &outline->items[i] : NULL;
}
