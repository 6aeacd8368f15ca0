/* Textures in memory: those read from files, and those generated. */
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "probe.h"
#include "shadertoy/texture.h"

static text bytes_of(arena *a, const char *path) {
    text bytes = {.arena = a};
    assert_true(file_read(&bytes, path, 1 << 20));
    return bytes;
}

static const texture *read_file(arena *a, const char *path) {
    text bytes = bytes_of(a, path);
    return texture_decode(a, path, &bytes);
}

static float channel_at(const texture *t, int x, int y, int channel) {
    float rgba[4];
    texture_get(t, (size_t)(y % t->height) * (size_t)t->width + (size_t)(x % t->width), rgba);
    return rgba[channel];
}

ARENA_TEST(every_kind_of_png_becomes_rgba) {
    const texture *palette = read_file(a, MEDIA "palette.png"), *deep = read_file(a, MEDIA "gray16.png");
    assert_int_equal(palette->words[0].u, 0xff0000ff);
    assert_int_equal(palette->words[1].u, 0x00ff0000);
    for (int c = 0; c < 4; c++) assert_float_equal(channel_at(deep, 1, 0, c), c < 3 ? 1000 / 65535.0 : 1, 1e-7);
}

/* corner.jpg is 16x8, and white in the quarter that is stored first. The places are those of Exif 2.3, table 7. */
ARENA_TEST(a_photograph_is_turned_upright) {
    static const struct {
        int width, right, bottom;
    } white[] = {{16, 0, 0}, {16, 1, 0}, {16, 1, 1}, {16, 0, 1}, {8, 0, 0}, {8, 1, 0}, {8, 1, 1}, {8, 0, 1}};
    text bytes = bytes_of(a, MEDIA "corner.jpg");
    char *tag = memmem(bytes.chars, bytes.length, "\x01\x12\x00\x03", 4);
    assert_non_null(tag);
    for (size_t i = 0; i < COUNT_OF(white); i++) {
        tag[9] = (char)(i + 1);
        const texture *t = texture_decode(a, "corner.jpg", &bytes);
        assert_int_equal(t->width, white[i].width);
        for (int right = 0; right < 2; right++)
            for (int bottom = 0; bottom < 2; bottom++)
                assert_float_equal(channel_at(t, right * (t->width - 1), bottom * (t->height - 1), 1),
                                   right == white[i].right && bottom == white[i].bottom, 0.1);
    }
}

static void decode(void *bytes) { texture_decode(((text *)bytes)->arena, "cut", bytes); }

ARENA_TEST(a_jpeg_whose_data_stops_before_its_end_marker_is_refused) {
    text bytes = bytes_of(a, MEDIA "corner.jpg");
    bytes.length -= 8;
    text_append(&bytes, "\xff\xd9", 2);
    zs_error error;
    assert_false(arena_try(a, decode, &bytes, &error));
    assert_contains(error.message, "cut short");
}

ARENA_TEST(a_file_that_is_cut_short_is_refused) {
    static const char *const paths[] = {MEDIA "grid.png", MEDIA "corner.jpg", MEDIA "volume.bin"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        text bytes = bytes_of(a, paths[i]);
        bytes.length -= 20; /* past a PNG's closing chunks */
        while (bytes.length-- > 0) {
            zs_error error;
            assert_false(arena_try(a, decode, &bytes, &error));
            assert_contains(error.message, "cannot read the picture 'cut'");
        }
    }
}

/* Of a channel with its right-hand neighbour, for values that are uniform from 0 to 1. */
static double correlation(const texture *t, int channel) {
    double sum = 0;
    for (int y = 0; y < t->height; y++)
        for (int x = 0; x < t->width; x++)
            sum += (channel_at(t, x, y, channel) - 0.5) * (channel_at(t, x + 1, y, channel) - 0.5);
    return 12 * sum / (double)texture_texels(t);
}

static void assert_uniform(const texture *t, int channel) {
    double quarters[4] = {0};
    for (int y = 0; y < t->height; y++)
        for (int x = 0; x < t->width; x++) quarters[lrintf(255 * channel_at(t, x, y, channel)) / 64]++;
    for (size_t i = 0; i < 4; i++) assert_float_equal(quarters[i] / (double)texture_texels(t), 0.25, 0.02);
}

static const texture noise_layout = {TEXTURE_FLAT, TEXTURE_BYTES, 128, 128, 1, NULL};

ARENA_TEST(white_noise_is_uncorrelated_and_holds_a_moved_copy) {
    const texture *t = texture_white_noise(a, noise_layout);
    assert_uniform(t, 0);
    assert_float_equal(correlation(t, 0), 0, 0.03);
    for (int y = 0; y < t->height; y++)
        for (int x = 0; x < t->width; x++)
            for (int c = 0; c < 4; c += 2) assert_true(channel_at(t, x, y, c) == channel_at(t, x + 37, y + 17, c + 1));
}

ARENA_TEST(blue_noise_is_uniform_with_unlike_neighbours) {
    const texture *t = texture_blue_noise(a, noise_layout);
    for (int c = 0; c < 4; c++) {
        assert_uniform(t, c);
        assert_true(correlation(t, c) < -0.2);
    }
}

ARENA_TEST(the_bayer_matrix_is_the_published_one) {
    static const int published[] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    const texture *t = texture_bayer(a, (texture){TEXTURE_FLAT, TEXTURE_RED, 4, 4, 1, NULL});
    for (size_t i = 0; i < COUNT_OF(published); i++) assert_int_equal(lrintf(255 * t->words[i].f), 16 * published[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_becomes_rgba),
        cmocka_unit_test(a_photograph_is_turned_upright),
        cmocka_unit_test(a_jpeg_whose_data_stops_before_its_end_marker_is_refused),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(white_noise_is_uncorrelated_and_holds_a_moved_copy),
        cmocka_unit_test(blue_noise_is_uniform_with_unlike_neighbours),
        cmocka_unit_test(the_bayer_matrix_is_the_published_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
