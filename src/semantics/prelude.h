/* The declarations in mappings/prelude/, which stand in for the toolkit's and the system's headers. A unit
 * gets only those that its words lead to. */
#ifndef CHIPIFY_SEMANTICS_PRELUDE_H
#define CHIPIFY_SEMANTICS_PRELUDE_H

#include "base/buffer.h"
#include "tables/tables.h"

typedef struct Prelude Prelude;

const Prelude *prelude_load(Arena *arena, const Tables *tables);
/* Is it a system header that the prelude stands for? */
bool prelude_has_header(const Prelude *prelude, Str name);
/* The numbers of the entries that declare the word, or NULL. */
const Indexes *prelude_entries(const Prelude *prelude, Str word);
bool prelude_has_namespace(const Prelude *prelude, Str word);
/* Does the entry belong to no library of the toolkit? */
bool prelude_is_standard(const Prelude *prelude, uint32_t entry);
/* Does the word name a class, or something in a namespace? Those are only sketched. */
bool prelude_sketches(const Prelude *prelude, Str word);
/* Adds the text of the wanted entries, as far as the libraries have them, and of all that they need. */
void prelude_write(const Prelude *prelude, const Indexes *wanted, Set libraries, Buffer *text);

#endif
