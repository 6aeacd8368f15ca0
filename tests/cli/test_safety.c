/* Nothing is lost: failures, full disks and Ctrl-C leave older files and inputs as they were. */
#include "cli/scenes.h"
#include "support/shell.h"

TEST(a_write_that_fails_leaves_the_older_file_and_no_litter) {
    put_file("s.glsl", SHADER("fract(1e4 * sin(p.xyxy * p.yxxy))"));
    static const char *const names[] = {"a.png", "a.jpg", "a.exr", "a.mp4"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        put_file(names[i], "older");
        assert_contains(shell_status(1, "ulimit -f 8; " RENDER "s.glsl --size 200x200 --frames 0 -o %s", names[i]),
                        "File too large");
        assert_string_equal(shell("cat %s; rm %s; ls -A", names[i], names[i]), "olders.glsl");
    }
}

TEST(an_ffmpeg_that_fails_midway_is_reported_and_leaves_the_older_film) {
    put_file("s.glsl", COUNTING);
    put_file("a.mp4", "older");
    shell("mkdir bin; printf '#!/bin/bash\\n[[ $* == *null* ]] && exec %%s \"$@\"\\necho No space left >&2\\n' "
          "$(which ffmpeg) > bin/ffmpeg; chmod +x bin/ffmpeg");
    assert_contains(shell_status(1, "PATH=$PWD/bin:$PATH " RENDER "s.glsl --size 64x64 --duration 9 -o a.mp4"),
                    "ffmpeg failed: No space left");
    assert_string_equal(shell("cat a.mp4"), "older");
}

