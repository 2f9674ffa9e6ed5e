/* Typed growing arrays in an arena. A zeroed vector is empty; a push may move its items. */
#ifndef CHIPIFY_BASE_VECTOR_H
#define CHIPIFY_BASE_VECTOR_H

#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): types, and items that are pointers
#define VECTOR(Type)                                                                                         \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count;                                                                                        \
        size_t capacity;                                                                                     \
    }

#define PUSH(arena, vector, ...)                                                                             \
    do {                                                                                                     \
        if ((vector)->count == (vector)->capacity)                                                           \
            (vector)->items =                                                                                \
                vector_grow(arena, (void *)(vector)->items, &(vector)->capacity, sizeof *(vector)->items);   \
        (vector)->items[(vector)->count] = __VA_ARGS__;                                                      \
        (vector)->count++;                                                                                   \
    } while (0)

#define FOR_EACH(Type, item, vector)                                                                         \
    for (Type *item = (vector)->items; item && item < (vector)->items + (vector)->count; item++)

/* Sets `index` to the first of 0 to `count` - 1 that passes the test, or to `count`. All later ones must pass
 * too. */
#define BISECT(index, count, test)                                                                           \
    for (size_t low = 0, high = (count); (index) = low + (high - low) / 2, low < high;)                      \
    (void)((test) ? (high = (index)) : (low = (index) + 1))

#define SORT(vector, compare)                                                                                \
    vector_sort((void *)(vector)->items, (vector)->count, sizeof *(vector)->items, compare)
#define LAST(vector) ((vector)->items[(vector)->count - 1])
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)

/* -1, 0 or 1, for comparison functions. */
#define COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

typedef VECTOR(uint32_t) Indexes;
typedef VECTOR(size_t) Sizes;

static inline void *vector_grow(Arena *arena, void *items, size_t *capacity, size_t item_size) {
    size_t old_size = *capacity * item_size;
    size_t larger = *capacity ? *capacity * 2 : 4;
    items = arena_grow(arena, items, old_size, larger * item_size);
    *capacity = larger;
    return items;
}

static inline void vector_sort(void *items, size_t count, size_t item_size,
                               int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, item_size, compare);
}

#endif
