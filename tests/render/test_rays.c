/* Cameras, bent rays, and what hooks are told. */
#include <stdlib.h>
#include <string.h>

#include "rig.h"

static rig room = {.params = {.path = RIG_SCENE("rays.glsl"), .raw = true}};

#define LOOK(frame, ...) rig_render(&room, device, frame, __VA_ARGS__)

/* Odd, so that one pixel is in the middle. Anti-aliasing leaves smooth values alone. */
static const zs_frame SQUARE = {.width = 21, .height = 21};

enum { POSITION, MARCH, MASK, DIRECTION, NORMAL, PIXEL };

/* Takes the picture, and gives one pixel's vector. */
static rgb vector_at(picture p, int x, int y) {
    const float *c = picture_at(&p, x, y);
    rgb v = {c[0] - 20, c[1] - 20, c[2] - 20};
    picture_free(&p);
    return v;
}

static rgb middle(picture p) { return vector_at(p, p.width / 2, p.height / 2); }

DEVICE_TEST(the_field_of_view_is_vertical_and_x_is_to_the_right) {
    zs_frame wide = {.width = 41, .height = 21};
    double x = 40.0 / 21, y = 20.0 / 21, length = sqrt(x * x + y * y + 1);
    assert_rgb(vector_at(LOOK(wide, "report=%d", DIRECTION), 40, 0), x / length, y / length, -1 / length, 1e-3);
}

DEVICE_TEST(an_orbit_goes_from_z_toward_x) {
    assert_rgb(middle(LOOK(SQUARE, "camera=1")), sqrt(0.75), 0.5, 0, 1e-4);
    zs_frame turned = SQUARE;
    turned.orbit = 90;
    assert_rgb(middle(LOOK(turned, "camera=1")), 0, 0.5, -sqrt(0.75), 1e-4);
}

DEVICE_TEST(each_camera_flag_overrides_its_own_part) {
    zs_frame frame = SQUARE;
    frame.eye = (const float[]){0, 3, 0};
    assert_rgb(middle(LOOK(frame, "camera=0")), 0, 1, 0, 1e-4);
    frame.eye = NULL;
    frame.target = (const float[]){1, 0, 5};
    assert_rgb(middle(LOOK(frame, "camera=0")), sqrt(75), 0, 5, 1e-3);
    frame.target = NULL;
    frame.fov = 60;
    assert_near(vector_at(LOOK(frame, "report=%d", DIRECTION), 10, 0).g, sin(atan(tan(M_PI / 6) * 20 / 21)), 1e-3);
}

TEST(the_camera_can_be_asked_for) {
    const zs_device_kind device = ZS_DEVICE_CPU;
    middle(LOOK(SQUARE, "camera=0"));
    zs_frame frame = SQUARE;
    frame.orbit = 90;
    zs_camera camera;
    MUST(zs_renderer_get_camera(room.studios[0].renderer, &frame, &camera, &error));
    assert_rgb(((rgb){camera.eye[0], camera.eye[1], camera.eye[2]}), 5, 0, 0, 1e-4);
    assert_near(camera.fov, 90, 0);
    assert_false(camera.automatic);
}

DEVICE_TEST(orthographic_rays_are_parallel) {
    double x = 4 * 2.0 / 21;
    assert_rgb(vector_at(LOOK(SQUARE, "camera=2 report=%d", NORMAL), 12, 10), x, 0, sqrt(1 - x * x), 3e-3);
}

DEVICE_TEST(an_equirectangular_picture_is_longitude_by_latitude) {
    picture p = rig_render(&room, device, (zs_frame){.width = 108, .height = 54}, "camera=3 report=%d", DIRECTION);
    double longitude = 2 * M_PI * (90.5 / p.width - 0.5), latitude = M_PI * (0.5 - 9.5 / p.height);
    assert_rgb(vector_at(p, 90, 9), cos(latitude) * sin(longitude), sin(latitude), -cos(latitude) * cos(longitude),
               1e-3);
}

DEVICE_TEST(a_path_passes_through_its_keys_and_rests_beyond_them) {
    /* The keys lie on a parabola, which a Catmull-Rom spline follows exactly between inner keys. */
    const double times[] = {0, 1, 2, 2.5, 3, 3.75, 5, 9};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        zs_frame frame = SQUARE;
        frame.time = times[i];
        double key = fmin(fmax(times[i] - 1, 0), 4);
        assert_near(middle(LOOK(frame, "camera=4")).r, key * key / 2, 2e-3);
    }
}

static int count_blurred(picture p) {
    int count = 0;
    for (int x = 0; x < p.width; x++) count += fabsf(picture_at(&p, x, p.height / 2)[0] - 0.5F) < 0.49F;
    picture_free(&p);
    return count;
}

DEVICE_TEST(a_lens_blurs_by_the_circle_of_confusion) {
    /* The ball's outline is at depth 4.8. Focused at 2.4, each side spreads over 2 * 0.3 / 4.8 of 2 in 120 rows. */
    zs_frame strip = {.width = 120, .height = 120, .region = {0, 60, 120, 1}};
    assert_in_range(count_blurred(LOOK(strip, "report=%d aperture=0.3 focus=2.4", MASK)), 13, 17);
    assert_in_range(count_blurred(LOOK(strip, "report=%d aperture=0.3 focus=4.8", MASK)), 0, 2);
}

DEVICE_TEST(the_ray_hook_can_split_the_screen) {
    zs_frame wide = {.width = 42, .height = 21};
    assert_rgb(vector_at(LOOK(wide, "split=1"), 31, 10), 1, 0, 0, 5e-3);
}

