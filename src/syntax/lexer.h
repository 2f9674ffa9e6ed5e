/* The second depth of reading: libclang's tokens, made into a Source. */
#ifndef CHIPIFY_SYNTAX_LEXER_H
#define CHIPIFY_SYNTAX_LEXER_H

#include "syntax/clang.h"
#include "syntax/source.h"

/* `text` is the one at `index` of the batch that clang_load() was last given. The result points into it. */
const Source *lex_loaded(Clang *clang, const Tables *tables, Arena *arena, Arena *scratch, Str text,
                         size_t index);
/* Loads the text alone, and lexes it. NULL if libclang fails. */
const Source *lex_text(Clang *clang, const Tables *tables, Arena *arena, Arena *scratch, Str text);

/* The length of the backslash-newline that starts the text, or 0. */
size_t splice_length(Str text);

#endif
