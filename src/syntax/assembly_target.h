/* Tells PTX from assembly for the host or for AMD. */
#ifndef CHIPIFY_SYNTAX_ASSEMBLY_TARGET_H
#define CHIPIFY_SYNTAX_ASSEMBLY_TARGET_H

#include "syntax/assembly_forms.h"

/* Whether nvcc compiles the place of a statement for the GPU. */
typedef enum { ASM_IN_UNKNOWN_CODE, ASM_IN_DEVICE_CODE, ASM_IN_OTHER_CODE } AsmPlace;

/* By the marks on the function around the token. Their absence proves nothing, since a macro may hold them.
 */
AsmPlace asm_place_by_marks(const Source *source, At at);
/* A statement is PTX unless it, or its place, plainly says otherwise. */
bool asm_is_ptx(const Tables *tables, const AsmStatement *statement, const PtxSteps *steps, AsmPlace place);

#endif
