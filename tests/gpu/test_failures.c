/* A GPU that is lost or out of memory, which faulty/loader.c brings about at each call in turn. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/shell.h"
#include "zeroset.h"

#define FAULTY BINARY_DIR "/tests/faulty"

static const char shader[] = "void mainImage(out vec4 c, vec2 at) { c = vec4(1, float(iFrame) / 255.0, 0, 1); }";

static bool render(const zs_scene *scene, uint8_t *pixel, zs_error *error) {
    zs_device *device = zs_device_open(&(zs_device_params){.kind = ZS_DEVICE_GPU}, error);
    zs_renderer *renderer = device ? zs_renderer_create(scene, device, &(zs_renderer_params){0}, error) : NULL;
    bool ok = renderer && zs_render(renderer, &(zs_frame){.width = 1, .height = 1}, pixel, error);
    zs_renderer_destroy(renderer);
    zs_device_close(device);
    return ok;
}

/* Ends after two renders in a row succeed. One may, since a failed allocation is tried again in slower memory. */
static void fail_at_each_call(const char *fault, zs_status code, const char *words) {
    zs_scene *scene = MUST(zs_scene_load(&(zs_scene_params){.source = shader}, &error));
    int failures = 0;
    for (int call = 1, successes = 0; successes < 2; call++) {
        char number[12];
        (void)snprintf(number, sizeof number, "%d", call);
        setenv(fault, number, 1);
        zs_error error = {0};
        uint8_t pixel[4];
        successes = render(scene, pixel, &error) ? successes + 1 : 0;
        if (successes) {
            assert_memory_equal(pixel, "\xFF\0\0\xFF", 4);
        } else {
            failures++;
            assert_contains(error.message, words);
            assert_int_equal(error.code, code);
        }
    }
    unsetenv(fault);
    zs_scene_destroy(scene);
    assert_true(failures >= 3);
}

TEST(a_lost_gpu_is_an_error) { fail_at_each_call("GPU_LOST", ZS_ERROR_DEVICE, "stopped responding"); }
TEST(so_is_one_that_reports_success) { fail_at_each_call("GPU_SILENT", ZS_ERROR_DEVICE, "stopped responding"); }
TEST(running_out_of_memory_is_an_error) { fail_at_each_call("GPU_MEMORY", ZS_ERROR_MEMORY, "out of memory"); }

TEST(frames_that_were_finished_are_kept_and_the_job_resumes) {
    put_file("a.glsl", shader);
    const char *job = "zeroset render a.glsl --device gpu --size 2x2 --frames 0:9 -o";
    assert_contains(shell_status(1, "LD_LIBRARY_PATH=" FAULTY ":$LD_LIBRARY_PATH GPU_SILENT=12 %s cut/%%d.png", job),
                    "stopped");
    assert_in_range(shell_number("ls cut/*.png | wc -l"), 2, 8);
    shell("%s cut/%%d.png --resume; %s whole/%%d.png; diff -r cut whole", job, job);
}

/* A library that is already loaded is found by its name alone. */
static int load_faulty_loader(void **state) {
    (void)state;
    return !dlopen(FAULTY "/libvulkan.so.1", RTLD_NOW);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lost_gpu_is_an_error),
        cmocka_unit_test(so_is_one_that_reports_success),
        cmocka_unit_test(running_out_of_memory_is_an_error),
        IN_FOLDER(frames_that_were_finished_are_kept_and_the_job_resumes),
    };
    return cmocka_run_group_tests(tests, load_faulty_loader, NULL);
}
