/* Lifting a distance function out of a shader. */
#include "evaluate.h"
#include "support/picture.h"

/* `before` runs first, and the march advances by `step`, an expression in the point `p`. */
#define SHADER(before, step)                                                                                           \
    "\nvoid mainImage(out vec4 color, vec2 pixel) { vec3 dir = vec3(pixel, 1); float t = 0., id; " before              \
    " for (int i = 0; i < 9; i++) { vec3 p = t * dir; t += " step "; } color = vec4(t, id, 0, 1); }"

static zs_scene_params lifting(const char *field, const char *source) {
    return (zs_scene_params){.path = "a.glsl", .source = source, .field = field};
}

/* At five from the origin. */
static double lifted(const char *field, const char *source) { return evaluate(lifting(field, source), 3, 4, 0); }

TEST(the_distance_is_the_part_that_the_march_steps_by) {
    const char *vector = "vec4 map(vec3 p) { return vec4(p, length(p) - 1.); }" SHADER("", "map(p).w");
    assert_near(lifted("map", vector), 4);
    assert_near(lifted("map.x", vector), 3);
    assert_contains(refusal(lifting("map.q", vector)), "there is map.x, map.y, map.z, map.w");
    const char *record = "struct Hit { int id; vec3 tint; float gap; };"
                         "Hit map(vec3 p) { return Hit(1, p, length(p) - 2.); }" SHADER("", "map(p).gap");
    assert_near(lifted("map", record), 3);
    assert_near(lifted("map.tint.y", record), 4);
    assert_near(lifted("map", "void map(out float id, vec3 p, out float d) { id = 7.; d = length(p); }" SHADER(
                                  "float d;", "(map(id, p, d), d)")),
                5);
    assert_near(lifted("map", "vec2 map(vec3 p) { return vec2(length(p), 9); }"), 5);
}

TEST(globals_and_parameters_get_the_values_that_main_image_gives) {
    assert_near(lifted("map", "float r; float map(float grow, vec3 p) { return length(p) - r * grow; }" SHADER(
                                  "r = 1.5 + iTime; if (pixel.x < 0.) return;", "map(2., p)")),
                2);
    assert_near(lifted("map", "float r[20]; void setUp() { for (int i = 0; i < 20; i++) r[i] = float(i); }"
                              "float map(vec3 p) { return length(p) - r[int(p.x)]; }"
                              "float near(vec3 p) { float d = map(p); return d; }" SHADER("id = near(dir); setUp();",
                                                                                          "near(p)")),
                2);
}

TEST(a_loop_that_places_objects_is_not_taken_for_the_march) {
    assert_near(lifted("map", "float r; float map(vec3 p) { return length(p) - r; }" SHADER(
                                  "for (int k = 0; k < 2; k++) r += 1. + 0. * map(vec3(k));", "map(p)")),
                3);
}

TEST(what_varies_with_the_pixel_matters_only_if_the_distance_reads_it) {
    assert_near(lifted("map", "vec3 glow, q; float map(vec3 p, inout float id) { q = p; glow += p; id++; return "
                              "length(q); }" SHADER("glow = q = dir; id = pixel.x;", "map(p, id)")),
                5);
    const char *message = refusal(lifting(
        "map", "float known, lod;\nfloat map(vec3 p, vec3 ray) { return length(p) - known * lod * ray.x; }" SHADER(
                   "known = 1.; lod = pixel.y;", "map(p, dir)")));
    assert_contains(message, "a.glsl:2: error: 'map' needs a value for 'ray', 'lod', which the shader makes different");
    assert_contains(refusal(lifting("map", "float map(vec3 p) { return p.x - gl_FragCoord.x; }" SHADER("", "map(p)"))),
                    "'gl_FragCoord'");
    assert_contains(refusal(lifting("ball", "float ball(vec3 p, float r) { return length(p) - r; }")),
                    "'r', which nothing in the file supplies");
}

static const char layered[] =
    "float ball(vec3 p) { return length(p); } float map(vec2 p) { return 0.; } float map(vec3 p) { return ball(p); }"
    "float unused(vec3 p) { return p.x; } float shade(vec3 p) { return p.y; }" SHADER("", "map(p); id += shade(p)");

static void append_name(void *names, const char *name) { text_printf(names, "%s ", name); }

ARENA_TEST(the_candidates_are_the_functions_that_are_marched) {
    zs_scene *scene = MUST(zs_scene_load(&SOURCE(layered), &error));
    text names = {.arena = a};
    MUST(zs_scene_find_fields(scene, append_name, &names, &error));
    zs_scene_destroy(scene);
    assert_string_equal(names.chars, "map ");
}

TEST(a_wrong_name_gets_a_suggestion) {
    assert_contains(refusal(lifting("mpa", layered)), "there is no function 'mpa': try --field map");
    assert_contains(refusal(lifting("distance", layered)), "try --field map");
    assert_contains(refusal(lifting("mainImage", layered)), "'mainImage' is no distance function");
}

/* A ball of radius 1.5 at this time, seen from five away. */
DEVICE_TEST(the_renderer_draws_the_lifted_field) {
    const char *source = "float r; vec2 map(float grow, vec3 p) { return vec2(7, length(p) - r * grow); }" SHADER(
        "r = iTime; id = fwidth(pixel.x);", "map(2., p).y");
    picture p = picture_render(&(picture_params){
        .scene = lifting("map", source),
        .device = device,
        .renderer = {.format = ZS_FORMAT_LINEAR, .show = ZS_SHOW_DEPTH},
        .frame = {65, 65, .time = 0.75, .eye = (const float[]){0, 0, 5}, .target = (const float[]){0, 0, 0}}});
    assert_float_equal(picture_at(&p, 32, 32)[0], 3.5, 0.02);
    picture_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_distance_is_the_part_that_the_march_steps_by),
        cmocka_unit_test(globals_and_parameters_get_the_values_that_main_image_gives),
        cmocka_unit_test(a_loop_that_places_objects_is_not_taken_for_the_march),
        cmocka_unit_test(what_varies_with_the_pixel_matters_only_if_the_distance_reads_it),
        cmocka_unit_test(the_candidates_are_the_functions_that_are_marched),
        ON_BOTH_DEVICES(the_renderer_draws_the_lifted_field),
        cmocka_unit_test(a_wrong_name_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
