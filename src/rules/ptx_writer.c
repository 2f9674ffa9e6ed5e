#include "rules/ptx_writer.h"

#include "base/buffer.h"
#include "syntax/evaluate.h"
#include "syntax/screen.h"

typedef struct {
    Translation *translation;
    const AsmStatement *statement;
    const PtxSteps *steps;
    const PtxScope *scope;
    RowFilter filter;
    /* The C++ for each of the statement's operands. */
    Strs operands;
    /* From a variable to its type; and the labels, as a set. */
    Map registers;
    Map labels;
    /* The comments and line breaks of the statement, which are handed out in turn so that none is lost. */
    Strs gaps;
    size_t next_gap;
    Buffer code;
    PtxCode result;
} Writer;

static const char SINK[] = "chipify_reg__";

/* The text of the tokens with the edits that other rules made in them. */
static Str translated_text(const Translation *translation, const Edits *settled, Span span) {
    const Source *source = translation->source;
    return edits_apply_within(translation->arena, source->text, token(source, span.first)->offset,
                              token_end(source, span.last), settled);
}

static void collect_gaps(Writer *writer) {
    const Source *source = writer->translation->source;
    const AsmStatement *statement = writer->statement;
    size_t operand = 0;
    for (At at = statement->span.first; at < statement->span.last; at++) {
        if (operand < statement->operands.count && at == statement->operands.items[operand].expression.first)
            at = statement->operands.items[operand++].expression.last;
        Str gap = str_slice(source->text, token_end(source, at), token(source, at + 1)->offset);
        if (str_trim(gap).length || str_find_byte(gap, '\n') != NOT_FOUND)
            PUSH(writer->translation->arena, &writer->gaps, gap);
    }
}

static void add_gap(Writer *writer) {
    buffer_add(&writer->code,
               writer->next_gap < writer->gaps.count ? writer->gaps.items[writer->next_gap++] : str(" "));
}

static void add_last_gaps(Writer *writer) {
    while (writer->next_gap < writer->gaps.count)
        add_gap(writer);
}

/* NULL if no register has the name. */
static const char *register_type(const Writer *writer, Str name) {
    Str variable = ptx_name(writer->translation->arena, "reg", name);
    const char *type = map_get(&writer->registers, variable);
    return type ? type : map_get(&writer->scope->lasting, variable);
}

/* The statement's operand that a text such as %2 names, or NULL. */
static const AsmOperand *operand_named(const Writer *writer, Str text) {
    uint64_t index = 0;
    return str_starts(text, str("%")) && str_to_number(str_from(text, 1), &index) &&
                   index < writer->operands.count
               ? &writer->statement->operands.items[index]
               : NULL;
}

static Str literal_value(Writer *writer, Str text, Str opcode) {
    Arena *arena = writer->translation->arena;
    if (text.length == 10 && (text.data[1] | 0x20) == 'f')
        return str_format(arena, "0x%.*su", STR_ARG(str_from(text, 2)));
    if (text.length == 18 && (text.data[1] | 0x20) == 'd')
        return str_format(arena, "0x%.*sull", STR_ARG(str_from(text, 2)));
    Str digits = str_from(text, text.data[0] == '-');
    if (str_find_byte(digits, '.') != NOT_FOUND) {
        writer->result.failed |= strspn(str_copy(arena, digits).data, "0123456789.eE+-") != digits.length;
        return str_format(arena, "%.*s%s", STR_ARG(text), str_ends(opcode, str("f64")) ? "" : "f");
    }
    uint64_t number = 0;
    writer->result.failed |= !number_bits(digits, &number);
    /* C++ gives a decimal number no unsigned type by itself, and would negate 0x80000000 in 32 bits. */
    bool needs_width = digits.length < text.length ? number > INT32_MAX || str_ends(text, str("U"))
                                                   : number > INT64_MAX && digits.data[0] != '0';
    return needs_width ? str_format(arena, "%.*sull", (int)text.length - str_ends(text, str("U")), text.data)
                       : text;
}

