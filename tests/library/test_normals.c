/* The renderer differentiates the shapes where rays land, often exactly on a face. That must give the face's normal. */
#include <math.h>

#include "solids.h"
#include "support/picture.h"

static const char *const HOOKS =
    "uniform int number = 0;\n"
    "uniform bool normals = false;\n"
    "float scene(vec3 p) { return solid(number, p); }\n"
    "vec3 onHit(Hit hit, vec3 color) { return hit.distance < 9.0 ? 16.0 + (normals ? hit.normal : hit.position) : "
    "vec3(0); }\n"
    "vec3 onMiss(Hit hit, vec3 color) { return vec3(0); }\n"
    "void onFrame(inout World world) { world.camera = orthographic(vec3(2, 3, 4), vec3(0), 2.5); }\n";

static vec point_at(const picture *p, int x, int y) {
    const float *v = picture_at(p, x, y);
    return (vec){v[0] - 16, v[1] - 16, v[2] - 16};
}

/* Near `p`, the surface stays within three degrees of the plane at right angles to `normal`. */
static bool is_normal(const solid *s, vec p, vec normal) {
    // Some rays start inside an endless solid, and see its surface from behind.
    if (solid_holds(s, along(p, normal, 0.03))) normal = along((vec){0}, normal, -1);
    vec inside = along(p, normal, -0.03), outside = along(p, normal, 0.03);
    if (!solid_holds(s, inside) || solid_holds(s, outside)) return false;
    p = solid_crossing(s, inside, outside);
    const vec axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        vec beside = along(p, along(axes[i], normal, -dot(axes[i], normal)), 1e-4);
        if (!solid_holds(s, along(beside, normal, -5e-6)) || solid_holds(s, along(beside, normal, 5e-6))) return false;
    }
    return true;
}

static bool has_right_normals(const studio *stage, size_t number) {
    zs_setting settings[] = {{"number", 1, {(double)number}}, {"normals", 1, {0}}};
    zs_frame frame = {.width = 33, .height = 33, .settings = settings, .setting_count = COUNT_OF(settings)};
    picture positions = studio_render(stage, &frame);
    settings[1].values[0] = 1;
    picture normals = studio_render(stage, &frame);

    int hits = 0, right = 0;
    for (int y = 0; y < frame.height; y++)
        for (int x = 0; x < frame.width; x++) {
            if (picture_at(&positions, x, y)[0] == 0) continue;
            hits++;
            right += is_normal(&solids[number], point_at(&positions, x, y), point_at(&normals, x, y));
        }
    picture_free(&positions);
    picture_free(&normals);
    // Rays that land on an edge have no one normal.
    if (hits > 100 && right > 0.9 * hits) return true;
    print_error("%s: %d of %d normals are right\n", solids[number].glsl, right, hits);
    return false;
}

/* Gradients are derived before a device is chosen, so one device serves. */
ARENA_TEST(every_shape_has_the_normals_of_its_surface) {
    text source = {.arena = a};
    solids_print(&source, primitive_count);
    text_printf(&source, "%s", HOOKS);
    studio stage = studio_open(&(picture_params){.source = source.chars, .raw = true, .renderer = {.samples = 1}});
    int broken = 0;
    for (size_t i = 0; i < primitive_count; i++) broken += !has_right_normals(&stage, i);
    studio_close(&stage);
    assert_int_equal(broken, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_shape_has_the_normals_of_its_surface)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
