/* Films and posters that are cancelled at a chosen point, and continued. */
#include <stdio.h>

#include "cli/scenes.h"
#include "support/shell.h"
#include "zeroset.h"

typedef struct outcome {
    double stop_at;
    zs_error error;
    char notice[256];
} outcome;

static bool on_progress(void *user, double done) { return done < ((outcome *)user)->stop_at; }
static void on_notice(void *user, const char *message) { snprintf(((outcome *)user)->notice, 256, "%s", message); }

enum { TO_THE_END = 2 };

static outcome run(const char *source, zs_job job, const char *path, double stop_at) {
    zs_scene *scene = MUST(zs_scene_load(&(zs_scene_params){.path = "s.glsl", .source = source}, &error));
    zs_device *device = MUST(zs_device_open(&(zs_device_params){.kind = ZS_DEVICE_CPU}, &error));
    outcome o = {.stop_at = stop_at};
    job.output = (zs_output){.path = path, .progress = on_progress, .notice = on_notice, .user = &o};
    if (zs_render_job(scene, device, &job, &o.error)) o.error.code = ZS_OK;
    zs_device_close(device);
    zs_scene_destroy(scene);
    return o;
}

TEST(a_resumed_film_is_the_same_file_as_an_uninterrupted_one) {
    zs_job job = {.frame = {.width = 32, .height = 32, .fps = 25}, .duration = 16};
    assert_int_equal(run(RIPPLES, job, "whole.mp4", TO_THE_END).error.code, ZS_OK);
    assert_int_equal(run(RIPPLES, job, "a.mp4", 299.99 / 400).error.code, ZS_ERROR_CANCELLED);
    shell("test ! -e a.mp4 -a -e a.mp4.resume/segment-0 -a ! -e a.mp4.resume/band-0");

    job.resume = true;
    assert_contains(run(COUNTING, job, "a.mp4", TO_THE_END).error.message, "from another scene");
    outcome o = run(RIPPLES, job, "a.mp4", TO_THE_END);
    assert_int_equal(o.error.code, ZS_OK);
    assert_in_range(shell_number("echo '%s' | cut -d' ' -f2", o.notice), 299, 300);
    assert_string_equal(shell("cmp a.mp4 whole.mp4; ls -A | xargs"), "a.mp4 whole.mp4");
}

static const zs_job poster = {.frame = {.width = 1024, .height = 4100}}; /* three bands */

TEST(a_poster_resumes_and_renders_a_damaged_band_again) {
    put_file("a.png", "older");
    assert_int_equal(run(COUNTING, poster, "a.png", 2.0 / 3).error.code, ZS_ERROR_CANCELLED);
    assert_string_equal(shell("cat a.png; truncate -s -9 a.png.resume/band-1"), "older");
    zs_job job = poster;
    job.resume = true;
    assert_contains(run(COUNTING, job, "a.png", TO_THE_END).notice, "2 of 3 bands are done");
    assert_string_equal(shell("ls -A"), "a.png");
    shell("convert a.png -crop 1x4100+700+0 rgb:- | od -An -v -w3 -tu1 | "
          "awk '$1 != 700 %% 256 || $2 != (4100 - NR) %% 256 { exit 1 } END { if (NR != 4100) exit 1 }'");
}

TEST(saved_work_outlasts_a_job_that_fails_and_never_enters_another) {
    run(COUNTING, poster, "a.jpg", 2.0 / 3);
    zs_job mistaken = poster;
    mistaken.frame.settings = &(zs_setting){.name = "unknown", .count = 1};
    mistaken.frame.setting_count = 1;
    assert_int_equal(run(RIPPLES, mistaken, "a.jpg", TO_THE_END).error.code, ZS_ERROR_USAGE);
    shell("test -e a.jpg.resume/band-1");

    assert_int_equal(run(SHADER("vec4(1)"), poster, "a.jpg", TO_THE_END).error.code, ZS_OK);
    assert_string_equal(shell("ls -A; identify -format %%k a.jpg"), "a.jpg\n1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_resumed_film_is_the_same_file_as_an_uninterrupted_one),
        IN_FOLDER(a_poster_resumes_and_renders_a_damaged_band_again),
        IN_FOLDER(saved_work_outlasts_a_job_that_fails_and_never_enters_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
