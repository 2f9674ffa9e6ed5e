#include "syntax/lexer.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "syntax/structure.h"

typedef struct {
    const Tables *tables;
    Arena *arena;
    Source *source;
    /* The end of the last token or comment. */
    size_t position;
    bool at_line_start;
    /* The directive's '#', or 0 in code. */
    At hash;
    /* For each directive in turn, the offset after its line end. */
    Indexes directive_ends;
    /* No backslash that has not been passed lies before this offset, which spares most tokens a search for
     * splices. */
    size_t backslash;
} Lexer;

size_t splice_length(Str text) {
    if (text.length < 2 || text.data[0] != '\\')
        return 0;
    size_t length = 1;
    while (length < text.length && is_blank(text.data[length]))
        length++;
    if (length == text.length || !is_line_end(text.data[length]))
        return 0;
    return length + (str_starts(str_from(text, length), str("\r\n")) ? 2 : 1);
}

static void end_line(Lexer *lexer, size_t offset) {
    if (lexer->hash)
        PUSH(lexer->arena, &lexer->directive_ends, (uint32_t)offset);
    lexer->hash = 0;
    lexer->at_line_start = true;
}

static void cross_gap(Lexer *lexer, size_t end) {
    Str text = lexer->source->text;
    for (size_t i = lexer->position; i < end && !lexer->at_line_start; i++) {
        size_t splice = text.data[i] == '\\' ? splice_length(str_from(text, i)) : 0;
        if (splice)
            i += splice - 1;
        else if (is_line_end(text.data[i]))
            end_line(lexer, i + (str_starts(str_from(text, i), str("\r\n")) ? 2 : 1));
    }
}

static Str without_splices(Arena *arena, Str text) {
    Buffer clean = {.arena = arena};
    while (text.length) {
        size_t splice = splice_length(text);
        if (!splice)
            buffer_add_byte(&clean, text.data[0]);
        text = str_from(text, splice ? splice : 1);
    }
    return buffer_text(&clean);
}

static bool has_splice(Lexer *lexer, Lexeme lexeme) {
    Str text = lexer->source->text;
    size_t end = lexeme.offset + lexeme.length;
    while (lexer->backslash < end) {
        size_t at = lexer->backslash;
        if (at > lexeme.offset && splice_length(str_slice(text, at, end)))
            return true;
        size_t distance = str_find_byte(str_from(text, at + 1), '\\');
        lexer->backslash = distance == NOT_FOUND ? text.length : at + 1 + distance;
    }
    return false;
}

static bool is_quote(char c) {
    return c == '"' || c == '\'';
}

static TokenKind kind_of(Str text) {
    char first = text.data[0];
    if (is_digit(first) || (first == '.' && text.length > 1 && is_digit(text.data[1])))
        return TOKEN_NUMBER;
    if (!is_word_byte(first) && !is_quote(first))
        return first == '$' || (unsigned char)first >= 0x80 ? TOKEN_WORD : TOKEN_PUNCTUATOR;
    /* A literal's prefix, such as u8R, has at most three characters. */
    bool may_be_literal = is_quote(first) || (first | 0x20) == 'u' || first == 'L' || first == 'R';
    for (size_t i = 0; may_be_literal && i < text.length && i < 4; i++)
        if (is_quote(text.data[i]))
            return text.data[i] == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    return TOKEN_WORD;
}

static bool expects_header(const Lexer *lexer) {
    const Source *source = lexer->source;
    At last = (At)source->tokens.count - 1;
    if (!lexer->hash)
        return false;
    if (last == lexer->hash + 1)
        return token_in(source, last, "include include_next import");
    return is_punctuator(source, last, '(') && token_in(source, last - 1, "__has_include __has_include_next");
}

/* The lexer does not know that a header name is expected, so that is read from the bytes. */
static uint32_t header_length(Str rest) {
    if (rest.data[0] != '<' && rest.data[0] != '"')
        return 0;
    char closer = rest.data[0] == '<' ? '>' : '"';
    for (size_t i = 1; i < rest.length && !is_line_end(rest.data[i]); i++)
        if (rest.data[i] == closer)
            return (uint32_t)i + 1;
    return 0;
}

/* As in  #define API <cuda.h>  for a later #include. No template's arguments look like that. */
static bool defines_header(const Lexer *lexer, Str rest) {
    const Source *source = lexer->source;
    if (!lexer->hash || source->tokens.count != lexer->hash + 3 || rest.data[0] != '<' ||
        !token_is(source, lexer->hash + 1, "define"))
        return false;
    Str name = str_slice(rest, 0, header_length(rest));
    return str_find_byte(name, ' ') == NOT_FOUND &&
           (str_ends(name, str(".h>")) || str_ends(name, str(".cuh>")) || str_ends(name, str(".cu>")));
}

