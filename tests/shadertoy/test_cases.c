/* The shaders of cases/, each of which states its right result at its top. */
#include <stdlib.h>

#include "probe.h"

static void assert_case_is_green(const char *path, zs_device_kind device) {
    picture p = picture_render(&(picture_params){.path = path, .device = device, .frame = {.width = 21, .height = 11}});
    picture_assert_green(&p);
    picture_free(&p);
}

#define GREEN_CASE(name, file)                                                                                         \
    DEVICE_TEST(name) { assert_case_is_green(CASES file, device); }

GREEN_CASE(alpha_is_ignored_and_colour_is_clamped, "alpha-is-ignored.glsl")
GREEN_CASE(a_byte_order_mark_crlf_and_latin1_are_read, "bom-crlf-latin1.glsl")
GREEN_CASE(a_macro_argument_may_be_empty, "empty-macro-argument.glsl")
GREEN_CASE(names_that_newer_glsl_takes_are_free, "names-taken-by-newer-glsl.glsl")
GREEN_CASE(the_habits_of_ported_files_are_accepted, "ported-file-habits.glsl")
GREEN_CASE(smoothstep_may_be_reversed, "smoothstep-reversed.glsl")
GREEN_CASE(variables_start_at_zero, "zero-initialised.glsl")

/* Some software Vulkan drivers end long loops early. That must be an error, and never a picture. */
DEVICE_TEST(long_uneven_loops_finish_or_are_reported) {
    studio s = studio_open(&(picture_params){.path = CASES "long-uneven-loops.glsl", .device = device});
    float pixels[16 * 8 * 4];
    zs_error error;
    if (zs_render(s.renderer, &(zs_frame){.width = 16, .height = 8}, pixels, &error)) {
        picture_assert_green(&(picture){16, 8, pixels});
    } else {
        assert_contains(zs_device_get_name(s.device), "llvmpipe");
        assert_int_equal(error.code, ZS_ERROR_DEVICE);
        assert_contains(error.message, "loop");
    }
    studio_close(&s);
}

TEST(an_error_names_the_file_the_line_and_the_word) {
    zs_error error = picture_failure(&(picture_params){.path = CASES "error-line-number.glsl"});
    assert_int_equal(error.code, ZS_ERROR_SCENE);
    assert_contains(error.message, "error-line-number.glsl:10: error:");
    assert_contains(error.message, "radiuz");
}

static void assert_pixel(const picture *p, int x, int y, float red, float green, float blue) {
    assert_memory_equal(picture_at(p, x, y), ((float[]){red, green, blue, 1}), 4 * sizeof(float));
}

DEVICE_TEST(only_the_first_frame_has_the_first_frames_uniforms) {
    studio s = studio_open(&(picture_params){.path = CASES "first-frame-uniforms.glsl", .device = device});
    picture first = studio_render(&s, &(zs_frame){0}), second = studio_render(&s, &(zs_frame){.number = 1});
    picture_assert_green(&first);
    assert_pixel(&second, 0, 0, 1, 0, 0);
    picture_free(&first);
    picture_free(&second);
    studio_close(&s);
}

DEVICE_TEST(up_is_up) {
    picture p = picture_render(&(picture_params){.path = CASES "up-is-up.glsl", .device = device});
    for (int y = 0; y < p.height; y++)
        for (int x = 0; x < p.width; x++) {
            bool corner = x == 0 && y == p.height - 1, top = y < p.height / 2;
            assert_pixel(&p, x, y, corner, corner || top, !top);
        }
    picture_free(&p);
}

static void assert_pixels_know_their_place(zs_renderer *renderer, int width, int height) {
    uint32_t *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels), *pixel = pixels;
    assert_non_null(pixels);
    MUST(zs_render(renderer, &(zs_frame){.width = width, .height = height}, pixels, &error));
    for (int y = height - 1; y >= 0; y--)
        for (int x = 0; x < width; x++, pixel++)
            if (*pixel != (0xffff0000 | (uint32_t)(y % 256 << 8 | x % 256)))
                fail_msg("pixel %d,%d of %dx%d is %08x", x, y, width, height, *pixel);
    free(pixels);
}

DEVICE_TEST(tiles_cover_the_image) {
    studio s = studio_open(&(picture_params){.path = CASES "tiles-cover-the-image.glsl", .device = device});
    zs_renderer *bytes = MUST(zs_renderer_create(s.scene, s.device, NULL, &error));
    assert_pixels_know_their_place(bytes, 1, 1);
    assert_pixels_know_their_place(bytes, 37, 23);
    assert_pixels_know_their_place(bytes, 4099, 2051);
    zs_renderer_destroy(bytes);
    studio_close(&s);
}

/* Forwards, the same again, with a gap, backwards, and at a new size. */
static void assert_every_frame_is_green(const picture_params *params) {
    static const zs_frame frames[] = {{.number = 0}, {.number = 0}, {.number = 1}, {.number = 1},
                                      {.number = 6}, {.number = 5}, {.number = 2}, {7, 5, .number = 3}};
    studio s = studio_open(params);
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        picture p = studio_render(&s, &frames[i]);
        picture_assert_green(&p);
        picture_free(&p);
    }
    studio_close(&s);
}

DEVICE_TEST(a_buffer_in_a_loose_file_feeds_back) {
    assert_every_frame_is_green(&(picture_params){
        .path = CASES "buffer-feedback.glsl", .scene.channels = {CASES "buffer-feedback.bufA.glsl"}, .device = device});
}

DEVICE_TEST(a_buffer_in_an_export_feeds_back) {
    assert_every_frame_is_green(&(picture_params){.path = CASES "buffer-feedback.json", .device = device});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(alpha_is_ignored_and_colour_is_clamped),
        ON_BOTH_DEVICES(a_byte_order_mark_crlf_and_latin1_are_read),
        ON_BOTH_DEVICES(a_macro_argument_may_be_empty),
        ON_BOTH_DEVICES(names_that_newer_glsl_takes_are_free),
        ON_BOTH_DEVICES(the_habits_of_ported_files_are_accepted),
        ON_BOTH_DEVICES(smoothstep_may_be_reversed),
        ON_BOTH_DEVICES(variables_start_at_zero),
        ON_BOTH_DEVICES(long_uneven_loops_finish_or_are_reported),
        cmocka_unit_test(an_error_names_the_file_the_line_and_the_word),
        ON_BOTH_DEVICES(only_the_first_frame_has_the_first_frames_uniforms),
        ON_BOTH_DEVICES(up_is_up),
        ON_BOTH_DEVICES(tiles_cover_the_image),
        ON_BOTH_DEVICES(a_buffer_in_a_loose_file_feeds_back),
        ON_BOTH_DEVICES(a_buffer_in_an_export_feeds_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
