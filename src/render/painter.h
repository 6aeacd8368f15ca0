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
};

/* Both fail through the arena. shader.c draws `mainImage` files; field.c draws fields and equations. */
painter *shader_painter_new(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params);
painter *field_painter_new(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params);

/* renderer.c, for every program of a painter: before compiling, what output.glsl needs to know; and for each frame,
 * Shadertoy's inputs, the scene's parameters, and where the pixels go. */
void painter_prepare(program *p, const zs_renderer_params *params);
bool painter_set_frame(program *p, const zs_scene *scene, const zs_frame *frame, device_buffer *pixels,
                       zs_error *error);

#endif
