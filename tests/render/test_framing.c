/* The automatic camera, and the survey's verdict on a field's slope. */
#include "render/field.h"
#include "rig.h"

enum {
    BALL,
    MOVED,
    DISTANT,
    ON_A_FLOOR,
    ON_A_SLOPE,
    ON_HILLS,
    LATTICE,
    ROOM,
    NOTHING,
    STEEP,
    SHELL,
    POLE,
    CRAGS,
    AT_ZERO
};

static const char SOURCE[] = "uniform int shape = 0;\n"
                             "uniform float size = 1.0;\n"
                             "float unit(vec3 p) {\n"
                             "    float ball = length(p) - 1.0;\n"
                             "    if (shape == 1) return length(p - vec3(1.5, 0, 0)) - 1.0;\n"
                             "    if (shape == 2) return length(p - vec3(40, 7, 0)) - 1.0;\n"
                             "    if (shape == 3) return min(ball, p.y + 1.0);\n"
                             "    if (shape == 4) return min(ball, dot(p, vec3(0.6, 0.8, 0)) + 1.0);\n"
                             "    if (shape == 5) return min(ball, p.y + 1.2 + 0.2 * sin(p.x) * sin(p.z));\n"
                             "    if (shape == 6) return length(mod(p, 2.0) - 1.0) - 0.95;\n"
                             "    if (shape == 7) return -ball;\n"
                             "    if (shape == 8) return 1.0;\n"
                             "    if (shape == 10) return abs(ball);\n"
                             "    if (shape == 11) return length(cross(p, vec3(0.48, 0.6, 0.64))) - 1.0;\n"
                             "    if (shape == 12) return p.y + dot(sin(p - cos(1.3 * p.yzx)), vec3(1.6));\n"
                             "    if (shape == 13) return min(ball, p.y);\n"
                             "    return shape == 9 ? 4.0 * ball : ball;\n"
                             "}\n"
                             "float scene(vec3 p) { return size * unit(p / size); }\n";

static struct {
    arena *arena;
    zs_scene *scene;
    zs_device *device;
    field_survey *survey;
} shared;

static void compile_survey(void *data) {
    (void)data;
    arena *a = shared.arena;
    const channels *c = channels_new(a, shared.scene, shared.device);
    program *p = field_program_new(a, shared.scene, c, &(zs_renderer_params){0}, false);
    shared.survey = field_survey_new(a, shared.scene, shared.device, p);
    program_compile(p, shared.device);
}

static int set_up(void **state) {
    (void)state;
    shared.arena = MUST(arena_create(&error));
    shared.scene = MUST(zs_scene_load(&(zs_scene_params){.path = "test.glsl", .source = SOURCE}, &error));
    shared.device = MUST(zs_device_open(&(zs_device_params){.kind = ZS_DEVICE_CPU}, &error));
    MUST(arena_try(shared.arena, compile_survey, NULL, &error));
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    arena_destroy(shared.arena);
    zs_device_close(shared.device);
    zs_scene_destroy(shared.scene);
    return 0;
}

/* `slope` may be NULL. */
static field_framing survey(int shape, double size, field_slope *slope) {
    const zs_setting settings[] = {{"shape", 1, {shape}}, {"size", 1, {size}}};
    zs_frame frame = field_time_zero(&(zs_frame){.settings = settings, .setting_count = COUNT_OF(settings)});
    field_framing framing;
    MUST(field_find_framing(shared.survey, &frame, false, &framing, &error));
    if (slope) MUST(field_find_slope(shared.survey, &frame, &framing, slope, &error));
    return framing;
}

TEST(a_shape_of_any_size_is_framed_and_endless_parts_are_ignored) {
    const int shapes[] = {BALL, ON_A_FLOOR, ON_A_SLOPE, ON_HILLS};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        for (int power = -3; power <= 3; power += 3) {
            double size = pow(10, power);
            field_framing f = survey(shapes[i], size, NULL);
            assert_near(f.radius / size, 1, 0.01);
            assert_near(point_length(f.target), 0, 0);
            /* The ball fills most of the picture's height. */
            assert_near(tan(asin(size / point_length(f.eye))) / f.slope, 0.78, 0.05);
        }
}

