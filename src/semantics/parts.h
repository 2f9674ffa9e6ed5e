/* The parts of a file that a unit may do without, and the names that lead to them. */
#ifndef CHIPIFY_SEMANTICS_PARTS_H
#define CHIPIFY_SEMANTICS_PARTS_H

#include "semantics/prelude.h"
#include "semantics/texts.h"

typedef struct Waiting Waiting;

typedef struct {
    const Indexes *entries;
    const Part *last_user;
    const Part *last_asker;
    uint8_t last_meaning;
    /* The rest holds for the unit with this number. */
    size_t unit;
    bool is_used;
    bool may_be_type;
    bool is_macro;
    /* The widest Meaning that it has been asked for with. */
    uint8_t asked;
    Waiting *waiting;
} Name;

typedef VECTOR(Name *) Names;

/* How much of the prelude a name may mean, by what qualifies it: none, for a scope that the prelude lacks. */
typedef enum { MEANS_NOTHING, MEANS_STANDARD, MEANS_ANY } Meaning;

typedef struct {
    Name *name;
    Meaning meaning;
} Question;

/* A file, a macro, or a declaration that only its name leads to. */
struct Part {
    Name *name;
    /* What goes if it is not needed: the whole declaration, or else its braces. Empty for a file or a macro.
     */
    Span span;
    /* Those outside its inner parts. */
    Names words;
    /* Those of them that the prelude has. */
    VECTOR(Question) questions;
    /* Of a file: it gives a namespace of the prelude another name, so that any qualifier may lead there. */
    bool opens_prelude;
    /* Of a file: all that it may declare as a type, and its macros. */
    Names types;
    Names macros;
    /* Of a host function's body, which has no name: the types of its parameters that the prelude lacks, and
     * the words before its name. */
    Names parameter_types;
    Names specifiers;
    VECTOR(const Part *) inner;
};

/* The part that is the whole file. Its words are kept in `names`, which lasts as long as the arena. */
const Part *parts_find(Arena *arena, Map *names, const Prelude *prelude, const Source *source);

#endif
