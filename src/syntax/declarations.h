/* Recognises, from tokens alone, the place where a name is declared. */
#ifndef CHIPIFY_SYNTAX_DECLARATIONS_H
#define CHIPIFY_SYNTAX_DECLARATIONS_H

#include "syntax/source.h"

typedef enum {
    DECLARES_MACRO,
    DECLARES_NAMESPACE,
    DECLARES_CLASS,
    DECLARES_ALIAS,
    DECLARES_ENUMERATOR,
    DECLARES_FUNCTION,
    DECLARES_VARIABLE,
    /* Of a macro or a template: what it stands for is not known. */
    DECLARES_PLACEHOLDER,
} Declares;

typedef enum { REACH_GLOBAL, REACH_NAMESPACE, REACH_CLASS, REACH_LOCAL } Reach;

typedef struct {
    At name;
    Declares what;
    Reach reach;
    /* The namespace or class that it is a member of. */
    At scope;
    /* For a local name, the last token that sees it. */
    At visible_until;
    /* Of a variable, function or typedef: the specifiers, and the start of the declarator, such as a '*'. */
    Span type;
    At declarator;
    /* The '{' of a function or class that is defined here. */
    At body;
} Declaration;

/* Does the word at `name` declare that name? */
bool declaration_at(const Source *source, At name, Declaration *declaration);
/* Is it a keyword such as static or __device__, which is no part of a type? */
bool is_specifier(const Source *source, At at);
/* Does the span have this word, outside brackets? */
bool span_has(const Source *source, Span span, const char *word);
/* The parameter's index if the token, in a macro's body, names one; else NOT_FOUND. */
size_t macro_parameter(const Source *source, At at);

#endif
