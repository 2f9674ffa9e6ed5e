/* What a Makefile's variables hold, and which of them reach nvcc. Order and conditions are not followed: a
 * variable holds whatever any of its assignments gives it. */
#ifndef CHIPIFY_BUILD_FILES_MAKE_VARIABLES_H
#define CHIPIFY_BUILD_FILES_MAKE_VARIABLES_H

#include "build_files/flags.h"
#include "build_files/make_syntax.h"

#define OFFLOAD_VARIABLE "HIP_OFFLOAD_FLAGS"
#define OPENMP_VARIABLE "HIP_OPENMP_LIBRARY"

/* These continue the bits of flags.h. HOLDS_ARCH is kept only where no condition can take it away. */
enum {
    HOLDS_NVCC = HOLDS_NEXT_BIT,
    HOLDS_OTHER_COMPILER = HOLDS_NEXT_BIT << 1,
    HOLDS_TOOLKIT_PATH = HOLDS_NEXT_BIT << 2,
    HOLDS_SOURCE = HOLDS_NEXT_BIT << 3,
    HOLDS_OBJECT = HOLDS_NEXT_BIT << 4,
    HOLDS_TOOLKIT_LIBRARY = HOLDS_NEXT_BIT << 5,
    /* With HOLDS_OTHER_COMPILER. */
    HOLDS_HIPCC = HOLDS_NEXT_BIT << 6,
    /* Something that may name a source which is not C. */
    HOLDS_CXX = HOLDS_NEXT_BIT << 7,
    HOLDS_C = HOLDS_NEXT_BIT << 8,
    /* It shows a compiler ROCm's headers, and has been given the macro that they need. */
    HOLDS_PLATFORM_MACRO = HOLDS_NEXT_BIT << 9,
    /* An -l that may name an archive. */
    HOLDS_OTHER_LIBRARY = HOLDS_NEXT_BIT << 10,
    /* Compilers that link libraries of their own. */
    HOLDS_MPI_COMPILER = HOLDS_NEXT_BIT << 11,
    HOLDS_GFORTRAN = HOLDS_NEXT_BIT << 12,
    HOLDS_ARCHIVE_FILE = HOLDS_NEXT_BIT << 13,
    /* A source that nothing has had the chance to turn into its object's name. */
    HOLDS_LISTED_CU = HOLDS_NEXT_BIT << 14,
    HOLDS_LISTED_HOST_SOURCE = HOLDS_NEXT_BIT << 15,
    HOLDS_LISTED_SOURCE = HOLDS_LISTED_CU | HOLDS_LISTED_HOST_SOURCE,
};

typedef struct Holder Holder;

typedef struct {
    Holder *holder;
    /* The bits that pass along the link. */
    unsigned mask;
} HolderLink;

/* A variable or a phrase. */
struct Holder {
    unsigned holds;
    bool reaches_nvcc;
    /* It is part of a command for another compiler. */
    bool reaches_other;
    bool is_assigned;
    bool is_always_assigned;
    Str name;
    VECTOR(HolderLink) users;
    VECTOR(Holder *) parts;
};

typedef struct {
    Map by_name;
    /* One for each phrase. */
    Holder *phrases;
    Map hazardous;
} MakeVariables;

/* Also tells the script which variables hold paths in the toolkit. `family` has what the same search found in
 * the file together with its relatives, or is NULL; `is_shared` is as for a MakeFamily. */
MakeVariables make_variables_find(Script *script, const MakePhrases *phrases, const MakeVariables *family,
                                  bool is_shared);
/* Gives the bits to the holder, and to all that use it. */
void make_holder_gain(Arena *arena, Holder *holder, unsigned holds);
/* What the word holds, by its own text or as one variable. */
unsigned make_word_holds(const Script *script, const MakeVariables *variables, Range word);
/* The index of the word that a command runs, past such as "time" and NAME=VALUE; else the count. */
size_t make_program_index(const Script *script, const MakeVariables *variables, const MakePhrase *command);

#endif
