#include "base/map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Only map_slot() allocates, and it has `arena` in scope. */
#define uthash_malloc(size) arena_alloc(arena, 1, size)
#define uthash_free(pointer, size) ((void)0)
#define uthash_fatal(message) arena_exhausted(arena)
#include <uthash.h>

/* Most look-ups miss, and each link of a chain is a cache miss. */
#undef HASH_BKT_CAPACITY_THRESH
#define HASH_BKT_CAPACITY_THRESH 5U

struct MapNode {
    void *value;
    UT_hash_handle hh;
};

uint32_t map_hash(Str key) {
    return (uint32_t)XXH3_64bits(key.data, key.length);
}

static MapNode *find(const Map *map, Str key, uint32_t hash) {
    MapNode *node = NULL;
    HASH_FIND_BYHASHVALUE(hh, map->nodes, key.length ? key.data : "", key.length, hash, node);
    return node;
}

void *map_get_hashed(const Map *map, Str key, uint32_t hash) {
    MapNode *node = find(map, key, hash);
    return node ? node->value : NULL;
}

void *map_get(const Map *map, Str key) {
    return map->nodes ? map_get_hashed(map, key, map_hash(key)) : NULL;
}

void **map_slot(Arena *arena, Map *map, Str key) {
    uint32_t hash = map_hash(key);
    MapNode *node = find(map, key, hash);
    if (!node) {
        node = NEW(arena, MapNode);
        HASH_ADD_KEYPTR_BYHASHVALUE(hh, map->nodes, key.length ? key.data : "", key.length, hash, node);
    }
    return &node->value;
}

void *map_obtain(Arena *arena, Map *map, Str key, size_t value_size) {
    void **slot = map_slot(arena, map, key);
    if (!*slot)
        *slot = arena_alloc(arena, 1, value_size);
    return *slot;
}

bool map_add(Arena *arena, Map *map, Str key) {
    void **slot = map_slot(arena, map, key);
    bool added = *slot == NULL;
    if (added)
        *slot = (void *)slot;
    return added;
}
