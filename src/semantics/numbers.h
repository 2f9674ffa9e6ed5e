/* What check_conversions() calls for the uses of numbers. */
#ifndef CHIPIFY_SEMANTICS_NUMBERS_H
#define CHIPIFY_SEMANTICS_NUMBERS_H

#include "semantics/tree.h"

/* For a call of a marked function. False if the mark is not one of numbers. */
bool check_number_call(Parse *parse, const Node *call, const Node *operand);
/* For any other node. */
void check_number_use(Parse *parse, const Node *node);

/* Passes on that the operand is to be wrapped for the conversion. The finding is `typed`, with the target
 * type in the code's own words as its detail, or `untyped` where the code has none. */
void tell_conversion(Parse *parse, const Node *conversion, const Node *operand, const char *typed,
                     const char *untyped);

#endif
