/* Memory that is freed all at once. Allocation never returns NULL: when memory runs out, control returns
 * from the call_guarded() call that the arena's MemoryGuard belongs to. */
#ifndef CHIPIFY_BASE_ARENA_H
#define CHIPIFY_BASE_ARENA_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    jmp_buf target;
} MemoryGuard;

typedef struct ArenaBlock ArenaBlock;

/* Ready for use once `guard` is set and the rest is zero. For one thread at a time. */
typedef struct {
    MemoryGuard *guard;
    ArenaBlock *blocks;
    char *next;
    char *limit;
    size_t size;
    /* It will hold megabytes, so it takes them in huge pages, which spares most page faults. */
    bool is_large;
} Arena;

/* Calls `work`. False if memory ran out in an arena that uses `guard`. Calls with one guard must
 * not nest. */
bool call_guarded(MemoryGuard *guard, void (*work)(void *context), void *context);

/* Zeroed memory for `count` items. */
void *arena_alloc(Arena *arena, size_t count, size_t item_size);
/* Moves `old` (NULL if `old_size` is 0) to a larger place. The added bytes are not zeroed. */
void *arena_grow(Arena *arena, void *old, size_t old_size, size_t new_size);
/* Frees everything; the arena can be used again. */
void arena_release(Arena *arena);
_Noreturn void arena_exhausted(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

#endif
