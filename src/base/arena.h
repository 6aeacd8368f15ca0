/* Memory that is released all at once, and the way out of a job that cannot go on.
 *
 * A job runs under arena_try(). Since all that it allocates belongs to the arena, arena_fail() can leave it from any
 * depth without a leak. A job must not hold anything else (a lock, a file, a library's handle) across a call that
 * can fail, unless it has handed it to arena_defer(). One thread uses an arena at a time. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

#include "base/error.h"

typedef struct arena arena;

arena *arena_create(zs_error *error);
void arena_destroy(arena *a);

/* An arena that fails through `parent`, and lasts as long. */
arena *arena_child(arena *parent);

/* Releases all that an arena holds, and leaves it ready for more. */
void arena_empty(arena *a);

/* Runs `job`. Returns false, with `error` filled, if it failed. Calls may nest. */
bool arena_try(arena *a, void (*job)(void *data), void *data, zs_error *error);

/* Ends the innermost arena_try(). */
_Noreturn void arena_fail(arena *a, zs_status code, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same, with an error that a call has reported. */
_Noreturn void arena_fail_with(arena *a, const zs_error *error);

/* Calls `release(object)` when the arena is destroyed, latest first. */
void arena_defer(arena *a, void (*release)(void *object), void *object);

/* Zeroed memory for `count` items. Fails the job when there is none. */
void *arena_alloc(arena *a, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(arena *a, const void *items, size_t count, size_t size) __attribute__((returns_nonnull));
char *arena_printf(arena *a, const char *format, ...) PRINTF_LIKE(2, 3) __attribute__((returns_nonnull));

#define NEW(a, type) ((type *)arena_alloc((a), 1, sizeof(type)))
#define NEW_ARRAY(a, type, count) ((type *)arena_alloc((a), (count), sizeof(type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* A growing array in an arena. Zeroed, it is empty. Pushing may move the items. */
#define LIST(type)                                                                                                     \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }
#define PUSH(a, list, ...)                                                                                             \
    do {                                                                                                               \
        __typeof__(*(list).items) pushed_ = __VA_ARGS__;                                                               \
        (list).items = arena_reserve((a), (list).items, &(list).capacity, (list).count + 1, sizeof pushed_);           \
        (list).items[(list).count++] = pushed_;                                                                        \
    } while (0)

/* Returns `items`, or a longer copy of them, with room for `needed`. */
void *arena_reserve(arena *a, void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* Text that grows. Start it as `{.arena = a}`. After any append, `chars` ends with a zero byte. */
typedef struct text {
    arena *arena;
    char *chars;
    size_t length, capacity;
} text;

void text_append(text *t, const char *chars, size_t length);
void text_printf(text *t, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
