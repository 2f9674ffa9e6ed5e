/* Reads a Python program into tokens. */
#ifndef CHIPIFY_BUILD_FILES_PYTHON_SYNTAX_H
#define CHIPIFY_BUILD_FILES_PYTHON_SYNTAX_H

#include "build_files/script.h"

typedef enum { PYTHON_NAME, PYTHON_STRING, PYTHON_SIGN } PythonKind;

typedef struct {
    PythonKind kind;
    Range whole;
    /* Of a string, the text between its quotes. */
    Range inside;
    /* For a bracket, the index of the one that matches; else 0. */
    size_t partner;
} PythonToken;

typedef VECTOR(PythonToken) PythonTokens;

/* The first and the last token are empty. Also gives the script its comments, and its short strings as code.
 */
PythonTokens python_read(Script *script);

#endif
