/* Stills, as ImageMagick, ffmpeg and OpenEXR's tools read them. */
#include "cli/scenes.h"
#include "support/shell.h"

/* A script that prints one channel of a pixel of an EXR, as ffmpeg reads it. Its planes are G, B, R and A. */
#define EXR_VALUE(input, place, plane)                                                                                 \
    "ffmpeg -v error " input " -vf crop=1:1:" place " -f rawvideo - | od -An -v -w4 -tf4 | sed -n " plane "p"
#define RED "3"
#define GREEN "1"
#define ALPHA "4"

TEST(a_png_holds_exact_levels_with_its_top_row_first) {
    put_file("s.glsl", COUNTING);
    shell(RENDER "s.glsl --size 21x13 -o a.png");
    assert_string_equal(shell("identify -format '%%w %%h %%z %%[channels]' a.png"), "21 13 8 srgb");
    assert_string_equal(shell(PIXEL("a.png", "20+0", "rgb")), "20 12 0");
    shell(RENDER "s.glsl --size 21x13 -o - | cmp - <(convert a.png rgb:-)");
}

TEST(a_16_bit_png_keeps_fine_levels_and_straight_alpha) {
    put_file("s.glsl", SHADER("vec4(1000, 1001, 65535, 30000) / 65535.0"));
    shell(RENDER "s.glsl --size 5x5 --bits 16 --transparent -o a.png");
    assert_string_equal(shell("convert a.png -depth 16 -endian LSB rgba:- | od -An -v -w8 -tu2 | sort -u | xargs"),
                        "1000 1001 65535 30000");
}

TEST(dither_keeps_the_mean_between_two_levels_and_leaves_exact_ones_flat) {
    put_file("ball.glsl", BALL);
    shell(RENDER "ball.glsl --size 32x32 --samples 1 --eye 0,0,5 --target 0,0,9 --background %.9f,%.9f,0 -o a.png",
          100.25 / 255, 50.0 / 255);
    assert_float_equal(shell_number("identify -format '%%[fx:255*mean.r]' a.png"), 100.25, 0.03);
    assert_string_equal(shell("convert a.png rgb:- | od -An -v -w3 -tu1 | sort -u | xargs"), "100 50 0 101 50 0");
}

TEST(a_jpeg_is_close_to_the_png_and_has_the_quality_asked_for) {
    put_file("s.glsl", RIPPLES);
    shell(RENDER "s.glsl --size 65x33 -o a.png; " RENDER "s.glsl --size 65x33 --quality 95 -o a.JPG");
    assert_string_equal(shell("identify -format '%%m %%w %%h %%Q' a.JPG"), "JPEG 65 33 95");
    assert_true(shell_number("compare -metric PSNR a.png a.JPG null: || true") > 38);
}

TEST(an_exr_holds_linear_light_multiplied_by_alpha) {
    put_file("s.glsl", SHADER("vec4(0.5, 1, 0, p.y > 1.0 ? 1.0 : 0.25)"));
    shell(RENDER "s.glsl --size 4x40 --transparent -o a.exr");
    assert_contains(shell("exrheader a.exr"), "A, 16-bit floating-point");
    assert_float_equal(shell_number(EXR_VALUE("-i a.exr", "0:0", RED)), 0.2140, 1e-3); /* sRGB's 0.5 */
    assert_float_equal(shell_number(EXR_VALUE("-i a.exr", "0:39", GREEN)), 0.25, 1e-6);
    assert_float_equal(shell_number(EXR_VALUE("-i a.exr", "0:39", ALPHA)), 0.25, 1e-6);
}

TEST(exr_layers_hold_the_geometry_of_a_ball) {
    put_file("ball.glsl", "float scene(vec3 p) { return length(p) - 2.0; }");
    shell(RENDER "ball.glsl --size 33x33 --eye 3,0,4 --target 0,0,0 --fov 90 --samples 1 --bits 32 "
                 "--layers position,depth,normal -o a.exr");
    assert_string_equal(shell("exrheader a.exr | sed -n 's/^ *\\(.*\\), 32-bit.*/\\1/p' | xargs"),
                        "B G N.X N.Y N.Z P.X P.Y P.Z R Z");

    /* As one plain tile, the file ends with rows of 33 values for each of those 10 channels. */
    shell("exrmaketiled -z none -t 33 33 a.exr plain.exr; tail -c $((33 * 33 * 10 * 4)) plain.exr | "
          "od -An -v -w$((33 * 4)) -tf4 > rows");
    static const double middle[] = {0.6, 0, 0.8, 1.2, 0, 1.6};
    for (int i = 0; i < 6; i++)
        assert_float_equal(shell_number("awk 'NR == %d { print $17 }' rows", 163 + i), middle[i], 2e-2);
    assert_float_equal(shell_number("awk 'NR == 170 { print $17 }' rows"), 3, 2e-2);
    assert_string_equal(shell("awk 'NR == 10 { print $1 }' rows"), "inf");
}

TEST(shown_depth_is_32_bit_in_an_exr) {
    put_file("ball.glsl", BALL);
    shell(RENDER "ball.glsl --size 9x9 --eye 0,0,5 --target 0,0,0 --show depth -o d.exr");
    assert_contains(shell("exrheader d.exr"), "R, 32-bit floating-point");
    assert_float_equal(shell_number(EXR_VALUE("-i d.exr", "4:4", GREEN)), 4, 1e-2);
}

/* An edge crosses 8 pixels in a frame. At 180 degrees it sweeps from 6 to 10 around its place in frame 1. */
TEST(motion_blur_averages_linear_light_over_the_shutter) {
    put_file("s.glsl", SHADER("vec4(p.x < 8.0 * iTime)"));
    assert_string_equal(shell(RENDER "s.glsl --size 12x1 --fps 1 --frames 1 --shutter 180 -o - | od -An -v -w3 -tu1 | "
                                     "awk '{ printf \"%%.0f \", 8 * (($1 / 255 + 0.055) / 1.055) ^ 2.4 }'"),
                        "8 8 8 8 8 8 7 5 3 1 0 0 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_png_holds_exact_levels_with_its_top_row_first),
        IN_FOLDER(a_16_bit_png_keeps_fine_levels_and_straight_alpha),
        IN_FOLDER(dither_keeps_the_mean_between_two_levels_and_leaves_exact_ones_flat),
        IN_FOLDER(a_jpeg_is_close_to_the_png_and_has_the_quality_asked_for),
        IN_FOLDER(an_exr_holds_linear_light_multiplied_by_alpha),
        IN_FOLDER(exr_layers_hold_the_geometry_of_a_ball),
        IN_FOLDER(shown_depth_is_32_bit_in_an_exr),
        IN_FOLDER(motion_blur_averages_linear_light_over_the_shutter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
