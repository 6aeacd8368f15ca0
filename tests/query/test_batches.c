/* zs_query answers for points and rays as geometry does. */
#include <math.h>
#include <string.h>

#include "support/test.h"
#include "zeroset.h"

/* At time 1, a ball of radius 2 around (1, 0, 0). */
static const char BALL[] = "#include <zeroset.glsl>\n"
                           "uniform float radius = 1.0;\n"
                           "Surface scene(vec3 p) {\n"
                           "    Material m = matte(vec3(1));\n"
                           "    m.id = 7;\n"
                           "    return paint(length(p - vec3(iTime, 0, 0)) - radius, m);\n"
                           "}\n";
static const zs_setting DOUBLED = {"radius", 1, {2}};
static const zs_frame LATER = {.time = 1, .settings = &DOUBLED, .setting_count = 1};

typedef struct asker {
    zs_scene *scene;
    zs_device *device;
    zs_query *query;
} asker;

static void release(void *object) {
    asker *k = object;
    zs_query_destroy(k->query);
    zs_device_close(k->device);
    zs_scene_destroy(k->scene);
}

static zs_query *query_of(arena *a, zs_scene_params params, zs_device_kind kind) {
    asker *k = NEW(a, asker);
    arena_defer(a, release, k);
    k->scene = MUST(zs_scene_load(&params, &error));
    k->device = MUST(zs_device_open(&(zs_device_params){.kind = kind}, &error));
    return k->query = MUST(zs_query_create(k->scene, k->device, NULL, &error));
}

/* More points than one bufferful, and no round number of them. */
ARENA_TEST(values_and_gradients_follow_the_time_and_the_settings_on_both_devices) {
    enum { COUNT = 400009 };
    float *points = NEW_ARRAY(a, float, 3 * COUNT), *gradients = NEW_ARRAY(a, float, 3 * COUNT);
    float *alone = NEW_ARRAY(a, float, COUNT), *together = NEW_ARRAY(a, float, COUNT);
    float *in_place = NEW_ARRAY(a, float, 3 * COUNT);
    uint64_t seed = 1;
    for (int i = 0; i < 3 * COUNT; i++) points[i] = random_between(&seed, -4, 4);
    for (zs_device_kind kind = ZS_DEVICE_CPU; kind <= ZS_DEVICE_GPU; kind++) {
        zs_query *query = query_of(a, (zs_scene_params){.source = BALL}, kind);
        MUST(zs_query_points(query, &LATER, points, COUNT, alone, NULL, &error));
        MUST(zs_query_points(query, &LATER, points, COUNT, together, gradients, &error));
        for (size_t i = 0; i < COUNT; i++) {
            const float away[] = {points[3 * i] - 1, points[3 * i + 1], points[3 * i + 2]};
            float length = hypotf(hypotf(away[0], away[1]), away[2]);
            assert_true(fabsf(alone[i] - (length - 2)) < 1e-5F && fabsf(together[i] - alone[i]) < 1e-5F);
            for (int k = 0; k < 3; k++) assert_true(fabsf(gradients[3 * i + k] - away[k] / length) < 1e-5F);
        }
        MUST(zs_query_points(query, &LATER, points, COUNT, NULL, in_place, &error));
        assert_memory_equal(in_place, gradients, sizeof(float[COUNT][3]));
        memcpy(in_place, points, sizeof(float[COUNT][3]));
        MUST(zs_query_points(query, &LATER, in_place, COUNT, in_place, NULL, &error));
        assert_memory_equal(in_place, alone, sizeof(float[COUNT]));
        MUST(zs_query_points(query, NULL, (float[]){0, 3, 0}, 1, alone, NULL, &error));
        assert_float_equal(alone[0], 2, 1e-6);
        MUST(zs_query_points(query, NULL, NULL, 0, alone, NULL, &error));
    }
}

static void check_hit(const zs_hit *hit, float distance, float height, float normal_y) {
    if (!(fabsf(hit->distance - distance) < 1e-3F)) fail_msg("the distance is %g, not %g", hit->distance, distance);
    assert_true(fabsf(hit->position[1] - height) < 1e-3F && fabsf(hit->normal[1] - normal_y) < 1e-3F);
}

static void check_unsound_rays(zs_query *query) {
    const zs_ray sound = {{0, 5, 0}, {0, -1, 0}, INFINITY};
    const zs_ray unsound[] = {{{0}, {0}, 0},      {{0}, {1e-40F}, 0}, {{NAN}, {1}, 0}, {{0, -INFINITY}, {1}, 0},
                              {{0}, {1, NAN}, 0}, {{0}, {1}, -1},     {{0}, {1}, NAN}};
    zs_hit hits[2];
    for (size_t i = 0; i < COUNT_OF(unsound); i++) {
        zs_error failure;
        assert_false(zs_query_rays(query, NULL, (zs_ray[]){sound, unsound[i]}, 2, hits, &failure));
        assert_int_equal(failure.code, ZS_ERROR_USAGE);
        assert_non_null(strstr(failure.message, "ray 1 needs"));
    }
    MUST(zs_query_rays(query, NULL, (zs_ray[]){sound, {{0, 5, 0}, {0, -3e38F, 0}, 0}}, 2, hits, &error));
    for (int i = 0; i < 2; i++) check_hit(&hits[i], 4, 1, 1);
}

