/* The painter of `mainImage` files. */
#include "render/shader.h"

#include <string.h>

#include "ir/build.h"
#include "render/channels.h"
#include "render/painter.h"
#include "render/scene.h"

typedef struct shader_painter {
    painter base;
    const zs_scene *scene;
    channels *channels;
    program *program;
} shader_painter;

static ir_func *build_clearer(ir_module *m) {
    ir_func *func = ir_func_new(m, "clear_globals");
    ir_builder b = {0};
    ir_begin(&b, m, func, NULL, 0);
    for (size_t i = 0; i < m->vars.count; i++)
        if (!m->vars.items[i]->local) ir_clear(&b, m->vars.items[i]);
    ir_finish(&b, NULL, 0);
    return func;
}

/* Moves a function's body to a new function, and leaves it doing nothing. */
static ir_func *take_body(ir_module *m, ir_func *func) {
    ir_func *moved = ir_func_new(m, func->name);
    moved->body = func->body;
    moved->value_count = func->value_count;
    ir_builder b = {0};
    ir_begin(&b, m, func, NULL, 0);
    ir_finish(&b, NULL, 0);
    return moved;
}

program *shader_program_new(arena *a, const front_unit *unit, bool cube) {
    program *p = program_new(a, "glsl/render/shader.glsl", unit);
    const char *entry = cube ? "mainCubemap" : "mainImage";
    bool linked =
        cube ? program_link_hook(p, "zsUserCubemap", entry)
             : program_link_hook(p, "zsUserImage", "zsMainImage") || program_link_hook(p, "zsUserImage", entry);
    if (!linked) front_fail_at(a, unit, program_module(p), (ir_loc){0}, "this pass has no function `%s`", entry);
    program_link(p, "zsClearGlobals", build_clearer(program_module(p)));
    /* The user's globals are initialised for each fragment, in place of once at the start of the kernel. */
    program_link(p, "zsInitialiseUser", take_body(program_module(p), program_user_symbols(p)->initialiser));
    return p;
}

#define CANNOT_APPLY                                                                                                   \
    "%s cannot apply to a mainImage shader, which draws its own picture; --field lifts a distance function out of it"

static bool keeps_raw_color(const zs_renderer_params *params) {
    return params->tonemap && strcmp(params->tonemap, "none") == 0;
}

/* The first setting that only a field can have, or NULL. */
static const char *field_setting(const zs_renderer_params *params) {
    if (params->show != ZS_SHOW_COLOR) return "--show";
    if (params->z_up) return "--up";
    if (params->orthographic) return "--ortho";
    if (params->floor) return "--floor";
    if (params->axes) return "--axes";
    if (params->background) return "--background";
    if (params->tonemap && !keeps_raw_color(params)) return "--tonemap";
    return params->clip != ZS_CLIP_DEFAULT ? "--clip" : NULL;
}

static const char *camera_setting(const zs_frame *frame) {
    if (frame->eye) return "--eye";
    if (frame->target) return "--target";
    if (frame->fov != 0) return "--fov";
    return frame->orbit != 0 ? "--turntable" : NULL;
}

static bool draw(painter *self, const zs_frame *frame, device_buffer *pixels, queue *q, zs_error *error) {
    shader_painter *s = (shader_painter *)self;
    if (camera_setting(frame)) return error_set(error, ZS_ERROR_USAGE, CANNOT_APPLY, camera_setting(frame));
    if (!channels_draw(s->channels, frame, q, error)) return false;
    channels_bind(s->channels, s->program);
    painter_set_frame(s->program, s->scene, frame, pixels);
    return queue_add(q, s->program, 0, painter_whole_blocks(painter_range(frame)), error);
}

/* All but the kernel and its compilation. */
static shader_painter *link_painter(arena *a, const zs_scene *scene, zs_device *device,
                                    const zs_renderer_params *params) {
    if (field_setting(params)) arena_fail(a, ZS_ERROR_USAGE, CANNOT_APPLY, field_setting(params));
    shader_painter *s = NEW(a, shader_painter);
    *s = (shader_painter){
        {.draw = draw}, scene, channels_new(a, scene, device), shader_program_new(a, scene->unit, false)};
    painter_prepare(s->program, params);
    channels_prepare_with_derivatives(s->channels, s->program);
    program_fix_int(s->program, "zsSamples", MAX(params->samples, 1));
    program_fix_int(s->program, "zsTransparent", params->transparent);
    program_fix_int(s->program, "zsRawColor", keeps_raw_color(params));
    return s;
}

painter *shader_painter_new(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params) {
    shader_painter *s = link_painter(a, scene, device, params);
    program_add_kernel(s->program, "zsDrawImage");
    program_compile(s->program, device);
    s->base.inputs = painter_inputs_read(s->program) | channels_inputs(s->channels);
    return &s->base;
}

program *shader_portable_program(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params,
                                 const zs_frame *frame) {
    if (camera_setting(frame)) arena_fail(a, ZS_ERROR_USAGE, CANNOT_APPLY, camera_setting(frame));
    shader_painter *s = link_painter(a, scene, device, params);
    if (channels_have_passes(s->channels))
        arena_fail(a, ZS_ERROR_USAGE, "a shader with Buffer or Cube passes cannot be exported: an export is one pass");
    program_add_kernel(s->program, "zsPortable");
    channels_bind(s->channels, s->program);
    return s->program;
}