static void describe(const Tables *tables, Token *added, Str text) {
    added->kind = (uint8_t)kind_of(text);
    if (added->kind == TOKEN_WORD) {
        added->word = tables_word(tables, text);
        added->has_prefix = !added->word && tables_prefix(tables, text);
    } else if (added->kind == TOKEN_PUNCTUATOR && text.length == 1) {
        added->punctuator = (uint8_t)text.data[0];
    } else if (added->kind == TOKEN_PUNCTUATOR) {
        added->punctuator =
            text.length == 2 ? PAIR((uint8_t)text.data[0], (uint8_t)text.data[1]) : LONG_PUNCTUATOR;
    }
}

static void add_token(Lexer *lexer, Lexeme lexeme, Str text) {
    Source *source = lexer->source;
    At at = (At)source->tokens.count;
    Str rest = str_from(source->text, lexeme.offset);
    uint32_t header = expects_header(lexer) || defines_header(lexer, rest) ? header_length(rest) : 0;
    PUSH(lexer->arena, &source->tokens,
         (Token){.offset = lexeme.offset,
                 .length = header ? header : lexeme.length,
                 .kind = TOKEN_HEADER,
                 .starts_line = lexer->at_line_start});
    Token *added = &LAST(&source->tokens);
    if (!header && has_splice(lexer, lexeme)) {
        text = without_splices(lexer->arena, text);
        added->spliced = true;
        PUSH(lexer->arena, &source->spliced, (SplicedToken){at, text});
    }
    if (!header)
        describe(lexer->tables, added, text);
    if (lexer->at_line_start && added->punctuator == '#')
        lexer->hash = at;
    if (lexer->hash)
        added->directive = (uint32_t)lexer->directive_ends.count + 1;
    lexer->at_line_start = false;
    lexer->position = added->offset + added->length;
}

static void add_lexeme(Lexer *lexer, Lexeme lexeme) {
    Str text = {lexer->source->text.data + lexeme.offset, lexeme.length};
    for (size_t splice; text.length && text.data[0] == '\\' && (splice = splice_length(text));) {
        text = str_from(text, splice);
        lexeme = (Lexeme){lexeme.offset + (uint32_t)splice, (uint32_t)text.length};
    }
    if (text.length == 0)
        return;
    cross_gap(lexer, lexeme.offset);
    if (text.length > 1 && text.data[0] == '/' && (text.data[1] == '/' || text.data[1] == '*')) {
        source_add_comment(lexer->arena, lexer->source, lexeme.offset, lexeme.length);
        lexer->position = lexeme.offset + lexeme.length;
    } else {
        add_token(lexer, lexeme, text);
    }
}

/* Something that starts inside a header name may run past it, as the comment in <a//b.h> does. Then the text
 * that it hid is lexed again, and what is left of `lexemes` waits for that. */
static void add_lexemes(Lexer *lexer, Clang *clang, Arena *scratch, size_t text, Lexemes lexemes) {
    VECTOR(Lexemes) waiting = {0};
    while (lexemes.count || waiting.count) {
        if (lexemes.count == 0) {
            lexemes = waiting.items[--waiting.count];
            continue;
        }
        Lexeme lexeme = *lexemes.items++;
        lexemes.count--;
        if (lexeme.offset >= lexer->position) {
            add_lexeme(lexer, lexeme);
        } else if (lexeme.offset + lexeme.length > lexer->position) {
            PUSH(scratch, &waiting, lexemes);
            lexemes = clang_lex(clang, scratch, text, lexer->position, lexeme.offset + lexeme.length);
        }
    }
}

const Source *lex_loaded(Clang *clang, const Tables *tables, Arena *arena, Arena *scratch, Str text,
                         size_t index) {
    Source *source = NEW(arena, Source);
    source->tables = tables;
    source->text = text;
    Lexer lexer = {tables, arena, source, .position = encoding_mark_length(text), .at_line_start = true};
    Lexemes lexemes = clang_lex(clang, scratch, index, lexer.position, text.length);
    source->tokens.capacity = lexemes.count + 2;
    source->tokens.items = arena_grow(arena, NULL, 0, source->tokens.capacity * sizeof(Token));
    PUSH(arena, &source->tokens, (Token){0});
    add_lexemes(&lexer, clang, scratch, index, lexemes);
    cross_gap(&lexer, text.length);
    end_line(&lexer, text.length);
    PUSH(arena, &source->tokens, (Token){0});
    source->tokens.count--;
    structure_build(arena, scratch, source, &lexer.directive_ends);
    return source;
}

const Source *lex_text(Clang *clang, const Tables *tables, Arena *arena, Arena *scratch, Str text) {
    return clang_load(clang, scratch, &text, 1) ? lex_loaded(clang, tables, arena, scratch, text, 0) : NULL;
}
