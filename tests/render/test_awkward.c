/* Depth against a brute-force search in double precision, for fields that plain sphere tracing gets wrong. */
#include "rig.h"

enum { SIDE = 72 };
enum { CUBE, STEEP, TWISTED, DISPLACED, FLATTENED, CELLS, GUARDED, SHALLOW, SHEET, UNDEFINED, PLANE, FENCE };

static rig depths = {.params = {.path = RIG_SCENE("awkward.glsl"), .raw = true, .renderer = {.show = ZS_SHOW_DEPTH}}};

static double box(double x, double y, double z) { return fmax(x, fmax(y, z)); }

static bool in_cells(double x, double y, double z) {
    double column = floor(x / 0.5), row = floor(z / 0.5), height = 0.1 + 0.45 * fmod(column + 2 * row + 30, 3);
    return box(fabs(x - 0.5 * column - 0.25) - 0.15, fabs(z - 0.5 * row - 0.25) - 0.15, fabs(y) - height) < 0 &&
           fmax(fabs(x), fabs(z)) < 1;
}

static bool is_inside(int shape, double x, double y, double z) {
    double r = sqrt(x * x + y * y + z * z);
    switch (shape) {
    case CUBE: return box(fabs(x), fabs(y), fabs(z)) < 0.8;
    case TWISTED:
        return fabs(y) < 1 && fabs(sin(4 * y) * x + cos(4 * y) * z) < 0.02 && fabs(cos(4 * y) * x - sin(4 * y) * z) < 1;
    case DISPLACED: return r < 1.3 && r - 1 + 0.3 * sin(9 * x) * sin(9 * y) * sin(9 * z) < 0;
    case FLATTENED: return x * x + 900 * y * y + z * z < 1;
    case CELLS: return in_cells(x, y, z);
    case GUARDED: return pow(sqrt(x * x + z * z) - 0.8, 2) + y * y < 0.04;
    case SHEET: return fabs(z) < 2e-3 && r < 1;
    case UNDEFINED: return r < 0.75;
    default: return r < 1;
    }
}

/* The camera looks at the origin from 5 away, 30 degrees above +z, and sees 4 from bottom to top there. */
static const float EYE[] = {0, 2.5F, 4.330127F};
static const double SLOPE = 0.4;

static double true_depth(int shape, int column, int row) {
    double u = SLOPE * (2 * column + 1 - SIDE) / SIDE, v = SLOPE * (SIDE - 2 * row - 1) / SIDE;
    double length = sqrt(u * u + v * v + 1), x = u / length, y = (v * sqrt(0.75) - 0.5) / length,
           z = (-0.5 * v - sqrt(0.75)) / length;
    for (int i = 1500; i < 3500; i++)
        if (is_inside(shape, EYE[0] + 2e-3 * i * x, EYE[1] + 2e-3 * i * y, EYE[2] + 2e-3 * i * z))
            return 2e-3 * i - 1e-3;
    return INFINITY;
}

typedef struct reference {
    double depth[SIDE][SIDE];
} reference;

static bool is_on_silhouette(const reference *r, int x, int y) {
    double here = r->depth[y][x];
    const double around[] = {r->depth[y][x - 1], r->depth[y][x + 1], r->depth[y - 1][x], r->depth[y + 1][x]};
    for (size_t i = 0; i < COUNT_OF(around); i++)
        if (around[i] != here && !(fabs(around[i] - here) < 0.3)) return true;
    return false;
}

static void check_shape(int shape) {
    static reference truth;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) truth.depth[y][x] = true_depth(shape, x, y);

    const zs_frame frame = {.width = SIDE,
                            .height = SIDE,
                            .eye = EYE,
                            .target = (const float[3]){0},
                            .fov = (float)(2 * atan(SLOPE) * 180 / M_PI)};
    for (zs_device_kind device = ZS_DEVICE_CPU; device <= ZS_DEVICE_GPU; device++) {
        picture p = rig_render(&depths, device, frame, "shape=%d", shape);
        int hits = 0, wrong = 0;
        for (int y = 1; y < SIDE - 1; y++)
            for (int x = 1; x < SIDE - 1; x++) {
                if (is_on_silhouette(&truth, x, y)) continue;
                /* Two pixel footprints of a picture ten times as tall. */
                double found = picture_at(&p, x, y)[0], expected = truth.depth[y][x];
                hits += isfinite(expected);
                wrong += found != expected && !(fabs(found - expected) < 0.012);
            }
        picture_free(&p);
        assert_true(hits > 100);
        assert_in_range(wrong, 0, hits / 500);
    }
}

TEST(a_true_distance_is_exact) { check_shape(CUBE); }
TEST(a_field_four_times_too_steep_shows_the_whole_ball) { check_shape(STEEP); }
TEST(a_thin_twisted_blade_has_no_tears) { check_shape(TWISTED); }
TEST(strong_displacement_has_no_holes) { check_shape(DISPLACED); }
TEST(a_ball_flattened_by_scaling_is_whole) { check_shape(FLATTENED); }
TEST(cells_that_differ_are_all_drawn) { check_shape(CELLS); }
TEST(a_guard_around_an_unsigned_field_leaves_no_phantom) { check_shape(GUARDED); }
TEST(a_field_far_too_shallow_is_not_fattened) { check_shape(SHALLOW); }
TEST(a_sheet_with_no_thickness_is_found) { check_shape(SHEET); }
TEST(nan_inside_a_solid_does_no_harm) { check_shape(UNDEFINED); }

