/* Every processor that fuses multiplying and adding takes the same steps, so NEON draws what this one does. */
#include <glob.h>
#include <stdlib.h>

#include "support/neon.h"
#include "support/test.h"
#include "zeroset.h"

enum { WIDTH = 16, HEIGHT = 10, BYTES = WIDTH * HEIGHT * 4 };

static void draw(const zs_scene *scene, zs_device *device, bool quick, uint8_t *pixels) {
    zs_renderer *renderer = MUST(zs_renderer_create(scene, device, &(zs_renderer_params){.quick = quick}, &error));
    MUST(zs_render(renderer, &(zs_frame){.width = WIDTH, .height = HEIGHT, .time = 1}, pixels, &error));
    zs_renderer_destroy(renderer);
}

TEST(every_baseline_shader_gives_the_same_picture_with_neon) {
    zs_device *neon = emulated_neon_open();
    zs_device *own = MUST(zs_device_open(&(zs_device_params){.kind = ZS_DEVICE_CPU}, &error));
    glob_t shaders;
    assert_int_equal(glob(SOURCE_DIR "/bench/baseline/*.glsl", 0, NULL, &shaders), 0);
    assert_int_equal(shaders.gl_pathc, 8);
    for (size_t i = 0; i < shaders.gl_pathc; i++) {
        zs_scene *scene = MUST(zs_scene_load(&(zs_scene_params){.path = shaders.gl_pathv[i]}, &error));
        uint8_t wanted[BYTES], got[BYTES];
        draw(scene, own, true, wanted);
        draw(scene, neon, false, got);
        /* Hoisted sines come from the C library, and a ray that grazes a surface can tell. */
        int far_off = 0;
        for (int k = 0; k < BYTES; k++) far_off += abs(got[k] - wanted[k]) > 2;
        if (far_off > BYTES / 50) fail_msg("%s: %d of %d bytes differ", shaders.gl_pathv[i], far_off, BYTES);
        zs_scene_destroy(scene);
    }
    globfree(&shaders);
    zs_device_close(own);
    zs_device_close(neon);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_baseline_shader_gives_the_same_picture_with_neon)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
