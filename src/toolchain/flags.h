/* What --verify takes from a command's flags, whichever compiler they are for. */
#ifndef CHIPIFY_TOOLCHAIN_FLAGS_H
#define CHIPIFY_TOOLCHAIN_FLAGS_H

#include "tables/compiler_flags.h"

typedef enum { LANGUAGE_UNKNOWN, LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_HIP } Language;

typedef struct {
    /* For clang, in their order. */
    Strings arguments;
    Language language;
    /* NULL unless given. */
    const char *c_standard;
    const char *cxx_standard;
    /* Device code may use what another file defines. */
    bool is_separate;
    Strs gpus;
    /* A sentence on the first flag that could not be read, or NULL. */
    const char *fault;
} Flags;

typedef struct {
    Arena *arena;
    FlagTable table;
    /* Gives the paths that are to stand for an absolute one. */
    Strings (*redirect)(void *context, const char *path);
    void *context;
    /* What relative paths start from. */
    const char *folder;
    /* The flags are meant for the HIP compiler, so those that the table lacks stay. */
    bool keeps_all;
    /* A comma separates values, as for nvcc. */
    bool has_lists;
} FlagReader;

/* Adds to `flags`. */
void flags_read(const FlagReader *reader, const Strings *words, Flags *flags);
/* Splits by a shell's rules of quoting, and expands nothing. False if a quote is left open. */
bool words_split(Arena *arena, Str text, Strings *words);

#endif