TEST(a_term_that_only_limits_steps_casts_no_shadow) {
    picture_params params = {
        .source = "uniform float least = 0.1;\n"
                  "float scene(vec3 p) { return min(min(length(p - vec3(0, 1, 0)) - 0.7, p.y), max(abs(p.x + 2.0), "
                  "least)); }",
        .renderer = {.samples = 1},
        .frame = {.width = 48, .height = 32, .eye = (const float[]){3, 5, 8}, .target = (const float[]){3, 0, 0}}};
    studio s = studio_open(&params);
    picture limited = studio_render(&s, &params.frame);
    params.frame.settings = &(zs_setting){"least", 1, {1e9}};
    params.frame.setting_count = 1;
    picture open = studio_render(&s, &params.frame);
    for (int y = 0; y < 32; y++) assert_near(picture_at(&limited, 40, y)[1], picture_at(&open, 40, y)[1], 0.02);
    picture_free(&limited);
    picture_free(&open);
    studio_close(&s);
}

DEVICE_TEST(a_plane_reaches_the_true_horizon) {
    zs_frame frame = {
        .width = 2, .height = 540, .eye = (const float[]){0, 1, 0}, .target = (const float[]){0, 1, -1}, .fov = 40};
    picture p = rig_render(&depths, device, frame, "shape=%d", PLANE);
    for (int y = 0; y < frame.height; y++) {
        double drop = tan(M_PI / 9) * (2 * y + 1 - frame.height) / frame.height;
        if (drop < 0) assert_true(isinf(picture_at(&p, 0, y)[0]));
        else assert_near(picture_at(&p, 0, y)[0] * drop / hypot(1, drop), 1, 0.14 / (y - 269.5));
    }
    picture_free(&p);
}

/* The fence is 4 pixels thick, and the whole picture looks at it or at the ground before it. */
DEVICE_TEST(a_ray_that_skims_the_ground_stops_at_a_thin_fence) {
    zs_frame frame = {
        .width = 60, .height = 360, .eye = (const float[]){2, 0.3F, 4}, .target = (const float[]){0, 0, -2}, .fov = 40};
    frame.region = (zs_rect){0, 170, 60, 20};
    picture p = rig_render(&depths, device, frame, "shape=%d", FENCE);
    for (int x = 0; x < p.width; x++)
        for (int y = 1; y < p.height; y++) assert_true(picture_at(&p, x, y)[0] < picture_at(&p, x, 0)[0] + 0.07);
    picture_free(&p);
}

DEVICE_TEST(a_guard_casts_no_shadow_and_no_occlusion) {
    /* The guard's ball reaches to 0.1 above the ground, and holds nothing near it. */
    const char *source =
        "#include <zeroset.glsl>\n"
        "float guarded(vec3 p) {\n"
        "    float bound = length(p) - 1.4;\n"
        "    return bound > 0.01 ? bound : 0.5 * abs(length(p) - 0.2);\n"
        "}\n"
        "Surface scene(vec3 p) { return paint(min(guarded(p - vec3(0, 1.5, 0)), p.y), matte(vec3(1))); }\n"
        "vec3 onSky(vec3 direction) { return vec3(0, 1, 0); }\n"
        "void onFrame(inout World world) {\n"
        "    world.camera = orthographic(vec3(0, 6, 0), vec3(0), 4.0);\n"
        "    world.occlusionRadius = 0.3;\n"
        "    addLight(world, sun(vec3(0, 1, 0), vec3(1, 0, 0), 0.03));\n"
        "}\n";
    picture p = picture_render(&(picture_params){.source = source,
                                                 .device = device,
                                                 .raw = true,
                                                 .renderer = {.samples = 1},
                                                 .frame = {.width = 64, .height = 64}});
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) {
            if (hypot(x - 31.5, y - 31.5) < 0.45 * 16) continue;
            assert_near(picture_at(&p, x, y)[0], 1, 0.01);
            assert_near(picture_at(&p, x, y)[1], 1, 0.01);
        }
    picture_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_true_distance_is_exact),
        cmocka_unit_test(a_field_four_times_too_steep_shows_the_whole_ball),
        cmocka_unit_test(a_thin_twisted_blade_has_no_tears),
        cmocka_unit_test(strong_displacement_has_no_holes),
        cmocka_unit_test(a_ball_flattened_by_scaling_is_whole),
        cmocka_unit_test(cells_that_differ_are_all_drawn),
        cmocka_unit_test(a_guard_around_an_unsigned_field_leaves_no_phantom),
        cmocka_unit_test(a_field_far_too_shallow_is_not_fattened),
        cmocka_unit_test(a_sheet_with_no_thickness_is_found),
        cmocka_unit_test(nan_inside_a_solid_does_no_harm),
        cmocka_unit_test(a_term_that_only_limits_steps_casts_no_shadow),
        ON_BOTH_DEVICES(a_plane_reaches_the_true_horizon),
        ON_BOTH_DEVICES(a_ray_that_skims_the_ground_stops_at_a_thin_fence),
        ON_BOTH_DEVICES(a_guard_casts_no_shadow_and_no_occlusion),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_close(&depths);
    return failures;
}
