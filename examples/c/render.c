/* render SCENE.glsl OUT.ppm: lists a scene's parameters, and renders it into memory with the first one doubled. */
#include <zeroset.h>

enum { WIDTH = 320, HEIGHT = 180 };

static unsigned char pixels[HEIGHT * WIDTH][4];

static bool show_progress(void *stream, double done) {
    fprintf(stream, "\r%3.0f%%\r", 100 * done);
    return true; /* false would cancel */
}

static bool render(const zs_scene *scene, zs_device *device, zs_error *error) {
    size_t count;
    const zs_parameter *parameters = zs_scene_get_parameters(scene, &count);
    for (size_t i = 0; i < count; i++) printf("%s = %g\n", parameters[i].name, parameters[i].initial[0]);

    zs_setting doubled = {0};
    if (count) doubled = (zs_setting){parameters[0].name, 1, {2 * parameters[0].initial[0]}};
    zs_frame frame = {.width = WIDTH,
                      .height = HEIGHT,
                      .settings = &doubled,
                      .setting_count = count ? 1 : 0,
                      .progress = show_progress,
                      .user = stderr};

    zs_renderer *renderer = zs_renderer_create(scene, device, &(zs_renderer_params){.format = ZS_FORMAT_RGBA8}, error);
    bool ok = renderer && zs_render(renderer, &frame, pixels, error);
    zs_renderer_destroy(renderer);
    return ok;
}

static bool save(const char *path, const zs_scene *scene, zs_error *error) {
    zs_file *file = zs_file_create(path, scene, error);
    if (!file) return false;
    fprintf(zs_file_get_stream(file), "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) fwrite(pixels[i], 1, 3, zs_file_get_stream(file));
    bool ok = zs_file_commit(file, error);
    zs_file_destroy(file);
    return ok;
}

int main(int argc, char **argv) {
    zs_error error = {.message = "usage: render SCENE.glsl OUT.ppm"};
    zs_scene *scene = argc == 3 ? zs_scene_load(&(zs_scene_params){.path = argv[1]}, &error) : NULL;
    zs_device *device = scene ? zs_device_open(&(zs_device_params){0}, &error) : NULL;
    bool ok = device && render(scene, device, &error) && save(argv[2], scene, &error);
    if (!ok) fprintf(stderr, "%s\n", error.message);
    zs_device_close(device);
    zs_scene_destroy(scene);
    return !ok;
}
