/* Buffers in the host's memory. */
#include "ir/host_buffer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

device_buffer *host_buffer_create(zs_device *device, size_t words, zs_error *error) {
    (void)device;
    words = MAX(words, 1);
    /* Kernels index with 32-bit integers. */
    host_buffer *buffer = words <= INT32_MAX ? calloc(1, sizeof *buffer + words * sizeof(ir_word)) : NULL;
    if (!buffer) {
        error_set(error, ZS_ERROR_MEMORY, "no memory for a buffer of %zu MB", words >> 18);
        return NULL;
    }
    buffer->base.words = words;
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
