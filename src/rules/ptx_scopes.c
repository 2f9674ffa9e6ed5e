#include "rules/ptx_scopes.h"

#include "base/buffer.h"
#include "syntax/expressions.h"
#include "syntax/screen.h"

enum { MAX_NUMBERED_REGISTERS = 64 };

Str ptx_name(Arena *arena, const char *prefix, Str name) {
    Buffer plain = {.arena = arena};
    buffer_format(&plain, "chipify_%s_", prefix);
    for (size_t i = 0; i < name.length; i++)
        if (!is_one_of(name.data[i], "%="))
            buffer_add(&plain, name.data[i] == '$' ? str("_") : str_slice(name, i, i + 1));
    return buffer_text(&plain);
}

static PtxRegister register_of(Arena *arena, Str type, Str name) {
    PtxRegister declared = {.variable = ptx_name(arena, "reg", name)};
    if (str_is(type, ".pred"))
        declared.type = "bool";
    else if (str_ends(type, str("64")))
        declared.type = "unsigned long long";
    else if (str_ends(type, str("32")) || str_ends(type, str("16x2")))
        declared.type = "unsigned";
    else if (str_ends(type, str("16")))
        declared.type = "unsigned short";
    else if (str_ends(type, str("8")) && !str_ends(type, str("128")))
        declared.type = "unsigned char";
    for (size_t i = 0; i < declared.variable.length; i++)
        declared.type = is_word_byte(declared.variable.data[i]) ? declared.type : NULL;
    return declared;
}

/* t<3> declares t0, t1 and t2. */
PtxRegisters ptx_registers(Arena *arena, const PtxStep *declaration) {
    PtxRegisters registers = {0};
    FOR_EACH (const PtxOperand, operand, &declaration->operands) {
        Str rest = operand->items.items[0];
        Str name = str_cut(&rest, '<');
        uint64_t count = 0;
        if (!str_to_number(str_cut(&rest, '>'), &count) || count > MAX_NUMBERED_REGISTERS)
            PUSH(arena, &registers, register_of(arena, declaration->opcode, operand->items.items[0]));
        for (unsigned i = 0; i < count && count <= MAX_NUMBERED_REGISTERS; i++)
            PUSH(arena, &registers,
                 register_of(arena, declaration->opcode, str_format(arena, "%.*s%u", STR_ARG(name), i)));
    }
    return registers;
}

const size_t *ptx_blocks(Arena *arena, const PtxSteps *steps) {
    size_t *blocks = NEW_ARRAY(arena, size_t, steps->count);
    Indexes waiting = {0};
    for (size_t i = 0; i < steps->count; i++) {
        blocks[i] = NOT_FOUND;
        PUSH(arena, &waiting, (uint32_t)i);
        if (steps->items[i].kind != PTX_CLOSE)
            continue;
        size_t open = waiting.count - 1;
        while (open > 0 && steps->items[waiting.items[open]].kind != PTX_OPEN)
            open--;
        for (size_t inner = open; steps->items[waiting.items[open]].kind == PTX_OPEN && inner < waiting.count;
             inner++)
            blocks[waiting.items[inner]] = waiting.items[open];
        waiting.count = open;
    }
    return blocks;
}

static bool names_register(Arena *arena, const PtxSteps *steps, Str variable) {
    FOR_EACH (const PtxStep, step, steps) {
        bool is_named = text_has_word(
            ptx_name(arena, "reg", str_from(step->guard, str_starts(step->guard, str("!")))), variable);
        FOR_EACH (const PtxOperand, operand, &step->operands) {
            FOR_EACH (const Str, item, &operand->items) {
                Str name = str_trim(str_from(*item, item->length && is_one_of(item->data[0], "![")));
                is_named |= text_has_word(ptx_name(arena, "reg", name), variable);
            }
        }
        if (is_named)
            return step->kind != PTX_REGISTERS;
    }
    return false;
}

static bool is_named_later(Translation *translation, At body, const AsmForms *statements, size_t count,
                           Str variable) {
    At end = token(translation->source, body)->partner;
    for (size_t i = 1; i < count && i < WALK_LIMIT && statements[i].list.items->statement.span.first < end;
         i++)
        if (names_register(translation->arena, &statements[i].list.items->steps, variable))
            return true;
    return false;
}

void ptx_declare_lasting(Translation *translation, PtxScope *scope, const AsmForms *statements,
                         size_t count) {
    Arena *arena = translation->arena;
    const PtxSteps *steps = &statements->list.items->steps;
    const size_t *blocks = ptx_blocks(arena, steps);
    for (size_t i = 0; scope->body && i < steps->count; i++) {
        if (steps->items[i].kind != PTX_REGISTERS || blocks[i] != NOT_FOUND)
            continue;
        PtxRegisters registers = ptx_registers(arena, &steps->items[i]);
        FOR_EACH (const PtxRegister, declared, &registers) {
            if (!declared->type || map_get(&scope->lasting, declared->variable) ||
                !is_named_later(translation, scope->body, statements, count, declared->variable))
                continue;
            map_put(arena, &scope->lasting, declared->variable, (void *)declared->type);
            insert_after(translation, scope->body,
                         str_format(arena, " %s %s = 0;", declared->type, declared->variable.data), RULE_PTX);
        }
    }
}
