/* The painter of fields: surveys the scene, and then launches the kernels of glsl/render/field.glsl. */
#include "render/field.h"

#include "render/field_edges.h"
#include "render/field_report.h"
#include "render/field_shortcuts.h"

enum { TILE = 8 /* 1 << ZS_TILE_BITS */, TILE_WORDS = 13 /* ZS_TILE_WORDS */ };

/* An export is surveyed at this many moments, this many seconds apart. */
enum { PORTABLE_MOMENTS = 24 };
static const double PORTABLE_INTERVAL = 0.53;

typedef struct drawing {
    program *program;
    shortcuts shortcuts;
    uint32_t survey_tiles, draw;
    edge_kernels edges;
} drawing;

typedef struct field_painter {
    painter base;
    arena *arena;
    const zs_scene *scene;
    zs_device *device;
    const zs_renderer_params *params;
    channels *channels;
    drawing plain, guarded; /* the second is compiled when a frame first needs it */
    field_survey *survey;
    field_report *report;
    bool framed;
    field_framing framing;
    scratch *tiles;
    edges *edges;
} field_painter;

static drawing start_drawing(const field_painter *f, bool guarded) {
    drawing d = {.program = field_program_new(f->arena, f->scene, f->channels, f->params, guarded)};
    if (!f->params->quick) d.shortcuts = field_link_shortcuts(f->arena, d.program);
    d.survey_tiles = program_add_rare_kernel(d.program, "zsSurveyTiles");
    d.draw = program_add_kernel(d.program, "zsDraw");
    if (field_samples(f->params) == 0) {
        d.edges.look = d.draw;
        d.edges.find = program_add_kernel(d.program, "zsFindEdges");
        d.edges.finish = program_add_rare_kernel(d.program, "zsFinishEdges");
    }
    return d;
}

static void compile_guarded(void *data) {
    field_painter *f = data;
    drawing d = start_drawing(f, true);
    program_compile(d.program, f->device);
    f->guarded = d;
}

static bool draw_channels(field_painter *f, const zs_frame *frame, zs_error *error) {
    if (!channels_draw(f->channels, frame, f->survey->queue, error)) return false;
    channels_bind(f->channels, f->survey->program);
    return true;
}

/* Draws the frame's channels and chooses its camera. That is chosen for the parameters' initial values, so that
 * changing one shows in the picture. Only settings that bury it get a camera of their own. */
static bool set_stage(field_painter *f, const zs_frame *frame, field_framing *framing, zs_error *error) {
    /* The last frame's cells are of another moment. */
    field_use_shortcuts(f->survey, f->survey->program, NULL);
    zs_frame initial = field_time_zero(frame);
    initial.setting_count = 0;
    f->framed = f->framed || (draw_channels(f, &initial, error) &&
                              field_find_framing(f->survey, &initial, f->params->z_up, &f->framing, error));
    if (!f->framed || !draw_channels(f, frame, error)) return false;
    *framing = f->framing;
    bool outside = true;
    if (frame->setting_count && !field_check_framing(f->survey, frame, framing, &outside, error)) return false;
    return outside || field_find_framing(f->survey, frame, f->params->z_up, framing, error);
}

/* Tiles are counted from the frame's corner, so that a region gets the same ones as the whole. */
static bool survey_tiles(field_painter *f, const drawing *d, const zs_frame *frame, queue *q, zs_error *error) {
    zs_rect range = edges_range(frame), tiles = {range.x / TILE, range.y / TILE, 0, 0};
    tiles.width = (range.x + range.width - 1) / TILE + 1 - tiles.x;
    tiles.height = (range.y + range.height - 1) / TILE + 1 - tiles.y;
    size_t words = TILE_WORDS * (size_t)tiles.width * (size_t)tiles.height;
    if (!program_bind_scratch(d->program, "zsTiles", f->tiles, words, error)) return false;
    program_set(d->program, "zsTileGrid", (const int32_t[]){tiles.x, tiles.y, tiles.width}, 3);
    return queue_add(q, d->program, d->survey_tiles, tiles, error);
}

