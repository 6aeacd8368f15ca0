/* What a release stored opens in every later one. The folder 0.1.0 holds what that release wrote, given the options
 * below: frames, regions, and jobs that were killed. Never make its files again. */
#include "cli/scenes.h"
#include "support/shell.h"

#define FRAMES RENDER "s.glsl --size 12x20 --duration 0.1 "
#define FILM RENDER "s.glsl --size 16x16 --fps 25 --duration 16 --set k=1 "
#define POSTER RENDER "s.glsl --size 1024x4100 --set k=64 "

static void copy_stored_work(void) { shell("cp -r \"$source_dir\"/tests/io/0.1.0/* ."); }

TEST(stored_regions_join) {
    copy_stored_work();
    shell("zeroset join regions/*.png -o a.png; " RENDER "s.glsl --size 12x20 --bits 16 --transparent -o b.png");
    shell(SAME_PIXELS("a.png", "b.png"));
    shell("zeroset join regions/*.exr -o a.exr; " RENDER "s.glsl --size 12x20 --bits 32 --transparent -o b.exr\n"
          "test \"$(ffmpeg -v error -i a.exr -f md5 -)\" = \"$(ffmpeg -v error -i b.exr -f md5 -)\"");
}

TEST(stored_frames_are_continued_by_frames_that_join_with_them) {
    copy_stored_work();
    static const char *const kinds[] = {"png", "jpg", "exr"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_contains(shell(FRAMES "--resume -o frames/%%d.%s", kinds[i]), "2 of 3 frames are done");
        shell("zeroset join frames/*.%s -o joined/%%d.%s", kinds[i], kinds[i]);
    }
    shell("zeroset join frames/*.png -o - | cmp - <(" FRAMES "-o -)");
}

TEST(stored_films_are_finished) {
    copy_stored_work();
    static const char *const names[] = {"a.mp4", "a.webm", "a.gif"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_contains(shell(FILM "--resume -o %s", names[i]), "122 of 400 frames are done");
        /* Blue is the frame's number. A GIF's 256 colours are far apart. */
        assert_int_equal(shell_number("ffmpeg -v error -xerror -i %s -vf format=rgb24,scale=1:1:flags=area -f rawvideo "
                                      "- | od -An -v -w3 -tu1 | awk '($3 - (NR - 1) %% 256) ^ 2 < 64' | wc -l",
                                      names[i]),
                         400);
    }
}

TEST(stored_posters_are_finished) {
    copy_stored_work();
    assert_contains(shell(POSTER "--resume -o a.png"), "2 of 3 bands are done");
    shell("convert a.png rgb:- | cmp - <(" POSTER "-o -)");
    assert_contains(shell(POSTER "--resume -o a.exr"), "1 of 3 bands are done");
}

TEST(stored_work_of_another_scene_or_other_settings_is_refused_and_kept) {
    copy_stored_work();
    assert_contains(shell_status(1, FILM "--time 1 --resume -o a.mp4"), "with other settings");
    shell("sed -i 's|/ 255.0|/ 155.0|' s.glsl");
    assert_contains(shell_status(1, FILM "--resume -o a.mp4"), "frame 120, which looks different now");
    assert_contains(shell_status(1, FRAMES "--resume -o frames/%%d.jpg"), "frame 0, which looks different now");
    shell("diff -r -x s.glsl . \"$source_dir\"/tests/io/0.1.0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(stored_regions_join),
        IN_FOLDER(stored_frames_are_continued_by_frames_that_join_with_them),
        IN_FOLDER(stored_films_are_finished),
        IN_FOLDER(stored_posters_are_finished),
        IN_FOLDER(stored_work_of_another_scene_or_other_settings_is_refused_and_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
