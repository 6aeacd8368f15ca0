/* Moves the user's camera. Distances go by that from the eye to the target, so any scale of scene feels the same. */
#include "viewer.h"

typedef graphene_vec3_t vec3;

static vec3 from(const float v[3]) {
    vec3 result;
    return *graphene_vec3_init_from_float(&result, v);
}

/* a + t b */
static vec3 along(vec3 a, double t, vec3 b) {
    graphene_vec3_scale(&b, (float)t, &b);
    graphene_vec3_add(&a, &b, &a);
    return a;
}

static vec3 unit_cross(vec3 a, vec3 b) {
    graphene_vec3_cross(&a, &b, &a);
    graphene_vec3_normalize(&a, &a);
    return a;
}

typedef struct rig {
    vec3 eye, target, up;
    vec3 back, right, level; /* from the target to the eye; across the picture; and `back` laid flat */
    double reach;
} rig;

static rig present_rig(void) {
    rig r = {.eye = from(view.camera.eye), .target = from(view.camera.target), .up = from(view.camera.up)};
    r.back = along(r.eye, -1, r.target);
    r.reach = graphene_vec3_length(&r.back);
    graphene_vec3_normalize(&r.back, &r.back);
    graphene_vec3_normalize(&r.up, &r.up);
    r.right = unit_cross(r.up, r.back);
    if (graphene_vec3_length(&r.right) < 0.5F) r.right = *graphene_vec3_x_axis(); /* it looks straight down */
    r.level = unit_cross(r.right, r.up);
    return r;
}

/* A move is ignored if floats could no longer tell the eye from the target. */
static void place(vec3 eye, vec3 target) {
    vec3 gap = along(eye, -1, target);
    float reach = graphene_vec3_length(&gap);
    if (!(reach > 1e-5F * graphene_vec3_length(&target) && reach > 1e-12F && reach < 1e12F)) return;
    tweak_camera();
    graphene_vec3_to_float(&eye, view.camera.eye);
    graphene_vec3_to_float(&target, view.camera.target);
}

static void shift(const rig *r, double right, double up, double back, vec3 up_axis) {
    vec3 step = along(along(along(*graphene_vec3_zero(), right, r->right), up, up_axis), back, r->back);
    place(along(r->eye, r->reach, step), along(r->target, r->reach, step));
}

void camera_orbit(double right, double up) {
    rig r = present_rig();
    double rise =
        CLAMP(atan2f(graphene_vec3_dot(&r.back, &r.up), graphene_vec3_dot(&r.back, &r.level)) + up, -1.56, 1.56);
    vec3 eye = along(r.target, r.reach * sin(rise), r.up);
    eye = along(eye, r.reach * cos(rise) * cos(right), r.level);
    place(along(eye, r.reach * cos(rise) * sin(right), r.right), r.target);
}

void camera_pan(double right, double up) {
    rig r = present_rig();
    double height = 2 * tan(view.camera.fov * M_PI / 360);
    shift(&r, right * height, up * height, 0, unit_cross(r.back, r.right));
}

void camera_zoom(double factor) {
    rig r = present_rig();
    place(along(r.target, r.reach * factor, r.back), r.target);
}

bool camera_fly(double seconds) {
    const bool *held = view.flying;
    int right = held['D'] - held['A'], up = held['E'] - held['Q'], back = held['S'] - held['W'];
    if (!has_camera() || !(right || up || back)) return false;
    rig r = present_rig();
    double step = seconds * (held[KEY_SHIFT] ? 2.4 : 0.6);
    shift(&r, right * step, up * step, back * step, r.up);
    return true;
}
