/* Making and converting textures in memory. */
#include "shadertoy/texture.h"

#include <math.h>
#include <string.h>

#include "base/srgb.h"

texture *texture_new(arena *a, texture like) {
    like.words = NEW_ARRAY(a, ir_word, texture_texels(&like) * texture_texel_words(&like));
    return arena_copy(a, &like, 1, sizeof like);
}

void texture_get(const texture *t, size_t texel, float rgba[4]) {
    for (size_t c = 0; c < 4; c++) {
        if (t->format == TEXTURE_BYTES) rgba[c] = (float)(t->words[texel].u >> 8 * c & 255) / 255;
        else if (t->format == TEXTURE_FLOATS) rgba[c] = t->words[4 * texel + c].f;
        else rgba[c] = c == 0 ? t->words[texel].f : (float)(c == 3);
    }
}

void texture_set(texture *t, size_t texel, const float rgba[4]) {
    if (t->format == TEXTURE_FLOATS) {
        memcpy(&t->words[4 * texel], rgba, 4 * sizeof *rgba);
    } else if (t->format == TEXTURE_RED) {
        t->words[texel].f = rgba[0];
    } else {
        t->words[texel].u = 0;
        for (int c = 0; c < 4; c++) t->words[texel].u |= (uint32_t)lrintf(255 * fminf(fmaxf(rgba[c], 0), 1)) << 8 * c;
    }
}

/* A copy in another format, with `curve`, unless it is NULL, applied to each colour. */
static texture *mapped(arena *a, const texture *t, texture_format format, double (*curve)(double)) {
    texture like = *t;
    like.format = format;
    texture *copy = texture_new(a, like);
    for (size_t i = 0; i < texture_texels(t); i++) {
        float rgba[4];
        texture_get(t, i, rgba);
        for (int c = 0; curve && c < 3; c++) rgba[c] = (float)curve(rgba[c]);
        texture_set(copy, i, rgba);
    }
    return copy;
}

texture *texture_converted(arena *a, const texture *t, texture_format format) { return mapped(a, t, format, NULL); }

texture *texture_decoded_from_srgb(arena *a, const texture *t) {
    return mapped(a, t, t->format == TEXTURE_RED ? TEXTURE_RED : TEXTURE_FLOATS, srgb_to_linear);
}

static void swap_words(ir_word *these, ir_word *those, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ir_word kept = these[i];
        these[i] = those[i];
        those[i] = kept;
    }
}

void texture_flip(texture *t) {
    size_t row = (size_t)t->width * texture_texel_words(t), height = (size_t)t->height, slice = row * height;
    for (ir_word *first = t->words; first < t->words + slice * (size_t)t->depth; first += slice)
        for (size_t y = 0; y < height / 2; y++) swap_words(first + y * row, first + (height - 1 - y) * row, row);
    if (t->shape == TEXTURE_CUBE) swap_words(t->words + 2 * slice, t->words + 3 * slice, slice);
}
