/* What the parse found a file's code to mean, by position. One place may have several facts of a kind: one
 * for each unit, instance of a template and use of a macro that differs. A place with none is unknown. */
#ifndef CHIPIFY_FACTS_MEANING_H
#define CHIPIFY_FACTS_MEANING_H

#include "syntax/scopes.h"

typedef enum {
    /* A function or lambda. `number` is its ExecutionSpace. */
    FACT_FUNCTION,
    /* A name in a macro's body. `number` is the ExecutionSpace of a use of the macro. */
    FACT_SPACE,
    /* The name of a call that the tables have rows for. `number` counts the arguments. */
    FACT_CALL,
    /* The same name, for the argument at `position`. `text` has the names of its type without qualifiers,
     * `detail` its spelling, and `number` its value if that is known. */
    FACT_ARGUMENT,
    /* The name of a call that CUDA has and HIP renames. `number` is 1 if the project's own is called. */
    FACT_CALLEE,
    /* A member that the tables have rows for. `text` has the names of the object's type. */
    FACT_MEMBER,
    /* A value that fills the member `detail` by position, where HIP has another order. `text` is as above. */
    FACT_POSITIONAL,
    /* From its keyword on, the operator `text`, which does what HIP's own does. */
    FACT_OPERATOR,
    /* The end of an operator's first declaration. `text` is an overload to add after it. */
    FACT_FORWARDER,
    /* A definition that is to become a declaration, and to be repeated at the offset `number`. */
    FACT_EARLY,
    /* The head of a function that is to be declared at the earlier offset `number` too. */
    FACT_LATE,
    /* The brace of a list with designators, for the vector type `text` with `number` components. */
    FACT_DESIGNATED,
    /* A __launch_bounds__. `number` is the limit on threads, and then that on blocks. */
    FACT_THREAD_LIMIT,
    FACT_BLOCK_LIMIT,
    /* The name of a __shared__ variable whose constructor does something. `number` is the offset of the word
     * that makes it shared, or -1. */
    FACT_CONSTRUCTED,
    /* The use of a macro that pastes the name `text` together, which the tables know. */
    FACT_PASTED,
    /* `text` names a row of internal/findings.tsv, and `detail` fills its gaps. */
    FACT_FINDING,
    /* clang rejects the bytes, and takes `text` in their place. `number` is the edit's Side. */
    FACT_REPAIR,
    /* Something that a unit has or does, which `text` identifies; and a finding that holds if any unit
     * exports its `text`, which is the finding's name, a colon and any key. */
    FACT_EXPORT,
    FACT_IMPORT,
} FactKind;

#define EXPORT_READS_CAPABILITY "capability"
/* The unit reaches memory as another type. This finding has no row: it is for the build files. */
#define FINDING_REINTERPRETS "reinterprets"

typedef struct {
    FactKind kind;
    uint32_t start;
    uint32_t end;
    uint8_t position;
    bool is_known;
    /* It stands in a macro or a template, whose other uses may have other types. */
    bool is_generic;
    int64_t number;
    Str text;
    Str detail;
} Fact;

typedef VECTOR(Fact) Facts;

void facts_sort(Facts *facts);
/* These take sorted facts, and give a part of them. */
Facts facts_of_kind(const Facts *facts, FactKind kind);
Facts facts_at(const Facts *facts, FactKind kind, size_t offset);
/* For a fact whose `text` has the names of a type. */
bool fact_has_type(const Fact *fact, Str type);
/* False if the parse saw no function there. */
bool facts_find_space(const Facts *facts, size_t offset, ExecutionSpace *space);

#endif
