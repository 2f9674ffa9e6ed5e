/* Translates Makefiles and CMake files, so that the mirrored tree builds. */
#ifndef CHIPIFY_BUILD_FILES_BUILD_FILES_H
#define CHIPIFY_BUILD_FILES_BUILD_FILES_H

#include "rules/translated.h"

#include <sys/types.h>

enum { MAX_SCRIPT_SIZE = 1 << 20 };

bool build_file_is_named(const char *path);
/* A text whose lines all end in a lone CR, with line feeds in their place. Any other stays. */
Str build_file_lines(Arena *arena, Str text);
/* The macros that the build defines only on request, as a set. */
Map build_files_leave_off(Arena *arena, Arena *scratch, const Strs *texts);
/* The result lives in the arena. */
Translated build_file_translate(Arena *arena, const Project *project, const File *file, Str text);

/* Might it build the sources, or hold code, in a language that chipify does not translate? */
bool script_is_named(const char *path, mode_t mode);
/* Warns where the translation leaves it behind. */
Translated script_check(Arena *arena, const Project *project, const File *file, Str text);

#endif
