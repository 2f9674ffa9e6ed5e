/* The value of an integer constant expression, such as the condition of an #if, where some names are unknown.
 */
#ifndef CHIPIFY_SYNTAX_EVALUATE_H
#define CHIPIFY_SYNTAX_EVALUATE_H

#include "syntax/source.h"

typedef struct {
    bool known;
    int64_t number;
} Value;

#define UNKNOWN_VALUE ((Value){false, 0})

static inline Value known_value(int64_t number) {
    return (Value){true, number};
}

/* Gives the value of a name, sizeof(...) or __has_include(...), or with `presence` that of defined(name). */
typedef Value NameValue(void *context, At name, bool presence);

Value evaluate(const Source *source, Span span, NameValue *name_value, void *context);
/* The condition of an #if, #ifdef, #elif and so on. That of an #else is 1. */
Value evaluate_condition(const Source *source, const Directive *directive, NameValue *name_value,
                         void *context);
/* `operation` is the punctuator of a binary operator. */
Value value_combine(uint16_t operation, Value left, Value right);
/* False unless it is an integer of at most 64 bits. */
bool number_bits(Str literal, uint64_t *bits);
Value number_value(Str literal);
/* Is the name the operand of defined, #ifdef or the like? */
bool is_presence_test(const Source *source, At name);

#endif
