/* Textures in memory: read from files, or generated. Every function here fails through its arena. */
#ifndef SHADERTOY_TEXTURE_H
#define SHADERTOY_TEXTURE_H

#include "ir/ir.h"

/* glsl/texture/texels.glsl has the same numbers. */
typedef enum texture_shape { TEXTURE_FLAT, TEXTURE_CUBE, TEXTURE_VOLUME } texture_shape;
typedef enum texture_format {
    TEXTURE_NONE,
    TEXTURE_BYTES,  /* a word a texel, red in its lowest byte */
    TEXTURE_RED,    /* one float */
    TEXTURE_FLOATS, /* four floats */
} texture_format;

enum { CUBE_FACES = 6, TEXTURE_MAX_SIDE = 16384 };

/* Rows follow one another, and then slices or faces. A picture's first row is its top, as in its file. */
typedef struct texture {
    texture_shape shape;
    texture_format format;
    int width, height, depth;
    ir_word *words; /* NULL where only the layout matters */
} texture;

static inline size_t texture_texel_words(const texture *t) { return t->format == TEXTURE_FLOATS ? 4 : 1; }
static inline size_t texture_texels(const texture *t) {
    return (size_t)t->width * (size_t)t->height * (size_t)t->depth;
}

/* texture.c. A new texture has the layout of `like`, and zeros. */
texture *texture_new(arena *a, texture like);
void texture_get(const texture *t, size_t texel, float rgba[4]);
void texture_set(texture *t, size_t texel, const float rgba[4]);
texture *texture_converted(arena *a, const texture *t, texture_format format);
texture *texture_decoded_from_srgb(arena *a, const texture *t);

/* Turns each slice or face upside down. The top and bottom faces of a cube change places too. */
void texture_flip(texture *t);

/* decode.c: a PNG or JPEG picture, or a volume in Shadertoy's .bin format, whatever the file's name. */
texture *texture_decode(arena *a, const char *path, const text *bytes);

/* generate.c: the same texels every time. `like` gives the layout. */
texture *texture_white_noise(arena *a, texture like);
texture *texture_blue_noise(arena *a, texture like);
texture *texture_bayer(arena *a, texture like);
texture *texture_silence(arena *a);
texture *texture_placeholder(arena *a, texture_shape shape, uint64_t seed);

#endif
