/* Inline PTX becomes one call for each instruction, if all of the statement can. Otherwise its text stays. */
#include "base/buffer.h"
#include "rules/translation.h"
#include "syntax/assembly_target.h"
#include "syntax/evaluate.h"

enum { MAX_NUMBERED_REGISTERS = 64 };

typedef struct {
    Translation *translation;
    const AsmStatement *statement;
    RowFilter filter;
    /* The C++ for each of the statement's operands. */
    Strs operands;
    Map registers;
    /* The comments and line breaks of the statement, which are handed out in turn so that none is lost. */
    Strs gaps;
    size_t next_gap;
    VECTOR(const PtxRow *) rows;
    Buffer code;
    bool is_block;
    bool failed;
} Writer;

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

static Str register_name(const Writer *writer, Str name) {
    Arena *arena = writer->translation->arena;
    return str_format(
        arena, "chipify_reg_%s",
        str_replace(arena, str_replace(arena, name, str("%"), str("")), str("$"), str("_")).data);
}

static Str literal_value(Writer *writer, Str text, Str opcode) {
    Arena *arena = writer->translation->arena;
    if (text.length == 10 && (text.data[1] | 0x20) == 'f')
        return str_format(arena, "0x%.*su", STR_ARG(str_from(text, 2)));
    if (text.length == 18 && (text.data[1] | 0x20) == 'd')
        return str_format(arena, "0x%.*sull", STR_ARG(str_from(text, 2)));
    Str digits = str_from(text, text.data[0] == '-');
    if (str_find_byte(digits, '.') != NOT_FOUND) {
        writer->failed |= strspn(str_copy(arena, digits).data, "0123456789.eE+-") != digits.length;
        return str_format(arena, "%.*s%s", STR_ARG(text), str_ends(opcode, str("f64")) ? "" : "f");
    }
    writer->failed |= !number_value(digits).known && !(digits.length == 18 && str_starts(digits, str("0x")));
    return text;
}

static Str value_of(Writer *writer, Str text, Str opcode) {
    Arena *arena = writer->translation->arena;
    uint64_t index = 0;
    if (str_starts(text, str("%%")))
        text = str_from(text, 1);
    if (str_starts(text, str("!")))
        return str_format(arena, "!%.*s", STR_ARG(value_of(writer, str_from(text, 1), opcode)));
    if (str_starts(text, str("%")) && str_to_number(str_from(text, 1), &index) &&
        index < writer->operands.count)
        return writer->operands.items[index];
    if (map_get(&writer->registers, register_name(writer, text)))
        return register_name(writer, text);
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
        PUSH(arena, &writer->rows, row);
    writer->failed |= function.length == 0;
    return str_format(arena, "%.*s()", STR_ARG(function));
}

/* address: [%n] | [%n + offset]. A 32-bit one is an offset into shared memory, which no pointer can be made
 * from. */
static Str address_of(Writer *writer, Str text) {
    Str offset = str_slice(text, 1, text.length - 1);
    Str base = str_trim(str_cut(&offset, '+'));
    uint64_t index = 0;
    if (!str_ends(text, str("]")) || !str_starts(base, str("%")) ||
        !str_to_number(str_from(base, 1), &index) || index >= writer->operands.count ||
        !str_ends(writer->statement->operands.items[index].constraint, str("l"))) {
        writer->failed = true;
        return text;
    }
    if (str_trim(offset).length == 0)
        return writer->operands.items[index];
    return str_format(writer->translation->arena, "chipify_ptx_offset(%.*s, %.*s)",
                      STR_ARG(writer->operands.items[index]),
                      STR_ARG(value_of(writer, str_trim(offset), str(""))));
}

static void add_instruction(Writer *writer, const PtxStep *step) {
    PUSH(writer->translation->arena, &writer->rows, step->row);
    if (step->guard.length)
        buffer_format(&writer->code, "if (%.*s) ", STR_ARG(value_of(writer, step->guard, step->opcode)));
    if (step->row->target == TARGET_NOT_NEEDED) {
        buffer_put(&writer->code, "(void)0");
        return;
    }
    buffer_format(&writer->code, "%.*s(", STR_ARG(step->function));
    FOR_EACH (const Str, operand, &step->operands) {
        if (operand != step->operands.items) {
            buffer_put(&writer->code, ",");
            if (writer->is_block)
                buffer_put(&writer->code, " ");
            else
                add_gap(writer);
        }
        bool is_address = operand->length > 2 && operand->data[0] == '[';
        buffer_add(&writer->code,
                   is_address ? address_of(writer, *operand) : value_of(writer, *operand, step->opcode));
    }
    while (!writer->is_block && writer->next_gap < writer->gaps.count)
        add_gap(writer);
    buffer_put(&writer->code, ")");
}

