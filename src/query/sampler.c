/* Runs kernels over lists, a bufferful at a time. */
#include "query/sampler.h"

#include "render/scene.h"

enum { BUFFER_WORDS = 1 << 20 };

bool sampler_check(const zs_scene *scene, const zs_renderer_params *params, zs_error *error) {
    if (scene->kind == ZS_SCENE_SHADER)
        return error_set(
            error, ZS_ERROR_USAGE,
            "a mainImage shader draws a picture and has no shape: name its distance function with --field");
    return painter_check_params(params, error);
}

sampler *sampler_new(arena *a, const zs_scene *scene, zs_device *device, const char *path,
                     const zs_renderer_params *params) {
    sampler *s = NEW(a, sampler);
    *s = (sampler){.arena = a, .scene = scene, .device = device, .channels = channels_new(a, scene, device)};
    s->program = program_new(a, path, scene->unit);
    field_program_link(a, s->program, scene, s->channels, params);
    program_fix_int(s->program, "zsGuarded", false);
    s->queue = queue_new(a, device);
    s->items = scratch_new(a, device);
    s->answers = scratch_new(a, device);
    return s;
}

sampler_kernel sampler_add_kernel(sampler *s, const char *name, uint32_t item_words, uint32_t answer_words) {
    return (sampler_kernel){program_add_kernel(s->program, name), item_words, answer_words, 1};
}

void sampler_require(sampler *s, bool ok) {
    if (!ok) arena_fail(s->arena, s->error.code, "%s", s->error.message);
}

void sampler_set_frame(sampler *s, const zs_frame *frame) {
    s->frame = frame ? *frame : (zs_frame){0};
    if (!s->frame.width && !s->frame.height) {
        zs_frame usual = field_time_zero(&s->frame);
        s->frame.width = usual.width;
        s->frame.height = usual.height;
    }
    s->progress = (progress_part){.frame = &s->frame};
    sampler_require(s, painter_complete_frame(s->scene, &s->frame, &s->error) &&
                           channels_draw(s->channels, &s->frame, s->queue, &s->error));
    channels_bind(s->channels, s->program);
    painter_set_frame(s->program, s->scene, &s->frame, NULL);
}

void sampler_look_at(sampler *s, point centre, float radius) {
    field_framing framing = {.target = centre, .slope = 0.4F, .radius = radius};
    framing.eye = point_along(centre, (point){{0.48F, 0.36F, 0.8F}}, 2.5F * radius);
    zs_frame view = s->frame;
    view.eye = framing.eye.at;
    view.target = framing.target.at;
    view.fov = 45;
    field_slope slope = FIELD_TRUE_SLOPE;
    if (field_is_marched(s->program)) {
        sampler_require(s, field_survey_frame(s->survey, &view, &framing, &slope, &s->error));
        field_use_shortcuts(s->survey, s->program, &framing);
    }
    slope.roughness = 0;
    field_set_view(s->program, program_set, &view, &framing, &slope);
}

void sampler_run(sampler *s, sampler_kernel kernel, const void *items, size_t count, void *answers) {
    zs_error *error = &s->error;
    device_buffer *in = scratch_reserve(s->items, BUFFER_WORDS, error);
    device_buffer *out = in ? scratch_reserve(s->answers, BUFFER_WORDS, error) : NULL;
    sampler_require(s, out != NULL);
    program_bind(s->program, "zsItems", in);
    program_bind(s->program, "zsAnswers", out);

    const device_ops *ops = s->device->ops;
    const size_t most = BUFFER_WORDS / MAX(kernel.item_words, kernel.answer_words);
    for (size_t first = 0; first < count; first += most) {
        size_t part = MIN(most, count - first);
        const uint32_t *from = (const uint32_t *)items + first * kernel.item_words;
        uint32_t *to = (uint32_t *)answers + first * kernel.answer_words;
        double each = s->progress.share / (double)count;
        progress_part progress = {&s->frame, s->progress.start + each * (double)first, each * (double)part};
        zs_rect range = {0, 0, (int)(part * kernel.invocations), 1};
        sampler_require(s, ops->write(s->device, in, 0, part * kernel.item_words, from, error) &&
                               queue_add(s->queue, s->program, kernel.number, range, error) &&
                               queue_run(s->queue, (device_progress){progress_report_part, &progress}, error) &&
                               ops->read(s->device, out, 0, part * kernel.answer_words, to, error));
    }
}
