/* What the parts of --verify share. Private to this folder. */
#ifndef CHIPIFY_VERIFY_VERIFICATION_H
#define CHIPIFY_VERIFY_VERIFICATION_H

#include "options/options.h"
#include "report/terminal.h"
#include "toolchain/compiler.h"

/* One run of the compiler. */
typedef struct {
    const Result *result;
    Flags flags;
} Compilation;

typedef struct {
    const Options *options;
    const Results *results;
    const Terminal *terminal;
    Log log;
    Arena *arena;
    /* The output folder: absolute, and without links. */
    const char *output;
    Compiler compiler;
    VECTOR(Compilation) units;
    /* How many units the compile_commands.json does not list. */
    size_t unlisted;
    /* The errors that have been told, since units share headers. */
    Map told;
    /* From a path in the output to its Texts. */
    Map texts;
} Verification;

/* What a path is to the run. */
typedef struct {
    /* That whose output, or else whose source, is there. A header outside the inputs has only a file. */
    const Result *result;
    const File *file;
    bool is_output;
} Identity;

/* Lists the units, and sets `gpus` to those that the user's flags name. False after logging an error. */
bool verify_list_units(Verification *verification, Strs *gpus);
Identity verify_identify(const Verification *verification, const char *path);
/* The file, and all that it includes in a build for AMD. */
Files verify_reached_files(Verification *verification, const File *start);
/* Why a unit failed, at the places in the sources, without what was told before. */
Diagnostics verify_explain(Verification *verification, const Compilation *unit, const Ending *ending);

#endif
