/* zs_renderer: checks what the caller asks for, once, and has a painter draw it. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/given.h"
#include "render/painter.h"
#include "render/scene.h"

enum {
    MAX_SIDE = 1 << 16,
    MAX_SAMPLES = 1 << 16,
    DEFAULT_FPS = 30,
    MAX_BAND_PIXELS = 1 << 23, /* at four words each, the largest buffer that every Vulkan device can bind */
};

struct zs_renderer {
    arena *arena;
    const zs_scene *scene;
    zs_device *device;
    zs_renderer_params params;
    painter *painter;
    queue *queue;
    scratch *pixels;
    const char *notice;
};

static bool all_finite(const float *values, size_t count) {
    for (size_t i = 0; values && i < count; i++)
        if (!isfinite(values[i])) return false;
    return true;
}

bool painter_check_params(const zs_renderer_params *params, zs_error *error) {
    if ((unsigned)params->format > ZS_FORMAT_DITHERED) return error_set(error, ZS_ERROR_USAGE, "unknown pixel format");
    if ((unsigned)params->show > ZS_SHOW_SLICE) return error_set(error, ZS_ERROR_USAGE, "unknown thing to show");
    if ((unsigned)params->clip > ZS_CLIP_BOX) return error_set(error, ZS_ERROR_USAGE, "unknown clipping shape");
    if (params->samples < 0 || params->samples > MAX_SAMPLES)
        return error_set(error, ZS_ERROR_USAGE, "samples must be from 1 to %d, not %d", MAX_SAMPLES, params->samples);
    if (!isfinite(params->clip_size) || params->clip_size < 0)
        return error_set(error, ZS_ERROR_USAGE, "the clipping size must be positive, not %g", params->clip_size);
    for (int i = 0; params->background && i < 3; i++)
        if (!(params->background[i] >= 0 && params->background[i] <= 1))
            return error_set(error, ZS_ERROR_USAGE, "the background's components must be from 0 to 1");
    return true;
}

static void build(void *data) {
    zs_renderer *r = data;
    arena *a = r->arena;
    if (r->params.background) r->params.background = arena_copy(a, r->params.background, 3, sizeof(float));
    if (r->params.tonemap) r->params.tonemap = arena_printf(a, "%s", r->params.tonemap);
    r->queue = queue_new(a, r->device);
    r->pixels = scratch_new(a, r->device);
    r->painter = r->scene->kind == ZS_SCENE_SHADER ? shader_painter_new(a, r->scene, r->device, &r->params)
                                                   : field_painter_new(a, r->scene, r->device, &r->params);
}

