/* Inline assembly statements. */
#ifndef CHIPIFY_SYNTAX_ASSEMBLY_H
#define CHIPIFY_SYNTAX_ASSEMBLY_H

#include "syntax/source.h"

typedef struct {
    Str constraint;
    Span expression;
} AsmOperand;

/* A piece of the text or of a constraint that a macro supplies. */
typedef struct {
    At name;
    /* It has a '#' before it, and so has its key. */
    bool is_quoted;
    /* The '(' of its arguments, if it is a call; else 0. */
    At open;
    Str key;
} AsmHole;

typedef VECTOR(AsmHole) AsmHoles;

typedef struct {
    /* From the keyword to the ')'. */
    Span span;
    /* The string literals, joined and unescaped. */
    Str text;
    /* False if a macro supplies some of the text or an operand. */
    bool complete;
    bool clobbers_memory;
    bool clobbers_registers;
    /* It follows a declarator, and names its register or its symbol. */
    bool is_label;
    /* The outputs, then the inputs. */
    VECTOR(AsmOperand) operands;
    size_t output_count;
    AsmHoles holes;
} AsmStatement;

/* Is it as in "#define ASM asm volatile"? Such a macro counts as the keyword in its file. */
bool asm_is_alias(const Source *source, const Directive *definition);
bool asm_starts_at(const Source *source, At at);
/* `fillings` may be NULL. It leads from the key of a hole to a Str, which is as in a string literal. */
bool asm_read(Arena *arena, const Source *source, At keyword, const Map *fillings, AsmStatement *statement);

#endif
