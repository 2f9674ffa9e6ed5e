/* What chipify has to say about a file, or a place in one. */
#ifndef CHIPIFY_BASE_DIAGNOSTIC_H
#define CHIPIFY_BASE_DIAGNOSTIC_H

#include "base/lines.h"

#include <stdio.h>

typedef enum { LEVEL_NOTE, LEVEL_WARNING, LEVEL_ERROR, LEVEL_COUNT } Level;

extern const char *const LEVEL_WORDS[LEVEL_COUNT];

/* Every text ends in a NUL, and may be empty. */
typedef struct {
    Level level;
    const char *code;
    const char *path;
    const char *message;
    const char *advice;
    /* The name or instruction at fault. With the code, it tells which diagnostics have one cause. */
    const char *cause;
    uint32_t offset;
    uint32_t length;
    /* From 1, in bytes; 0 if it is about the whole file. */
    uint32_t line;
    uint32_t column;
    /* The source line, cut short if it is long, and where the place is in that text. */
    Str excerpt;
    uint32_t excerpt_offset;
    /* A note that the terminal shows even without -v. */
    bool is_shown;
} Diagnostic;

typedef VECTOR(Diagnostic) Diagnostics;

/* A list of diagnostics, with the arena that holds it. */
typedef struct {
    Arena *arena;
    Diagnostics *list;
} Log;

/* Adds one about a whole file; `path` is copied. The result is valid until the next addition. */
Diagnostic *log_add(Log log, Level level, const char *code, const char *path, const char *format, ...)
    PRINTF_LIKE(5, 6);
/* Adds the error "cannot <action>: <reason for the errno value>". */
void log_system_error(Log log, const char *path, const char *action, int error);
/* Adds an error in how chipify was called, and is false. */
#define REFUSE_USAGE(log, ...) (log_add(log, LEVEL_ERROR, "usage", "", __VA_ARGS__), false)
/* Flushes the stream, which may be NULL, and adds an error if anything written to it was lost. */
void log_lost_output(Log log, FILE *stream);
/* Sets the line, column and excerpt from the offset. */
void diagnostic_locate(Arena *arena, Diagnostic *diagnostic, const Lines *lines);
size_t diagnostics_count(const Diagnostics *list, Level level);
static inline size_t log_error_count(Log log) {
    return diagnostics_count(log.list, LEVEL_ERROR);
}
/* Does it tell of the output folder as this run found it, and so not of the sources? */
bool diagnostic_is_passing(const Diagnostic *diagnostic);
/* Sorts those of one file by place, and drops repeats. */
void diagnostics_settle(Diagnostics *list);

#endif
