/* Buffers, the cube-map pass and the keyboard, over several frames. Buffers A to D have the ids 257 to 260. */
#include "export.h"
#include "probe.h"

static void assert_first_pixel(const studio *s, zs_frame frame, const float expected[4], float tolerance) {
    picture p = studio_render(s, &frame);
    for (size_t c = 0; c < 4; c++) assert_float_equal(p.pixels[c], expected[c], tolerance);
    picture_free(&p);
}

/* clang-format off */

/* B is listed first, but runs second. A adds up the times, and copies the count that B made a frame earlier. */
static const char relay[] = EXPORT(
    IMAGE(BUFFER(0, 257) AND BUFFER(1, 258), "c = vec4(here(iChannel0).xy, here(iChannel1).xy);") AND
    PASS("buffer", 258, BUFFER(0, 257) AND BUFFER(1, 258), MAIN("c.xy = vec2(here(iChannel1).x + pace, here(iChannel0).x);")) AND
    PASS("common", 0, "", "uniform float pace = 1.; vec4 here(sampler2D s) { return texture(s, gl_FragCoord.xy / iResolution.xy); }") AND
    PASS("buffer", 257, BUFFER(0, 257) AND BUFFER(1, 258), MAIN("c.xy = vec2(here(iChannel0).x + iTime, here(iChannel1).x);")));

static const char checkered[] = EXPORT(
    IMAGE(BUFFER(0, 257) AND INPUT(1, "buffer", 257, "", "mipmap") AND BUFFER(2, 259),
          "vec4 mine = texelFetch(iChannel0, ivec2(p), 0);"
          "bool exact = texture(iChannel0, p / iResolution.xy) == mine && iChannelResolution[0] == iResolution;"
          "c = vec4(mine.y, textureLod(iChannel1, vec2(.5), 20.).z, exact, texture(iChannel2, p).r);") AND
    PASS("buffer", 257, "", MAIN("if (iFrame > 2) discard; c = vec4(1e9 * mod(p.x + p.y, 2.), iFrame, p.x, 0);")));

static const char cube[] = EXPORT(
    IMAGE(INPUT(0, "cubemap", 41, "/media/previz/cubemap00.png", "linear"), "c = texture(iChannel0, vec3(-2, 6, 3));") AND
    PASS("cubemap", 41, "", "void mainCubemap(out vec4 c, vec2 p, vec3 from, vec3 to) { c = vec4(from + to, iResolution.x); }"));

static const char keyboard[] = EXPORT(
    IMAGE(INPUT(0, "keyboard", 33, "/presets/tex00.jpg", "linear") AND INPUT(1, "music", 13, "/media/a/song.mp3", "linear"),
          "for (int row = 0; row < 3; row++) c[row] = texelFetch(iChannel0, ivec2(65, row), 0).x;"
          "c.w = texture(iChannel1, vec2(.3, .25)).x + 255. * texture(iChannel1, vec2(.3, .75)).x;"));

/* clang-format on */

DEVICE_TEST(passes_run_in_order_and_a_frame_is_the_same_however_it_is_reached) {
    studio s = studio_open(&(picture_params){.source = relay, .device = device, .raw = true});
    static const int numbers[] = {4, 0, 1, 2, 3, 4, 4, 9, 8};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        float n = (float)numbers[i], times = 10 * (n + 1) + n * (n + 1) / 4;
        zs_frame frame = {.number = numbers[i], .fps = 2, .time = 10 + n / 2};
        assert_first_pixel(&s, frame, (float[]){times, n, n + 1, times}, 0);
        frame = (zs_frame){16, 16, {5, 5, 2, 2}, frame.time, frame.number, .fps = 2};
        assert_first_pixel(&s, frame, (float[]){times, n, n + 1, times}, 0);
    }
    zs_frame faster = {.number = 2, .fps = 1, .time = 2, .settings = &(zs_setting){"pace", 1, {5}}, 1};
    assert_first_pixel(&s, faster, (float[]){3, 10, 15, 3}, 0);
    studio_close(&s);
}

static bool stop_half_way(void *user, double done) { return (void)user, done < 0.5; }

TEST(cancelled_playing_can_be_taken_up_again) {
    studio s = studio_open(&(picture_params){.source = relay, .raw = true});
    zs_frame frame = {16, 16, .number = 20, .fps = 1, .time = 20, .progress = stop_half_way};
    zs_error error;
    assert_false(zs_render(s.renderer, &frame, NULL, &error));
    assert_int_equal(error.code, ZS_ERROR_CANCELLED);
    frame.progress = NULL;
    assert_first_pixel(&s, frame, (float[]){210, 20, 21, 210}, 0);
    studio_close(&s);
}

DEVICE_TEST(buffers_read_exactly_have_mipmaps_and_keep_what_is_discarded) {
    studio s = studio_open(&(picture_params){.source = checkered, .device = device, .raw = true});
    picture p = studio_render(&s, &(zs_frame){37, 23, .number = 5});
    for (int i = 0; i < 37 * 23; i++)
        for (int c = 0; c < 4; c++) assert_float_equal(p.pixels[4 * i + c], ((float[]){2, 18.5F, 1, 0})[c], 0.01);
    picture_free(&p);
    studio_close(&s);
}

DEVICE_TEST(a_cube_pass_is_read_in_the_direction_that_it_was_drawn) {
    studio s = studio_open(&(picture_params){.source = cube, .device = device, .raw = true});
    assert_first_pixel(&s, (zs_frame){0}, (float[]){-2 / 7.0F, 6 / 7.0F, 3 / 7.0F, 1024}, 2e-4F);
    studio_close(&s);
}

TEST(keys_are_held_pressed_and_toggled_and_sound_is_silent) {
    studio s = studio_open(&(picture_params){.source = keyboard, .raw = true});
    const bool down[256] = {['A'] = true};
    assert_first_pixel(&s, (zs_frame){0}, (float[]){0, 0, 0, 128}, 1e-4F);
    assert_first_pixel(&s, (zs_frame){.keys = down}, (float[]){1, 1, 1, 128}, 1e-4F);
    assert_first_pixel(&s, (zs_frame){.keys = down}, (float[]){1, 0, 1, 128}, 1e-4F);
    assert_first_pixel(&s, (zs_frame){0}, (float[]){0, 0, 1, 128}, 1e-4F);
    assert_first_pixel(&s, (zs_frame){.keys = down}, (float[]){1, 1, 0, 128}, 1e-4F);
    studio_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_DEVICES(passes_run_in_order_and_a_frame_is_the_same_however_it_is_reached),
        cmocka_unit_test(cancelled_playing_can_be_taken_up_again),
        ON_BOTH_DEVICES(buffers_read_exactly_have_mipmaps_and_keep_what_is_discarded),
        ON_BOTH_DEVICES(a_cube_pass_is_read_in_the_direction_that_it_was_drawn),
        cmocka_unit_test(keys_are_held_pressed_and_toggled_and_sound_is_silent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
