/* Textures on a device: their layout, what glsl/texture is told about them, and their mipmaps. */
#include "render/texture.h"

enum { MAX_LEVELS = 17 }; /* ZS_MAX_LEVELS */

static texture level_layout(texture t, int level) {
    t.width = MAX(t.width >> level, 1);
    t.height = MAX(t.height >> level, 1);
    if (t.shape == TEXTURE_VOLUME) t.depth = MAX(t.depth >> level, 1);
    return t;
}

static int last_level(const device_texture *t) {
    int side = MAX(t->layout.width, t->layout.height), level = 0;
    if (t->layout.shape == TEXTURE_VOLUME) side = MAX(side, t->layout.depth);
    while (t->mipmapped && side >> level > 1) level++;
    return level;
}

static size_t texels_before(const device_texture *t, int level) {
    size_t texels = 0;
    for (int i = 0; i < level; i++) {
        texture earlier = level_layout(t->layout, i);
        texels += texture_texels(&earlier);
    }
    return texels;
}

bool texture_reserve(device_texture *t, zs_error *error) {
    size_t words = texels_before(t, last_level(t) + 1) * texture_texel_words(&t->layout);
    t->buffer = NULL;
    if (words > INT32_MAX)
        return error_set(error, ZS_ERROR_MEMORY, "a channel of %dx%d texels is past the limit of 8 GB", t->layout.width,
                         t->layout.height);
    t->buffer = scratch_reserve(t->storage, words, error);
    return t->buffer;
}

/* program_fix() or program_set(). */
typedef void uniform_giver(program *p, const char *uniform, const void *words, uint32_t count);

static void give_modes(program *p, const texture_binding *bindings, uniform_giver *give) {
    int32_t shape[TOY_CHANNELS] = {0}, format[TOY_CHANNELS] = {0}, filter[TOY_CHANNELS] = {0},
            repeats[TOY_CHANNELS] = {0};
    for (size_t i = 0; i < TOY_CHANNELS; i++) {
        if (!bindings[i].texture) continue;
        shape[i] = (int32_t)bindings[i].texture->layout.shape;
        format[i] = (int32_t)bindings[i].texture->layout.format;
        filter[i] = (int32_t)bindings[i].filter;
        repeats[i] = bindings[i].repeats;
    }
    give(p, "zsChannelShape", shape, TOY_CHANNELS);
    give(p, "zsChannelFormat", format, TOY_CHANNELS);
    give(p, "zsChannelFilter", filter, TOY_CHANNELS);
    give(p, "zsChannelRepeats", repeats, TOY_CHANNELS);
}

static void give_sizes(program *p, const texture_binding *bindings, uniform_giver *give) {
    struct {
        int32_t width, height, depth, last_level;
    } sizes[TOY_CHANNELS] = {0};
    float resolutions[TOY_CHANNELS][3] = {0};
    int32_t starts[TOY_CHANNELS][MAX_LEVELS] = {0};
    for (size_t i = 0; i < TOY_CHANNELS; i++) {
        const device_texture *t = bindings[i].texture;
        if (!t) continue;
        sizes[i].width = t->layout.width;
        sizes[i].height = t->layout.height;
        sizes[i].depth = t->layout.depth;
        sizes[i].last_level = last_level(t);
        resolutions[i][0] = (float)t->layout.width;
        resolutions[i][1] = (float)t->layout.height;
        resolutions[i][2] = t->layout.shape == TEXTURE_VOLUME ? (float)t->layout.depth : 1;
        for (int level = 0; level <= sizes[i].last_level; level++) starts[i][level] = (int32_t)texels_before(t, level);
    }
    give(p, "zsChannelSize", sizes, TOY_CHANNELS * 4);
    give(p, "iChannelResolution", resolutions, TOY_CHANNELS * 3);
    give(p, "zsLevelStart", starts, TOY_CHANNELS * MAX_LEVELS);
}

void texture_fix_channels(program *p, const texture_binding bindings[TOY_CHANNELS], bool sizes_are_final) {
    give_modes(p, bindings, program_fix);
    if (sizes_are_final) give_sizes(p, bindings, program_fix);
}

void texture_bind_channels(program *p, const texture_binding bindings[TOY_CHANNELS]) {
    static const char *const resources[TOY_CHANNELS] = {"zsTexels0", "zsTexels1", "zsTexels2", "zsTexels3"};
    give_sizes(p, bindings, program_set);
    for (size_t i = 0; i < TOY_CHANNELS; i++)
        if (bindings[i].texture) program_bind(p, resources[i], bindings[i].texture->buffer);
}

program *texture_mipmapper_new(arena *a, zs_device *device) {
    program *p = program_new(a, "glsl/texture/mipmap.glsl", NULL);
    program_add_kernel(p, "zsShrink");
    program_compile(p, device);
    return p;
}

bool texture_queue_mipmap(program *mipmapper, const device_texture *t, queue *q, zs_error *error) {
    const texture_binding bindings[TOY_CHANNELS] = {{t, TOY_MIPMAP, false}};
    give_modes(mipmapper, bindings, program_set);
    texture_bind_channels(mipmapper, bindings);
    program_bind(mipmapper, "zsCoarser", t->buffer);
    for (int level = 1; level <= last_level(t); level++) {
        texture coarser = level_layout(t->layout, level);
        program_set_int(mipmapper, "zsCoarserLevel", level);
        if (!queue_add(q, mipmapper, 0, (zs_rect){0, 0, coarser.width, coarser.height * coarser.depth}, error))
            return false;
    }
    return true;
}
