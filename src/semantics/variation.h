/* Which threads of a block may see different values of an expression, by what the value depends on. */
#ifndef CHIPIFY_SEMANTICS_VARIATION_H
#define CHIPIFY_SEMANTICS_VARIATION_H

#include "semantics/tree.h"

typedef enum {
    /* Nothing is known to make it differ. */
    VARIES_NOT,
    /* It may differ between wavefronts of 64 lanes, and is the same within one. */
    VARIES_BY_WAVEFRONT,
    /* It counts the warps of the block. */
    VARIES_BY_WARP_NUMBER,
    /* It may differ between warps, and is not known to within one. */
    VARIES_BY_WARP,
    /* It counts the threads of the block. */
    VARIES_BY_THREAD,
    /* It differs within a warp, in any other way. */
    VARIES_BY_LANE,
} Variation;

Variation variation_of(Parse *parse, const Node *expression);
/* Do the lanes of a wavefront all reach the loop and leave it in one round, or make the call with the same
 * operands? */
bool wavefront_stays_together(Parse *parse, const Node *statement);
/* Is the condition `outcome` for one thread of a block at most? */
bool singles_out_thread(Parse *parse, const Node *condition, bool outcome);

/* The parts of an if statement or a ?: expression. `otherwise` may be NULL. */
typedef struct {
    const Node *condition;
    const Node *then;
    const Node *otherwise;
} Choice;

bool choice_at(const Node *node, Choice *choice);

#endif
