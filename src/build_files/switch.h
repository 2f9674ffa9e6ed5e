/* Gives a build file the switch USE_HIP, which is off by default. The file's own commands stay as they are.
 */
#ifndef CHIPIFY_BUILD_FILES_SWITCH_H
#define CHIPIFY_BUILD_FILES_SWITCH_H

#include "build_files/script.h"

typedef struct {
    /* A bit for each BuildLanguage that has the switch. */
    unsigned languages;
    /* The CUDA libraries that are named. */
    Strs libraries;
} BuildNeeds;

/* `needs` lives in `lasting`, and the edits in the arena. */
Edits build_file_add_switch(Arena *arena, const BuildFile *input, BuildNeeds *needs, Arena *lasting);

#endif
