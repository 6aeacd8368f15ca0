/* Buffers in the host's memory. */
#include "ir/host_buffer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static size_t size_of(size_t words) { return sizeof(host_buffer) + (words + HOST_BUFFER_MARGIN) * sizeof(ir_word); }

device_buffer *host_buffer_create(zs_device *device, size_t words, zs_error *error) {
    (void)device;
    words = MAX(words, 1);
    /* Kernels index with 32-bit integers. */
    host_buffer *buffer = words <= INT32_MAX ? calloc(1, size_of(words)) : NULL;
    if (!buffer) {
        error_set(error, ZS_ERROR_MEMORY, "no memory for a buffer of %zu MB", words >> 18);
        return NULL;
    }
    *buffer = (host_buffer){{words}, .words = buffer->own};
    return &buffer->base;
}

void host_buffer_destroy(zs_device *device, device_buffer *buffer) {
    (void)device;
    free(buffer);
}

bool host_buffer_write(zs_device *device, device_buffer *buffer, size_t offset, size_t words, const void *from,
                       zs_error *error) {
    (void)device, (void)error;
    assert(offset + words <= buffer->words);
    memcpy(((host_buffer *)buffer)->words + offset, from, words * sizeof(ir_word));
    return true;
}

bool host_buffer_read(zs_device *device, device_buffer *buffer, size_t offset, size_t words, void *to,
                      zs_error *error) {
    (void)device, (void)error;
    assert(offset + words <= buffer->words);
    memcpy(to, ((host_buffer *)buffer)->words + offset, words * sizeof(ir_word));
    return true;
}

host_buffer *host_buffer_in(arena *a, size_t words) {
    host_buffer *b = arena_alloc(a, 1, size_of(words));
    *b = (host_buffer){{words}, .words = b->own};
    return b;
}

host_buffer *host_uniform_block(const ir_module *m) {
    host_buffer *block = host_buffer_in(m->arena, m->uniform_words);
    for (size_t i = 0; i < m->uniforms.count; i++) {
        const ir_uniform *u = m->uniforms.items[i];
        const ir_word *words = u->fixed ? u->fixed : u->initial;
        if (words) memcpy(block->words + u->offset, words, u->length * sizeof *words);
    }
    return block;
}
