/* statement: asm [volatile] ( piece+ [: operands [: operands [: clobbers]]] )
 * operand:   piece+ ( expression )
 * piece:     string | word | # word; in the text, also word ( arguments )        */
#include "syntax/assembly.h"

#include "base/buffer.h"
#include "syntax/expressions.h"

enum { MAX_QUALIFIERS = 3 };

static void add_unescaped(Buffer *text, Str content, bool is_raw) {
    for (size_t i = 0; i < content.length; i++) {
        char byte = content.data[i];
        if (byte == '\\' && !is_raw && i + 1 < content.length) {
            byte = content.data[++i];
            if (byte == 'n' || byte == 'r' || byte == 't')
                byte = byte == 't' ? '\t' : '\n';
        }
        buffer_add_byte(text, byte);
    }
}

static Str hole_key(Arena *arena, const Source *source, AsmHole hole) {
    Span span = {hole.name, hole.open ? token(source, hole.open)->partner : hole.name};
    return str_format(arena, "%s%.*s", hole.is_quoted ? "#" : "", STR_ARG(span_text(source, span)));
}

/* Adds a piece of the text or of a constraint, and returns its last token. */
static At read_piece(Buffer *text, const Source *source, At at, const Map *fillings, bool may_be_call,
                     AsmStatement *statement) {
    if (token(source, at)->kind == TOKEN_STRING) {
        add_unescaped(text, literal_content(source, at), token_text(source, at).data[0] == 'R');
        return at;
    }
    if (token_has_trait(source, at, TRAIT_POINTER_CONSTRAINT)) {
        buffer_add_byte(text, 'l');
        return at;
    }
    AsmHole hole = {.is_quoted = is_punctuator(source, at, '#')};
    hole.name = hole.is_quoted ? token_next(source, at) : at;
    if (!is_word(source, hole.name)) {
        statement->complete = false;
        return at;
    }
    At open = token_next(source, hole.name);
    if (may_be_call && !hole.is_quoted && is_punctuator(source, open, '(') && token(source, open)->partner)
        hole.open = open;
    hole.key = hole_key(text->arena, source, hole);
    const Str *filling = fillings ? map_get(fillings, hole.key) : NULL;
    if (filling)
        add_unescaped(text, *filling, false);
    else
        PUSH(text->arena, &statement->holes, hole);
    statement->complete &= filling != NULL;
    return hole.open ? token(source, hole.open)->partner : hole.name;
}

/* Returns the operand's last token. */
static At read_operand(Arena *arena, const Source *source, At at, const Map *fillings,
                       AsmStatement *statement) {
    Buffer constraint = {.arena = arena};
    At last = read_piece(&constraint, source, at, fillings, false, statement);
    At open = token_next(source, last);
    for (; token(source, open)->kind == TOKEN_STRING || is_word(source, open) ||
           is_punctuator(source, open, '#');
         open = token_next(source, last))
        last = read_piece(&constraint, source, open, fillings, false, statement);
    At close = token(source, open)->partner;
    if (!is_punctuator(source, open, '(') || close <= open + 1) {
        statement->complete = false;
        return last;
    }
    PUSH(arena, &statement->operands, (AsmOperand){buffer_text(&constraint), {open + 1, close - 1}});
    return close;
}

static void note_clobber(const Source *source, At at, AsmStatement *statement) {
    if (token_is(source, at, "\"memory\""))
        statement->clobbers_memory = true;
    else if (token(source, at)->kind == TOKEN_STRING)
        statement->clobbers_registers = true;
}

/* The arm's strings, without hints such as .L2::128B. False if it holds anything else. */
static bool read_unhinted(Buffer *text, const Source *source, uint32_t arm) {
    Span span = branch_span(source, arm);
    for (At at = span.first; at && at <= span.last; at++) {
        if (token(source, at)->kind != TOKEN_STRING || token(source, at)->directive)
            return false;
        for (Str rest = literal_content(source, at); rest.length;) {
            size_t length =
                str_starts(rest, str(".L1::")) || str_starts(rest, str(".L2::")) ? strlen(".L2::") : 0;
            while (length && length < rest.length && is_word_byte(rest.data[length]))
                length++;
            if (!length && !is_space(rest.data[0]))
                buffer_add_byte(text, rest.data[0]);
            rest = str_from(rest, length ? length : 1);
        }
    }
    return true;
}