static bool draw(painter *self, const zs_frame *frame, device_buffer *pixels, queue *q, zs_error *error) {
    field_painter *f = (field_painter *)self;
    field_framing framing;
    field_slope slope;
    if (!set_stage(f, frame, &framing, error) || !field_survey_frame(f->survey, frame, &framing, &slope, error))
        return false;

    /* Depth and normals are of the surface itself, and guards matter to shadows and occlusion alone. */
    if (f->params->show != ZS_SHOW_COLOR) slope.roughness = 0;
    bool guarded = slope.guarded && f->params->show == ZS_SHOW_COLOR;
    if (guarded && !f->guarded.program && !arena_try(f->arena, compile_guarded, f, error)) return false;
    const drawing *d = guarded ? &f->guarded : &f->plain;
    channels_bind(f->channels, d->program);
    painter_set_frame(d->program, f->scene, frame, pixels);
    field_set_view(d->program, program_set, frame, &framing, &slope);
    field_set_orbit(d->program, frame);
    field_report_bind(f->report, d->program);
    field_use_shortcuts(f->survey, d->program, &framing);
    if (!survey_tiles(f, d, frame, q, error)) return false;
    if (field_samples(f->params) == 0) return edges_draw(f->edges, d->program, d->edges, frame, q, error);
    return queue_add(q, d->program, d->draw, painter_range(frame), error);
}

static bool review(painter *self, const zs_frame *frame, const char **notice, zs_error *error) {
    return field_report_read(((field_painter *)self)->report, frame, notice, error);
}

static bool find_camera(painter *self, const zs_frame *frame, zs_camera *camera, zs_error *error) {
    field_painter *f = (field_painter *)self;
    field_framing framing;
    return set_stage(f, frame, &framing, error) && field_find_camera(f->survey, frame, &framing, camera, error);
}

static field_painter *start_painter(arena *a, const zs_scene *scene, zs_device *device,
                                    const zs_renderer_params *params) {
    field_painter *f = NEW(a, field_painter);
    *f = (field_painter){.base = {.draw = draw, .review = review, .find_camera = find_camera},
                         .arena = a,
                         .scene = scene,
                         .device = device,
                         .params = params};
    f->channels = channels_new(a, scene, device);
    return f;
}

painter *field_painter_new(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params) {
    field_painter *f = start_painter(a, scene, device, params);
    f->plain = start_drawing(f, false);
    f->survey = field_survey_new(a, scene, device, f->plain.program);
    f->report = field_report_new(a, scene, device, f->plain.program, params);
    field_add_shortcuts(a, f->survey, &f->plain.shortcuts);
    program_compile(f->plain.program, device);
    f->base.inputs = painter_inputs_read(f->plain.program) | channels_inputs(f->channels);
    f->tiles = scratch_new(a, device);
    f->edges = edges_new(a, device);
    return &f->base;
}

/* A page plays on and is orbited, with no survey of its own, so take the most careful of many moments and sides. */
static bool find_lasting_slope(field_painter *f, const zs_frame *frame, const field_framing *framing,
                               field_slope *lasting, zs_error *error) {
    if (!field_find_slope(f->survey, frame, framing, lasting, error)) return false;
    for (int i = 1; i < PORTABLE_MOMENTS; i++) {
        zs_frame later = *frame;
        later.time += i * PORTABLE_INTERVAL;
        later.orbit += (float)(90 * i);
        field_slope slope;
        if (!field_find_slope(f->survey, &later, framing, &slope, error)) return false;
        lasting->safe_factor = fminf(lasting->safe_factor, slope.safe_factor);
        lasting->longest_step = fminf(lasting->longest_step, slope.longest_step);
        lasting->has_sheets |= slope.has_sheets;
        lasting->has_limiters |= slope.has_limiters;
        lasting->guarded |= slope.guarded;
    }
    return true;
}

program *field_portable_program(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params,
                                const zs_frame *frame) {
    field_painter *f = start_painter(a, scene, device, params);
    if (channels_have_passes(f->channels))
        arena_fail(a, ZS_ERROR_USAGE,
                   "a scene that reads Buffer or Cube passes cannot be exported: an export is one pass");
    f->survey = field_survey_new(a, scene, device, field_program_new(a, scene, f->channels, params, false));
    program_hurry(f->survey->program);
    program_compile(f->survey->program, device);
    field_framing framing;
    field_slope slope;
    zs_error error;
    if (!set_stage(f, frame, &framing, &error) || !find_lasting_slope(f, frame, &framing, &slope, &error))
        arena_fail_with(a, &error);

    program *p = field_program_new(a, scene, f->channels, params, slope.guarded);
    field_set_view(p, program_fix, frame, &framing, &slope);
    program_add_kernel(p, "zsPortable");
    channels_bind(f->channels, p);
    return p;
}
