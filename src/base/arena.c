/* Memory that is released all at once. */
#include "base/arena.h"

#include <assert.h>
#include <sanitizer/asan_interface.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { BLOCK_BYTES = 1 << 18, HUGE_PAGE_BYTES = 1 << 21, ALIGNMENT = alignof(max_align_t) };

/* After each allocation, where AddressSanitizer sees an overrun. */
#if __has_feature(address_sanitizer) || defined(__SANITIZE_ADDRESS__)
enum { GUARD_BYTES = 1 };
#else
enum { GUARD_BYTES = 0 };
#endif

/* Input that blows up (macros, inlining, huge arrays) ends here, not in the system's out-of-memory killer. */
static const size_t limit_bytes = (size_t)4 << 30;

typedef struct block {
    struct block *next;
    alignas(max_align_t) char bytes[];
} block;

typedef struct deferred {
    struct deferred *next;
    void (*release)(void *);
    void *object;
} deferred;

typedef struct attempt {
    jmp_buf escape;
    zs_error *error;
} attempt;

struct arena {
    block *blocks;
    char *free_at;
    size_t free_bytes, total_bytes;
    deferred *deferred;
    attempt *attempt;
    arena *parent;
};

arena *arena_create(zs_error *error) {
    arena *a = calloc(1, sizeof *a);
    if (!a) error_set(error, ZS_ERROR_MEMORY, "out of memory");
    return a;
}

void arena_empty(arena *a) {
    for (deferred *d = a->deferred; d; d = d->next) d->release(d->object);
    for (block *b = a->blocks, *next; b; b = next) {
        next = b->next;
        free(b);
    }
    *a = (arena){.attempt = a->attempt, .parent = a->parent};
}

void arena_destroy(arena *a) {
    if (a) arena_empty(a);
    free(a);
}

static void empty_child(void *child) { arena_empty(child); }

arena *arena_child(arena *parent) {
    arena *child = NEW(parent, arena);
    child->parent = parent;
    arena_defer(parent, empty_child, child);
    return child;
}

bool arena_try(arena *a, void (*job)(void *), void *data, zs_error *error) {
    attempt inner = {.error = error}, *outer = a->attempt;
    a->attempt = &inner;
    if (setjmp(inner.escape)) {
        a->attempt = outer;
        return false;
    }
    job(data);
    a->attempt = outer;
    return true;
}

void arena_fail(arena *a, zs_status code, const char *format, ...) {
    while (!a->attempt && a->parent) a = a->parent;
    assert(a->attempt);
    va_list args;
    va_start(args, format);
    error_setv(a->attempt->error, code, format, args);
    va_end(args);
    longjmp(a->attempt->escape, 1);
}

void arena_fail_with(arena *a, const zs_error *error) { arena_fail(a, error->code, "%s", error->message); }

void arena_defer(arena *a, void (*release)(void *), void *object) {
    deferred *d = NEW(a, deferred);
    *d = (deferred){a->deferred, release, object};
    a->deferred = d;
}

/* A compilation fills tens of megabytes, and touching each small page for the first time costs a fifth of its time. */
static block *allocate_block(size_t bytes) {
    if (sizeof(block) + bytes != HUGE_PAGE_BYTES) return calloc(1, sizeof(block) + bytes);
    void *page = aligned_alloc(HUGE_PAGE_BYTES, HUGE_PAGE_BYTES);
    if (!page) return NULL;
    madvise(page, HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    return memset(page, 0, HUGE_PAGE_BYTES);
}

static char *add_block(arena *a, size_t bytes) {
    if (bytes > limit_bytes - a->total_bytes)
        arena_fail(a, ZS_ERROR_MEMORY, "this takes more memory than the limit of %zu GB", limit_bytes >> 30);
    block *b = allocate_block(bytes);
    if (!b) arena_fail(a, ZS_ERROR_MEMORY, "out of memory");
    a->total_bytes += bytes;
    b->next = a->blocks;
    a->blocks = b;
    return b->bytes;
}

void *arena_alloc(arena *a, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes)) arena_fail(a, ZS_ERROR_MEMORY, "out of memory");
    if (bytes > BLOCK_BYTES / 2) return add_block(a, bytes);

    size_t padded = (MAX(bytes + GUARD_BYTES, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (padded > a->free_bytes) {
        size_t fresh = a->total_bytes < HUGE_PAGE_BYTES / 2 ? BLOCK_BYTES : HUGE_PAGE_BYTES - sizeof(block);
        a->free_at = add_block(a, fresh);
        a->free_bytes = fresh;
        ASAN_POISON_MEMORY_REGION(a->free_at, fresh);
    }
    char *memory = a->free_at;
    a->free_at += padded;
    a->free_bytes -= padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
    return memory;
}

void *arena_copy(arena *a, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc(a, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *arena_reserve(arena *a, void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity) return items;
    size_t larger = MAX(needed, MAX(2 * *capacity, 4));
    void *copy = arena_alloc(a, larger, size);
    if (items) memcpy(copy, items, *capacity * size);
    *capacity = larger;
    return copy;
}

/* Lengthens the text, and returns where the new part starts. */
static char *text_extend(text *t, size_t length) {
    t->chars = arena_reserve(t->arena, t->chars, &t->capacity, t->length + length + 1, 1);
    t->length += length;
    t->chars[t->length] = 0;
    return t->chars + t->length - length;
}

void text_append(text *t, const char *chars, size_t length) {
    char *end = text_extend(t, length);
    if (length) memcpy(end, chars, length);
}

PRINTF_LIKE(2, 0) static void text_printv(text *t, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    vsnprintf(text_extend(t, length), length + 1, format, args);
}

void text_printf(text *t, const char *format, ...) {
    va_list args;
    va_start(args, format);
    text_printv(t, format, args);
    va_end(args);
}

char *arena_printf(arena *a, const char *format, ...) {
    text t = {.arena = a};
    va_list args;
    va_start(args, format);
    text_printv(&t, format, args);
    va_end(args);
    return t.chars;
}
