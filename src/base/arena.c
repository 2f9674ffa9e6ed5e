#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define CHUNK_SIZE ((size_t)64 * 1024)
#define HUGE_PAGE_SIZE ((size_t)2 << 20)

static size_t chunk_size(const Arena *arena) {
    return arena->is_large ? 4 * HUGE_PAGE_SIZE : CHUNK_SIZE;
}

/* AddressSanitizer sees only the bounds of blocks. */
static bool has_own_block(const Arena *arena, size_t size) {
#ifdef CHIPIFY_SANITIZE
    return (void)arena, size > 0;
#else
    return size >= chunk_size(arena) / 8;
#endif
}

struct ArenaBlock {
    ArenaBlock *newer;
    ArenaBlock *older;
    alignas(max_align_t) char bytes[];
};

bool call_guarded(MemoryGuard *guard, void (*work)(void *context), void *context) {
    if (setjmp(guard->target) != 0)
        return false;
    work(context);
    return true;
}

_Noreturn void arena_exhausted(Arena *arena) {
    longjmp(arena->guard->target, 1);
}

static ArenaBlock *reallocate(Arena *arena, ArenaBlock *block, size_t size) {
    ArenaBlock *moved = size < SIZE_MAX / 2 ? realloc(block, sizeof(ArenaBlock) + size) : NULL;
    if (!moved)
        arena_exhausted(arena);
    return moved;
}

static char *add_block(Arena *arena, size_t size) {
    ArenaBlock *block = reallocate(arena, NULL, size);
    block->newer = NULL;
    block->older = arena->blocks;
    if (arena->blocks)
        arena->blocks->newer = block;
    arena->blocks = block;
    arena->size += size;
    return block->bytes;
}

static char *resize_block(Arena *arena, char *bytes, size_t size) {
    void *start = bytes - offsetof(ArenaBlock, bytes);
    ArenaBlock *block = reallocate(arena, start, size);
    if (block->older)
        block->older->newer = block;
    if (block->newer)
        block->newer->older = block;
    else
        arena->blocks = block;
    return block->bytes;
}

static void add_chunk(Arena *arena) {
    arena->next = add_block(arena, chunk_size(arena));
    arena->limit = arena->next + chunk_size(arena);
    if (!arena->is_large)
        return;
    arena->next += -(uintptr_t)arena->next % HUGE_PAGE_SIZE;
    arena->limit -= (uintptr_t)arena->limit % HUGE_PAGE_SIZE;
    (void)madvise(arena->next, (size_t)(arena->limit - arena->next), MADV_HUGEPAGE);
}

static char *take(Arena *arena, size_t size) {
    if (has_own_block(arena, size))
        return add_block(arena, size);
    size_t aligned = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->next || (size_t)(arena->limit - arena->next) < aligned) {
        add_chunk(arena);
    }
    char *bytes = arena->next;
    arena->next += aligned;
    return bytes;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size) {
    if (item_size != 0 && count > SIZE_MAX / item_size)
        arena_exhausted(arena);
    return memset(take(arena, count * item_size), 0, count * item_size);
}

void *arena_grow(Arena *arena, void *old, size_t old_size, size_t new_size) {
    if (has_own_block(arena, old_size)) {
        arena->size += new_size - old_size;
        return resize_block(arena, old, new_size);
    }
    char *bytes = take(arena, new_size);
    if (old_size > 0)
        memcpy(bytes, old, old_size);
    return bytes;
}

void arena_release(Arena *arena) {
    for (ArenaBlock *block = arena->blocks, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (Arena){.guard = arena->guard, .is_large = arena->is_large};
}
