/* Puts into words what glsl/render/report.glsl finds while a field is drawn. */
#ifndef RENDER_FIELD_REPORT_H
#define RENDER_FIELD_REPORT_H

#include "render/program.h"

typedef struct field_report field_report;

/* `p` is any program of the scene, for quoting its lines. Fails through the arena. */
field_report *field_report_new(arena *a, const zs_scene *scene, zs_device *device, const program *p,
                               const zs_renderer_params *params);
void field_report_bind(const field_report *r, program *p);

/* After a frame has run. Fails if it had no usable camera, and else gives what zs_renderer_get_notice() says. */
bool field_report_read(const field_report *r, const zs_frame *frame, const char **notice, zs_error *error);

#endif
