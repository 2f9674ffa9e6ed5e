/* Writes the C++ for one form of an asm statement. */
#ifndef CHIPIFY_RULES_PTX_WRITER_H
#define CHIPIFY_RULES_PTX_WRITER_H

#include "rules/ptx_scopes.h"

/* An instruction or a special register, as it is written. */
typedef struct {
    const PtxRow *row;
    Str name;
} PtxUse;

typedef struct {
    Str code;
    /* It is a statement, and no expression. */
    bool is_block;
    bool has_comma;
    bool has_shared_address;
    bool failed;
    VECTOR(PtxUse) uses;
} PtxCode;

/* `settled` are the edits that other rules made. Only one form keeps the statement's comments and line
 * breaks. */
PtxCode ptx_write(Translation *translation, const AsmForm *form, const PtxScope *scope, const Edits *settled,
                  bool keeps_gaps);

#endif
