/* queries SCENE cpu|gpu THREADS: prints the seconds that one value, one gradient, one ray and one pixel of a depth
 * picture take in large batches. The rays are those of the picture, so the last two compare like with like. */
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <zeroset.h>

enum { SIDE = 1000, COUNT = SIDE * SIDE, RUNS = 5 };
enum { VALUES, GRADIENTS, RAYS, PIXELS, KINDS };

static float points[COUNT][3], values[COUNT], gradients[COUNT][3], pixels[COUNT][4];
static zs_ray rays[COUNT];
static zs_hit hits[COUNT];

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

static bool run(int kind, zs_query *query, zs_renderer *renderer, zs_error *error) {
    if (kind == RAYS) return zs_query_rays(query, NULL, rays, COUNT, hits, error);
    if (kind != PIXELS)
        return zs_query_points(query, NULL, points[0], COUNT, values, kind == GRADIENTS ? gradients[0] : NULL, error);
    zs_frame frame = {
        .width = SIDE, .height = SIDE, .eye = (float[]){0, 0, 4}, .target = (float[]){0, 0, 0}, .fov = 36.87F};
    return zs_render(renderer, &frame, pixels, error);
}

/* The fastest run, which leaves out the first one's compiling. */
static bool report(int kind, zs_query *query, zs_renderer *renderer, zs_error *error) {
    double best = 1e30;
    for (int i = 0; i <= RUNS; i++) {
        double start = now();
        if (!run(kind, query, renderer, error)) return false;
        double seconds = now() - start;
        if (seconds < best) best = seconds;
    }
    printf("%g\n", best / COUNT);
    return true;
}

int main(int argc, char **argv) {
    for (int i = 0; i < COUNT; i++) {
        int row = i / SIDE;
        float x = 2 * ((float)(i % SIDE) + 0.5F) / SIDE - 1, y = 1 - 2 * ((float)row + 0.5F) / SIDE;
        memcpy(points[i], (float[]){x, y, x * y}, sizeof points[i]);
        rays[i] = (zs_ray){.origin = {0, 0, 4}, .direction = {x, y, -3}};
    }
    zs_error error = {.message = "usage: queries SCENE cpu|gpu THREADS"};
    zs_scene *scene = argc == 4 ? zs_scene_load(&(zs_scene_params){.path = argv[1]}, &error) : NULL;
    zs_device *device = NULL;
    if (scene)
        device = zs_device_open(&(zs_device_params){.kind = strcmp(argv[2], "gpu") ? ZS_DEVICE_CPU : ZS_DEVICE_GPU,
                                                    .threads = (int)strtol(argv[3], NULL, 10)},
                                &error);
    zs_query *query = device ? zs_query_create(scene, device, NULL, &error) : NULL;
    zs_renderer_params depth = {.format = ZS_FORMAT_LINEAR, .show = ZS_SHOW_DEPTH, .samples = 1};
    zs_renderer *renderer = query ? zs_renderer_create(scene, device, &depth, &error) : NULL;
    bool ok = renderer != NULL;
    for (int kind = 0; ok && kind < KINDS; kind++) ok = report(kind, query, renderer, &error);
    if (!ok) fprintf(stderr, "%s\n", error.message);
    zs_renderer_destroy(renderer);
    zs_query_destroy(query);
    zs_device_close(device);
    zs_scene_destroy(scene);
    return !ok;
}