static void declare_register(Writer *writer, Str type, Str name) {
    const char *c_type = "unsigned";
    if (str_is(type, ".pred"))
        c_type = "bool";
    else if (str_ends(type, str("64")))
        c_type = "unsigned long long";
    else if (str_ends(type, str("16")))
        c_type = "unsigned short";
    else
        writer->failed |= !str_ends(type, str("32")) && !str_ends(type, str("16x2"));
    Str variable = register_name(writer, name);
    for (size_t i = 0; i < variable.length; i++)
        writer->failed |= !is_word_byte(variable.data[i]);
    map_add(writer->translation->arena, &writer->registers, variable);
    buffer_format(&writer->code, "%s %s = 0; ", c_type, variable.data);
}

/* t<3> declares t0, t1 and t2. */
static void add_registers(Writer *writer, const PtxStep *step) {
    FOR_EACH (const Str, operand, &step->operands) {
        Str rest = *operand;
        Str name = str_cut(&rest, '<');
        uint64_t count = 0;
        if (!str_to_number(str_cut(&rest, '>'), &count) || count > MAX_NUMBERED_REGISTERS)
            declare_register(writer, step->opcode, *operand);
        for (unsigned i = 0; i < count && count <= MAX_NUMBERED_REGISTERS; i++)
            declare_register(writer, step->opcode,
                             str_format(writer->translation->arena, "%.*s%u", STR_ARG(name), i));
    }
    writer->code.length -= writer->code.data[writer->code.length - 1] == ' ';
}

/* An input is read once, before any output is written, as in the asm statement. */
static void bind_operands(Writer *writer, const Edits *settled) {
    Arena *arena = writer->translation->arena;
    const AsmStatement *statement = writer->statement;
    for (size_t i = 0; i < statement->operands.count; i++) {
        const AsmOperand *operand = &statement->operands.items[i];
        Str text = translated_text(writer->translation, settled, operand->expression);
        writer->failed |= operand->constraint.length == 0 ||
                          !strchr("hrlfdn", operand->constraint.data[operand->constraint.length - 1]);
        if (writer->is_block && !str_is(operand->constraint, "n")) {
            Str name = str_format(arena, "chipify_op%zu", i);
            buffer_format(&writer->code, "auto %s%s = (%.*s); ", i < statement->output_count ? "&" : "",
                          name.data, STR_ARG(text));
            text = name;
        }
        PUSH(arena, &writer->operands, text);
    }
}

/* One call will do for a lone instruction that names each operand which might have side effects exactly once.
 */
static const PtxStep *lone_instruction(const Writer *writer, const PtxSteps *steps) {
    const PtxStep *lone = NULL;
    FOR_EACH (const PtxStep, step, steps) {
        if (step->kind == PTX_REGISTERS || (step->kind == PTX_INSTRUCTION && (lone || step->guard.length)))
            return NULL;
        lone = step->kind == PTX_INSTRUCTION ? step : lone;
    }
    for (size_t i = 0; lone && i < writer->statement->operands.count; i++) {
        Str name = str_format(writer->translation->arena, "%%%zu", i);
        Span expression = writer->statement->operands.items[i].expression;
        size_t uses = 0;
        FOR_EACH (const Str, operand, &lone->operands)
            uses += text_has_word(*operand, name);
        if (expression.first != expression.last && (uses != 1 || lone->row->target == TARGET_NOT_NEEDED))
            return NULL;
    }
    return lone && (lone->row->target != TARGET_NOT_NEEDED || writer->gaps.count == 0) ? lone : NULL;
}

static void add_block(Writer *writer, const PtxSteps *steps) {
    int depth = 0;
    bool does_work = false;
    FOR_EACH (const PtxStep, step, steps) {
        depth += (step->kind == PTX_OPEN) - (step->kind == PTX_CLOSE);
        does_work |= step->kind == PTX_INSTRUCTION;
        writer->failed |= depth < 0;
        if (step->kind == PTX_REGISTERS)
            add_registers(writer, step);
        else if (step->kind == PTX_INSTRUCTION)
            add_instruction(writer, step);
        if (step->kind != PTX_REGISTERS)
            buffer_put(
                &writer->code,
                (const char *[]){[PTX_INSTRUCTION] = ";", [PTX_OPEN] = "{", [PTX_CLOSE] = "}"}[step->kind]);
        add_gap(writer);
    }
    while (writer->next_gap < writer->gaps.count)
        add_gap(writer);
    buffer_put(&writer->code, "} while (0)");
    writer->failed |= depth != 0 || !does_work;
}

static void write_statement(Writer *writer, const PtxSteps *steps, const Edits *settled) {
    collect_gaps(writer);
    const PtxStep *lone = lone_instruction(writer, steps);
    writer->is_block = !lone;
    buffer_put(&writer->code, lone ? "" : "do { ");
    bind_operands(writer, settled);
    if (lone)
        add_instruction(writer, lone);
    else
        add_block(writer, steps);
}

