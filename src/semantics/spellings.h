/* Repairs from the tokens alone. What they mend would spoil a parse, so they come before it. */
#ifndef CHIPIFY_SEMANTICS_SPELLINGS_H
#define CHIPIFY_SEMANTICS_SPELLINGS_H

#include "diff/edits.h"
#include "facts/branches.h"

/* In place of a test for the device's pass: clang then takes the arm in both of its passes. */
#define IF_HIP_OR_DEVICE "#if defined(__HIP__) || defined(__CUDA_ARCH__)"

/* What nvcc lets pass, and the tokens alone show. */
Edits spellings_repair(Arena *arena, const Source *source, const BranchFacts *branches);
/* The part of those that gives functions their spaces in both passes. */
Edits pass_marks_repair(Arena *arena, const Source *source, const BranchFacts *branches);
/* If this definition gives functions __device__, and that for the other pass does not: what gives both spaces
 * in both. */
Edits pass_marks_widen(Arena *arena, const Source *source, const Directive *definition);
/* Does it define a macro with __device__ for one pass alone? */
bool pass_marks_exist(const Source *source);

static inline void add_repair(Arena *arena, Edits *repairs, uint32_t start, uint32_t end, Str text) {
    edits_add(arena, repairs, (Edit){start, end, text, .side = SIDE_BETWEEN});
}

#endif
