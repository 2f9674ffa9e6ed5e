/* libclang's lexer. */
#ifndef CHIPIFY_SYNTAX_CLANG_H
#define CHIPIFY_SYNTAX_CLANG_H

#include "base/str.h"

/* One thread's use of libclang. Create and destroy them on one thread: libclang sets itself up unguarded. */
typedef struct Clang Clang;

/* NULL if libclang cannot start. */
Clang *clang_new(void);
void clang_delete(Clang *clang);

Str clang_version(Arena *arena);

/* A token or a comment, as a range of its text. */
typedef struct {
    uint32_t offset;
    uint32_t length;
} Lexeme;

typedef VECTOR(Lexeme) Lexemes;

/* Loads a batch of texts at the cost of one empty parse. They stay loaded until the next parse. */
bool clang_load(Clang *clang, Arena *scratch, const Str *texts, size_t count);
/* Those of one loaded text that start from offset `from` on, and before `to`. */
Lexemes clang_lex(Clang *clang, Arena *arena, size_t text, size_t from, size_t to);

#endif
