/* ptx:     ( { | } | label : | .reg .type name, ... ; | [@[!]predicate] opcode operand, ... ; )*
 * operand: item | { item, ... } | item "|" item        */
#include "syntax/ptx.h"

#include "base/buffer.h"

enum { MAX_MODIFIERS = 12 };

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

static void read_operands(Arena *arena, Str text, PtxStep *step) {
    /* "d|p" names two results. */
    text = str_replace(arena, text, str("|"), str(","));
    for (bool is_in_vector = false; str_trim(text).length;) {
        Str item = str_trim(str_cut(&text, ','));
        bool opens = str_starts(item, str("{"));
        bool closes = str_ends(item, str("}"));
        if (!is_in_vector)
            PUSH(arena, &step->operands, (PtxOperand){0});
        PUSH(arena, &LAST(&step->operands).items, str_trim(str_slice(item, opens, item.length - closes)));
        is_in_vector = (is_in_vector || opens) && !closes;
    }
}

static bool is_address(const PtxOperand *operand) {
    return str_starts(operand->items.items[0], str("["));
}

/* The opcode names the spaces of its addresses in their order. A cache policy is a last operand to ignore. */
static void apply_modifiers(PtxStep *step) {
    size_t next = 0;
    for (Str rest = step->opcode; rest.length;) {
        Str modifier = str_cut(&rest, '.');
        step->operands.count -= step->operands.count && str_is(modifier, "L2::cache_hint");
        if (!str_in(modifier, "global shared shared::cta"))
            continue;
        while (next < step->operands.count && !is_address(&step->operands.items[next]))
            next++;
        if (next < step->operands.count)
            step->operands.items[next++].is_shared = !str_is(modifier, "global");
    }
}

/* Also gives each operand its letter. */
static bool shape_fits(PtxStep *step, Str shape) {
    FOR_EACH (PtxOperand, operand, &step->operands) {
        if (shape.length == 0)
            return false;
        bool is_vector = shape.data[0] == '{';
        Str letters = is_vector ? str_from(str_cut(&shape, '}'), 1) : str_slice(shape, 0, 1);
        shape = str_from(shape, !is_vector);
        operand->letter = letters.data[0];
        if (is_address(operand) != (operand->letter == 'm') ||
            (!is_one_of(operand->letter, "DS") && operand->items.count != letters.length))
            return false;
    }
    return shape.length == 0;
}

typedef struct {
    Arena *arena;
    const Tables *tables;
    const RowFilter *filter;
    Matcher *matcher;
} Lookup;

static void find_row(const Lookup *lookup, PtxStep *step) {
    FOR_EACH (const PtxRow, row, &lookup->tables->ptx) {
        if (matcher_run(lookup->matcher, row->pattern, step->opcode) != MATCH_YES)
            continue;
        if (row->target == TARGET_MISSING) {
            step->row = row;
            return;
        }
        if (!step->row)
            step->row = row;
        if (shape_fits(step, row->operands) && row_applies(&row->terms, lookup->filter)) {
            Str function = matcher_expand(lookup->matcher, lookup->arena, row->function);
            step->function = str_replace(
                lookup->arena, str_replace(lookup->arena, function, str("."), str("_")), str(":"), str("_"));
            step->row = row;
            return;
        }
    }
}

static bool is_type(Str modifier) {
    return modifier.length > 1 && is_one_of(modifier.data[0], "bsuf") && is_digit(modifier.data[1]);
}

/* ptxas takes modifiers in any order, and the rows have that of its manual. One that stands elsewhere is
 * tried in each other place. */
static void find_row_in_other_order(const Lookup *lookup, PtxStep *step) {
    Strs parts = {0};
    for (Str rest = step->opcode; rest.length && parts.count < MAX_MODIFIERS;)
        PUSH(lookup->arena, &parts, str_cut(&rest, '.'));
    /* The order of several types has a meaning. */
    size_t types = 0;
    FOR_EACH (const Str, part, &parts)
        types += is_type(*part);
    for (size_t moved = 1; moved < parts.count && parts.count < MAX_MODIFIERS; moved++) {
        bool may_move = str_in(parts.items[moved], lookup->tables->traits[TRAIT_MOVABLE_MODIFIER]) ||
                        (types == 1 && is_type(parts.items[moved]));
        for (size_t after = 0; may_move && after < parts.count; after++) {
            Buffer opcode = {.arena = lookup->arena};
            for (size_t i = 0; i < parts.count; i++) {
                if (i != moved)
                    buffer_format(&opcode, "%s%.*s", i ? "." : "", STR_ARG(parts.items[i]));
                if (i == after)
                    buffer_format(&opcode, ".%.*s", STR_ARG(parts.items[moved]));
            }
            PtxStep other = *step;
            other.opcode = buffer_text(&opcode);
            find_row(lookup, &other);
            if (other.function.length) {
                *step = other;
                return;
            }
        }
    }
}

static PtxStep read_step(const Lookup *lookup, Str text) {
    PtxStep step = {.kind = PTX_INSTRUCTION, .opcode = str_cut_word(&text)};
    if (str_starts(step.opcode, str(".reg"))) {
        step.kind = PTX_REGISTERS;
        step.opcode = step.opcode.length > 4 ? str_from(step.opcode, 4) : str_cut_word(&text);
        read_operands(lookup->arena, text, &step);
        return step;
    }
    if (str_starts(step.opcode, str("@"))) {
        step.guard = str_from(step.opcode, 1);
        step.opcode = str_cut_word(&text);
    }
    /* No space need follow the opcode. */
    for (size_t i = 1; i < step.opcode.length; i++) {
        if (strchr("%{[(", step.opcode.data[i])) {
            text = (Str){step.opcode.data + i, step.opcode.length - i + text.length};
            step.opcode.length = i;
        }
    }
    read_operands(lookup->arena, text, &step);
    apply_modifiers(&step);
    find_row(lookup, &step);
    if (!step.function.length)
        find_row_in_other_order(lookup, &step);
    return step;
}

/* The length of the label that the text starts with, up to its colon; or 0. The host's are often numbers. */
static size_t label_length(Str text) {
    size_t length = 0;
    while (length < text.length && (is_word_byte(text.data[length]) || is_one_of(text.data[length], "$%=")))
        length++;
    while (length < text.length && is_blank(text.data[length]))
        length++;
    return !is_digit(text.data[0]) && str_starts(str_from(text, length), str(":")) ? length : 0;
}

PtxSteps ptx_read(Arena *arena, const Tables *tables, const RowFilter *filter, Str text) {
    Lookup lookup = {arena, tables, filter, matcher_new(arena)};
    PtxSteps steps = {0};
    for (text = str_trim(without_comments(arena, text)); text.length; text = str_trim(text)) {
        if (strchr("{};", text.data[0])) {
            if (text.data[0] != ';')
                PUSH(arena, &steps, (PtxStep){.kind = text.data[0] == '{' ? PTX_OPEN : PTX_CLOSE});
            text = str_from(text, 1);
        } else if (label_length(text)) {
            PUSH(arena, &steps, (PtxStep){PTX_LABEL, .opcode = str_trim(str_cut(&text, ':'))});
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
    find_row(&lookup, &step);
    *function = step.function;
    return step.row;
}