DEVICE_TEST(bent_rays_follow_the_mouse_or_move_by_themselves) {
    zs_frame pressed = {.width = 21, .height = 21, .mouse = {0, 0, 1, 1}};
    const struct {
        zs_frame frame;
        double steer;
    } cases[] = {{SQUARE, 1}, {{.width = 21, .height = 21, .time = 5 * M_PI / 3}, 0.5}, {pressed, -1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double t = 0, swing = 0.6 * cases[i].steer;
        while (hypot(swing * sin(0.25 * t), 5 - t) > 1) t += 1e-4;
        assert_rgb(middle(LOOK(cases[i].frame, "sway=0.6 camera=2")), swing * sin(0.25 * t), 0, 5 - t, 5e-3);
    }
}

/* Plain sphere tracing of the unit ball, along -z from (x, 0, 5). */
static int count_steps(double x, int most, double far, double *t) {
    int steps = 0;
    for (*t = 0; steps < most && *t < far && hypot(x, 5 - *t) - 1 >= 1e-3; steps++) *t += hypot(x, 5 - *t) - 1;
    return steps;
}

DEVICE_TEST(hooks_see_plain_sphere_tracings_steps_at_any_resolution) {
    /* Pixels whose centres are at x = 0.8, a hit, and x = 1.6, a miss. */
    for (int side = 405; side <= 3645; side *= 9) {
        for (int column = 3; column <= 4; column++) {
            zs_frame frame = {.width = side, .height = side, .region = {column * side / 5 + side / 10, side / 2, 1, 1}};
            picture p = LOOK(frame, "camera=2 room=0 report=%d", MARCH);
            double t;
            assert_near(p.pixels[1], count_steps(0.8 * (column - 2), 256, 500, &t), 0.3);
            assert_near(p.pixels[2], column == 4, 0);
            picture_free(&p);
        }
    }
}

DEVICE_TEST(limits_can_be_set_for_looks_that_depend_on_them) {
    zs_frame frame = {.width = 405, .height = 405, .region = {283, 202, 1, 1}};
    double t;
    count_steps(0.8, 2, 500, &t);
    picture cut = LOOK(frame, "camera=2 room=0 report=%d maxSteps=2", MARCH);
    assert_rgb(((rgb){cut.pixels[0], cut.pixels[1], cut.pixels[2]}), t, 2, 0, 1e-3);
    picture near = LOOK(frame, "camera=2 room=0 report=%d far=3", MARCH);
    assert_rgb(((rgb){near.pixels[0], near.pixels[1], near.pixels[2]}), 3, 1, 1, 1e-3);
    picture_free(&cut);
    picture_free(&near);
}

DEVICE_TEST(the_last_hook_sees_the_pixel_and_its_colour) {
    assert_rgb(middle(LOOK(SQUARE, "report=%d", PIXEL)), 10.5 - 20, 10.5 - 20, 1, 0.01);
}

TEST(a_hook_with_the_wrong_signature_is_an_error_at_its_line) {
    zs_error error = picture_failure(&(picture_params){
        .source = "#include <zeroset.glsl>\nfloat scene(vec3 p) { return p.y; }\nfloat onSky(vec3 d) { return 1.0; }"});
    assert_int_equal(error.code, ZS_ERROR_SCENE);
    assert_non_null(strstr(error.message, "test.glsl:3: error"));
}

static int count_exported_loops(const char *tint) {
    const char *defines[] = {tint};
    studio s = studio_open(
        &(picture_params){.source = "#include <zeroset.glsl>\n"
                                    "Surface scene(vec3 p) { return paint(length(p) - 1.0, glass(vec3(1), 1.5)); }\n"
                                    "vec3 onHit(Hit hit, vec3 color) { return color * TINT; }",
                          .scene = {.defines = defines, .define_count = 1},
                          .renderer = {.quick = true}});
    char *text = MUST(zs_export(s.scene, s.device, &(zs_export_params){.format = ZS_EXPORT_WGSL}, &error));
    int count = 0;
    for (const char *at = text; (at = strstr(at, "while (")); at++) count++;
    free(text);
    studio_close(&s);
    return count;
}

TEST(steps_are_counted_only_for_a_scene_that_uses_them) {
    assert_int_equal(count_exported_loops("TINT=hit.steps"), count_exported_loops("TINT=hit.distance") + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(the_field_of_view_is_vertical_and_x_is_to_the_right),
        ON_BOTH_DEVICES(an_orbit_goes_from_z_toward_x),
        ON_BOTH_DEVICES(each_camera_flag_overrides_its_own_part),
        cmocka_unit_test(the_camera_can_be_asked_for),
        ON_BOTH_DEVICES(orthographic_rays_are_parallel),
        ON_BOTH_DEVICES(an_equirectangular_picture_is_longitude_by_latitude),
        ON_BOTH_DEVICES(a_path_passes_through_its_keys_and_rests_beyond_them),
        ON_BOTH_DEVICES(a_lens_blurs_by_the_circle_of_confusion),
        ON_BOTH_DEVICES(the_ray_hook_can_split_the_screen),
        ON_BOTH_DEVICES(bent_rays_follow_the_mouse_or_move_by_themselves),
        ON_BOTH_DEVICES(hooks_see_plain_sphere_tracings_steps_at_any_resolution),
        cmocka_unit_test(steps_are_counted_only_for_a_scene_that_uses_them),
        ON_BOTH_DEVICES(limits_can_be_set_for_looks_that_depend_on_them),
        ON_BOTH_DEVICES(the_last_hook_sees_the_pixel_and_its_colour),
        cmocka_unit_test(a_hook_with_the_wrong_signature_is_an_error_at_its_line),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_close(&room);
    return failures;
}
