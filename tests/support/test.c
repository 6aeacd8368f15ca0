/* What every test starts with. */
#include "support/test.h"

#include <stdlib.h>

void test_abort(const char *message, const char *file, int line) {
    print_error("%s\n", message);
    _fail(file, line);
    abort();
}

typedef struct arena_job {
    arena *a;
    void (*job)(arena *, void *);
    void *data;
} arena_job;

static void run_arena_job(void *data) {
    arena_job *j = data;
    j->job(j->a, j->data);
}

void with_arena(void (*job)(arena *, void *), void *data) {
    arena_job j = {MUST(arena_create(&error)), job, data};
    MUST(arena_try(j.a, run_arena_job, &j, &error));
    arena_destroy(j.a);
}

/* The high half of Knuth's MMIX generator. */
uint32_t random_bits(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 32);
}

uint32_t random_below(uint64_t *seed, uint32_t limit) { return (uint32_t)((uint64_t)random_bits(seed) * limit >> 32); }

float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)(random_bits(seed) >> 8) / 16777216.0F;
}
