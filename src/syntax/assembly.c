/* statement: asm [volatile] ( string+ [: operands [: operands [: clobbers]]] )
 * operand:   string ( expression )
 * ptx:       ( { | } | .reg .type name, ... ; | [@[!]predicate] opcode operand, ... ; )*        */
#include "syntax/assembly.h"

#include "base/buffer.h"
#include "syntax/expressions.h"

enum { MAX_QUALIFIERS = 3 };

static void add_unescaped(Buffer *text, const Source *source, At literal) {
    Str content = literal_content(source, literal);
    bool raw = token_text(source, literal).data[0] == 'R';
    for (size_t i = 0; i < content.length; i++) {
        char byte = content.data[i];
        if (byte == '\\' && !raw && i + 1 < content.length) {
            byte = content.data[++i];
            if (byte == 'n' || byte == 'r' || byte == 't')
                byte = byte == 't' ? '\t' : '\n';
        }
        buffer_add_byte(text, byte);
    }
}

/* Returns the operand's last token. */
static At read_operand(Arena *arena, const Source *source, At constraint, AsmStatement *statement) {
    At open = token_next(source, constraint);
    At close = token(source, open)->partner;
    if (token(source, constraint)->kind != TOKEN_STRING || !is_punctuator(source, open, '(') ||
        close <= open + 1) {
        statement->complete = false;
        return constraint;
    }
    PUSH(arena, &statement->operands,
         (AsmOperand){literal_content(source, constraint), {open + 1, close - 1}});
    return close;
}