TEST(the_camera_looks_at_the_origin_only_while_the_shape_is_near_it) {
    field_framing moved = survey(MOVED, 1, NULL), distant = survey(DISTANT, 1, NULL);
    assert_near(point_length(moved.target), 0, 0);
    assert_near(moved.radius, 2.5, 0.01);
    assert_near(point_distance(distant.target, (point){{40, 7, 0}}), 0, 0.02);
    assert_near(distant.floor, 6, 0.01);
}

TEST(an_endless_shape_that_follows_no_axis_is_seen_from_nearby) {
    assert_near(survey(POLE, 0.01, NULL).radius, 0.03, 0.01);
    assert_near(survey(POLE, 10, NULL).radius, 30, 10);
}

/* Its surface lies within 4.8 of y = 0, and Newton's method wanders on the way to it. */
TEST(rough_ground_is_seen_from_about_its_own_height) { assert_near(survey(CRAGS, 1, NULL).radius, 25, 15); }

TEST(the_camera_never_starts_inside_a_solid) {
    point eye = survey(LATTICE, 1, NULL).eye, within;
    for (int i = 0; i < 3; i++) within.at[i] = eye.at[i] - 2 * floorf(eye.at[i] / 2) - 1;
    assert_true(point_length(within) > 1.2);
    assert_true(point_length(survey(ROOM, 1, NULL).eye) < 0.9);
}

TEST(a_level_ground_and_a_shut_out_sky_are_noticed) {
    assert_near(survey(ON_A_FLOOR, 2, NULL).ground, -2, 1e-4);
    assert_near(survey(AT_ZERO, 1, NULL).ground, 0, 1e-9);
    assert_true(survey(ON_HILLS, 1, NULL).ground == FIELD_FAR_BELOW);
    assert_true(survey(ROOM, 1, NULL).enclosed && survey(LATTICE, 1, NULL).enclosed);
    assert_false(survey(ON_A_FLOOR, 1, NULL).enclosed);
}

TEST(a_surface_with_no_inside_is_noticed) {
    field_slope slope;
    survey(SHELL, 1, &slope);
    assert_true(slope.has_sheets);
}

TEST(an_empty_scene_still_has_a_camera) { assert_true(isnormal(point_length(survey(NOTHING, 1, NULL).eye))); }

TEST(true_distances_keep_their_full_steps) {
    const int shapes[] = {BALL, DISTANT, ON_A_SLOPE, LATTICE, ROOM};
    field_slope slope;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        survey(shapes[i], 1, &slope);
        assert_near(slope.safe_factor, 1, 0);
        assert_near(slope.typical_factor, 1, 0);
        assert_false(slope.guarded || slope.has_sheets);
    }
    survey(STEEP, 1, &slope);
    assert_near(slope.typical_factor, 0.25, 1e-3);
    assert_true(slope.safe_factor <= 0.25 && slope.safe_factor > 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_of_any_size_is_framed_and_endless_parts_are_ignored),
        cmocka_unit_test(the_camera_looks_at_the_origin_only_while_the_shape_is_near_it),
        cmocka_unit_test(an_endless_shape_that_follows_no_axis_is_seen_from_nearby),
        cmocka_unit_test(rough_ground_is_seen_from_about_its_own_height),
        cmocka_unit_test(the_camera_never_starts_inside_a_solid),
        cmocka_unit_test(a_level_ground_and_a_shut_out_sky_are_noticed),
        cmocka_unit_test(a_surface_with_no_inside_is_noticed),
        cmocka_unit_test(an_empty_scene_still_has_a_camera),
        cmocka_unit_test(true_distances_keep_their_full_steps),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
