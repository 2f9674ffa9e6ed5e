/* Finds the declaration of any name, in this file or in a header that names a tracked type. */
#ifndef CHIPIFY_FACTS_LOOKUP_H
#define CHIPIFY_FACTS_LOOKUP_H

#include "facts/view.h"

typedef struct {
    /* NULL if nothing was found. */
    const Source *source;
    Declaration declaration;
} Found;

/* What the name at the token means there. */
Found lookup_name(View *view, const Source *source, At at);
/* Likewise, but also in any header of interest that defines a class of this name. */
Found lookup_class(View *view, const Source *source, At at);
/* Every token with this spelling, in order. */
const Indexes *lookup_occurrences(View *view, const Source *source, Str name);
/* Likewise, within a span. */
Indexes lookup_occurrences_in(View *view, const Source *source, Str name, Span span);
/* The tokens of a file in reach; NULL if it cannot be read. */
const Source *lookup_source(View *view, const File *file);

typedef bool DeclarationTest(View *view, const Source *source, const Declaration *declaration);
/* The answer for a declaration that was found. It is worked out once, however many uses ask. */
bool lookup_ask(View *view, const Found *found, DeclarationTest *question);

#endif
