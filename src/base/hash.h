/* XXH3-128. */
#ifndef CHIPIFY_BASE_HASH_H
#define CHIPIFY_BASE_HASH_H

#include "base/str.h"

typedef struct {
    uint64_t high;
    uint64_t low;
} Hash;

Hash hash_of(Str bytes);

static inline bool hash_equal(Hash left, Hash right) {
    return left.high == right.high && left.low == right.low;
}

#endif
