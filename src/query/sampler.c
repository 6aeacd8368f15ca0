/* Runs kernels over lists, a bufferful at a time. */
#include "query/sampler.h"

#include "render/scene.h"

enum { BUFFER_WORDS = 1 << 20, END_ITEMS = 64 };
_Static_assert((int)END_ITEMS >= HOST_BUFFER_MARGIN, "a view's margins lie within the caller's array");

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
    for (int i = 0; i < SAMPLER_LISTS; i++) {
        s->copies[i] = scratch_new(a, device);
        s->views[i] = NEW(a, host_buffer);
    }
    return s;
}

void sampler_require(sampler *s, bool ok) {
    if (!ok) arena_fail_with(s->arena, &s->error);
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

typedef struct list {
    const char *name;
    uint32_t *words; /* NULL if the caller wants none */
    size_t each;
    bool viewed; /* the kernel works in `words`, and not in a copy */
} list;

static bool overlap(const list *a, const list *b, size_t count) {
    return (uintptr_t)a->words < (uintptr_t)(b->words + count * b->each) &&
           (uintptr_t)b->words < (uintptr_t)(a->words + count * a->each);
}

static void run_part(sampler *s, sampler_kernel kernel, const list *lists, size_t first, size_t count,
                     progress_part progress) {
    const device_ops *ops = s->device->ops;
    zs_error *error = &s->error;
    device_buffer *copies[SAMPLER_LISTS] = {0};
    for (int i = 0; i < SAMPLER_LISTS; i++) {
        const list *l = &lists[i];
        if (l->viewed) *s->views[i] = (host_buffer){{count * l->each}, .words = (ir_word *)l->words + first * l->each};
        else if (l->words) sampler_require(s, (copies[i] = scratch_reserve(s->copies[i], BUFFER_WORDS, error)) != NULL);
        program_bind(s->program, l->name, l->viewed ? &s->views[i]->base : copies[i]);
    }
    const list *l = &lists[SAMPLER_ITEMS];
    zs_rect range = {0, 0, (int)(count * kernel.invocations), 1};
    bool ok = (l->viewed || ops->write(s->device, *copies, 0, count * l->each, l->words + first * l->each, error)) &&
              queue_add(s->queue, s->program, kernel.number, range, error) &&
              queue_run(s->queue, (device_progress){progress_report_part, &progress}, error);
    for (int i = SAMPLER_ANSWERS; ok && i < SAMPLER_LISTS; i++) {
        l = &lists[i];
        ok = !copies[i] || ops->read(s->device, copies[i], 0, count * l->each, l->words + first * l->each, error);
    }
    sampler_require(s, ok);
}

/* The CPU works in the caller's own memory, since copying would take one thread longer than the work takes several.
 * It reads a little past a buffer, so the items at each end are still copied. */
void sampler_run_with_extras(sampler *s, sampler_kernel kernel, const void *items, size_t count, void *answers,
                             void *extras) {
    const bool cpu = s->device->kind == ZS_DEVICE_CPU;
    list lists[SAMPLER_LISTS] = {{"zsItems", (uint32_t *)items, kernel.item_words, false},
                                 {"zsAnswers", answers, kernel.answer_words, false},
                                 {"zsExtras", extras, 1, false}};
    for (int i = SAMPLER_ANSWERS; count && i < SAMPLER_LISTS; i++)
        lists[i].viewed = cpu && lists[i].words && !overlap(&lists[SAMPLER_ITEMS], &lists[i], count);
    program_set_int(s->program, "zsWantsExtras", extras != NULL);

    const size_t most = BUFFER_WORDS / MAX(kernel.item_words, kernel.answer_words);
    const size_t ends = cpu && count > 16 * (size_t)END_ITEMS ? END_ITEMS : 0;
    for (size_t first = 0, part; first < count; first += part) {
        bool inner = first >= ends && first < count - ends;
        part = inner ? MIN(most, count - ends - first) : ends;
        lists[SAMPLER_ITEMS].viewed = inner && ends;
        double each = s->progress.share / (double)count;
        run_part(s, kernel, lists, first, part,
                 (progress_part){&s->frame, s->progress.start + each * (double)first, each * (double)part});
    }
}
