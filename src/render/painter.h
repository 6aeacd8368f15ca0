/* What each way of drawing a scene offers to zs_render(). */
#ifndef RENDER_PAINTER_H
#define RENDER_PAINTER_H

#include "render/program.h"

/* A painter's own struct begins with this one. It lives in the renderer's arena. */
typedef struct painter painter;
struct painter {
    /* Queues the launches that draw a frame's region into `pixels`, through glsl/render/output.glsl. The frame is
     * valid and has its defaults filled in. A painter may run the queue itself, when it needs an answer first. */
    bool (*draw)(painter *self, const zs_frame *frame, device_buffer *pixels, queue *q, zs_error *error);
    /* Once those pixels are read: fails if they cannot be trusted, and else gives a notice or NULL. May be NULL. */
    bool (*review)(painter *self, const zs_frame *frame, const char **notice, zs_error *error);
    /* NULL if there is no camera. */
    bool (*find_camera)(painter *self, const zs_frame *frame, zs_camera *camera, zs_error *error);
    unsigned inputs; /* zs_input flags */
};

/* Both fail through the arena. shader.c draws `mainImage` files; field.c draws fields and equations. */
painter *shader_painter_new(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params);
painter *field_painter_new(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params);

/* For export: linked but not compiled, with one kernel, which gives a pixel's colour to zsStorePortable(). */
program *shader_portable_program(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params,
                                 const zs_frame *frame);

/* inputs.c, for every program of a painter. Before compiling: what output.glsl needs to know. */
void painter_prepare(program *p, const zs_renderer_params *params);

/* For each frame: Shadertoy's inputs, the scene's parameters, and where the pixels go, unless `pixels` is NULL. */
void painter_set_frame(program *p, const zs_scene *scene, const zs_frame *frame, device_buffer *pixels);

/* ZS_INPUT_TIME and ZS_INPUT_MOUSE, if a compiled program still reads them. */
unsigned painter_inputs_read(const program *p);

/* The frame's region counted from the bottom left, as launches and output.glsl count it. */
zs_rect painter_range(const zs_frame *frame);

/* The smallest range of whole 2x2 blocks that holds `range`, for kernels that take derivatives. */
zs_rect painter_whole_blocks(zs_rect range);

/* Whether each setting names a parameter of the scene and suits its type. */
bool painter_check_settings(const zs_scene *scene, const zs_frame *frame, zs_error *error);

/* The value that a frame gives a parameter. */
void painter_parameter_words(const zs_parameter *parameter, const zs_frame *frame, ir_word words[4]);

/* renderer.c: check what a caller asks for. The second also fills in the frame's defaults. */
bool painter_check_params(const zs_renderer_params *params, zs_error *error);
bool painter_complete_frame(const zs_scene *scene, zs_frame *f, zs_error *error);

/* One part of a frame's work. progress_report_part() takes it as `user`, and reports to the frame's own function. */
typedef struct progress_part {
    const zs_frame *frame;
    double start, share;
} progress_part;
bool progress_report_part(void *part, double done);

#endif