/* Of an #if in the text that opens just before the token, and only chooses hints for the caches: its last
 * arm, which is as good as any. Else 0. */
static uint32_t arm_that_serves(Arena *arena, const Source *source, At at) {
    const Directive *opening = token_directive(source, at - 1);
    Str first = {0};
    for (uint32_t arm = opening->kind == DIRECTIVE_IF ? opening->branch : 0; arm;
         arm = source->branches.items[arm].next_arm) {
        Buffer text = {.arena = arena};
        if (!read_unhinted(&text, source, arm) || !text.length ||
            (first.length && !str_equal(first, buffer_text(&text))))
            return 0;
        first = buffer_text(&text);
        if (!branch_condition(source, arm)->operand)
            return arm;
    }
    return 0;
}

static bool follows_declarator(const Source *source, At keyword) {
    At before = token_previous(source, keyword);
    if (is_punctuator(source, before, ')'))
        return !token_in(source, token_before(source, before), "if constexpr for while _Pragma");
    return is_punctuator(source, before, ']') ||
           (is_word(source, before) && !precedes_expression(source, before));
}

static bool is_asm_keyword(const Source *source, At at) {
    return token_in(source, at, "asm __asm__ __asm");
}

bool asm_is_alias(const Source *source, const Directive *definition) {
    return definition->body == definition->operand + 1 && is_asm_keyword(source, definition->body) &&
           is_word(source, definition->last) && definition->last - definition->body < MAX_QUALIFIERS;
}

bool asm_starts_at(const Source *source, At at) {
    if (token_directive(source, at)->operand == at)
        return false;
    return is_asm_keyword(source, at) ||
           (is_word(source, at) &&
            asm_is_alias(source,
                         &source->directives.items[source_definition(source, token_text(source, at))]));
}

bool asm_read(Arena *arena, const Source *source, At keyword, const Map *fillings, AsmStatement *statement) {
    if (!asm_starts_at(source, keyword))
        return false;
    At open = token_next(source, keyword);
    /* A macro may stand for volatile. */
    for (int qualifiers = 0; qualifiers < MAX_QUALIFIERS && is_word(source, open); qualifiers++)
        open = token_next(source, open);
    At close = token(source, open)->partner;
    if (!is_punctuator(source, open, '(') || !close)
        return false;
    *statement = (AsmStatement){.span = {keyword, close},
                                .complete = token_branch(source, open) == token_branch(source, close)};
    Buffer text = {.arena = arena};
    int section = 0;
    uint32_t passed_endif = 0;
    for (At at = token_next(source, open); at && at < close; at = token_after(source, at)) {
        uint32_t arm = section == 0 && !token(source, at)->directive ? arm_that_serves(arena, source, at) : 0;
        uint32_t before = token(source, at - 1)->directive;
        statement->complete &=
            arm || before == token(source, open)->directive || (before && before == passed_endif);
        if (arm) {
            at = branch_span(source, arm).first;
            passed_endif = source->branches.items[arm].closing;
        }
        if (is_punctuator(source, at, ':') || is_punctuator(source, at, COLONS))
            section += (int)token(source, at)->length;
        else if (section == 0)
            at = read_piece(&text, source, at, fillings, true, statement);
        else if (section > 2)
            note_clobber(source, at, statement);
        else if (!is_punctuator(source, at, ','))
            at = read_operand(arena, source, at, fillings, statement);
        if (section <= 1)
            statement->output_count = statement->operands.count;
    }
    statement->text = buffer_text(&text);
    statement->is_label =
        section == 0 && open == token_next(source, keyword) && follows_declarator(source, keyword) &&
        str_find_byte(statement->text, ';') == NOT_FOUND && str_find_byte(statement->text, ' ') == NOT_FOUND;
    return true;
}
