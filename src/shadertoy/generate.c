/* Textures that stand in for the site's own: its noise, its silence, and pictures that are missing. */
#include <math.h>

#include "shadertoy/texture.h"

/* The finaliser of SplitMix64 (Steele, Lea and Flood, 2014), as a number from 0 to 1. */
static float hash(uint64_t n) {
    n = (n + 1) * UINT64_C(0x9e3779b97f4a7c15);
    n = (n ^ n >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    n = (n ^ n >> 27) * UINT64_C(0x94d049bb133111eb);
    return (float)(n >> 40) / 16777216.0F;
}

/* The texel at a position that wraps round. The sides are powers of two. */
static size_t wrapped(const texture *t, int x, int y) {
    return (size_t)(y & (t->height - 1)) * (size_t)t->width + (size_t)(x & (t->width - 1));
}

static float random_byte(size_t texel, size_t channel) { return floorf(256 * hash(4 * texel + channel)) / 255; }

/* In the site's flat noise, green and alpha are red and blue moved by (37, 17). Shaders count on that to get two
 * slices of three-dimensional noise from one lookup. */
texture *texture_white_noise(arena *a, texture like) {
    texture *t = texture_new(a, like);
    for (size_t i = 0; i < texture_texels(t); i++) {
        float rgba[4] = {random_byte(i, 0), random_byte(i, 1), random_byte(i, 2), random_byte(i, 3)};
        if (t->shape == TEXTURE_FLAT) {
            size_t moved = wrapped(t, (int)i % t->width - 37, (int)i / t->width - 17);
            rgba[1] = random_byte(moved, 0);
            rgba[3] = random_byte(moved, 2);
        }
        texture_set(t, i, rgba);
    }
    return t;
}

enum { DETAIL_LEVELS = 2 * 12 * 255 + 1 };

/* Each texel less a blur of its neighbours, made positive. */
static void take_detail(const texture *t, const uint8_t *bytes, uint16_t *detail) {
    for (int y = 0; y < t->height; y++) {
        const uint8_t *up = bytes + wrapped(t, 0, y - 1), *row = bytes + wrapped(t, 0, y),
                      *down = bytes + wrapped(t, 0, y + 1);
        for (int x = 0; x < t->width; x++) {
            size_t left = wrapped(t, x - 1, 0), right = wrapped(t, x + 1, 0);
            int around =
                2 * (row[left] + row[right] + up[x] + down[x]) + up[left] + up[right] + down[left] + down[right];
            *detail++ = (uint16_t)(12 * (row[x] + 255) - around);
        }
    }
}

/* Replaces each value by its rank, scaled to a byte. */
static void equalise(const uint16_t *detail, uint8_t *bytes, size_t count) {
    uint32_t rank[DETAIL_LEVELS + 1] = {0};
    for (size_t i = 0; i < count; i++) rank[detail[i] + 1]++;
    for (size_t level = 1; level < DETAIL_LEVELS; level++) rank[level] += rank[level - 1];
    for (size_t i = 0; i < count; i++) bytes[i] = (uint8_t)(rank[detail[i]]++ / (uint32_t)(count / 256));
}

/* White noise, in turns robbed of its low frequencies and made uniform again. */
texture *texture_blue_noise(arena *a, texture like) {
    texture *t = texture_new(a, like);
    size_t count = texture_texels(t);
    uint8_t *bytes = NEW_ARRAY(a, uint8_t, count);
    uint16_t *detail = NEW_ARRAY(a, uint16_t, count);
    for (size_t channel = 0; channel < 4; channel++) {
        for (size_t i = 0; i < count; i++) bytes[i] = (uint8_t)(256 * hash(4 * i + channel));
        for (int round = 0; round < 2; round++) {
            take_detail(t, bytes, detail);
            equalise(detail, bytes, count);
        }
        for (size_t i = 0; i < count; i++) t->words[i].u |= (uint32_t)bytes[i] << 8 * channel;
    }
    return t;
}

/* Bayer's ordered dither (1973): the bits of x ^ y and y, interleaved and reversed. */
texture *texture_bayer(arena *a, texture like) {
    texture *t = texture_new(a, like);
    for (int y = 0; y < t->height; y++)
        for (int x = 0; x < t->width; x++) {
            int order = 0;
            for (int bit = 1; bit < t->width; bit *= 2) order = 4 * order + 2 * !!((x ^ y) & bit) + !!(y & bit);
            t->words[wrapped(t, x, y)].f = (float)order * 256 / (float)texture_texels(t) / 255;
        }
    return t;
}

/* The first row is the spectrum, and the second the wave, which rests at the middle of a byte. */
texture *texture_silence(arena *a) {
    texture *t = texture_new(a, (texture){.format = TEXTURE_RED, .width = 512, .height = 2, .depth = 1});
    for (int x = 0; x < t->width; x++) t->words[wrapped(t, x, 1)].f = 128.0F / 255;
    return t;
}

static float blend(float from, float to, float share) { return from + (to - from) * share; }
static float ease(float t) { return t * t * (3 - 2 * t); }

/* Value noise that repeats after `cells`, a power of two. */
static float value_noise(float u, float v, uint64_t cells, uint64_t seed) {
    float x = u * (float)cells, y = v * (float)cells, corners[4];
    for (uint64_t i = 0; i < 4; i++) {
        uint64_t column = ((uint64_t)x + i % 2) & (cells - 1), row = ((uint64_t)y + i / 2) & (cells - 1);
        corners[i] = hash(seed + (cells + row) * cells + column);
    }
    float across = ease(x - truncf(x));
    return blend(blend(corners[0], corners[1], across), blend(corners[2], corners[3], across), ease(y - truncf(y)));
}

static float mottle(float u, float v, uint64_t seed) {
    float sum = 0, weight = 0.36F;
    for (uint64_t cells = 4; cells <= 128; cells *= 2) {
        sum += weight * (value_noise(u, v, cells, seed) - 0.5F);
        weight *= 0.7F;
    }
    return 0.5F + 1.2F * sum;
}

/* Mottled stone that tiles, tinted by the seed. */
static void stone(float u, float v, uint64_t seed, float rgba[4]) {
    float shade = mottle(u, v, seed), patch = value_noise(u, v, 4, ~seed);
    for (uint64_t c = 0; c < 3; c++)
        rgba[c] = shade * blend(1.1F - 0.2F * (float)c, 0.6F + 0.5F * hash(seed + c), patch);
}

/* Sky over ground, by height alone, so that the faces meet. */
static void horizon(float u, float v, int face, float rgba[4]) {
    static const float zenith[] = {0.25F, 0.45F, 0.8F}, haze[] = {0.9F, 0.88F, 0.85F}, ground[] = {0.25F, 0.22F, 0.18F};
    float x = 2 * u - 1, y = 1 - 2 * v;
    float height = (face == 2 ? 1 : face == 3 ? -1 : y) / sqrtf(1 + x * x + y * y);
    for (int c = 0; c < 3; c++)
        rgba[c] = height > 0 ? blend(haze[c], zenith[c], sqrtf(height)) : blend(ground[c], haze[c], expf(12 * height));
}

texture *texture_placeholder(arena *a, texture_shape shape, uint64_t seed) {
    if (shape == TEXTURE_VOLUME) return texture_white_noise(a, (texture){shape, TEXTURE_BYTES, 32, 32, 32, NULL});
    int side = shape == TEXTURE_CUBE ? 128 : 512;
    texture *t =
        texture_new(a, (texture){shape, TEXTURE_BYTES, side, side, shape == TEXTURE_CUBE ? CUBE_FACES : 1, NULL});
    for (int i = 0; i < side * side * t->depth; i++) {
        int row = i / side;
        float u = ((float)(i % side) + 0.5F) / (float)side, v = ((float)(row % side) + 0.5F) / (float)side;
        float rgba[4] = {0, 0, 0, 1};
        if (shape == TEXTURE_CUBE) horizon(u, v, row / side, rgba);
        else stone(u, v, seed, rgba);
        texture_set(t, (size_t)i, rgba);
    }
    return t;
}
