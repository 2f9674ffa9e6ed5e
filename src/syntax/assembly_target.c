#include "syntax/assembly_target.h"

#include "syntax/scopes.h"

AsmPlace asm_place_by_marks(const Source *source, At at) {
    return execution_space(source, at) == RUNS_ON_DEVICE ? ASM_IN_DEVICE_CODE : ASM_IN_UNKNOWN_CODE;
}

static bool is_listed(const Tables *tables, Trait trait, Str word) {
    for (Str rest = str(tables->traits[trait]); rest.length;) {
        Str listed = str_cut(&rest, ' ');
        bool is_prefix = str_ends(listed, str("*"));
        listed.length -= is_prefix;
        if (word.length >= listed.length &&
            str_equal_ignoring_case(is_prefix ? str_slice(word, 0, listed.length) : word, listed))
            return true;
    }
    return false;
}

/* Other assemblers start a comment with # or ;. */
static bool is_all_comments(Str text) {
    while (text.length) {
        Str line = str_trim(str_cut(&text, '\n'));
        if (line.length && !is_one_of(line.data[0], "#;"))
            return false;
    }
    return true;
}

static bool names_host_register(const Tables *tables, Str text) {
    for (size_t start = 0, end = 0; start < text.length; start = ++end) {
        while (end < text.length && is_word_byte(text.data[end]))
            end++;
        if (is_listed(tables, TRAIT_HOST_REGISTER, str_slice(text, start, end)))
            return true;
    }
    return false;
}

static bool has_foreign_constraint(const Tables *tables, const AsmStatement *statement) {
    FOR_EACH (const AsmOperand, operand, &statement->operands) {
        for (size_t i = 0; i < operand->constraint.length; i++) {
            Str letter = str_slice(operand->constraint, i, i + 1);
            if (is_word_byte(*letter.data) && !is_digit(*letter.data) &&
                !str_in(letter, tables->traits[TRAIT_PTX_CONSTRAINT]))
                return true;
        }
    }
    return false;
}

/* PTX names a type for these. */
static bool takes_data(const Tables *tables, const PtxStep *step) {
    if (step->operands.count == 0 || is_listed(tables, TRAIT_UNTYPED_PTX, step->opcode) ||
        str_ends(step->opcode, str(":")))
        return false;
    return step->operands.count > 1 || step->operands.items[0].items.count > 1 ||
           str_starts(step->operands.items[0].items.items[0], str("%"));
}

/* What the instructions of one statement show. */
typedef struct {
    bool has_any;
    bool is_translatable;
    /* Only PTX has this: a declaration of registers, or a typed instruction that the tables know. */
    bool is_surely_ptx;
    bool has_suffix;
    bool is_for_amd;
    bool is_for_host;
} Signs;

static Signs read_signs(const Tables *tables, const AsmStatement *statement, const PtxSteps *steps) {
    Signs signs = {0};
    FOR_EACH (const PtxStep, step, steps) {
        signs.is_surely_ptx |= step->kind == PTX_REGISTERS;
        if (step->kind != PTX_INSTRUCTION || step->opcode.length == 0)
            continue;
        size_t dot = str_find_byte(step->opcode, '.');
        bool lacks_type = statement->complete && dot == NOT_FOUND && takes_data(tables, step);
        signs.has_any = true;
        signs.is_translatable |= step->function.length > 0;
        signs.is_surely_ptx |= dot != NOT_FOUND && step->function.length;
        signs.has_suffix |= dot != NOT_FOUND && dot > 1;
        signs.is_for_amd |= is_listed(tables, TRAIT_AMD_MNEMONIC, step->opcode);
        signs.is_for_host |= lacks_type || is_digit(step->opcode.data[0]) ||
                             is_listed(tables, TRAIT_HOST_MNEMONIC, step->opcode);
    }
    return signs;
}

bool asm_is_ptx(const Tables *tables, const AsmStatement *statement, const PtxSteps *steps, AsmPlace place) {
    Signs signs = read_signs(tables, statement, steps);
    /* A block may open in one statement and close in another. */
    bool is_brace = str_in(str_trim(statement->text), "{ }");
    if (signs.is_surely_ptx || (is_brace && place != ASM_IN_OTHER_CODE))
        return true;
    /* A macro may supply the words of a comment. */
    bool is_barrier = statement->complete
                          ? !signs.is_translatable && (!signs.has_any || is_all_comments(statement->text))
                          : str_is(str_trim(statement->text), "#");
    if (is_barrier || signs.is_for_amd || (statement->is_label && !signs.is_translatable))
        return false;
    if (place == ASM_IN_DEVICE_CODE)
        return true;
    if (signs.is_for_host || statement->clobbers_registers || has_foreign_constraint(tables, statement) ||
        names_host_register(tables, statement->text))
        return false;
    /* A library of headers has no .cu file to show that its PTX is compiled. */
    return place == ASM_IN_UNKNOWN_CODE ||
           (signs.has_suffix && (!statement->complete || str_find_byte(statement->text, ';') != NOT_FOUND));
}
