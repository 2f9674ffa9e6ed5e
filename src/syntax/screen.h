/* The first depth of reading: a look at the bytes, blind to comments and strings, for words of interest. */
#ifndef CHIPIFY_SYNTAX_SCREEN_H
#define CHIPIFY_SYNTAX_SCREEN_H

#include "tables/tables.h"

typedef struct {
    Str name;
    bool angled;
    /* Of the opening quote or bracket. */
    uint32_t offset;
    bool is_conditional;
} SeenInclude;

typedef struct {
    Interest interest;
    /* What looks like an #include. The screen stops early, and this is partial, once interest is
     * INTEREST_ALWAYS. */
    VECTOR(SeenInclude) includes;
} Screening;

Screening screen(const Tables *tables, Arena *arena, Str text);
/* Is the word anywhere in the text, other than as part of a longer one? */
bool text_has_word(Str text, Str word);

#endif
