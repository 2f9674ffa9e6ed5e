/* Reads a Makefile or a shell script into phrases: the lists of words that make or the shell takes together.
 */
#ifndef CHIPIFY_BUILD_FILES_MAKE_SYNTAX_H
#define CHIPIFY_BUILD_FILES_MAKE_SYNTAX_H

#include "build_files/script.h"

typedef enum { PHRASE_VALUE, PHRASE_COMMAND, PHRASE_CONDITION, PHRASE_FILES } PhraseKind;

typedef struct {
    PhraseKind kind;
    ScriptWords words;
    /* The variable whose value this is, or is a part of; else empty. */
    Range owner;
    /* The owner's assignment operator, if the phrase is its whole value; else empty. */
    Range sign;
    /* 1 more than the index of the phrase that has this one inside a function call; else 0. */
    size_t parent;
    bool is_conditional;
    /* A command whose output make reads. */
    bool is_probe;
    /* For a command of a rule, that rule's; and whether the first is a C file. */
    ScriptWords prerequisites;
    bool is_in_c_rule;
} MakePhrase;

typedef VECTOR(MakePhrase) MakePhrases;

/* Also gives the script its comments and its ranges of code. */
MakePhrases make_parse(Script *script);

/* Could a text with variables in it become the name? It has to start and end as the name does, and fix one of
 * the two. */
bool make_may_expand_to(Str pattern, Str name);

#endif
