#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

Hash hash_of(Str bytes) {
    XXH128_hash_t hash = XXH3_128bits(bytes.data, bytes.length);
    return (Hash){hash.high64, hash.low64};
}
