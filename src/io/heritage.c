/* Compares a few bands that another release saved with the same bands as this one renders them. */
#include "io/heritage.h"

#include <math.h>

enum { MOST_WITNESSES = 4, BLOCK = 8 };

/* From 0 to 1 for a displayed value. Light, depth and position are squeezed into as much, on each side of 0. */
static double value_at(const stamp *s, const uint8_t *row, size_t index) {
    if (!s->linear) return row[s->bits == 16 ? 2 * index : index] / 255.0;
    double value = ((const float *)row)[index];
    return isnan(value) ? 0 : copysign(1 - 1 / (1 + fabs(value)), value);
}

/* The root mean square over blocks of pixels, in levels of 255. Dither, sampling and JPEG hardly move a block's mean.
 */
static double difference(arena *a, const stamp *s, int height, const uint8_t *saved, const uint8_t *fresh) {
    size_t channels = (size_t)stamp_channels(s), width = (size_t)s->region.width, stride = stamp_row_bytes(s);
    size_t across = ((width - 1) / BLOCK + 1) * channels, count = (((size_t)height - 1) / BLOCK + 1) * across;
    double *sums = NEW_ARRAY(a, double, count), squares = 0;
    for (size_t y = 0; y < (size_t)height; y++)
        for (size_t i = 0; i < width * channels; i++)
            sums[y / BLOCK * across + i / channels / BLOCK * channels + i % channels] +=
                value_at(s, saved + y * stride, i) - value_at(s, fresh + y * stride, i);
    for (size_t i = 0; i < count; i++) squares += sums[i] * sums[i];
    return 255 * sqrt(squares / (double)count) / (MIN(width, BLOCK) * MIN(height, BLOCK));
}

static bool is_saved(const sink *s, long number) {
    return s->journal ? journal_has(s->journal, "band", number) : s->kept[number / s->frame_bands];
}

static bool load_saved(const sink *s, long number, uint8_t *rows) {
    size_t stride = stamp_row_bytes(&s->params.stamp);
    band b = sink_band(s, number);
    if (s->journal) return journal_load_band(s->journal, number, rows, stride * (size_t)b.rect.height);
    char name[PATH_MAX];
    zs_error error;
    still *p = target_name(&s->params.target, b.frame, name, &error) ? still_open(name, &error) : NULL;
    bool ok = p && still_read(p, rows, 0, b.rect.y - s->params.stamp.region.y, &error) &&
              still_read(p, rows, stride, b.rect.height, &error);
    still_destroy(p);
    return ok;
}

static bool report(void *output, double done __attribute__((unused))) { return output_report(output, 0); }

void heritage_check(arena *a, source *from, sink *to) {
    if (!to->inherited) return;
    const stamp *s = &to->params.stamp;
    LIST(long) saved = {0};
    for (long n = 0; n < sink_band_count(to); n++)
        if (is_saved(to, n)) PUSH(a, saved, n);

    size_t pixels = sink_band_pixels(to), witnesses = MIN(saved.count, MOST_WITNESSES), agreed = 0;
    uint8_t *old = arena_alloc(a, pixels, stamp_pixel_bytes(s)), *fresh = arena_alloc(a, pixels, stamp_pixel_bytes(s));
    void *raw = arena_alloc(a, pixels, from->raw_pixel_bytes);
    bool rounded = to->params.target.codec == &jpeg_codec && !to->journal;
    double allowed = 1 + (rounded ? 60.0 / to->params.output.quality : 0);
    for (size_t i = 0; i < witnesses; i++) {
        long number = saved.items[i ? i * (saved.count - 1) / (witnesses - 1) : 0];
        if (!load_saved(to, number, old)) continue; /* a crash may have cut it short */
        band b = sink_band(to, number);
        zs_error error;
        if (!from->make(from, &b, raw, (band_progress){report, &to->params.output}, &error)) arena_fail_with(a, &error);
        from->pack(from, &b, raw, fresh);
        if (difference(a, s, b.rect.height, old, fresh) > allowed)
            arena_fail(a, ZS_ERROR_IO,
                       "cannot resume: another version of zeroset saved frame %d, which looks different now. Leave "
                       "out --resume to start afresh.",
                       b.frame);
        agreed++;
    }
    if (!agreed)
        arena_fail(a, ZS_ERROR_IO,
                   "cannot resume: another version of zeroset saved this work, and left no picture to check it by. "
                   "Leave out --resume to start afresh.");
    output_notice(&to->params.output, "another version of zeroset began this work, and its pictures look the same");
}
