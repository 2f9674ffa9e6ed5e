/* A build file or script that is to be translated. */
#ifndef CHIPIFY_BUILD_FILES_INPUT_H
#define CHIPIFY_BUILD_FILES_INPUT_H

#include "rules/translated.h"

typedef struct {
    const Project *project;
    const File *file;
    Str text;
    /* Its output is printed, so it can include no file beside it. */
    bool is_alone;
} BuildFile;

#endif
