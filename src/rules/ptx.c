/* Inline PTX becomes one call for each instruction, if all of the statement can. Otherwise its text stays. */
#include "base/buffer.h"
#include "rules/ptx_writer.h"
#include "syntax/assembly_target.h"

#define REGISTER_MACRO "CHIPIFY_REGISTER"

typedef VECTOR(PtxCode) PtxCodes;

/* Each use of a macro that puts the text together takes the code of its own form. */
static PtxCode as_choice(Arena *arena, const AsmForms *forms, const PtxCodes *codes) {
    PtxCode choice = {.is_block = true};
    Buffer code = {.arena = arena};
    buffer_format(&code, "do { constexpr int chipify_form = chipify_ptx_form(\"\" %.*s",
                  STR_ARG(forms->selector));
    FOR_EACH (const AsmForm, form, &forms->list)
        buffer_format(&code, ", \"%.*s\"", STR_ARG(form->key));
    buffer_put(&code, "); ");
    for (size_t i = 0; i < codes->count; i++) {
        buffer_format(&code, "if (chipify_form == %zu) { %.*s; } ", i, STR_ARG(codes->items[i].code));
        choice.has_comma |= codes->items[i].has_comma;
    }
    buffer_put(&code, "} while (0)");
    choice.code = buffer_text(&code);
    return choice;
}

static Str fitted_to_place(const Translation *translation, At keyword, PtxCode code) {
    const Source *source = translation->source;
    /* A host compiler passes over the assembly in a function that it does not use, but not over a call. */
    const File *file = translation->view->file;
    if (file->in_host_unit && file->includers.count &&
        !branch_asks_for_compiler(source, token_branch(source, keyword)))
        return str_format(translation->arena, "CHIPIFY_GPU_CODE(%.*s)", STR_ARG(code.code));
    /* The comma between a template's arguments would split the argument of a macro. */
    if (!code.has_comma || !is_punctuator(source, token(source, keyword)->parent, '('))
        return code.code;
    return str_format(translation->arena, code.is_block ? "({ %.*s; })" : "(%.*s)", STR_ARG(code.code));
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

static void note_rows(Translation *translation, const AsmForm *form, const PtxCode *code) {
    At keyword = form->statement.span.first;
    FOR_EACH (const PtxUse, use, &code->uses) {
        need_compat(translation, use->row->terms.compat, keyword);
        advise(translation, keyword, use->row->terms.advice, use->name);
    }
    if (code->has_shared_address)
        need_compat(translation, compat_if_allowed(translation, str("ptx_shared"), keyword), keyword);
}

/* Returns whether the form is translated. Else it has been warned about. */
static bool write_form(Translation *translation, const AsmForm *form, const PtxScope *scope,
                       const Edits *settled, PtxCodes *codes) {
    At place = place_of_warning(translation, &form->statement);
    if (form->statement.complete && !warn_about_steps(translation, place, &form->steps))
        return false;
    size_t said = translation->result.diagnostics.count;
    PtxCode code = form->statement.complete ? ptx_write(translation, form, scope, settled, codes->count == 0)
                                            : (PtxCode){.failed = true};
    if (code.failed && said == translation->result.diagnostics.count)
        advise_by_key(translation, place, "ptx-form", first_opcode(&form->steps));
    PUSH(translation->arena, codes, code);
    return !code.failed;
}

static void translate_statement(Translation *translation, const AsmForms *forms, const PtxScope *scope,
                                const Edits *settled) {
    const AsmForm *first = forms->list.items;
    At keyword = first->statement.span.first;
    PtxCodes codes = {0};
    /* The host's pass makes no code of a device function. */
    if (translation->view->branches[token_branch(translation->source, keyword)].is_host_only &&
        view_space(translation->view, keyword) == RUNS_ON_DEVICE)
        mark_span(translation, first->statement.span, MARK_QUIET);
    do {
        if (!write_form(translation, first + codes.count, scope, settled, &codes))
            return;
    } while (codes.count < forms->list.count);
    for (size_t i = 0; i < codes.count; i++)
        note_rows(translation, &forms->list.items[i], &codes.items[i]);
    if (forms->selector.length || translation->view->file->in_host_unit)
        need_compat(translation, tables_compat(translation->tables, str("ptx")), keyword);
    advise_by_key(translation, keyword, "ptx-translated", first_opcode(&first->steps));
    PtxCode code = forms->selector.length ? as_choice(translation->arena, forms, &codes) : *codes.items;
    replace_span(translation, first->statement.span, fitted_to_place(translation, keyword, code), RULE_PTX);
}

static bool has_instruction(const PtxSteps *steps) {
    FOR_EACH (const PtxStep, step, steps)
        if (step->opcode.length)
            return true;
    return false;
}

/* A statement with no instruction only hides values from the optimizer. On AMD GPUs, "r" is a register that
 * all lanes share, and PTX's other letters mean nothing. */
static void translate_constraints(Translation *translation, const AsmForm *form) {
    const Source *source = translation->source;
    At keyword = form->statement.span.first;
    if (!form->statement.complete || has_instruction(&form->steps) ||
        place_of(translation->view, keyword) == ASM_IN_OTHER_CODE ||
        (!token(source, keyword)->directive && view_space(translation->view, keyword) == RUNS_ON_HOST) ||
        !view_is_live(translation->view, keyword))
        return;
    FOR_EACH (const AsmOperand, operand, &form->statement.operands) {
        At literal = token_previous(source, operand->expression.first - 1);
        Str letter = str_from(operand->constraint,
                              strspn(str_copy(translation->arena, operand->constraint).data, "=+&"));
        if (!str_in(letter, "h r l f d") || !str_equal(literal_content(source, literal), operand->constraint))
            continue;
        const Compat *compat = compat_if_allowed(translation, str("ptx"), keyword);
        if (!compat) {
            advise_by_key(translation, keyword, "ptx-form", str("asm"));
            return;
        }
        need_compat(translation, compat, keyword);
        replace_token(translation, literal,
                      str_format(translation->arena, REGISTER_MACRO "(\"%.*s\", \"%.*s\")",
                                 (int)operand->constraint.length - 1, operand->constraint.data,
                                 STR_ARG(letter)),
                      RULE_PTX);
    }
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
    const Source *source = translation->source;
    Edits *edits = &translation->result.edits;
    edits_settle(edits);
    size_t settled_count = edits->count;
    Indexes keywords = possible_keywords(translation);
    AsmReader reader = {translation->arena, .source = source};
    VECTOR(AsmForms) statements = {0};
    FOR_EACH (const At, at, &keywords) {
        AsmForms forms;
        RowFilter filter = asm_starts_at(source, *at) ? view_filter(translation->view, *at) : (RowFilter){0};
        if (!asm_read_forms(&reader, *at, &filter, &forms) ||
            span_has(source, forms.list.items->statement.span, REGISTER_MACRO))
            continue;
        if (asm_is_ptx(translation->tables, &forms.list.items->statement, &forms.list.items->steps,
                       place_of(translation->view, *at)))
            PUSH(translation->arena, &statements, forms);
        else
            translate_constraints(translation, forms.list.items);
    }
    PtxScope function = {0};
    for (size_t i = 0; i < statements.count; i++) {
        At keyword = statements.items[i].list.items->statement.span.first;
        At body = token(source, keyword)->directive ? 0 : function_around(source, keyword);
        function = body == function.body ? function : (PtxScope){.body = body};
        ptx_declare_lasting(translation, &function, statements.items + i, statements.count - i);
        translate_statement(translation, &statements.items[i], &function,
                            &(Edits){edits->items, settled_count, settled_count});
    }
}
