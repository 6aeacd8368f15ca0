/* Parts rendered apart are the same as the whole, and only those that belong together are joined. */
#include "cli/scenes.h"
#include "support/shell.h"

#define RENDER_SMALL RENDER "--size 45x37 "

static void render_regions(const char *options, const char *extension) {
    shell("mkdir -p parts; rm -f parts/*; " RENDER_SMALL "%s -o whole.%s\n"
          "for r in 0,0,45,17 0,17,23,20 23,15,22,22; do " RENDER_SMALL "%s --region $r -o parts/$r.%s; done",
          options, extension, options, extension);
}

TEST(regions_of_a_dithered_scene_join_into_the_same_file_as_the_whole) {
    put_file("ball.glsl", BALL);
    render_regions("ball.glsl", "png");
    shell("zeroset join parts/* -o joined.png; cmp whole.png joined.png");
    shell(SAME_PIXELS("parts/23,15,22,22.png", "whole.png -crop 22x22+23+15"));
    assert_contains(shell_status(1, "zeroset join parts/0,* -o gap.png"), "no part covers the pixel 23,17");
    assert_contains(shell_status(2, "zeroset join parts -o parts/0,0,45,17.png"), "would overwrite the input");
}

TEST(exr_regions_are_data_windows_that_join_into_the_same_file_as_the_whole) {
    put_file("s.glsl", RIPPLES);
    render_regions("s.glsl --transparent", "exr");
    assert_contains(shell("exrheader parts/23*"), "dataWindow (type box2i): (23 15) - (44 36)");
    shell("zeroset join parts -o joined.exr; cmp whole.exr joined.exr");
    assert_contains(shell_status(2, "zeroset join parts -o a.png"), "only into .exr");
    shell("for bits in 16 32; do " RENDER_SMALL
          "s.glsl --bits $bits -o a.exr; zeroset join a.exr -o b.exr; cmp a.exr b.exr; done");
}

TEST(join_refuses_gaps_stale_parts_and_strangers) {
    put_file("s.glsl", RIPPLES);
    shell(RENDER_SMALL "s.glsl --duration 0.2 -o f/%%d.png; " RENDER_SMALL "s.glsl --frames 3 --set k=2 -o set.png\n"
                       "sed -i s/0.3/0.4/ s.glsl; " RENDER_SMALL "s.glsl --frames 3 -o edited.png\n"
                       "convert -size 45x37 xc:red stranger.png; convert f/3.png -resize 50%% resized.png; head -c 600 "
                       "f/3.png > cut.png");
    static const char *const cases[][2] = {
        {"f/[01245].png", "frame 3 is missing"},
        {"f/[1-5].png", "frame 0 is missing"},
        {"f/[0-4].png", "frame 5 is missing"},
        {"f/[01245].png set.png", "set.png does not belong with f/0.png: it was made with other settings"},
        {"f/[01245].png edited.png", "from another scene"},
        {"f/[01245].png stranger.png", "stranger.png was not written by"},
        {"f/[01245].png resized.png", "resized.png"},
        {"f/[01245].png cut.png", "cannot read cut.png"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(shell_status(1, "zeroset join %s -o - > raw", cases[i][0]), cases[i][1]);
    shell("zeroset join f/[1-5].png --frames 1:5:2 -o - | cmp - <(convert f/[135].png rgb:-)");
}

TEST(sixteen_bit_parts_join_into_eight_bit_outputs) {
    put_file("s.glsl", COUNTING);
    shell(RENDER_SMALL "s.glsl --bits 16 -o a.png; zeroset join a.png -o - | cmp - <(" RENDER_SMALL "s.glsl -o -)");
}

TEST(resume_renders_only_the_missing_frames_and_refuses_stale_ones) {
    put_file("s.glsl", RIPPLES);
    shell(RENDER_SMALL "s.glsl --frames 0:5 -o f/%%d.jpg; cp -r f whole; rm f/[25].jpg; ls -i f > before");
    assert_contains(shell(RENDER_SMALL "s.glsl --frames 0:5 --resume -o f/%%d.jpg"), "4 of 6 frames are done");
    shell("diff -r f whole; ls -i f | grep -v '[25].jpg' | xargs | cmp - <(xargs < before)");
    assert_contains(shell_status(1, RENDER_SMALL "s.glsl --frames 0:9 --resume --time 1 -o f/%%d.jpg"),
                    "with other settings");
    shell("diff -r f whole");
}

TEST(the_gnu_parallel_recipe_makes_the_same_film_as_one_process) {
    put_file("my {scene}.glsl", RIPPLES);
    shell("options=('my {scene}.glsl' --size 48x32 --device cpu --set k=2)\n"
          "PARALLEL_HOME=$PWD \"$source_dir\"/examples/farm/parallel.sh 3 10 farm.mp4 \"${options[@]}\"\n"
          "zeroset render \"${options[@]}\" --frames 0:9 -o one.mp4; cmp farm.mp4 one.mp4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(regions_of_a_dithered_scene_join_into_the_same_file_as_the_whole),
        IN_FOLDER(exr_regions_are_data_windows_that_join_into_the_same_file_as_the_whole),
        IN_FOLDER(join_refuses_gaps_stale_parts_and_strangers),
        IN_FOLDER(sixteen_bit_parts_join_into_eight_bit_outputs),
        IN_FOLDER(resume_renders_only_the_missing_frames_and_refuses_stale_ones),
        IN_FOLDER(the_gnu_parallel_recipe_makes_the_same_film_as_one_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
