/* A file of local/ that saves a later run time. Only the very program that wrote one accepts it, so structs
 * are stored as they lie in memory. One that cannot be written or read costs nothing but that time. */
#ifndef CHIPIFY_TREE_CACHE_FILE_H
#define CHIPIFY_TREE_CACHE_FILE_H

#include "base/buffer.h"
#include "tree/state.h"

/* False if there is none that is whole and this program's. */
bool cache_file_read(const char *folder, Arena *arena, const char *name, Str *body);
void cache_file_write(const State *state, Arena *scratch, const char *name, Str body);

void put_text(Buffer *body, Str text);
/* These take from the start of `rest`, and give false if it has no such thing. A text ends in a NUL. */
bool take_bytes(Str *rest, void *value, size_t size);
bool take_text(Str *rest, Str *text);

#endif
