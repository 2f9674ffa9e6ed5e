/* PTX's registers as C++ variables. Most belong to one asm statement; some last into later ones. */
#ifndef CHIPIFY_RULES_PTX_SCOPES_H
#define CHIPIFY_RULES_PTX_SCOPES_H

#include "rules/translation.h"
#include "syntax/assembly_forms.h"

typedef struct {
    Str variable;
    /* NULL if the declaration cannot be translated. */
    const char *type;
} PtxRegister;

typedef VECTOR(PtxRegister) PtxRegisters;

/* What the asm statements of one function share. */
typedef struct {
    /* The function's brace; 0 for a statement in a macro, which stands alone. */
    At body;
    /* From a variable to its type. */
    Map lasting;
} PtxScope;

/* The C++ name for one of PTX's. */
Str ptx_name(Arena *arena, const char *prefix, Str name);
PtxRegisters ptx_registers(Arena *arena, const PtxStep *declaration);
/* For each step, the index of the brace that opens its block within the statement, or NOT_FOUND. A brace
 * counts as inside its block. */
const size_t *ptx_blocks(Arena *arena, const PtxSteps *steps);
/* Declares, at the top of the function, the registers that the first statement leaves to those after it. */
void ptx_declare_lasting(Translation *translation, PtxScope *scope, const AsmForms *statements, size_t count);

#endif
