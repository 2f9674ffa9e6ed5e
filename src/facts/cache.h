/* What one thread has worked out about other files than the one at hand, kept for the next. */
#ifndef CHIPIFY_FACTS_CACHE_H
#define CHIPIFY_FACTS_CACHE_H

#include "facts/project.h"

struct Cache {
    /* Gives a file's tokens; NULL if it does not hold the word, which may be empty, or cannot be read. */
    const Source *(*load)(void *context, const File *file, Str word);
    void *context;

    Arena arena;
    /* From a file's location to what `load` keeps on it, and to the Companions of its group. */
    Map loaded;
    Map companions;
};

/* Forgets everything, if that has become much. Nothing from the cache may be in use. */
static inline void cache_trim(Cache *cache) {
    const size_t most_bytes = (size_t)16 << 20;
    if (cache->arena.size <= most_bytes)
        return;
    arena_release(&cache->arena);
    cache->loaded = cache->companions = (Map){0};
}

#endif
