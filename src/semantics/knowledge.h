/* The tables that only the parse needs: what clang's errors mean, and what CUDA's functions do. */
#ifndef CHIPIFY_SEMANTICS_KNOWLEDGE_H
#define CHIPIFY_SEMANTICS_KNOWLEDGE_H

#include "tables/tables.h"

#define ERROR_ACTIONS(X)                                                                                     \
    X(ERROR_IGNORE, "ignore")                                                                                \
    X(ERROR_DOUBT, "doubt")                                                                                  \
    X(ERROR_MISSING, "missing")                                                                              \
    X(ERROR_WARN, "warn")                                                                                    \
    X(ERROR_FIND, "find")                                                                                    \
    X(ERROR_MERGED, "merged")                                                                                \
    X(ERROR_BOUNDS, "bounds")                                                                                \
    X(ERROR_SHARED, "shared")                                                                                \
    X(ERROR_CAST, "cast")                                                                                    \
    X(ERROR_FIX_IT, "fix-it")                                                                                \
    X(ERROR_SPACES, "spaces")                                                                                \
    X(ERROR_MEMBER, "member")                                                                                \
    X(ERROR_TEMPLATE, "template")                                                                            \
    X(ERROR_NO_TEMPLATE, "no-template")                                                                      \
    X(ERROR_OWN_ARGUMENTS, "own-arguments")                                                                  \
    X(ERROR_AUTO_PARAMETER, "auto-parameter")                                                                \
    X(ERROR_NULL_HANDLE, "null-handle")                                                                      \
    X(ERROR_LATE_CALLEE, "late-callee")                                                                      \
    X(ERROR_LATE_SPECIALIZATION, "late-specialization")                                                      \
    X(ERROR_EARLY_INSTANCE, "early-instance")                                                                \
    X(ERROR_EARLY_VARIABLE, "early-variable")                                                                \
    X(ERROR_TYPENAME, "typename")                                                                            \
    X(ERROR_CONSTANT, "constant")                                                                            \
    X(ERROR_FOLDED, "folded")                                                                                \
    X(ERROR_JUMP, "jump")                                                                                    \
    X(ERROR_RETURN, "return")                                                                                \
    X(ERROR_POINTER, "pointer")                                                                              \
    X(ERROR_RESTRICT, "restrict")                                                                            \
    X(ERROR_NO_SPACE, "no-space")                                                                            \
    X(ERROR_OTHER_LINKAGE, "other-linkage")                                                                  \
    X(ERROR_PASTED, "pasted")                                                                                \
    X(ERROR_NO_EXTERN, "no-extern")                                                                          \
    X(ERROR_PLAIN_CAST, "plain-cast")                                                                        \
    X(ERROR_LEFT_OUT, "left-out")                                                                            \
    X(ERROR_COLLISION, "collision")                                                                          \
    X(ERROR_SPLIT, "split")                                                                                  \
    X(ERROR_BOTH, "both")                                                                                    \
    X(ERROR_BYTES, "bytes")                                                                                  \
    X(ERROR_DEFAULT, "default")                                                                              \
    X(ERROR_CHARACTERS, "characters")                                                                        \
    X(ERROR_UNUSED_MEMBER, "unused-member")                                                                  \
    X(ERROR_UNUSED_ASSIGNMENT, "unused-assignment")                                                          \
    X(ERROR_SLIP, "slip")                                                                                    \
    X(ERROR_STRAY, "stray")                                                                                  \
    X(ERROR_REQUIRED, "required")                                                                            \
    X(ERROR_FOR_HOST, "for-host")                                                                            \
    X(ERROR_AMBIGUOUS, "ambiguous")                                                                          \
    X(ERROR_SIZED_POINTER, "sized-pointer")                                                                  \
    X(ERROR_SHADOW, "shadow")                                                                                \
    X(ERROR_ARRAY, "array")                                                                                  \
    X(ERROR_PRAGMA, "pragma")

typedef enum { ERROR_ACTIONS(AS_ENUMERATOR) ERROR_ACTION_COUNT } ErrorAction;

/* mappings/internal/errors.tsv explains the columns. */
typedef struct {
    const Pattern *message;
    /* NULL if any notes will do. */
    const Pattern *note;
    ErrorAction action;
    Str finding;
    bool holds_for_host_compiler;
} ErrorRow;

typedef struct {
    const Pattern *names;
    Str mark;
} RoleRow;

/* mappings/internal/renumbered.tsv explains the columns. */
typedef struct {
    long long from;
    Str finding;
} Renumbering;

typedef struct {
    VECTOR(ErrorRow) errors;
    VECTOR(RoleRow) roles;
    /* From an enumeration that HIP numbers differently to its Renumbering. */
    Map renumbered;
} Knowledge;

const Knowledge *knowledge_load(Arena *arena);

#endif
