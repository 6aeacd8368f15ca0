/* Buffers in the host's memory, for the back ends that run there. */
#ifndef IR_HOST_BUFFER_H
#define IR_HOST_BUFFER_H

#include "ir/device.h"

/* So many words before the first and after the last may be read. */
enum { HOST_BUFFER_MARGIN = 3 };

typedef struct host_buffer {
    device_buffer base;
    ir_word *words; /* `own`, unless this is a view of another's memory */
    ir_word margin[HOST_BUFFER_MARGIN];
    _Alignas(16) ir_word own[];
} host_buffer;

device_buffer *host_buffer_create(zs_device *device, size_t words, zs_error *error);
void host_buffer_destroy(zs_device *device, device_buffer *buffer);
bool host_buffer_write(zs_device *device, device_buffer *buffer, size_t offset, size_t words, const void *from,
                       zs_error *error);
bool host_buffer_read(zs_device *device, device_buffer *buffer, size_t offset, size_t words, void *to, zs_error *error);

/* Their part of a device_ops. */
#define HOST_BUFFER_OPS host_buffer_create, host_buffer_destroy, host_buffer_write, host_buffer_read

/* A zeroed buffer that lasts as long as an arena, and one that holds a module's uniforms as they start. */
host_buffer *host_buffer_in(arena *a, size_t words);
host_buffer *host_uniform_block(const ir_module *m);

#endif
