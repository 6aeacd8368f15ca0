/* Puts into words what glsl/render/report.glsl finds while a field is drawn. */
#include "render/field_report.h"

#include <stdio.h>

#include "render/scene.h"

enum { CAMERA_SOUND, CAMERA_NOT_FINITE, CAMERA_BAD_ANGLE };

/* Word for word as the kernel writes them. */
typedef struct findings {
    int32_t camera, met_outside, met_inside, lost_lights;
} findings;

enum { WORDS = sizeof(findings) / sizeof(int32_t) };

struct field_report {
    zs_device *device;
    device_buffer *buffer;
    const ir_module *module;
    ir_loc frame_hook;
    const char *if_nothing_met;
};

static const char *advice_for_no_surface(const program *p, const zs_renderer_params *params) {
    if (params->show == ZS_SHOW_STEPS || params->show == ZS_SHOW_SLICE) return NULL;
    if (program_has(p, "zsHasEquation"))
        return "no surface is in view. An equation is cut to a ball of radius 2, unless --clip gives another";
    return "no surface is in view. The scene may be empty or NaN, or the camera may look past it: --show slice draws "
           "the field's values";
}

field_report *field_report_new(arena *a, const zs_scene *scene, zs_device *device, const program *p,
                               const zs_renderer_params *params) {
    zs_error error;
    device_buffer *buffer = scratch_reserve(scratch_new(a, device), WORDS, &error);
    if (!buffer) arena_fail_with(a, &error);
    const front_function *hook = front_get_facts(scene->unit)->uses_library ? program_find(p, "onFrame", NULL) : NULL;
    field_report *r = NEW(a, field_report);
    *r = (field_report){device, buffer, program_module(p), hook ? hook->loc : (ir_loc){0},
                        advice_for_no_surface(p, params)};
    return r;
}

void field_report_bind(const field_report *r, program *p) { program_bind(p, "zsReport", r->buffer); }

bool field_report_read(const field_report *r, const zs_frame *frame, const char **notice, zs_error *error) {
    findings found;
    if (!r->device->ops->read(r->device, r->buffer, 0, WORDS, &found, error)) return false;
    if (found.camera != CAMERA_SOUND) {
        char message[128];
        snprintf(message, sizeof message, "at time %g the camera's %s", frame->time,
                 found.camera == CAMERA_BAD_ANGLE ? "field of view is not between 0 and 180 degrees"
                                                  : "eye, target or up is NaN, or too far away");
        return ir_error_at(r->module, r->frame_hook, ZS_ERROR_SCENE, message, error);
    }
    *notice = found.lost_lights   ? "a scene has room for 8 lights, and the rest are left out"
              : found.met_outside ? NULL
              : found.met_inside  ? "the camera is inside the shape, and sees only its inner walls"
                                  : r->if_nothing_met;
    return true;
}
