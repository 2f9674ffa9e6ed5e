/* A set of small numbers, as a value. A zeroed set is empty. */
#ifndef CHIPIFY_BASE_SET_H
#define CHIPIFY_BASE_SET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SET_CAPACITY = 192, SET_WORDS = SET_CAPACITY / 64 };

typedef struct {
    uint64_t words[SET_WORDS];
} Set;

static inline bool set_has(Set set, size_t number) {
    return (set.words[number / 64] >> (number % 64)) & 1;
}

static inline void set_add(Set *set, size_t number) {
    set->words[number / 64] |= (uint64_t)1 << (number % 64);
}

static inline bool set_is_empty(Set set) {
    uint64_t all = 0;
    for (size_t i = 0; i < SET_WORDS; i++)
        all |= set.words[i];
    return all == 0;
}

/* Adds all of `other`, and says whether that was anything new. */
static inline bool set_merge(Set *set, Set other) {
    uint64_t added = 0;
    for (size_t i = 0; i < SET_WORDS; i++) {
        added |= other.words[i] & ~set->words[i];
        set->words[i] |= other.words[i];
    }
    return added != 0;
}

#endif
