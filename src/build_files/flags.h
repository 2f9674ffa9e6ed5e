/* Translates nvcc's flags by the rows of mappings/build/flags.tsv. */
#ifndef CHIPIFY_BUILD_FILES_FLAGS_H
#define CHIPIFY_BUILD_FILES_FLAGS_H

#include "build_files/script.h"

/* Make's function for flags that were the host compiler's, and are known only when it runs. */
#define HOST_FLAGS_FUNCTION "HIP_HOST_FLAGS"

/* What a list of words holds. */
enum {
    HOLDS_NVCC_FLAG = 1 << 0, /* one that no other program has */
    HOLDS_ARCH = 1 << 1,
    HOLDS_RDC = 1 << 2,
    HOLDS_COMPILE_ONLY = 1 << 3,
    HOLDS_STANDARD = 1 << 4,
    HOLDS_LANGUAGE = 1 << 5,
    HOLDS_VERSION = 1 << 6,
    HOLDS_HOST_HAZARD = 1 << 7, /* one that -Xcompiler passed on, and that hipcc would misread if bare */
    HOLDS_OPENMP = 1 << 8,
    HOLDS_DEVICE_LINK = 1 << 9,
    HOLDS_ARCHIVE = 1 << 10,
    HOLDS_DEPENDENCIES = 1 << 11,
    HOLDS_NEXT_BIT = 1 << 12,
};

/* nvcc stops at the earliest phase that it is asked for, so -c wins over -dlink. */
static inline bool is_device_link(unsigned holds) {
    return (holds & (HOLDS_DEVICE_LINK | HOLDS_COMPILE_ONLY)) == HOLDS_DEVICE_LINK;
}

static inline bool stops_before_link(unsigned holds) {
    return holds & (HOLDS_DEVICE_LINK | HOLDS_COMPILE_ONLY);
}

typedef struct {
    /* The words are known to reach nvcc, so that flags such as -G and -t are its own. */
    bool is_for_nvcc;
    /* What stands for the first flag that chooses GPUs. */
    Str arch_flags;
    /* If not NULL, gets the variables that chose GPUs. */
    Strs *arch_variables;
    /* The variables that have HOLDS_HOST_HAZARD. */
    const Map *hazardous_variables;
    /* If not NULL, gets the folder for the outputs, whose flag is then removed. */
    Str *output_folder;
    bool drops_standard;
    /* -dlink has no effect among these words, or CMake links device code by itself. */
    bool drops_device_link;
    /* If not NULL, gets each variable that follows -Xcompiler, with the text that parts flags in its place.
     */
    Map *host_variables;
    /* nvcc gets the words from CMake, which has it pass those that it does not know to the host compiler. */
    bool forwards_unknown;
    /* Only a host compiler is seen to get the words. */
    bool is_for_host;
    /* -cuda is removed, since the command is run in another way. */
    bool writes_cxx;
    /* If not NULL, the flags that run the program are removed, and this gets its arguments. */
    Str *run_arguments;
} FlagOptions;

unsigned flags_survey(const Script *script, const ScriptWords *words);
/* Is the word a flag whose value is for the host compiler? `is_bare`: and that value is the next word. */
bool flag_is_for_host(const Script *script, const ScriptWords *words, const ScriptWord *word, bool *is_bare);
void flags_translate(Script *script, const ScriptWords *words, const FlagOptions *options);
/* Does a variable's name say that it holds flags for nvcc? */
bool is_named_for_nvcc_flags(Arena *arena, Str name);

#endif
