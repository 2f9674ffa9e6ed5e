/* Inline assembly statements, and the PTX in them. */
#ifndef CHIPIFY_SYNTAX_ASSEMBLY_H
#define CHIPIFY_SYNTAX_ASSEMBLY_H

#include "syntax/source.h"

typedef struct {
    Str constraint;
    Span expression;
} AsmOperand;

typedef struct {
    /* From the keyword to the ')'. */
    Span span;
    /* The string literals, joined and unescaped. */
    Str text;
    /* False if a macro supplies some of the text or an operand. */
    bool complete;
    bool clobbers_memory;
    bool clobbers_registers;
    /* It follows a declarator, and names its register or its symbol. */
    bool is_label;
    /* The outputs, then the inputs. */
    VECTOR(AsmOperand) operands;
    size_t output_count;
} AsmStatement;

/* Is it as in "#define ASM asm volatile"? Such a macro counts as the keyword in its file. */
bool asm_is_alias(const Source *source, const Directive *definition);
bool asm_read(Arena *arena, const Source *source, At keyword, AsmStatement *statement);

typedef enum { PTX_INSTRUCTION, PTX_REGISTERS, PTX_OPEN, PTX_CLOSE } PtxKind;

typedef struct {
    PtxKind kind;
    /* The predicate after '@', perhaps with a '!'. */
    Str guard;
    /* Of an instruction; for registers, their type. */
    Str opcode;
    /* With vectors flattened. An address keeps its brackets. */
    Strs operands;
    /* The row for the opcode and this shape of operands; else any row for the opcode; else NULL. */
    const PtxRow *row;
    /* What to call; empty if the instruction cannot be translated. */
    Str function;
} PtxStep;

typedef VECTOR(PtxStep) PtxSteps;

PtxSteps ptx_read(Arena *arena, const Tables *tables, const RowFilter *filter, Str text);
/* The row of a special register such as %laneid, or NULL. `function` is as for a step. */
const PtxRow *ptx_special_register(Arena *arena, const Tables *tables, const RowFilter *filter, Str name,
                                   Str *function);

#endif
