/* Translates Makefiles, CMake files and scripts, so that the mirrored tree builds. */
#ifndef CHIPIFY_BUILD_FILES_BUILD_FILES_H
#define CHIPIFY_BUILD_FILES_BUILD_FILES_H

#include "build_files/input.h"

#include <sys/types.h>

enum { MAX_SCRIPT_SIZE = 1 << 20 };

bool build_file_is_named(const char *path);
bool build_file_is_cmake(const char *path);
/* A text whose lines all end in a lone CR, with line feeds in their place. Any other stays. */
Str build_file_lines(Arena *arena, Str text);
/* The macros that the build defines only on request, as a set. */
Map build_files_leave_off(Arena *arena, Arena *scratch, const Strs *texts);
/* Adds to the project's sets of the names that build files define. */
void build_file_note_names(Arena *arena, Arena *scratch, const char *path, Str text, Project *project);
/* It holds for a build file that is only copied too, as in a CMake build that translates. */
bool build_has_stream_per_thread(Str text);
/* The BuildTrait bits of a build file, or of a script that is translated. */
unsigned build_file_traits(Arena *scratch, const char *path, Str text, bool is_script);
/* The result lives in the arena. */
Translated build_file_translate(Arena *arena, const BuildFile *input);

/* Might it build the sources, or hold code? */
bool script_is_named(const char *path, mode_t mode);
/* Is it a shell script or a Python program that builds the sources? */
bool script_builds(const char *path, Str text);
/* Translates such a one. In any other, it warns where the translation leaves it behind. */
Translated script_check(Arena *arena, const BuildFile *input);

#endif
