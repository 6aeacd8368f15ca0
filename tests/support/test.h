/* What every test starts with: cmocka, an arena, and seeded random numbers. */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arena.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Fails the test with the error's message unless `call` gives true or a pointer. `call` may use `&error`. */
#define MUST(call)                                                                                                     \
    __extension__({                                                                                                    \
        zs_error error = {0};                                                                                          \
        __auto_type result_ = (call);                                                                                  \
        if (!result_) test_abort(error.message, __FILE__, __LINE__);                                                   \
        result_;                                                                                                       \
    })
_Noreturn void test_abort(const char *message, const char *file, int line);

/* Runs `job` with a fresh arena. A failure of the job fails the test. */
void with_arena(void (*job)(arena *a, void *data), void *data);

/* A test whose body has an arena, `a`. */
#define ARENA_TEST(name)                                                                                               \
    static void name##_body(arena *a, void *data);                                                                     \
    TEST(name) { with_arena(name##_body, NULL); }                                                                      \
    static void name##_body(arena *a, void *data __attribute__((unused)))

/* The same sequence for the same seed, on every machine. */
uint32_t random_bits(uint64_t *seed);
uint32_t random_below(uint64_t *seed, uint32_t limit);
float random_between(uint64_t *seed, float low, float high);

#endif
