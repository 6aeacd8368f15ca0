/* Whole pictures of bare distance functions: the defaults, the views and the background. */
#include <string.h>

#include "rig.h"

static const char BALL[] = "uniform float radius = 1.0;\nfloat scene(vec3 p) { return length(p) - radius; }";

static const float ORIGIN[3] = {0}, FRONT[] = {0, 0, 4};

/* With `orthographic`, 4 from bottom to top. */
static const zs_frame HEAD_ON = {.width = 64, .height = 64, .eye = FRONT, .target = ORIGIN, .fov = 53.130102F};

static rig cutout = {.params = {.source = BALL, .renderer = {.transparent = true, .orthographic = true}}};

static double covered_area(picture p) {
    double area = 0;
    for (int i = 0; i < p.width * p.height; i++) area += p.pixels[4 * i + 3];
    picture_free(&p);
    return area;
}

DEVICE_TEST(edges_are_anti_aliased_by_default) {
    picture p = rig_render(&cutout, device, HEAD_ON, "radius=1");
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) {
            double cover = fmin(fmax(16.5 - hypot(x - 31.5, y - 31.5), 0), 1);
            assert_near(picture_at(&p, x, y)[3], cover, 0.25);
        }
    /* A twenty-fifth of a pixel, all the way round. */
    assert_near(covered_area(p), M_PI * 16 * 16, 4);
}

DEVICE_TEST(a_region_is_identical_to_that_part_of_the_whole) {
    zs_frame frame = {.width = 61, .height = 47};
    picture whole = rig_render(&cutout, device, frame, "radius=1");
    frame.region = (zs_rect){13, 7, 29, 19};
    picture part = rig_render(&cutout, device, frame, "radius=1");
    for (int y = 0; y < part.height; y++)
        assert_memory_equal(picture_at(&part, 0, y), picture_at(&whole, 13, 7 + y), 4 * sizeof(float) * part.width);
    picture_free(&whole);
    picture_free(&part);
}

TEST(a_parameter_changes_the_shape_and_not_the_camera_unless_it_buries_it) {
    const zs_frame frame = {.width = 64, .height = 64};
    double half = covered_area(rig_render(&cutout, ZS_DEVICE_CPU, frame, "radius=0.5"));
    double whole = covered_area(rig_render(&cutout, ZS_DEVICE_CPU, frame, "radius=1"));
    assert_near(whole / half, 4, 0.1);
    assert_near(covered_area(rig_render(&cutout, ZS_DEVICE_CPU, frame, "radius=100")), whole, 5);
}

static picture render_at_scale(zs_device_kind device, const char *define) {
    const char *source = "float unit(vec3 p) {\n"
                         "    vec3 q = abs(p) - 0.6;\n"
                         "    float cube = length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);\n"
                         "    return min(max(cube, 0.75 - length(p)), p.y + 0.6);\n"
                         "}\n"
                         "float scene(vec3 p) { return SIZE * unit(p / SIZE); }";
    return picture_render(&(picture_params){.source = source,
                                            .scene = {.defines = &define, .define_count = 1},
                                            .device = device,
                                            .frame = {.width = 96, .height = 54}});
}

TEST(the_picture_is_the_same_at_any_scale_and_on_either_device) {
    picture tiny = render_at_scale(ZS_DEVICE_CPU, "SIZE=0.001"), huge = render_at_scale(ZS_DEVICE_GPU, "SIZE=1000.0");
    double squares = 0;
    float darkest = 1, brightest = 0;
    int count = 4 * tiny.width * tiny.height;
    for (int i = 0; i < count; i++) squares += pow(tiny.pixels[i] - huge.pixels[i], 2);
    for (int i = 0; i < count; i += 4) {
        darkest = fminf(darkest, tiny.pixels[i]);
        brightest = fmaxf(brightest, tiny.pixels[i]);
    }
    assert_true(sqrt(squares / count) < 0.01);
    assert_true(darkest < 0.45 && brightest > 0.85);
    picture_free(&tiny);
    picture_free(&huge);
}