zs_renderer *zs_renderer_create(const zs_scene *scene, zs_device *device, const zs_renderer_params *params,
                                zs_error *error) {
    if (!GIVEN(scene, error) || !GIVEN(device, error)) return NULL;
    if (params && !painter_check_params(params, error)) return NULL;
    zs_renderer *r = calloc(1, sizeof *r);
    if (!r) {
        error_set(error, ZS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *r = (zs_renderer){.arena = arena_create(error), .scene = scene, .device = device};
    if (params) r->params = *params;
    if (r->arena && arena_try(r->arena, build, r, error)) return r;
    zs_renderer_destroy(r);
    return NULL;
}

void zs_renderer_destroy(zs_renderer *renderer) {
    if (!renderer) return;
    arena_destroy(renderer->arena);
    free(renderer);
}

unsigned zs_renderer_get_inputs(const zs_renderer *renderer) { return renderer->painter->inputs; }

const char *zs_renderer_get_notice(const zs_renderer *renderer) { return renderer->notice; }

static bool check_size(const zs_frame *f, zs_error *error) {
    if (f->width < 1 || f->height < 1 || f->width > MAX_SIDE || f->height > MAX_SIDE)
        return error_set(error, ZS_ERROR_USAGE, "each side of a picture must be from 1 to %d pixels, not %dx%d",
                         MAX_SIDE, f->width, f->height);
    zs_rect r = f->region;
    if (r.x < 0 || r.y < 0 || r.width < 1 || r.height < 1 || r.width > f->width - r.x || r.height > f->height - r.y)
        return error_set(error, ZS_ERROR_USAGE, "the region of %dx%d at %d,%d is not inside the %dx%d picture", r.width,
                         r.height, r.x, r.y, f->width, f->height);
    return true;
}

static bool check_inputs(const zs_frame *f, zs_error *error) {
    if (!(fabs(f->time) <= FLT_MAX)) return error_set(error, ZS_ERROR_USAGE, "the time must be finite");
    if (f->number < 0) return error_set(error, ZS_ERROR_USAGE, "frames are numbered from 0, not %d", f->number);
    if (!(f->fps >= FLT_MIN && f->fps <= FLT_MAX))
        return error_set(error, ZS_ERROR_USAGE, "the frame rate must be positive, not %g", f->fps);
    if (!all_finite(f->mouse, 4)) return error_set(error, ZS_ERROR_USAGE, "the mouse position must be finite");
    if (!all_finite(f->date, 4)) return error_set(error, ZS_ERROR_USAGE, "the date must be finite");
    return true;
}

static bool check_camera(const zs_frame *f, zs_error *error) {
    if (!all_finite(f->eye, 3) || !all_finite(f->target, 3) || !isfinite(f->orbit))
        return error_set(error, ZS_ERROR_USAGE, "the camera's position must be finite");
    if (f->eye && f->target && f->eye[0] == f->target[0] && f->eye[1] == f->target[1] && f->eye[2] == f->target[2])
        return error_set(error, ZS_ERROR_USAGE, "the eye and the target are the same point");
    if (!(f->fov >= 0 && f->fov < 180))
        return error_set(error, ZS_ERROR_USAGE, "the field of view must be between 0 and 180 degrees, not %g", f->fov);
    return true;
}

static size_t words_per_pixel(zs_format format) {
    return format == ZS_FORMAT_DISPLAY || format == ZS_FORMAT_LINEAR ? 4 : 1;
}

static bool render_band(zs_renderer *r, const zs_frame *band, uint32_t *pixels, zs_error *error) {
    size_t words = (size_t)band->region.width * (size_t)band->region.height * words_per_pixel(r->params.format);
    device_buffer *buffer = scratch_reserve(r->pixels, words, error);
    if (!buffer) return false;
    if (!r->painter->draw(r->painter, band, buffer, r->queue, error)) {
        queue_clear(r->queue);
        return false;
    }
    if (!queue_run(r->queue, (device_progress){band->progress, band->user}, error)) return false;
    if (!pixels) return true;
    return r->device->ops->read(r->device, buffer, 0, words, pixels, error) &&
           (!r->painter->review || r->painter->review(r->painter, band, &r->notice, error));
}

/* A region too large for one buffer is drawn in bands of whole rows. */
static bool render_bands(zs_renderer *r, const zs_frame *frame, uint32_t *pixels, zs_error *error) {
    const zs_rect whole = frame->region;
    size_t row_words = (size_t)whole.width * words_per_pixel(r->params.format);
    int band_rows = MAX_BAND_PIXELS / whole.width;
    for (int row = 0; row < whole.height; row += band_rows) {
        zs_frame band = *frame;
        band.region.y += row;
        band.region.height = MIN(band_rows, whole.height - row);
        progress_part part = {frame, (double)row / whole.height, (double)band.region.height / whole.height};
        band.progress = progress_report_part;
        band.user = &part;
        if (!render_band(r, &band, pixels ? pixels + (size_t)row * row_words : NULL, error)) return false;
    }
    return true;
}

bool progress_report_part(void *part, double done) {
    const progress_part *p = part;
    return !p->frame->progress || p->frame->progress(p->frame->user, p->start + done * p->share);
}

bool painter_complete_frame(const zs_scene *scene, zs_frame *f, zs_error *error) {
    if (!f->region.x && !f->region.y && !f->region.width && !f->region.height)
        f->region = (zs_rect){0, 0, f->width, f->height};
    if (f->fps == 0) f->fps = DEFAULT_FPS;
    return check_size(f, error) && check_inputs(f, error) && check_camera(f, error) &&
           painter_check_settings(scene, f, error);
}

bool zs_render(zs_renderer *renderer, const zs_frame *frame, void *pixels, zs_error *error) {
    if (!GIVEN(renderer, error) || !GIVEN(frame, error)) return false;
    zs_frame f = *frame;
    return painter_complete_frame(renderer->scene, &f, error) && render_bands(renderer, &f, pixels, error);
}

bool zs_renderer_get_camera(zs_renderer *renderer, const zs_frame *frame, zs_camera *camera, zs_error *error) {
    if (!GIVEN(renderer, error) || !GIVEN(frame, error) || !GIVEN(camera, error)) return false;
    painter *p = renderer->painter;
    if (!p->find_camera) return error_set(error, ZS_ERROR_USAGE, "a mainImage shader has no camera but its own");
    zs_frame f = *frame;
    return painter_complete_frame(renderer->scene, &f, error) && p->find_camera(p, &f, camera, error);
}