ARENA_TEST(rays_hit_from_outside_and_inside_within_their_limits_on_both_devices) {
    const zs_ray rays[] = {
        {{1, 5, 0}, {0, -9, 0}, 0},    {{1, 0.5F, 0}, {0, 1, 0}, 0},   {{1, 1.2F, 100}, {0, 0, -1}, 0},
        {{1, 5, 0}, {0, -1, 0}, 2.9F}, {{1, 2.01F, 9}, {0, 0, -1}, 0},
    };
    for (zs_device_kind kind = ZS_DEVICE_CPU; kind <= ZS_DEVICE_GPU; kind++) {
        zs_query *query = query_of(a, (zs_scene_params){.source = BALL}, kind);
        zs_hit hits[COUNT_OF(rays)];
        MUST(zs_query_rays(query, &LATER, rays, COUNT_OF(rays), hits, &error));
        check_hit(&hits[0], 3, 2, 1);
        check_hit(&hits[1], 1.5F, 2, -1);
        check_hit(&hits[2], 98.4F, 1.2F, 0.6F);
        assert_int_equal(hits[0].id, 7);
        assert_true(isinf(hits[3].distance) && isinf(hits[4].distance));

        MUST(zs_query_rays(query, NULL, &(zs_ray){{0, 5, 0}, {0, -1, 0}, 0}, 1, hits, &error));
        check_hit(&hits[0], 4, 1, 1);
        check_unsound_rays(query);
    }
}

ARENA_TEST(an_equation_gives_its_own_value_and_rays_see_it_clipped) {
    zs_query *query = query_of(a, (zs_scene_params){.equation = "y = x^2"}, ZS_DEVICE_CPU);
    float value, gradient[3];
    MUST(zs_query_points(query, NULL, (float[]){3, 1, 0}, 1, &value, gradient, &error));
    assert_true(value == -8 && gradient[0] == -6 && gradient[1] == 1);

    const zs_ray rays[] = {{{1, 5, 0}, {0, -1, 0}, 0}, {{1.5F, 5, 0}, {0, -1, 0}, 0}};
    zs_hit hits[2];
    MUST(zs_query_rays(query, NULL, rays, 2, hits, &error));
    check_hit(&hits[0], 4, 1, 1 / sqrtf(5));
    assert_true(isinf(hits[1].distance));
}

ARENA_TEST(a_point_that_is_no_number_leaves_its_neighbours_alone) {
    zs_query *query = query_of(a, (zs_scene_params){.source = BALL}, ZS_DEVICE_CPU);
    float values[4], gradients[4][3];
    MUST(zs_query_points(query, NULL, (float[]){2, 0, 0, NAN, 0, 0, 0, INFINITY, 0, 0, 0, 3}, 4, values, gradients[0],
                         &error));
    assert_true(isnan(values[1]) && !isfinite(values[2]));
    assert_true(values[0] == 1 && values[3] == 2 && fabsf(gradients[0][0] * gradients[3][2] - 1) < 1e-6F);
}

static bool refuse(void *user __attribute__((unused)), double done __attribute__((unused))) { return false; }

ARENA_TEST(a_query_still_works_after_each_kind_of_failure) {
    zs_query *query = query_of(a, (zs_scene_params){.source = BALL}, ZS_DEVICE_CPU);
    const float point[] = {0, 3, 0};
    float value;
    zs_error failure;
    zs_frame mistyped = {.settings = &(zs_setting){"radios", 1, {2}}, .setting_count = 1};
    assert_false(zs_query_points(query, &mistyped, point, 1, &value, NULL, &failure));
    assert_int_equal(failure.code, ZS_ERROR_USAGE);
    assert_false(zs_query_points(query, &(zs_frame){.progress = refuse}, point, 1, &value, NULL, &failure));
    assert_int_equal(failure.code, ZS_ERROR_CANCELLED);
    MUST(zs_query_points(query, NULL, point, 1, &value, NULL, &error));
    assert_float_equal(value, 2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_gradients_follow_the_time_and_the_settings_on_both_devices),
        cmocka_unit_test(rays_hit_from_outside_and_inside_within_their_limits_on_both_devices),
        cmocka_unit_test(an_equation_gives_its_own_value_and_rays_see_it_clipped),
        cmocka_unit_test(a_point_that_is_no_number_leaves_its_neighbours_alone),
        cmocka_unit_test(a_query_still_works_after_each_kind_of_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
