/* From a file to its text and its tokens. A reading that fails here has an error logged, and is marked. */
#ifndef CHIPIFY_TRANSLATE_TEXTS_H
#define CHIPIFY_TRANSLATE_TEXTS_H

#include "translate/state.h"

static inline Log reading_log(Thread *thread, Reading *reading) {
    return (Log){&thread->worker->lasting, &reading->diagnostics};
}

/* Frees what was needed for one file. */
void thread_end_file(Thread *thread);

/* The bytes as they are; and those as text. */
bool reading_bytes(Thread *thread, Reading *reading, Arena *arena, Str *bytes);
bool reading_decode(Thread *thread, Reading *reading, Arena *arena, Str bytes, Str *text);
/* Both in one, for a source. Once it has been screened, it must not change. */
bool reading_text(Thread *thread, Reading *reading, Arena *arena, Str *text);
/* Hands the texts to libclang together. Each can then be lexed, by its index, until libclang is next used. */
bool readings_load(Thread *thread, const Readings *readings, const Strs *texts);
const Source *reading_lex(Thread *thread, Reading *reading, Arena *arena, Str text, size_t index);
/* The `load` of a thread's cache. It serves the tokens of the first pass, or reads the file again. */
const Source *thread_load(void *context, const File *file, Str word);

#endif