/* Such as 32-2. PTX computes in 64 bits, which makes no difference to so few digits. */
static bool is_small_sum(Arena *arena, Str text) {
    const char *bytes = str_copy(arena, text).data;
    size_t digits = 0;
    for (size_t i = 0; i < text.length; i++)
        digits += is_digit(bytes[i]);
    return digits > 0 && digits < 10 && strspn(bytes, "0123456789+-*() ") == text.length &&
           strpbrk(bytes + 1, "+-*()") && !strstr(bytes, "--") && !strstr(bytes, "++");
}

static Str value_of(Writer *writer, Str text, Str opcode) {
    Arena *arena = writer->translation->arena;
    if (str_starts(text, str("%%")))
        text = str_from(text, 1);
    if (str_starts(text, str("!")))
        return str_format(arena, "!%.*s", STR_ARG(value_of(writer, str_from(text, 1), opcode)));
    if (operand_named(writer, text))
        return writer->operands.items[operand_named(writer, text) - writer->statement->operands.items];
    if (register_type(writer, text))
        return ptx_name(arena, "reg", text);
    if (is_small_sum(arena, text))
        return str_format(arena, "(%.*s)", STR_ARG(text));
    if (text.length && (is_digit(text.data[0]) || text.data[0] == '-'))
        return literal_value(writer, text, opcode);
    if (str_is(text, "WARP_SZ"))
        return str("32");
    Str function = {0};
    const PtxRow *row =
        ptx_special_register(arena, writer->translation->tables, &writer->filter, text, &function);
    if (row && function.length == 0 && str_starts(text, str("%")))
        advise(writer->translation, writer->statement->span.first, row->terms.advice, text);
    if (row && function.length)
        PUSH(arena, &writer->result.uses, (PtxUse){row, text});
    writer->result.failed |= function.length == 0;
    return str_format(arena, "%.*s()", STR_ARG(function));
}

/* address: [base] | [base + offset]. In shared memory it is a number; any other takes 64 bits. */
static Str address_of(Writer *writer, const PtxOperand *address) {
    Arena *arena = writer->translation->arena;
    Str text = address->items.items[0];
    Str offset = str_ends(text, str("]")) ? str_slice(text, 1, text.length - 1) : str("");
    Str base = str_trim(str_cut(&offset, '+'));
    const AsmOperand *operand = operand_named(writer, base);
    const char *type = operand ? NULL : register_type(writer, base);
    bool is_wide = operand ? str_ends(operand->constraint, str("l")) : type && strstr(type, "long");
    writer->result.failed |= !address->is_shared && !is_wide;
    base = value_of(writer, base, str(""));
    if (str_trim(offset).length)
        base = str_format(arena, "%.*s, %.*s", STR_ARG(base),
                          STR_ARG(value_of(writer, str_trim(offset), str(""))));
    else if (!address->is_shared)
        return base;
    writer->result.has_shared_address |= address->is_shared;
    return str_format(arena, "chipify_ptx_%s(%.*s)", address->is_shared ? "shared" : "offset", STR_ARG(base));
}

static void add_comma(Writer *writer) {
    buffer_put(&writer->code, ",");
    if (writer->result.is_block)
        buffer_put(&writer->code, " ");
    else
        add_gap(writer);
}

static void add_operand(Writer *writer, const PtxOperand *operand, Str opcode) {
    buffer_put(&writer->code, operand->letter == 'D'   ? "chipify_ptx_into("
                              : operand->letter == 'S' ? "{"
                                                       : "");
    FOR_EACH (const Str, item, &operand->items) {
        if (item != operand->items.items)
            add_comma(writer);
        buffer_add(&writer->code,
                   operand->letter == 'm' ? address_of(writer, operand) : value_of(writer, *item, opcode));
    }
    buffer_put(&writer->code, operand->letter == 'D' ? ")" : operand->letter == 'S' ? "}" : "");
}

static bool is_branch(const PtxStep *step) {
    return str_is(step->function, "goto") && step->operands.count == 1;
}

