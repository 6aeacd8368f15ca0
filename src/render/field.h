/* Programs made from glsl/render/field.glsl and a scene. */
#ifndef RENDER_FIELD_H
#define RENDER_FIELD_H

#include "render/channels.h"
#include "render/field_survey.h"

/* Links the scene and its hooks to any program that includes glsl/render/scene.glsl, and compiles `params` in. The
 * caller adds kernels. Fails through the arena. */
void field_program_link(arena *a, program *p, const zs_scene *scene, const channels *c,
                        const zs_renderer_params *params);

/* field_exact.c: the part of that which links an army and an equation. Returns whether the scene draws either. */
bool field_link_exact(arena *a, program *p, const zs_scene *scene, const zs_renderer_params *params);

/* Whether a linked program has a distance field, and not only an army or an equation. */
bool field_is_marched(const program *p);

/* Such a program of field.glsl. guarded: see field_slope. */
program *field_program_new(arena *a, const zs_scene *scene, const channels *c, const zs_renderer_params *params,
                           bool guarded);

/* The rays of every pixel, or 0 if edges get more than the rest. */
int field_samples(const zs_renderer_params *params);

/* program_set() or program_fix(). */
typedef void field_put(program *p, const char *uniform, const void *words, uint32_t count);

/* Gives a program the camera, and what the survey found. */
void field_set_view(program *p, field_put *put, const zs_frame *frame, const field_framing *framing,
                    const field_slope *slope);
void field_set_orbit(program *p, const zs_frame *frame);

/* For export: linked but not compiled, with one kernel, which gives a pixel's colour to zsStorePortable(). The camera
 * of `frame` is compiled in, and so is a step that is safe over the seconds that follow its time. */
program *field_portable_program(arena *a, const zs_scene *scene, zs_device *device, const zs_renderer_params *params,
                                const zs_frame *frame);

#endif
