/* The texts that an asm statement has where macros put it together: one for each way that its file fills the
 * holes. */
#ifndef CHIPIFY_SYNTAX_ASSEMBLY_FORMS_H
#define CHIPIFY_SYNTAX_ASSEMBLY_FORMS_H

#include "syntax/ptx.h"
#include "syntax/assembly.h"

typedef struct {
    AsmStatement statement;
    PtxSteps steps;
    /* What fills the holes, with a space between, as in a string literal. */
    Str key;
} AsmForm;

typedef struct {
    /* If the holes cannot be filled, this is the one statement, which is not complete. */
    VECTOR(AsmForm) list;
    /* The expression that is a form's key in each use. Empty if there is nothing to choose. */
    Str selector;
} AsmForms;

/* Ready for use once the first two members are set and the rest is zero. */
typedef struct {
    Arena *arena;
    const Source *source;
    /* From a macro's name to the Indexes of the tokens that call it. */
    Map calls;
    bool is_indexed;
} AsmReader;

/* False if no asm statement starts at the token. */
bool asm_read_forms(AsmReader *reader, At keyword, const RowFilter *filter, AsmForms *forms);

#endif
