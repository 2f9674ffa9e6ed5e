/* The functions that a text defines, so that a fix stays in its own. */
#ifndef CHIPIFY_FIXES_OUTLINE_H
#define CHIPIFY_FIXES_OUTLINE_H

#include "syntax/lexer.h"

typedef struct {
    Clang *clang;
    const Tables *tables;
} FixLexer;

typedef struct {
    /* From the start of its name's line to the end of its body. */
    size_t start;
    size_t end;
    /* With its classes; and with its namespaces and parameters too. */
    Str name;
    Str signature;
    bool shares_name;
} Function;

/* In their order. */
typedef VECTOR(Function) Outline;

/* Empty if `lexer` is NULL. */
Outline outline_of(Arena *arena, const FixLexer *lexer, Str text);
/* NULL if the byte is in none. */
const Function *outline_find(const Outline *outline, size_t offset);

/* The shortest text that tells it from the others. */
static inline Str function_label(const Function *function) {
    return function->shares_name ? function->signature : function->name;
}

static inline bool function_has_label(const Function *function, Str label) {
    return function && (str_equal(function->name, label) || str_equal(function->signature, label));
}

#endif