/* The scene would take hours. */
TEST(what_cannot_be_written_is_reported_before_rendering) {
    put_file("s.glsl", "void mainImage(out vec4 c, in vec2 p) { for (int i = 0; i < 60000; i++) c += sin(c + p.x); }");
    shell("mkdir folder.png frames frames/9.png; mkfifo pipe.png");
    static const char *const cases[][2] = {
        {"no/such/a.png", "cannot write no/such/a.png: No such file"},
        {"folder.png", "it is a folder"},
        {"pipe.png", "not a plain file"},
        {"frames/%d.png --frames 0:9", "cannot write frames/9.png"},
        {"no/a.mp4 --duration 9", "cannot write no/a.mp4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(shell_status(1, "timeout 100 " RENDER "s.glsl --size 8000x8000 -o %s", cases[i][0]),
                        cases[i][1]);
    assert_contains(shell_status(1, "timeout 100 env PATH=$1 " RENDER "s.glsl --size 8000x8000 --duration 9 -o a.mp4"),
                    "ffmpeg program, which is not on the PATH");
    assert_string_equal(shell("ls -A | xargs"), "folder.png frames pipe.png s.glsl");
}

TEST(an_output_never_overwrites_an_input_by_any_name) {
    put_file("s.glsl", SHADER("texture(iChannel0, p)"));
    shell("convert -size 2x2 xc:red t3.png; cp t3.png kept; ln -s s.glsl link.png");
    static const char *const outputs[] = {"./t3.png", "link.png", "t%d.png --frames 0:5"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        assert_contains(shell_status(2, RENDER "s.glsl --channel0 t3.png -o %s", outputs[i]),
                        "would overwrite the input");
    assert_string_equal(shell("cmp t3.png kept; ls -A | xargs"), "kept link.png s.glsl t3.png");
}

TEST(replacing_a_file_keeps_its_permissions_and_the_link_to_it) {
    put_file("s.glsl", COUNTING);
    shell("echo older > private.png; chmod 600 private.png; ln -s private.png a.png; " RENDER
          "s.glsl --size 4x4 -o a.png");
    assert_string_equal(shell("readlink a.png; stat -c %%a private.png; identify -format %%m private.png"),
                        "private.png\n600\nPNG");
}

TEST(ctrl_c_leaves_the_older_film_and_work_to_resume) {
    put_file("s.glsl", RIPPLES);
    put_file("a.mp4", "older");
    assert_contains(
        shell_status(130,
                     "set -m; " RENDER "s.glsl --size 64x64 --duration 99999 -o a.mp4 &\n"
                     "until [ -e a.mp4.resume/band-3 -o -e a.mp4.resume/segment-0 ]; do kill -0 $!; sleep 0.02; done\n"
                     "! " RENDER "s.glsl --size 64x64 --duration 1 -o a.mp4 2> second\n"
                     "kill -INT $!; wait $!"),
        "interrupted");
    assert_contains(shell("cat second"), "another zeroset is writing a.mp4");
    assert_string_equal(shell("cat a.mp4"), "older");
    assert_contains(shell_status(1, RENDER "s.glsl --size 64x64 --duration 99999 --set k=2 --resume -o a.mp4"),
                    "made with other settings");
}

TEST(a_killed_poster_resumes_and_leaves_no_litter) {
    put_file("s.glsl", COUNTING);
    shell("poster=(s.glsl --size 4096x2048 -o a.png); " RENDER "\"${poster[@]}\" &\n"
          "until [ -e a.png.resume/band-1 -o -e a.png ]; do kill -0 $! || test -e a.png; sleep 0.01; done; kill -KILL "
          "$! || true; wait\n" RENDER "\"${poster[@]}\" --resume");
    assert_string_equal(shell("ls -A | xargs"), "a.png s.glsl");
}

TEST(a_folder_of_the_users_is_not_taken_for_unfinished_work) {
    put_file("s.glsl", COUNTING);
    shell("mkdir a.mp4.resume; echo mine > a.mp4.resume/band-1");
    assert_contains(shell_status(1, RENDER "s.glsl --duration 1 -o a.mp4"), "is in the way");
    assert_string_equal(shell("cat a.mp4.resume/*"), "mine");
}

TEST(pipes_and_ignored_signals_stop_nothing) {
    put_file("s.glsl", COUNTING);
    shell("mkfifo pipe.glsl pipe.png; cat s.glsl > pipe.glsl & timeout -s KILL 100 " RENDER
          "pipe.glsl --size 4x4 -o a.png");
    assert_contains(shell_status(1, "timeout -s KILL 100 zeroset join pipe.png -o a.png"), "not a plain file");
    shell("trap '' CHLD; exec " RENDER "s.glsl --size 16x16 --frames 0 -o a.mp4");
}

TEST(progress_shows_on_a_terminal_only) {
    put_file("s.glsl", RIPPLES);
    /* The reader holds the frames back until the bar is due. */
    put_file("slow.sh", RENDER "s.glsl --size 256x256 --frames 0:39 -o - | { head -c 1; sleep 0.7; cat; } > frames");
    assert_string_equal(shell("bash slow.sh"), "");
    assert_contains(shell("script -qec 'bash slow.sh' /dev/null"), " left");
    assert_contains(shell_status(2, "script -qec '" RENDER "s.glsl -o -' /dev/null"), "not for a terminal");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_write_that_fails_leaves_the_older_file_and_no_litter),
        IN_FOLDER(an_ffmpeg_that_fails_midway_is_reported_and_leaves_the_older_film),
        IN_FOLDER(what_cannot_be_written_is_reported_before_rendering),
        IN_FOLDER(an_output_never_overwrites_an_input_by_any_name),
        IN_FOLDER(replacing_a_file_keeps_its_permissions_and_the_link_to_it),
        IN_FOLDER(ctrl_c_leaves_the_older_film_and_work_to_resume),
        IN_FOLDER(a_killed_poster_resumes_and_leaves_no_litter),
        IN_FOLDER(a_folder_of_the_users_is_not_taken_for_unfinished_work),
        IN_FOLDER(pipes_and_ignored_signals_stop_nothing),
        IN_FOLDER(progress_shows_on_a_terminal_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
