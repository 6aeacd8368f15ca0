/* Films and sequences, as ffprobe, ffmpeg and ImageMagick read them. */
#include "cli/scenes.h"
#include "support/shell.h"

#define PROBE(entries) "ffprobe -v error -count_frames -of csv=p=0 -show_entries " entries " "

/* A script that prints the first pixel of each frame of a film, a line each. */
#define FIRST_PIXELS(film)                                                                                             \
    "ffmpeg -v error -i " film " -vf format=rgb24,crop=1:1:0:0 -f rawvideo - | od -An -v -w3 -tu1"

TEST(frame_n_is_at_the_time_plus_n_over_fps_and_the_last_is_included) {
    put_file("s.glsl", SHADER("vec4(vec3(iTime * 10.0, iFrame, 0) / 255.0, 1)"));
    shell(RENDER "s.glsl --size 2x2 --time 1 --fps 5 --frames 2:8:3 -o 'new 100%%/f%%03d.png'");
    assert_string_equal(shell("ls -A 'new 100%%' | xargs"), "f002.png f005.png f008.png");
    assert_string_equal(shell("cd new*; " PIXEL("f008.png", "0+0", "rgb")), "26 8 0");
    assert_string_equal(shell(RENDER "s.glsl --size 1x1 --fps 10 --duration 0.3 -o - | od -An -tu1 | xargs"),
                        "0 0 0 1 1 0 2 2 0");
}

/* 250 frames are three segments. The colour shows the frame's number modulo 5. */
static void check_film(const char *name, const char *streams) {
    put_file("s.glsl", SHADER("vec4(vec3(200, 30 + iFrame % 5 * 40, 60) / 255.0, 1)"));
    shell(RENDER "s.glsl --size 33x17 --frames 0:249 -o %s", name);
    assert_string_equal(shell(PROBE("stream=codec_name,width,height,pix_fmt,color_range,color_space,color_transfer,"
                                    "color_primaries,r_frame_rate,nb_read_frames") "%s",
                              name),
                        streams);
    assert_true(shell_number(
                    FIRST_PIXELS("%s") " | awk 'function far(d) { return d * d > 36 } "
                                       "!far($1 - 200) && !far($2 - 30 - (NR - 1) %% 5 * 40) && !far($3 - 60)' | wc -l",
                    name) == 250);
    assert_true(
        shell_number(PROBE("frame=best_effort_timestamp_time") "%s | "
                                                               "awk '/[0-9]/ { d = $1 - (n++) / 30; if (d * d < "
                                                               "1.1e-6) good++ } END { print good }'",
                     name) == 250);
    assert_int_equal(shell_number("ls -A | wc -l"), 2);
}

TEST(an_mp4_has_tagged_colours_even_sides_and_every_frame_on_time) {
    check_film("a.mp4", "h264,34,18,yuv420p,tv,bt709,iec61966-2-1,bt709,30/1,250");
    assert_string_equal(shell("grep -aoE 'moov|mdat' a.mp4 | xargs"), "moov mdat"); /* it plays while it loads */
}

TEST(a_webm_has_tagged_colours_odd_sides_and_every_frame_on_time) {
    check_film("a.webm", "vp9,33,17,yuv420p,tv,bt709,iec61966-2-1,bt709,30/1,250");
}

TEST(a_gif_loops_and_has_every_frame) {
    put_file("s.glsl", SHADER("vec4(vec3(200, iFrame, 60) / 255.0, 1)"));
    shell(RENDER "s.glsl --size 9x7 --fps 25 --duration 5 -o a.gif");
    assert_string_equal(shell("identify -format '%%W %%H %%T\\n' a.gif | uniq -c | xargs"), "125 9 7 4");
    shell("grep -qa NETSCAPE2.0 a.gif");
    assert_string_equal(shell(FIRST_PIXELS("a.gif") " | tail -1 | awk '{ print ($2 - 124) ^ 2 <= 9 }'"), "1");
}

TEST(a_films_name_is_only_a_name) {
    put_file("s.glsl", COUNTING);
    shell("name='-i pipe:0; $(touch x) #?%%d'\\''.mp4'; " RENDER "s.glsl --size 16x16 --frames 0:1 -o \"$name\"\n"
          "mv -- \"$name\" a.mp4");
    assert_string_equal(shell(PROBE("stream=nb_read_frames") "a.mp4; ls -A | xargs"), "2\na.mp4 s.glsl");
}

/* Two balls across the axis look the same after half a turn, and would not if time went on. */
TEST(a_turntable_holds_time_and_turns_once_in_equal_steps) {
    put_file("s.glsl", "float scene(vec3 p) { return length(vec3(abs(p.x) - 1.0, p.yz)) - 0.5 - iTime; }");
    shell(RENDER
          "s.glsl --size 33x33 --eye 0,0,5 --target 0,0,0 --show depth --turntable --duration 2 --fps 2 -o %%d.exr");
    assert_string_equal(shell("for f in *.exr; do ffmpeg -v error -i $f -vf crop=1:1:16:16 -f rawvideo - | "
                              "od -An -N4 -tf4; done | xargs printf '%%.1f '"),
                        "inf 3.5 inf 3.5 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(frame_n_is_at_the_time_plus_n_over_fps_and_the_last_is_included),
        IN_FOLDER(an_mp4_has_tagged_colours_even_sides_and_every_frame_on_time),
        IN_FOLDER(a_webm_has_tagged_colours_odd_sides_and_every_frame_on_time),
        IN_FOLDER(a_gif_loops_and_has_every_frame),
        IN_FOLDER(a_films_name_is_only_a_name),
        IN_FOLDER(a_turntable_holds_time_and_turns_once_in_equal_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
