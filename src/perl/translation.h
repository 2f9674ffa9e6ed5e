/* One file's translation, by a run like any other. There are no compatibility headers, and warps are native.
 */
#ifndef CHIPIFY_PERL_TRANSLATION_H
#define CHIPIFY_PERL_TRANSLATION_H

#include "chipify.h"
#include "diff/edits.h"
#include "options/options.h"

typedef struct {
    /* The file as it was read; and as text, which the edits refer to. */
    Str bytes;
    Str text;
    Edits edits;
    Str output;
} LoneFile;

/* Takes a new run, which the result points into, and logs its diagnostics. False if there is an error. */
bool perl_translate(ChipifyRun *run, const char *path, LoneFileOptions options, Log log, LoneFile *file);

#endif
