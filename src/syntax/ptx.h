/* The text of inline PTX, as steps with their rows of the tables. */
#ifndef CHIPIFY_SYNTAX_PTX_H
#define CHIPIFY_SYNTAX_PTX_H

#include "tables/tables.h"

typedef enum { PTX_INSTRUCTION, PTX_REGISTERS, PTX_LABEL, PTX_OPEN, PTX_CLOSE } PtxKind;

typedef struct {
    /* One, unless it is a vector. An address keeps its brackets. */
    Strs items;
    /* Its letter in the row's shape. */
    char letter;
    /* An address that the opcode puts in shared memory. */
    bool is_shared;
} PtxOperand;

typedef struct {
    PtxKind kind;
    /* The predicate after '@', perhaps with a '!'. */
    Str guard;
    /* Of an instruction; for registers, their type; for a label, its name. */
    Str opcode;
    VECTOR(PtxOperand) operands;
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
