/* A map from text to pointers: uthash, in an arena. A zeroed map is empty. Keys are not copied. */
#ifndef CHIPIFY_BASE_MAP_H
#define CHIPIFY_BASE_MAP_H

#include "base/str.h"

typedef struct MapNode MapNode;

typedef struct {
    MapNode *nodes;
} Map;

uint32_t map_hash(Str key);
/* NULL if the key is absent. */
void *map_get(const Map *map, Str key);
void *map_get_hashed(const Map *map, Str key, uint32_t hash);
/* Where the key's value is kept. An absent key is added, with the value NULL. */
void **map_slot(Arena *arena, Map *map, Str key);

static inline void map_put(Arena *arena, Map *map, Str key, void *value) {
    *map_slot(arena, map, key) = value;
}

/* The key's value; for an absent key, a new one of zero bytes. */
void *map_obtain(Arena *arena, Map *map, Str key, size_t value_size);
#define MAP_OBTAIN(arena, map, key, Type) ((Type *)map_obtain(arena, map, key, sizeof(Type)))

/* For a map used as a set: adds the key, and says whether it was new. */
bool map_add(Arena *arena, Map *map, Str key);

#endif
