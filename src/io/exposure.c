/* Renders bands: each frame's time and camera, motion blur, and the layers of an EXR. */
#include "io/exposure.h"

#include "io/pixels.h"

enum { MOST_LAYERS = 3 };

typedef struct exposure {
    source source;
    const zs_job *job;
    const stamp *stamp;
    zs_renderer *color, *layers[MOST_LAYERS];
    int layer_count;
    rgba *instant; /* one of the pictures that motion blur averages */
    shutter_curve *curve;
    band_progress progress;
    int passes, passes_done; /* calls of zs_render() in a band */
} exposure;

static bool report(void *user, double done) {
    const exposure *e = user;
    return e->progress.report(e->progress.user, (e->passes_done + done) / e->passes);
}

/* Renders a band as it is `offset` frames after its own time. */
static bool render(exposure *e, zs_renderer *renderer, const band *b, double offset, void *pixels, zs_error *error) {
    zs_frame frame = e->job->frame;
    frame.region = b->rect;
    frame.progress = report;
    frame.user = e;
    if (e->job->turntable) {
        int period = e->stamp->film_frames;
        frame.orbit += (float)(360 * (b->frame % period + offset) / period);
    } else {
        frame.number += b->frame;
        frame.time += (b->frame + offset) / frame.fps;
    }
    bool ok = zs_render(renderer, &frame, pixels, error);
    e->passes_done++;
    return ok;
}

static size_t band_pixels(const band *b) { return (size_t)b->rect.width * (size_t)b->rect.height; }

static bool render_blurred(exposure *e, const band *b, rgba *sum, zs_error *error) {
    int count = e->job->shutter_samples;
    for (int i = 0; i < count; i++) {
        if (!render(e, e->color, b, ((i + 0.5) / count - 0.5) * e->job->shutter / 360, e->instant, error)) return false;
        pixels_accumulate(sum, e->instant, band_pixels(b), e->curve, i == 0);
    }
    pixels_average(sum, band_pixels(b), e->curve, count);
    return true;
}

/* The raw band is the colour, and then each layer, as whole planes. */
static bool make(source *self, const band *b, void *raw, band_progress progress, zs_error *error) {
    exposure *e = (exposure *)self;
    e->progress = progress;
    e->passes_done = 0;
    if (!(e->instant ? render_blurred(e, b, raw, error) : render(e, e->color, b, 0, raw, error))) return false;
    for (int i = 0; i < e->layer_count; i++)
        if (!render(e, e->layers[i], b, 0, (rgba *)raw + (size_t)(i + 1) * band_pixels(b), error)) return false;
    return true;
}

static void pack(const source *self, const band *b, const void *raw, uint8_t *rows) {
    const exposure *e = (const exposure *)self;
    switch (e->job->renderer.format) {
    case ZS_FORMAT_RGBA8: pixels_pack_bytes(raw, band_pixels(b), e->stamp, rows); break;
    case ZS_FORMAT_DISPLAY: pixels_quantize(raw, b->rect, e->stamp, rows); break;
    case ZS_FORMAT_LINEAR: pixels_interleave(raw, band_pixels(b), e->stamp, (float *)rows); break;
    }
}

static void release(void *data) {
    exposure *e = data;
    zs_renderer_destroy(e->color);
    for (int i = 0; i < e->layer_count; i++) zs_renderer_destroy(e->layers[i]);
}

static zs_renderer *compile(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params) {
    zs_error error;
    zs_renderer *renderer = zs_renderer_create(scene, device, params, &error);
    if (!renderer) fail_with(a, &error);
    return renderer;
}

source *exposure_new(arena *a, const zs_scene *scene, zs_device *device, const zs_job *job, const sink *to) {
    exposure *e = NEW(a, exposure);
    *e = (exposure){{make, .pack = pack}, job, &to->params.stamp, .passes = 1};
    arena_defer(a, release, e);
    e->color = compile(a, scene, device, &job->renderer);

    /* A layer takes the one ray through the pixel's centre: an average across an edge would be a place where nothing
     * is. The order is that of the zs_layer flags. */
    static const zs_show shows[MOST_LAYERS] = {ZS_SHOW_DEPTH, ZS_SHOW_NORMAL, ZS_SHOW_POSITION};
    for (int i = 0; i < MOST_LAYERS; i++) {
        if (!(job->layers & 1U << i)) continue;
        zs_renderer_params params = job->renderer;
        params.show = shows[i];
        params.samples = 1;
        params.tonemap = NULL;
        params.background = NULL;
        params.transparent = false;
        e->layers[e->layer_count] = compile(a, scene, device, &params);
        e->layer_count++;
    }
    if (job->shutter > 0) {
        e->instant = NEW_ARRAY(a, rgba, (size_t)job->frame.region.width * (size_t)to->band_rows);
        e->curve = e->stamp->linear ? NULL : shutter_curve_new(a);
        e->passes = job->shutter_samples;
    }
    e->passes += e->layer_count;
    e->source.raw_pixel_bytes =
        job->renderer.format == ZS_FORMAT_RGBA8 ? 4 : sizeof(rgba) * (size_t)(1 + e->layer_count);
    return &e->source;
}
