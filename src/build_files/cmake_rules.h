/* The parts of the translation of a CMake file. */
#ifndef CHIPIFY_BUILD_FILES_CMAKE_RULES_H
#define CHIPIFY_BUILD_FILES_CMAKE_RULES_H

#include "build_files/cmake_syntax.h"

/* Renames variables, properties, languages and libraries. Gives the packages that the new names come from. */
Strs cmake_rename(Script *script, const CmakeCommand *command, const Map *own_targets);
void cmake_translate_flags(Script *script, const CmakeCommands *commands);

/* Each of the lines ends in "\n". */
void cmake_add_before(Script *script, const CmakeCommand *command, Str lines);

#endif
