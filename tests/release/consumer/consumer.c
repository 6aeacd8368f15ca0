/* A user's program. It fails unless the middle of a ball of radius 1 is 4 away from an eye at 5. */
#include <zeroset.h>

int main(void) {
    zs_error error = {.message = "the depth is wrong"};
    const char *ball = "float scene(vec3 p) { return length(p) - 1.0; }";
    zs_renderer_params params = {.format = ZS_FORMAT_LINEAR, .show = ZS_SHOW_DEPTH};
    zs_frame frame = {.width = 9, .height = 9, .eye = (float[]){0, 0, 5}, .target = (float[]){0, 0, 0}};
    float pixels[9][9][4];

    zs_scene *scene = zs_scene_load(&(zs_scene_params){.path = "ball.glsl", .source = ball}, &error);
    zs_device *device = scene ? zs_device_open(&(zs_device_params){.kind = ZS_DEVICE_CPU}, &error) : NULL;
    zs_renderer *renderer = device ? zs_renderer_create(scene, device, &params, &error) : NULL;
    bool ok =
        renderer && zs_render(renderer, &frame, pixels, &error) && pixels[4][4][0] > 3.99 && pixels[4][4][0] < 4.01;
    if (!ok) fprintf(stderr, "%s\n", error.message);
    zs_renderer_destroy(renderer);
    zs_device_close(device);
    zs_scene_destroy(scene);
    return !ok;
}
