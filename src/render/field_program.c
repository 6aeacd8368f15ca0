/* Joins a scene to the renderer: its functions to the stubs of glsl/render/hooks.glsl, and the caller's wishes to
 * uniforms. */
#include <string.h>

#include "render/field.h"
#include "render/field_shortcuts.h"
#include "render/scene.h"

/* In the order of the constants in glsl/render/tone.glsl. */
static const char *const TONE_CURVES[] = {"neutral", "aces", "reinhard", "none"};

static const struct {
    const char *name, *stub, *flag;
} HOOKS[] = {
    {"onFrame", "zsOnFrame", "zsHasFrameHook"},
    {"onRay", "zsOnRay", "zsHasRayHook"},
    {"onBend", "zsOnBend", "zsHasBendHook"},
    {"onSky", "zsOnSky", NULL},
    {"onMaterial", "zsOnMaterial", NULL},
    {"onHit", "zsOnHit", NULL},
    {"onMiss", "zsOnMiss", NULL},
    {"onPixel", "zsOnPixel", "zsHasPixelHook"},
};

static int find_tone_curve(arena *a, const char *name) {
    if (!name) return 0;
    for (size_t i = 0; i < COUNT_OF(TONE_CURVES); i++)
        if (strcmp(name, TONE_CURVES[i]) == 0) return (int)i;
    arena_fail(a, ZS_ERROR_USAGE, "unknown tone curve '%s': use neutral, aces, reinhard or none", name);
}

static void fix_params(arena *a, program *p, const zs_renderer_params *params) {
    painter_prepare(p, params);
    program_fix_int(p, "zsShow", (int32_t)params->show);
    program_fix_int(p, "zsSamples", field_samples(params));
    program_fix_int(p, "zsToneCurve", find_tone_curve(a, params->tonemap));
    program_fix_int(p, "zsZUp", params->z_up);
    program_fix_int(p, "zsOrthographic", params->orthographic);
    program_fix_int(p, "zsHasFloor", params->floor);
    program_fix_int(p, "zsTransparent", params->transparent);
    program_fix_int(p, "zsHidesSky", params->transparent || params->background);
    program_fix(p, "zsBackground", params->background ? params->background : (const float[3]){0}, 3);
}

static void link_field(arena *a, program *p, const zs_scene *scene) {
    const char *name = scene->field ? scene->field : "scene";
    const front_function *painted = program_find(p, name, "Surface(vec3)");
    const front_function *field = painted ? painted : program_find(p, name, "float(vec3)");
    if (!field && !scene->field) {
        const front_function *other = program_find(p, name, NULL);
        if (!other) arena_fail(a, ZS_ERROR_SCENE, "the scene has no function '%s'", name);
        front_fail_at(a, scene->unit, program_module(p), other->loc,
                      "'%s' must be float %s(vec3), or return the Surface of <zeroset.glsl>", name, name);
    }
    program_link(p, "zsSceneDistance",
                 scene->field ? lift_field(program_module(p), program_user_symbols(p), scene->lift) : field->func);
    if (painted) program_link(p, "zsSceneSurface", painted->func);
    program_fix_int(p, "zsHasMaterials", painted != NULL);
}

/* A file that does not include the library has no hooks, whatever it calls its functions. */
static void link_hooks(program *p, const zs_scene *scene) {
    bool has_hooks = front_get_facts(scene->unit)->uses_library;
    for (size_t i = 0; i < COUNT_OF(HOOKS); i++) {
        bool linked = has_hooks && program_link_hook(p, HOOKS[i].stub, HOOKS[i].name);
        if (HOOKS[i].flag) program_fix_int(p, HOOKS[i].flag, linked);
    }
}

int field_samples(const zs_renderer_params *params) {
    if (params->show == ZS_SHOW_COLOR) return params->samples;
    return MAX(params->samples, 1);
}

void field_program_link(arena *a, program *p, const zs_scene *scene, const channels *c,
                        const zs_renderer_params *params) {
    fix_params(a, p, params);
    channels_prepare(c, p);
    bool has_field =
        !field_link_exact(a, p, scene, params) || (scene->kind == ZS_SCENE_FIELD && program_find(p, "scene", NULL));
    if (has_field) link_field(a, p, scene);
    else program_fix_int(p, "zsHasMaterials", false);
    program_fix_int(p, "zsHasField", has_field || params->floor);
    field_fix_shortcuts(p, &(shortcuts){0});
    link_hooks(p, scene);
}

program *field_program_new(arena *a, const zs_scene *scene, const channels *c, const zs_renderer_params *params,
                           bool guarded) {
    program *p = program_new(a, "glsl/render/field.glsl", scene->unit);
    field_program_link(a, p, scene, c, params);
    program_fix_int(p, "zsGuarded", guarded);
    return p;
}

static void put_override(program *p, field_put *put, const char *uniform, const float *v) {
    put(p, uniform, v ? (const float[4]){v[0], v[1], v[2], 1} : (const float[4]){0}, 4);
}

void field_set_view(program *p, field_put *put, const zs_frame *frame, const field_framing *framing,
                    const field_slope *slope) {
    put(p, "zsAutoEye", &framing->eye, 3);
    put(p, "zsAutoTarget", &framing->target, 3);
    put(p, "zsAutoSlope", &framing->slope, 1);
    put(p, "zsFloorHeight", &framing->floor, 1);
    put(p, "zsHazeReach", &framing->haze, 1);
    put(p, "zsGroundHeight", &framing->ground, 1);
    put(p, "zsEnclosed", &(int32_t){framing->enclosed}, 1);
    put_override(p, put, "zsEye", frame->eye);
    put_override(p, put, "zsTarget", frame->target);
    put(p, "zsFov", &frame->fov, 1);
    put(p, "zsSafeFactor", &slope->safe_factor, 1);
    put(p, "zsTypicalFactor", &slope->typical_factor, 1);
    put(p, "zsRoughness", &slope->roughness, 1);
    put(p, "zsHasLimiters", &(int32_t){slope->has_limiters}, 1);
    put(p, "zsHasSheets", &(int32_t){slope->has_sheets}, 1);
    put(p, "zsLongestStep", &slope->longest_step, 1);
}

void field_set_orbit(program *p, const zs_frame *frame) {
    program_set(p, "zsOrbit", (const float[3]){(float)(fmod(frame->orbit, 360) * M_PI / 180)}, 3);
}
