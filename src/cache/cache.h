/* Keeps the results of slow steps on disk, from one process to the next.
 *
 * An entry's name is a hash of this build of zeroset and of all that the step reads, so none is ever out of date. A
 * cache that is missing, damaged or cannot be written only costs time. Functions fail through their arena, and only
 * when memory runs out. */
#ifndef CACHE_CACHE_H
#define CACHE_CACHE_H

#include <stdint.h>

#include "base/arena.h"

enum { CACHE_HASH_BYTES = 16, CACHE_MOST_BYTES = 1 << 28 };

typedef struct cache_key {
    uint8_t hash[CACHE_HASH_BYTES];
} cache_key;

/* False if ZEROSET_NO_CACHE is set. Both functions below then do nothing. */
bool cache_is_on(void);

/* `step` names the step, and any settings that are not among its input. */
cache_key cache_key_of(const char *step, const void *input, size_t size);

/* The entry's bytes, aligned for any type, or NULL. */
const void *cache_get(arena *a, cache_key key, size_t *size);
void cache_put(cache_key key, const void *bytes, size_t size);

#endif
