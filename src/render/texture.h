/* Textures on a device. A buffer holds level 0 as a `texture` does, and each smaller level after it. */
#ifndef RENDER_TEXTURE_H
#define RENDER_TEXTURE_H

#include "render/program.h"
#include "shadertoy/project.h"

typedef struct device_texture {
    texture layout;
    bool mipmapped;
    scratch *storage;
    device_buffer *buffer; /* NULL until it is reserved */
} device_texture;

/* Makes room for the layout. What the texture held is lost if the size has changed. */
bool texture_reserve(device_texture *t, zs_error *error);

/* One channel of a program. With no texture, it is empty. */
typedef struct texture_binding {
    const device_texture *texture;
    toy_filter filter;
    bool repeats;
} texture_binding;

/* Compiles in each channel's shape, format, filter and wrapping, and with `sizes_are_final` its size. */
void texture_fix_channels(program *p, const texture_binding bindings[TOY_CHANNELS], bool sizes_are_final);

/* Supplies the buffers, and the sizes where those were not compiled in. */
void texture_bind_channels(program *p, const texture_binding bindings[TOY_CHANNELS]);

/* The program that makes mipmaps. Fails through the arena. */
program *texture_mipmapper_new(arena *a, zs_device *device);

/* Queues the launches that make the smaller levels from level 0. */
bool texture_queue_mipmap(program *mipmapper, const device_texture *t, queue *q, zs_error *error);

#endif