/* The comma between a template's arguments would split the argument of a macro. */
static Str as_argument(Writer *writer, const PtxSteps *steps) {
    const Source *source = writer->translation->source;
    Str code = buffer_text(&writer->code);
    bool has_comma = false;
    FOR_EACH (const PtxStep, step, steps)
        has_comma |= str_find_byte(step->function, ',') != NOT_FOUND;
    if (!has_comma || !is_punctuator(source, token(source, writer->statement->span.first)->parent, '('))
        return code;
    return str_format(writer->translation->arena, writer->is_block ? "({ %.*s; })" : "(%.*s)", STR_ARG(code));
}

static Str first_opcode(const PtxSteps *steps) {
    FOR_EACH (const PtxStep, step, steps)
        if (step->kind == PTX_INSTRUCTION)
            return step->opcode;
    return str("asm");
}

/* The compiler stops at the first constraint that AMD lacks. If that is far down, the warning stands there.
 */
static At place_of_warning(const Translation *translation, const AsmStatement *statement) {
    enum { NEAR_LINES = 2 };
    const Source *source = translation->source;
    FOR_EACH (const AsmOperand, operand, &statement->operands) {
        At constraint = token_previous(source, operand->expression.first - 1);
        if (operand->constraint.length &&
            !is_one_of(operand->constraint.data[operand->constraint.length - 1], "rn0123456789"))
            return str_count_byte(span_text(source, (Span){statement->span.first, constraint}), '\n') >
                           NEAR_LINES
                       ? constraint
                       : statement->span.first;
    }
    return statement->span.first;
}

/* Returns whether every instruction has a translation. */
static bool warn_about_steps(Translation *translation, At keyword, const PtxSteps *steps) {
    bool translatable = true;
    FOR_EACH (const PtxStep, step, steps) {
        if (step->kind != PTX_INSTRUCTION || step->function.length)
            continue;
        translatable = false;
        if (step->row && step->row->target == TARGET_MISSING && step->row->terms.advice)
            advise(translation, keyword, step->row->terms.advice, step->opcode);
        else
            advise_by_key(translation, keyword, "ptx-form", step->opcode);
    }
    return translatable;
}

static AsmPlace place_of(const View *view, At keyword) {
    if (view_is_amd_only(view, keyword))
        return ASM_IN_OTHER_CODE;
    AsmPlace place = view_space(view, keyword) == RUNS_ON_DEVICE ? ASM_IN_DEVICE_CODE : ASM_IN_UNKNOWN_CODE;
    return place == ASM_IN_DEVICE_CODE || view->file->in_cu || view->file->is_cuh ? place : ASM_IN_OTHER_CODE;
}

static void translate_statement(Translation *translation, const AsmStatement *statement,
                                const Edits *settled) {
    At keyword = statement->span.first;
    Writer writer = {translation, statement, view_filter(translation->view, keyword),
                     .code.arena = translation->arena};
    PtxSteps steps = ptx_read(translation->arena, translation->tables, &writer.filter, statement->text);
    if (!asm_is_ptx(translation->tables, statement, &steps, place_of(translation->view, keyword)) ||
        (statement->complete &&
         !warn_about_steps(translation, place_of_warning(translation, statement), &steps)))
        return;
    size_t said = translation->result.diagnostics.count;
    if (statement->complete)
        write_statement(&writer, &steps, settled);
    if (!statement->complete || writer.failed) {
        if (said == translation->result.diagnostics.count)
            advise_by_key(translation, place_of_warning(translation, statement), "ptx-form",
                          first_opcode(&steps));
        return;
    }
    FOR_EACH (const PtxRow *, row, &writer.rows) {
        need_compat(translation, (*row)->terms.compat, keyword);
        advise(translation, keyword, (*row)->terms.advice, first_opcode(&steps));
    }
    advise_by_key(translation, keyword, "ptx-translated", first_opcode(&steps));
    replace_span(translation, statement->span, as_argument(&writer, &steps), RULE_PTX);
}

static Indexes possible_keywords(Translation *translation) {
    const Source *source = translation->source;
    bool has_alias = false;
    FOR_EACH (const Directive, directive, &source->directives)
        has_alias |= asm_is_alias(source, directive);
    if (!has_alias)
        return translation->words;
    Indexes words = {0};
    for (At at = 1; at < source->tokens.count; at++)
        if (is_word(source, at) && !is_fenced(translation, token(source, at)->offset))
            PUSH(translation->arena, &words, at);
    return words;
}

void rule_ptx(Translation *translation) {
    Edits *edits = &translation->result.edits;
    edits_settle(edits);
    size_t settled_count = edits->count;
    Indexes keywords = possible_keywords(translation);
    FOR_EACH (const At, at, &keywords) {
        AsmStatement statement;
        if (asm_read(translation->arena, translation->source, *at, &statement))
            translate_statement(translation, &statement,
                                &(Edits){edits->items, settled_count, settled_count});
    }
}