static void add_instruction(Writer *writer, const PtxStep *step) {
    Arena *arena = writer->translation->arena;
    PUSH(arena, &writer->result.uses, (PtxUse){step->row, step->opcode});
    writer->result.has_comma |= str_find_byte(step->function, ',') != NOT_FOUND;
    if (step->guard.length)
        buffer_format(&writer->code, "if (%.*s) ", STR_ARG(value_of(writer, step->guard, step->opcode)));
    if (step->row->target == TARGET_NOT_NEEDED) {
        buffer_put(&writer->code, "(void)0");
    } else if (is_branch(step)) {
        Str label = ptx_name(arena, "label", step->operands.items[0].items.items[0]);
        writer->result.failed |= !map_get(&writer->labels, label);
        buffer_format(&writer->code, "goto %s", label.data);
    } else {
        buffer_format(&writer->code, "%.*s(", STR_ARG(step->function));
        FOR_EACH (const PtxOperand, operand, &step->operands) {
            if (operand != step->operands.items)
                add_comma(writer);
            add_operand(writer, operand, step->opcode);
        }
        if (!writer->result.is_block)
            add_last_gaps(writer);
        buffer_put(&writer->code, ")");
    }
}

static bool has_sink(const PtxStep *step) {
    bool found = false;
    FOR_EACH (const PtxOperand, operand, &step->operands)
        found |= strs_contain(&operand->items, str("_"));
    return found;
}

static void declare(Writer *writer, PtxRegister declared) {
    writer->result.failed |= !declared.type;
    map_put(writer->translation->arena, &writer->registers, declared.variable, (void *)declared.type);
    buffer_format(&writer->code, "%s %s = 0; ", declared.type ? declared.type : "", declared.variable.data);
}

/* A block's labels and registers come first, so that no branch passes a declaration. */
static void declare_labels(Writer *writer, const Indexes *members) {
    FOR_EACH (const uint32_t, index, members) {
        const PtxStep *step = &writer->steps->items[*index];
        if (step->kind != PTX_LABEL)
            continue;
        Str label = ptx_name(writer->translation->arena, "label", step->opcode);
        map_add(writer->translation->arena, &writer->labels, label);
        buffer_format(&writer->code, "__label__ %s; ", label.data);
    }
}

static void declare_registers(Writer *writer, const Indexes *members, bool is_outermost) {
    bool needs_sink = false;
    FOR_EACH (const uint32_t, index, members) {
        const PtxStep *step = &writer->steps->items[*index];
        PtxRegisters registers =
            step->kind == PTX_REGISTERS ? ptx_registers(writer->translation->arena, step) : (PtxRegisters){0};
        needs_sink |= has_sink(step);
        FOR_EACH (const PtxRegister, declared, &registers) {
            const char *lasting = is_outermost ? map_get(&writer->scope->lasting, declared->variable) : NULL;
            if (lasting)
                writer->result.failed |= lasting != declared->type;
            else
                declare(writer, *declared);
        }
    }
    if (needs_sink)
        declare(writer, (PtxRegister){str(SINK), "unsigned long long"});
}

/* An input is read once, before any output is written, as in the asm statement. */
static void bind_operands(Writer *writer, const Edits *settled) {
    Arena *arena = writer->translation->arena;
    const AsmStatement *statement = writer->statement;
    for (size_t i = 0; i < statement->operands.count; i++) {
        const AsmOperand *operand = &statement->operands.items[i];
        Str text = translated_text(writer->translation, settled, operand->expression);
        writer->result.failed |= operand->constraint.length == 0 ||
                                 !strchr("hrlfdn", operand->constraint.data[operand->constraint.length - 1]);
        if (writer->result.is_block && !str_is(operand->constraint, "n")) {
            Str name = str_format(arena, "chipify_op%zu", i);
            buffer_format(&writer->code, "auto %s%s = (%.*s); ", i < statement->output_count ? "&" : "",
                          name.data, STR_ARG(text));
            text = name;
        }
        PUSH(arena, &writer->operands, text);
    }
}

