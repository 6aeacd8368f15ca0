/* Renders bands: each frame's time and camera, motion blur, and the layers of an EXR. */
#include "io/exposure.h"

#include "io/pixels.h"

enum { MOST_LAYERS = 3 };

typedef struct exposure {
    source source;
    const zs_job *job;
    const stamp *stamp;
    pool *threads;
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

/* Work on a band that threads share by rows. */
typedef struct pass {
    const exposure *exposure;
    const band *band;
    const void *from;
    void *to;
} pass;

static void run_pass(pool_task *task, pass p) { pool_run(p.exposure->threads, (size_t)p.band->rect.height, task, &p); }

static bool accumulate_row(void *data, size_t row, int thread __attribute__((unused))) {
    const pass *p = data;
    const exposure *e = p->exposure;
    size_t width = (size_t)p->band->rect.width;
    rgba *sum = (rgba *)p->to + row * width;
    pixels_accumulate(sum, e->instant + row * width, width, e->curve, e->passes_done == 1);
    if (e->passes_done == e->job->shutter_samples) pixels_average(sum, width, e->curve, e->passes_done);
    return true;
}

static bool render_blurred(exposure *e, const band *b, rgba *sum, zs_error *error) {
    int count = e->job->shutter_samples;
    for (int i = 0; i < count; i++) {
        if (!render(e, e->color, b, ((i + 0.5) / count - 0.5) * e->job->shutter / 360, e->instant, error)) return false;
        run_pass(accumulate_row, (pass){e, b, .to = sum});
    }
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

static bool pack_row(void *data, size_t row, int thread __attribute__((unused))) {
    const pass *p = data;
    const stamp *s = p->exposure->stamp;
    size_t first = row * (size_t)s->region.width;
    uint8_t *to = (uint8_t *)p->to + row * stamp_row_bytes(s);
    switch (p->exposure->job->renderer.format) {
    case ZS_FORMAT_RGBA8:
    case ZS_FORMAT_DITHERED: pixels_pack_bytes((const uint8_t *)p->from + 4 * first, s, to); break;
    case ZS_FORMAT_DISPLAY: pixels_quantize((const rgba *)p->from + first, p->band->rect.y + (int)row, s, to); break;
    case ZS_FORMAT_LINEAR:
        pixels_interleave((const rgba *)p->from + first, band_pixels(p->band), s, (float *)to);
        break;
    }
    return true;
}

static void pack(const source *self, const band *b, const void *raw, uint8_t *rows) {
    run_pass(pack_row, (pass){(const exposure *)self, b, raw, rows});
}

const char *exposure_notice(const source *self) { return zs_renderer_get_notice(((const exposure *)self)->color); }

static void release(void *data) {
    exposure *e = data;
    zs_renderer_destroy(e->color);
    for (int i = 0; i < e->layer_count; i++) zs_renderer_destroy(e->layers[i]);
}

static zs_renderer *compile(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params) {
    zs_error error;
    zs_renderer *renderer = zs_renderer_create(scene, device, params, &error);
    if (!renderer) arena_fail_with(a, &error);
    return renderer;
}

source *exposure_new(arena *a, const zs_scene *scene, zs_device *device, const zs_job *job, const sink *to) {
    exposure *e = NEW(a, exposure);
    *e = (exposure){{make, .pack = pack}, job, &to->params.stamp, to->threads, .passes = 1};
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
        e->instant = NEW_ARRAY(a, rgba, sink_band_pixels(to));
        e->curve = e->stamp->linear ? NULL : shutter_curve_new(a);
        e->passes = job->shutter_samples;
    }
    e->passes += e->layer_count;
    bool bytes = job->renderer.format == ZS_FORMAT_RGBA8 || job->renderer.format == ZS_FORMAT_DITHERED;
    e->source.raw_pixel_bytes = bytes ? 4 : sizeof(rgba) * (size_t)(1 + e->layer_count);
    return &e->source;
}
