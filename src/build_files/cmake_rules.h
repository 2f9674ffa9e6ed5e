/* The parts of the translation of a CMake file. */
#ifndef CHIPIFY_BUILD_FILES_CMAKE_RULES_H
#define CHIPIFY_BUILD_FILES_CMAKE_RULES_H

#include "build_files/cmake_syntax.h"

/* What must come before a command. */
typedef struct {
    /* Those that its new names come from. */
    Strs packages;
    /* It reads a variable that the module for the language sets. */
    bool reads_module;
} CmakeNeeds;

/* Renames variables, properties, languages and libraries. */
CmakeNeeds cmake_rename(Script *script, const CmakeCommand *command, const Map *own_targets);
/* Renames in the C++ that a check compiles, or that file() writes to a source. */
void cmake_rename_in_program(Script *script, const CmakeCommand *command);
/* Lets the tests pass that would stop the build for a toolkit older than some version. */
void cmake_pass_version_guards(Script *script, const CmakeCommands *commands);
void cmake_translate_flags(Script *script, const CmakeCommands *commands);

/* Each of the lines ends in "\n". */
void cmake_add_before(Script *script, const CmakeCommand *command, Str lines);

#endif
