/* Arithmetic on rendered pixels. */
#include "io/pixels.h"

#include <math.h>
#include <string.h>

typedef int32_t levels __attribute__((vector_size(16)));

void pixels_pack_bytes(const uint8_t *from, size_t count, const stamp *s, uint8_t *rows) {
    if (s->alpha) memcpy(rows, from, 4 * count);
    else
        for (size_t i = 0; i < count; i++) memcpy(rows + 3 * i, from + 4 * i, 3);
}

/* Rounding thresholds from the R2 sequence (Roberts, 2018), whose error has little low frequency. They depend on the
 * place in the whole picture alone, so regions agree with it, and stay clear of 0 and 1, so exact levels stay flat. */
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

void pixels_quantize(const rgba *from, zs_rect rect, const stamp *s, uint8_t *rows) {
    const float top = s->bits == 8 ? 255 : 65535;
    const bool wide = s->bits > 8, alpha = s->alpha, dither = s->color;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            float threshold = dither ? dither_threshold((uint32_t)x, (uint32_t)y) : 0.5F;
            levels level = to_levels(*from++ * top + (rgba){threshold, threshold, threshold, 0.5F}, top);
#pragma GCC unroll 4
            for (int c = 0; c < 4; c++) {
                if (c == 3 && !alpha) break;
                if (wide) *rows++ = (uint8_t)(level[c] >> 8);
                *rows++ = (uint8_t)level[c];
            }
        }
    }
}

static float *put(float *row, rgba value, int count) {
    for (int c = 0; c < count; c++) *row++ = value[c];
    return row;
}

void pixels_interleave(const rgba *planes, size_t count, const stamp *s, float *rows) {
    const float largest_half = 65504;
    for (size_t i = 0; i < count; i++) {
        const rgba *plane = planes + i;
        rgba color = *plane;
        for (int c = 0; s->color && c < 3; c++) {
            if (s->alpha) color[c] *= color[3];
            if (s->bits == 16 && color[c] > largest_half) color[c] = largest_half;
        }
        rows = put(rows, color, 3 + s->alpha);
        if (s->layers & ZS_LAYER_DEPTH) rows = put(rows, *(plane += count), 1);
        if (s->layers & ZS_LAYER_NORMAL) rows = put(rows, *(plane += count), 3);
        if (s->layers & ZS_LAYER_POSITION) rows = put(rows, plane[count], 3);
    }
}

enum { CURVE_STEPS = 1024 };

/* sRGB to linear (IEC 61966-2-1), to be interpolated: it is needed for every pixel of every instant. */
struct shutter_curve {
    float linear[CURVE_STEPS + 2];
};

shutter_curve *shutter_curve_new(arena *a) {
    shutter_curve *curve = NEW(a, shutter_curve);
    for (size_t i = 0; i < COUNT_OF(curve->linear); i++) {
        double v = (double)i / CURVE_STEPS;
        curve->linear[i] = (float)(v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4));
    }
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
