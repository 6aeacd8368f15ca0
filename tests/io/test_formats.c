/* The details of each format's specification, as other programs read them. */
#include "cli/scenes.h"
#include "support/shell.h"

/* Its bits are random, so no strip of it can be deflated. */
#define NOISE                                                                                                          \
    "void mainImage(out vec4 c, in vec2 p) {\n"                                                                        \
    "    uvec4 h = uint(p.x) * 747796405u + uint(p.y) * 2891336453u + uvec4(1, 2, 3, 4) * 374761393u;\n"               \
    "    for (int i = 0; i < 3; i++) h = (h ^ h >> 15) * 2246822519u;\n"                                               \
    "    c = vec4(h >> 8) / 16777216.0;\n"                                                                             \
    "}\n"

TEST(a_png_of_many_strips_is_one_sound_stream_that_states_its_colours) {
    static const char *const scenes[] = {RIPPLES, NOISE};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        put_file("s.glsl", scenes[i]);
        shell(RENDER "s.glsl --size 701x403 -o a.png; convert -regard-warnings a.png rgb:- | cmp - <(" RENDER
                     "s.glsl --size 701x403 -o -)");
        assert_string_equal(shell("pngcheck -v a.png | awk '/chunk [a-zA-Z]+ at/ { print $2 }' | uniq | xargs"),
                            "IHDR gAMA sRGB cHRM tEXt IDAT IEND");
    }
}

TEST(exr_chunks_are_read_back_whether_they_shrink_or_not) {
    static const char *const scenes[] = {RIPPLES, NOISE};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        put_file("s.glsl", scenes[i]);
        shell("for bits in 16 32; do for size in 1x1 7x33 200x20; do " RENDER
              "s.glsl --size $size --bits $bits -o a.exr\n"
              "zeroset join a.exr -o b.exr; cmp a.exr b.exr; exrmaketiled a.exr tiled.exr; done; done\n"
              "ffmpeg -v error -y -apply_trc iec61966_2_1 -i a.exr a.png; " RENDER "s.glsl --size 200x20 -o b.png");
        assert_true(shell_number("compare -metric PSNR a.png b.png null: || true") > 45);
    }
}

/* Blue rises with the column and falls with the row. Where the two match, the colour is grey: at the first sample of
 * colour if that is in column 0 and between rows 0 and 1, and so on along the diagonal. */
TEST(a_films_colour_samples_lie_where_its_tag_says) {
    put_file("s.glsl", SHADER("vec4(0.5, 0.5, 0.5 + (p.x + p.y - 31.5) * 16.0 / 255.0, 1)"));
    static const char *const names[] = {"a.mp4", "a.webm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        shell(RENDER "s.glsl --size 32x32 --frames 0 --quality 100 -o %s", names[i]);
        assert_string_equal(shell("ffprobe -v error -of csv=p=0 -show_entries stream=chroma_location %s", names[i]),
                            "left");
        assert_float_equal(shell_number("ffmpeg -v error -i %s -vf extractplanes=u -f rawvideo - | od -An -v -w16 -tu1 "
                                        "| awk 'NR > 4 && NR <= 12 { sum += $NR } END { print sum / 8 }'",
                                        names[i]),
                           128, 1.5);
    }
}

TEST(a_gifs_delays_add_up_to_its_length_and_fit_their_field) {
    put_file("s.glsl", COUNTING);
    shell(RENDER "s.glsl --size 3x1 --fps 30 --frames 0:9 -o a.gif");
    assert_string_equal(shell("identify -format '%%T\\n' a.gif | xargs"), "3 4 3 3 4 3 3 4 3 3");
    assert_contains(shell_status(2, RENDER "s.glsl --fps 0.001 --frames 0:1 -o a.gif"), "0.002 at least");
}

TEST(a_film_too_large_for_ffmpeg_is_refused_before_rendering) {
    put_file("s.glsl", COUNTING);
    assert_contains(shell_status(2, RENDER "s.glsl --size 16384x16384 --frames 0 -o a.mp4"), "render numbered frames");
}

TEST(a_frame_without_its_end_is_not_joined_and_is_rendered_again) {
    put_file("s.glsl", RIPPLES);
    static const char *const kinds[] = {"png", "jpg", "exr"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *kind = kinds[i];
        shell("rm -rf f; " RENDER "s.glsl --size 40x40 --frames 0:1 -o f/%%d.%s; cp f/1.* whole; truncate -s -1 f/1.*",
              kind);
        assert_contains(shell_status(1, "zeroset join f -o joined/%%d.%s", kind), "its end is missing");
        assert_contains(shell(RENDER "s.glsl --size 40x40 --frames 0:1 --resume -o f/%%d.%s", kind),
                        "1 of 2 frames are done");
        shell("cmp f/1.* whole; test ! -e joined");
    }
}

TEST(a_part_with_damaged_pixels_is_not_joined) {
    put_file("s.glsl", RIPPLES);
    shell("for kind in png exr; do " RENDER "s.glsl --size 40x40 -o a.$kind\n"
          "printf zeroset | dd of=a.$kind bs=1 seek=$(($(stat -c %%s a.$kind) - 40)) conv=notrunc status=none; done");
    assert_contains(shell_status(1, "zeroset join a.png -o b.png"), "cannot read a.png");
    assert_contains(shell_status(1, "zeroset join a.exr -o b.exr"), "cannot read a.exr");
    assert_string_equal(shell("ls -A | xargs"), "a.exr a.png s.glsl");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_png_of_many_strips_is_one_sound_stream_that_states_its_colours),
        IN_FOLDER(exr_chunks_are_read_back_whether_they_shrink_or_not),
        IN_FOLDER(a_films_colour_samples_lie_where_its_tag_says),
        IN_FOLDER(a_gifs_delays_add_up_to_its_length_and_fit_their_field),
        IN_FOLDER(a_film_too_large_for_ffmpeg_is_refused_before_rendering),
        IN_FOLDER(a_frame_without_its_end_is_not_joined_and_is_rendered_again),
        IN_FOLDER(a_part_with_damaged_pixels_is_not_joined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
