/* Rendering scenes for tests, through the public interface. */
#include "support/picture.h"

#include <math.h>
#include <stdlib.h>

#include "support/vulkan.h"

enum { DEFAULT_SIDE = 16 };

static bool try_open(studio *s, const picture_params *params, zs_error *error) {
    zs_scene_params scene = params->scene;
    if (params->source) scene.source = params->source;
    if (params->path) scene.path = params->path;
    if (!scene.path) scene.path = "test.glsl";
    s->scene = zs_scene_load(&scene, error);
    if (!s->scene) return false;

    zs_renderer_params renderer = params->renderer;
    if (renderer.format == ZS_FORMAT_RGBA8) renderer.format = ZS_FORMAT_DISPLAY;
    if (params->raw) {
        renderer.format = ZS_FORMAT_LINEAR;
        renderer.tonemap = "none";
        renderer.transparent |= zs_scene_get_kind(s->scene) == ZS_SCENE_SHADER;
    }
    s->device = params->device == ZS_DEVICE_GPU ? validated_gpu_open()
                                                : zs_device_open(&(zs_device_params){.kind = ZS_DEVICE_CPU}, error);
    s->renderer = s->device ? zs_renderer_create(s->scene, s->device, &renderer, error) : NULL;
    return s->renderer;
}

static bool try_render(const studio *s, zs_frame frame, picture *p, zs_error *error) {
    if (!frame.width && !frame.height) frame.width = frame.height = DEFAULT_SIDE;
    p->width = frame.region.width ? frame.region.width : frame.width;
    p->height = frame.region.height ? frame.region.height : frame.height;
    p->pixels = calloc((size_t)MAX(p->width, 1) * (size_t)MAX(p->height, 1), 4 * sizeof(float));
    assert_non_null(p->pixels);
    return zs_render(s->renderer, &frame, p->pixels, error);
}

studio studio_open(const picture_params *params) {
    studio s = {0};
    MUST(try_open(&s, params, &error));
    return s;
}

picture studio_render(const studio *s, const zs_frame *frame) {
    picture p = {0};
    MUST(try_render(s, *frame, &p, &error));
    return p;
}

void studio_close(studio *s) {
    if (s->renderer) zs_renderer_destroy(s->renderer);
    if (s->device) zs_device_close(s->device);
    if (s->scene) zs_scene_destroy(s->scene);
}

picture picture_render(const picture_params *params) {
    studio s = studio_open(params);
    picture p = studio_render(&s, &params->frame);
    studio_close(&s);
    return p;
}

void picture_free(picture *p) {
    free(p->pixels);
    p->pixels = NULL;
}

zs_error picture_failure(const picture_params *params) {
    studio s = {0};
    picture p = {0};
    zs_error error = {0};
    bool rendered = try_open(&s, params, &error) && try_render(&s, params->frame, &p, &error);
    picture_free(&p);
    studio_close(&s);
    assert_false(rendered);
    return error;
}

const float *picture_at(const picture *p, int x, int y) {
    assert_in_range(x, 0, p->width - 1);
    assert_in_range(y, 0, p->height - 1);
    return p->pixels + 4 * ((size_t)y * (size_t)p->width + (size_t)x);
}

float picture_difference(const picture *a, const picture *b) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    float largest = 0;
    for (size_t i = 0; i < 4 * (size_t)a->width * (size_t)a->height; i++) {
        float difference = a->pixels[i] == b->pixels[i] ? 0 : fabsf(a->pixels[i] - b->pixels[i]);
        largest = isnan(difference) ? INFINITY : fmaxf(largest, difference);
    }
    return largest;
}

void picture_assert_green(const picture *p) {
    for (int y = 0; y < p->height; y++)
        for (int x = 0; x < p->width; x++) {
            const float *c = picture_at(p, x, y);
            if (c[0] != 0 || c[1] != 1 || c[2] != 0 || c[3] != 1)
                fail_msg("pixel %d,%d is (%g, %g, %g, %g), not green", x, y, c[0], c[1], c[2], c[3]);
        }
}
