#include "build_files/python_syntax.h"

static PythonToken read_string(const Script *script, size_t start, size_t open) {
    Str rest = str_from(script->text, open);
    Str quotes = str_slice(rest, 0, has_prefix(rest, "\"\"\"") || has_prefix(rest, "\'\'\'") ? 3 : 1);
    size_t at = open + quotes.length;
    while (at < script->text.length && !str_starts(str_from(script->text, at), quotes) &&
           (quotes.length > 1 || byte_at(script, at) != '\n'))
        at += byte_at(script, at) == '\\' && at + 1 < script->text.length ? 2 : 1;
    bool is_closed = str_starts(str_from(script->text, at), quotes);
    return (PythonToken){
        PYTHON_STRING, {start, at + (is_closed ? quotes.length : 0)}, {open + quotes.length, at}, 0};
}

static PythonToken read_token(const Script *script, size_t at) {
    size_t end = identifier_end(script, at, script->text.length);
    if (is_one_of(byte_at(script, end), "\"'") && end - at <= strlen("rf") &&
        !str_in(text_at(script, (Range){at, end}), "if in or is"))
        return read_string(script, at, end);
    return (PythonToken){end > at ? PYTHON_NAME : PYTHON_SIGN, .whole = {at, end > at ? end : at + 1}};
}

static void match_bracket(const Script *script, PythonTokens *tokens, Indexes *open) {
    char sign = LAST(tokens).kind == PYTHON_SIGN ? byte_at(script, LAST(tokens).whole.start) : '\0';
    if (is_one_of(sign, "([{")) {
        PUSH(script->arena, open, (uint32_t)tokens->count - 1);
    } else if (is_one_of(sign, ")]}") && open->count) {
        LAST(tokens).partner = open->items[--open->count];
        tokens->items[LAST(tokens).partner].partner = tokens->count - 1;
    }
}

PythonTokens python_read(Script *script) {
    PythonTokens tokens = {0};
    Indexes open = {0};
    PUSH(script->arena, &tokens, (PythonToken){.kind = PYTHON_SIGN});
    for (size_t at = 0; at < script->text.length;) {
        Str rest = str_from(script->text, at);
        if (is_space(rest.data[0]) || rest.data[0] == '\\') {
            at++;
        } else if (rest.data[0] == '#') {
            size_t end = at + str_trim(str_cut(&rest, '\n')).length;
            script_add_comment(script, (Range){at, end});
            at = end;
        } else {
            PUSH(script->arena, &tokens, read_token(script, at));
            match_bracket(script, &tokens, &open);
            Range inside = LAST(&tokens).inside;
            at = LAST(&tokens).whole.end;
            if (LAST(&tokens).kind == PYTHON_STRING && at <= inside.end + 1)
                PUSH(script->arena, &script->code, inside);
        }
    }
    PUSH(script->arena, &tokens,
         (PythonToken){PYTHON_SIGN, .whole = {script->text.length, script->text.length}});
    return tokens;
}