static void note_clobber(const Source *source, At at, AsmStatement *statement) {
    if (token_is(source, at, "\"memory\""))
        statement->clobbers_memory = true;
    else if (token(source, at)->kind == TOKEN_STRING)
        statement->clobbers_registers = true;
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

static bool starts_statement(const Source *source, At at) {
    return is_asm_keyword(source, at) ||
           (is_word(source, at) &&
            asm_is_alias(source,
                         &source->directives.items[source_definition(source, token_text(source, at))]));
}

bool asm_read(Arena *arena, const Source *source, At keyword, AsmStatement *statement) {
    if (!starts_statement(source, keyword))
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
    for (At at = token_next(source, open); at && at < close; at = token_after(source, at)) {
        statement->complete &= token(source, at - 1)->directive == token(source, open)->directive;
        if (is_punctuator(source, at, ':') || is_punctuator(source, at, COLONS))
            section += (int)token(source, at)->length;
        else if (section == 0 && token(source, at)->kind == TOKEN_STRING)
            add_unescaped(&text, source, at);
        else if (section == 0)
            statement->complete = false;
        else if (section > 2)
            note_clobber(source, at, statement);
        else if (!is_punctuator(source, at, ','))
            at = read_operand(arena, source, at, statement);
        if (section <= 1)
            statement->output_count = statement->operands.count;
    }
    statement->text = buffer_text(&text);
    statement->is_label =
        section == 0 && open == token_next(source, keyword) && follows_declarator(source, keyword) &&
        str_find_byte(statement->text, ';') == NOT_FOUND && str_find_byte(statement->text, ' ') == NOT_FOUND;
    return true;
}

static Str without_comments(Arena *arena, Str text) {
    Buffer plain = {.arena = arena};
    while (text.length) {
        bool is_block = str_starts(text, str("/*"));
        size_t length = 1;
        if (is_block || str_starts(text, str("//"))) {
            size_t end = str_find(text, str(is_block ? "*/" : "\n"));
            length = end == NOT_FOUND ? text.length : end + 1 + is_block;
        }
        buffer_add(&plain, length > 1 ? str(" ") : str_slice(text, 0, 1));
        text = str_from(text, length);
    }
    return buffer_text(&plain);
}

/* Returns the shape: 'm' for an address, 'v' for any other operand, and the braces of vectors. */
static Str read_operands(Arena *arena, Str text, Strs *operands) {
    Buffer shape = {.arena = arena};
    /* "d|p" names two results. */
    text = str_replace(arena, text, str("|"), str(","));
    while (str_trim(text).length) {
        Str operand = str_trim(str_cut(&text, ','));
        bool closes = str_ends(operand, str("}"));
        if (str_starts(operand, str("{"))) {
            buffer_add_byte(&shape, '{');
            operand = str_from(operand, 1);
        }
        operand = str_trim(str_slice(operand, 0, operand.length - closes));
        buffer_put(&shape, str_starts(operand, str("[")) ? "m" : "v");
        buffer_put(&shape, closes ? "}" : "");
        PUSH(arena, operands, operand);
    }
    return buffer_text(&shape);
}

static bool shape_fits(Str shape, Str wanted) {
    for (size_t i = 0; i < shape.length && shape.length == wanted.length; i++)
        if (shape.data[i] != (wanted.data[i] == 'd' || wanted.data[i] == 's' ? 'v' : wanted.data[i]))
            return false;
    return shape.length == wanted.length;
}

typedef struct {
    Arena *arena;
    const Tables *tables;
    const RowFilter *filter;
    Matcher *matcher;
} Lookup;

static void find_row(const Lookup *lookup, Str shape, PtxStep *step) {
    FOR_EACH (const PtxRow, row, &lookup->tables->ptx) {
        if (matcher_run(lookup->matcher, row->pattern, step->opcode) != MATCH_YES)
            continue;
        if (row->target == TARGET_MISSING) {
            step->row = row;
            return;
        }
        if (!step->row)
            step->row = row;
        if (shape_fits(shape, row->operands) && row_applies(&row->terms, lookup->filter)) {
            Str function = matcher_expand(lookup->matcher, lookup->arena, row->function);
            step->function = str_replace(
                lookup->arena, str_replace(lookup->arena, function, str("."), str("_")), str(":"), str("_"));
            step->row = row;
            return;
        }
    }
}

static PtxStep read_step(const Lookup *lookup, Str text) {
    PtxStep step = {.kind = PTX_INSTRUCTION, .opcode = str_cut_word(&text)};
    if (str_starts(step.opcode, str(".reg"))) {
        step.kind = PTX_REGISTERS;
        step.opcode = step.opcode.length > 4 ? str_from(step.opcode, 4) : str_cut_word(&text);
        read_operands(lookup->arena, text, &step.operands);
        return step;
    }
    if (str_starts(step.opcode, str("@"))) {
        step.guard = str_from(step.opcode, 1);
        step.opcode = str_cut_word(&text);
    }
    /* No space need follow the opcode. */
    for (size_t i = 1; i < step.opcode.length; i++) {
        if (strchr("%{[", step.opcode.data[i])) {
            text = (Str){step.opcode.data + i, step.opcode.length - i + text.length};
            step.opcode.length = i;
        }
    }
    find_row(lookup, read_operands(lookup->arena, text, &step.operands), &step);
    return step;
}

PtxSteps ptx_read(Arena *arena, const Tables *tables, const RowFilter *filter, Str text) {
    Lookup lookup = {arena, tables, filter, matcher_new(arena)};
    PtxSteps steps = {0};
    for (text = str_trim(without_comments(arena, text)); text.length; text = str_trim(text)) {
        if (strchr("{};", text.data[0])) {
            if (text.data[0] != ';')
                PUSH(arena, &steps, (PtxStep){.kind = text.data[0] == '{' ? PTX_OPEN : PTX_CLOSE});
            text = str_from(text, 1);
        } else {
            PtxStep step = read_step(&lookup, str_cut(&text, ';'));
            PUSH(arena, &steps, step);
        }
    }
    return steps;
}

const PtxRow *ptx_special_register(Arena *arena, const Tables *tables, const RowFilter *filter, Str name,
                                   Str *function) {
    Lookup lookup = {arena, tables, filter, matcher_new(arena)};
    PtxStep step = {.opcode = name};
    find_row(&lookup, str(""), &step);
    *function = step.function;
    return step.row;
}
