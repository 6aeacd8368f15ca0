/* Arithmetic on rendered pixels. */
#include "io/pixels.h"

#include <math.h>
#include <string.h>

#include "base/srgb.h"

typedef int32_t levels __attribute__((vector_size(16)));

void pixels_pack_bytes(const uint8_t *from, const stamp *s, uint8_t *row) {
    size_t last = (size_t)s->region.width - 1;
    if (s->alpha) {
        memcpy(row, from, 4 * last + 4);
        return;
    }
    for (size_t i = 0; i < last; i++) memcpy(row + 3 * i, from + 4 * i, 4); /* one move, which the next overlaps */
    memcpy(row + 3 * last, from + 4 * last, 3);
}

/* The pattern of zsDither(), for what is rounded after rendering: motion blur, and 16 bits. */
static float dither_threshold(uint32_t x, uint32_t y) {
    uint32_t phase = x * 3242174889U + y * 2447445414U;
    return 0.02F + 0.96F / 16777216 * (float)(int32_t)(phase >> 8);
}

/* NaN becomes 0. */
static levels to_levels(rgba value, float top) {
    rgba ceiling = {top, top, top, top};
    levels high = value > ceiling, inside = (value > 0) & ~high;
    return __builtin_convertvector((rgba)(((levels)value & inside) | ((levels)ceiling & high)), levels);
}

void pixels_quantize(const rgba *from, int y, const stamp *s, uint8_t *row) {
    const float top = s->bits == 8 ? 255 : 65535;
    const bool wide = s->bits > 8, alpha = s->alpha, dither = s->color;
    for (int x = s->region.x, end = x + s->region.width; x < end; x++) {
        float threshold = dither ? dither_threshold((uint32_t)x, (uint32_t)y) : 0.5F;
        levels level = to_levels(*from++ * top + (rgba){threshold, threshold, threshold, 0.5F}, top);
#pragma GCC unroll 4
        for (int c = 0; c < 4; c++) {
            if (c == 3 && !alpha) break;
            if (wide) *row++ = (uint8_t)(level[c] >> 8);
            *row++ = (uint8_t)level[c];
        }
    }
}

static float *put(float *row, rgba value, int count) {
    memcpy(row, &value, (size_t)count * sizeof *row);
    return row + count;
}

void pixels_interleave(const rgba *from, size_t plane, const stamp *s, float *row) {
    /* Light that is too bright for a half would become infinite, and spread through any filter. */
    const float most = s->color && s->bits == 16 ? 65504 : INFINITY;
    const bool alpha = s->alpha, weighted = alpha && s->color;
    const unsigned layers = s->layers;
    for (const rgba *end = from + s->region.width; from < end; from++) {
        const rgba *layer = from;
        rgba color = weighted ? *from * (rgba){(*from)[3], (*from)[3], (*from)[3], 1} : *from;
        levels high = color > most, low = color < -most;
        color = (rgba)(((levels)color & ~(high | low)) | (high & (levels)((rgba){0} + most)) |
                       (low & (levels)((rgba){0} - most)));
        row = alpha ? put(row, color, 4) : put(row, color, 3);
        if (layers & ZS_LAYER_DEPTH) row = put(row, *(layer += plane), 1);
        if (layers & ZS_LAYER_NORMAL) row = put(row, *(layer += plane), 3);
        if (layers & ZS_LAYER_POSITION) row = put(row, layer[plane], 3);
    }
}

enum { CURVE_STEPS = 1024 };

/* sRGB to linear (IEC 61966-2-1), to be interpolated: it is needed for every pixel of every instant. */
struct shutter_curve {
    float linear[CURVE_STEPS + 2];
};

shutter_curve *shutter_curve_new(arena *a) {
    shutter_curve *curve = NEW(a, shutter_curve);
    for (size_t i = 0; i < COUNT_OF(curve->linear); i++)
        curve->linear[i] = (float)srgb_to_linear((double)i / CURVE_STEPS);
    return curve;
}

static float to_linear(const shutter_curve *curve, float shown) {
    float place = (shown > 0 ? MIN(shown, 1) : 0) * CURVE_STEPS;
    const float *below = curve->linear + (int)place;
    return below[0] + (below[1] - below[0]) * (place - (float)(int)place);
}

static float to_shown(float v) { return v <= 0.0031308F ? 12.92F * v : 1.055F * powf(v, 1 / 2.4F) - 0.055F; }

void pixels_accumulate(rgba *sum, const rgba *from, size_t count, const shutter_curve *curve, bool first) {
    for (size_t i = 0; i < count; i++) {
        rgba light = from[i];
        for (int c = 0; c < 3; c++) light[c] = (curve ? to_linear(curve, light[c]) : light[c]) * light[3];
        sum[i] = first ? light : sum[i] + light;
    }
}

void pixels_average(rgba *sum, size_t count, const shutter_curve *curve, int instants) {
    for (size_t i = 0; i < count; i++) {
        for (int c = 0; c < 3; c++) {
            float light = sum[i][3] > 0 ? sum[i][c] / sum[i][3] : 0;
            sum[i][c] = curve ? to_shown(light) : light;
        }
        sum[i][3] /= (float)instants;
    }
}