static bool may_have_effect(const Source *source, Span expression) {
    for (At at = expression.first; at <= expression.last; at++)
        if (token(source, at)->kind == TOKEN_PUNCTUATOR &&
            !token_in(source, at, "[ ] . -> + - * / % :: << >> &"))
            return true;
    return false;
}

/* One call will do for a lone instruction that names each operand which might have side effects exactly once.
 */
static const PtxStep *lone_instruction(const Writer *writer) {
    const PtxStep *lone = NULL;
    FOR_EACH (const PtxStep, step, writer->steps) {
        if (step->kind == PTX_REGISTERS || step->kind == PTX_LABEL ||
            (step->kind == PTX_INSTRUCTION && (lone || step->guard.length || has_sink(step))))
            return NULL;
        lone = step->kind == PTX_INSTRUCTION ? step : lone;
    }
    for (size_t i = 0; lone && i < writer->statement->operands.count; i++) {
        Str name = str_format(writer->translation->arena, "%%%zu", i);
        size_t uses = 0;
        FOR_EACH (const PtxOperand, operand, &lone->operands)
            FOR_EACH (const Str, item, &operand->items)
                uses += text_has_word(*item, name);
        if (may_have_effect(writer->translation->source, writer->statement->operands.items[i].expression) &&
            (uses != 1 || lone->row->target == TARGET_NOT_NEEDED))
            return NULL;
    }
    return lone && (lone->row->target != TARGET_NOT_NEEDED || writer->gaps.count == 0) ? lone : NULL;
}

/* A brace whose partner is in another statement is left out: what it holds lasts for the function. */
static void add_block(Writer *writer, const Edits *settled) {
    Arena *arena = writer->translation->arena;
    const PtxSteps *steps = writer->steps;
    const size_t *blocks = ptx_blocks(arena, steps);
    Indexes *members = NEW_ARRAY(arena, Indexes, steps->count + 1);
    for (size_t i = 0; i < steps->count; i++)
        PUSH(arena, &members[blocks[i] == NOT_FOUND ? steps->count : blocks[i]], (uint32_t)i);
    buffer_put(&writer->code, "do { ");
    declare_labels(writer, &members[steps->count]);
    bind_operands(writer, settled);
    declare_registers(writer, &members[steps->count], true);
    bool does_work = false;
    for (size_t i = 0; i < steps->count; i++) {
        const PtxStep *step = &steps->items[i];
        bool is_brace = step->kind == PTX_OPEN || step->kind == PTX_CLOSE;
        writer->result.failed |= is_brace && blocks[i] == NOT_FOUND && !writer->scope->body;
        does_work |= step->kind == PTX_INSTRUCTION;
        if (step->kind == PTX_REGISTERS || (is_brace && blocks[i] == NOT_FOUND))
            continue;
        if (step->kind == PTX_INSTRUCTION)
            add_instruction(writer, step);
        else if (step->kind == PTX_LABEL)
            buffer_format(&writer->code, "%s:", ptx_name(arena, "label", step->opcode).data);
        buffer_put(&writer->code, step->kind == PTX_OPEN ? "{" : step->kind == PTX_CLOSE ? "}" : ";");
        add_gap(writer);
        if (step->kind == PTX_OPEN) {
            declare_labels(writer, &members[i]);
            declare_registers(writer, &members[i], false);
        }
    }
    add_last_gaps(writer);
    buffer_put(&writer->code, "} while (0)");
    writer->result.failed |= !does_work && !writer->scope->body;
}

PtxCode ptx_write(Translation *translation, const AsmForm *form, const PtxScope *scope, const Edits *settled,
                  bool keeps_gaps) {
    Writer writer = {translation,
                     &form->statement,
                     &form->steps,
                     scope,
                     view_filter(translation->view, form->statement.span.first),
                     .code.arena = translation->arena};
    if (keeps_gaps)
        collect_gaps(&writer);
    const PtxStep *lone = lone_instruction(&writer);
    writer.result.is_block = !lone;
    if (lone) {
        bind_operands(&writer, settled);
        add_instruction(&writer, lone);
    } else {
        add_block(&writer, settled);
    }
    writer.result.code = buffer_text(&writer.code);
    return writer.result;
}
