/* Translates Makefiles and CMake files, so that the mirrored tree builds. */
#ifndef CHIPIFY_BUILD_FILES_BUILD_FILES_H
#define CHIPIFY_BUILD_FILES_BUILD_FILES_H

#include "rules/translate.h"

bool build_file_is_named(const char *path);
/* The macros that the build defines only on request, as a set. */
Map build_files_leave_off(Arena *arena, Arena *scratch, const Strs *texts);
/* The result lives in the arena. */
Translated build_file_translate(Arena *arena, const Project *project, const File *file, Str text);

#endif