static double encoded(double linear) {
    return linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

/* Each column of a picture shows one strength of light, doubling from 1/16. */
static picture render_ramp(const char *curve) {
    const char *source = "#include <zeroset.glsl>\nfloat scene(vec3 p) { return 1.0; }\n"
                         "vec3 onPixel(vec2 pixel, vec3 color) { return vec3(exp2(floor(pixel.x) - 4.0)); }";
    return picture_render(&(picture_params){
        .source = source, .renderer = {.tonemap = curve, .samples = 1}, .frame = {.width = 10, .height = 1}});
}

TEST(light_is_tone_mapped_and_then_encoded_as_srgb) {
    picture neutral = render_ramp(NULL), reinhard = render_ramp("reinhard");
    for (int x = 0; x < 10; x++) {
        double light = exp2(x - 4);
        float shown = picture_at(&neutral, x, 0)[0];
        assert_near(picture_at(&reinhard, x, 0)[0], encoded(light / (1 + light)), 1e-3);
        if (light < 0.7) assert_near(shown, encoded(light), 1e-3);
        else assert_true(shown < 1 && shown > picture_at(&neutral, x - 1, 0)[0]);
    }
    picture_free(&neutral);
    picture_free(&reinhard);
}

TEST(the_background_is_exactly_the_colour_given_and_a_floor_lies_under_the_shape) {
    const float background[] = {1, 0.5F, 0};
    zs_frame frame = HEAD_ON;
    frame.eye = (const float[]){0, -4, 0};
    picture_params params = {.source = BALL,
                             .renderer = {.background = background, .floor = true, .z_up = true, .samples = 1},
                             .frame = frame};
    picture p = picture_render(&params);
    for (int i = 0; i < 3; i++) assert_near(picture_at(&p, 0, 0)[i], background[i], 1e-4);
    assert_true(picture_at(&p, 0, 63)[2] > 0.3);

    params.raw = true;
    params.renderer.show = ZS_SHOW_POSITION;
    picture positions = picture_render(&params);
    assert_near(picture_at(&positions, 0, 63)[2], -1, 0.005);
    picture_free(&p);
    picture_free(&positions);
}

static picture render_view(zs_device_kind device, zs_show show, bool raw, const char *source) {
    return picture_render(&(picture_params){.source = source,
                                            .device = device,
                                            .raw = raw,
                                            .renderer = {.show = show, .orthographic = true},
                                            .frame = HEAD_ON});
}

DEVICE_TEST(normals_are_exact_and_finite_on_a_flat_face) {
    picture p = render_view(device, ZS_SHOW_NORMAL, false,
                            "float scene(vec3 p) {\n"
                            "    vec3 q = abs(p + vec3(1, 0, 0)) - 1.0;\n"
                            "    float cube = length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);\n"
                            "    return min(cube, length(p - vec3(1, 0, 0)) - 1.0);\n"
                            "}");
    for (int column = 1; column < 63; column++) {
        double x = column < 32 ? 0 : (column - 47.5) / 16, y = column < 32 ? 0 : 0.5 / 16;
        const float *n = picture_at(&p, column, 31);
        assert_rgb(((rgb){n[0], n[1], n[2]}), 0.5 + 0.5 * x, 0.5 + 0.5 * y, 0.5 + 0.5 * sqrt(1 - x * x - y * y), 1e-3);
    }
    picture_free(&p);
}

DEVICE_TEST(the_steps_view_counts_them) {
    picture p = render_view(device, ZS_SHOW_STEPS, true, "float scene(vec3 p) { return 0.5 * p.z; }");
    /* Halving from 2 to below 2e-4 times the camera's distance of 4. */
    assert_near(picture_at(&p, 5, 5)[0], 12, 0);
    picture_free(&p);
}

static bool is_red(const float *c) { return c[0] > c[1] + 0.25F; }

DEVICE_TEST(the_slice_draws_the_outline_and_a_rays_first_hop) {
    picture p = render_view(device, ZS_SHOW_SLICE, false, BALL);
    const float *inside = picture_at(&p, 32, 32), *outside = picture_at(&p, 60, 60), *outline = picture_at(&p, 43, 43);
    assert_true(inside[2] > inside[0] && outside[0] > outside[2] && outline[1] < 0.3);
    /* The ray starts at (5.1, 9.6), whose circle reaches the ball of 16 pixels around (32, 32). */
    int bottom = (int)(9.6 + hypot(32 - 5.1, 32 - 9.6) - 16);
    assert_true(is_red(picture_at(&p, 5, bottom)));
    assert_false(is_red(picture_at(&p, 5, bottom + 3)));
    picture_free(&p);
}

DEVICE_TEST(a_corridor_of_a_lattice_has_no_hole_around_its_axis) {
    /* A square tunnel with no end. Every ray meets its wall, and only the few that go furthest may fade. */
    zs_frame frame = {
        .width = 500, .height = 500, .region = {250, 250, 250, 1}, .eye = FRONT, .target = ORIGIN, .fov = 60};
    picture p =
        picture_render(&(picture_params){.source = "float scene(vec3 p) { return 0.2 - max(abs(p.x), abs(p.y)); }",
                                         .device = device,
                                         .renderer = {.transparent = true, .samples = 1},
                                         .frame = frame});
    for (int x = 1; x < 250; x++) assert_true(picture_at(&p, x, 0)[3] >= picture_at(&p, x - 1, 0)[3]);
    for (int x = 15; x < 250; x++) assert_near(picture_at(&p, x, 0)[3], 1, 0);
    picture_free(&p);
}

TEST(settings_that_cannot_apply_are_usage_errors) {
    zs_error curve = picture_failure(&(picture_params){.source = BALL, .renderer = {.tonemap = "filmic"}});
    zs_error clip = picture_failure(&(picture_params){.source = BALL, .renderer = {.clip = ZS_CLIP_BOX}});
    assert_int_equal(curve.code, ZS_ERROR_USAGE);
    assert_non_null(strstr(curve.message, "neutral"));
    assert_int_equal(clip.code, ZS_ERROR_USAGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(edges_are_anti_aliased_by_default),
        ON_BOTH_DEVICES(a_region_is_identical_to_that_part_of_the_whole),
        cmocka_unit_test(a_parameter_changes_the_shape_and_not_the_camera_unless_it_buries_it),
        cmocka_unit_test(the_picture_is_the_same_at_any_scale_and_on_either_device),
        cmocka_unit_test(light_is_tone_mapped_and_then_encoded_as_srgb),
        cmocka_unit_test(the_background_is_exactly_the_colour_given_and_a_floor_lies_under_the_shape),
        ON_BOTH_DEVICES(normals_are_exact_and_finite_on_a_flat_face),
        ON_BOTH_DEVICES(the_steps_view_counts_them),
        ON_BOTH_DEVICES(the_slice_draws_the_outline_and_a_rays_first_hop),
        ON_BOTH_DEVICES(a_corridor_of_a_lattice_has_no_hole_around_its_axis),
        cmocka_unit_test(settings_that_cannot_apply_are_usage_errors),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_close(&cutout);
    return failures;
}
