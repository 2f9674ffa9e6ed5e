/* Hand fixes: patches that are applied to the results, and saved from edits to the output folder. */
#ifndef CHIPIFY_FIXES_FIXES_H
#define CHIPIFY_FIXES_FIXES_H

#include "fixes/patch.h"
#include "tree/results.h"
#include "tree/state.h"

#define FIX_EXTENSION ".patch"

typedef struct {
    /* The patch, as the user would write its path; and the path within the output that it changes. */
    const char *path;
    const char *output;
    /* The patch's path within the folder. That of a header which has moved is the old one, until it is saved.
     */
    const char *relative;
    Str text;
    Fix fix;
    /* Why it cannot be read has been reported. */
    bool is_broken;
} FixFile;

/* A zeroed one stands for a run without fixes. */
typedef struct {
    const char *folder;
    bool has_folder;
    VECTOR(FixFile *) files;
    Map by_output;
} Fixes;

/* What applying and saving work with. They log what is not about one result, and live in the log's arena. */
typedef struct {
    const Fixes *fixes;
    FixLexer lexer;
    Arena *scratch;
    Log log;
} Fixer;

typedef struct {
    size_t saved;
    size_t removed;
} SavedFixes;

/* NULL unless the result is C or C++. */
static inline const FixLexer *lexer_for(const Fixer *fixer, const Result *result) {
    bool is_code =
        result && (result->header || (result->file && result->file->is_source && !result->is_build_file));
    return is_code ? &fixer->lexer : NULL;
}

/* False, after logging, if the run must not go on. */
bool fixes_load(const char *folder, bool may_be_missing, Log log, Fixes *fixes);
/* A result whose fix does not apply has failed. */
Results fixes_apply(const Fixer *fixer, const Results *results);
/* Stores the hand edits in the folder of fixes, and records each saved file as chipify's own, so that it may
 * be replaced. `results` are what a run with the fixes so far would write. */
SavedFixes fixes_save(const Fixer *fixer, const Results *results, State *state);

#endif
