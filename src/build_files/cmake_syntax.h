/* Reads a CMake file into commands. */
#ifndef CHIPIFY_BUILD_FILES_CMAKE_SYNTAX_H
#define CHIPIFY_BUILD_FILES_CMAKE_SYNTAX_H

#include "build_files/script.h"

typedef struct {
    /* With its quotes or brackets, and without. */
    Range whole;
    Range inside;
} CmakeArgument;

typedef struct {
    Range name;
    /* The name in lower case. */
    Str verb;
    VECTOR(CmakeArgument) arguments;
    /* Past the closing parenthesis; and past a comment after that, if nothing else is on the line. */
    size_t end;
    size_t line_end;
} CmakeCommand;

typedef VECTOR(CmakeCommand) CmakeCommands;

/* Also gives the script its comments and its ranges of code. A command that is never closed is left out. */
CmakeCommands cmake_parse(Script *script);

/* Empty past the last. */
static inline Str cmake_argument(const Script *script, const CmakeCommand *command, size_t index) {
    return index < command->arguments.count ? text_at(script, command->arguments.items[index].inside)
                                            : str("");
}

static inline bool cmake_is_quoted(const CmakeArgument *argument) {
    return argument->whole.start != argument->inside.start;
}

/* The index of the argument that names the variable which the command sets; else NOT_FOUND. */
size_t cmake_assigned_index(const Script *script, const CmakeCommand *command);

/* The same, where the variable of a loop counts too. */
static inline size_t cmake_receiving_index(const Script *script, const CmakeCommand *command) {
    return str_is(command->verb, "foreach") ? 0 : cmake_assigned_index(script, command);
}

#endif
