/* Does at once all that the header allows at once, for ThreadSanitizer to watch. It fails if any answer is wrong. */
#include <pthread.h>
#include <zeroset.h>

enum { THREADS = 4 };

static const char BALL[] = "uniform float radius = 1.0; float scene(vec3 p) { return length(p) - radius; }";

typedef struct worker {
    pthread_t thread;
    int number;
    const zs_scene *shared_scene;
    zs_device *shared_device;
    const zs_mesh *shared_mesh;
    bool ok;
} worker;

static bool is_near(double value, double expected, zs_error *error) {
    snprintf(error->message, sizeof error->message, "%g is not %g", value, expected);
    return value > 0.99 * expected && value < 1.01 * expected;
}

static zs_mesh *make_mesh(const zs_scene *scene, zs_device *device, zs_frame frame, zs_error *error) {
    zs_mesh_params params = {.resolution = 32, .simplify = 0.5F, .threads = 2, .frame = frame};
    return zs_mesh_create(scene, device, &params, error);
}

/* Each thread has a radius of its own, which no other may disturb. */
static bool use(const worker *w, const zs_scene *scene, zs_device *device, zs_error *error) {
    double radius = 1 + 0.5 * w->number;
    zs_frame frame = {.width = 65, .height = 65, .eye = (float[]){0, 0, 5}, .target = (float[]){0, 0, 0}};
    frame.settings = &(zs_setting){"radius", 1, {radius}};
    frame.setting_count = 1;
    float pixels[65][65][4], distance;

    zs_renderer_params params = {.format = ZS_FORMAT_LINEAR, .show = ZS_SHOW_DEPTH};
    zs_renderer *renderer = zs_renderer_create(scene, device, &params, error);
    zs_query *query = renderer ? zs_query_create(scene, device, NULL, error) : NULL;
    bool ok = query != NULL;
    for (int i = 0; ok && i < 8; i++)
        ok = zs_render(renderer, &frame, pixels, error) && is_near(pixels[32][32][0], 5 - radius, error) &&
             zs_query_points(query, &frame, frame.eye, 1, &distance, NULL, error) &&
             is_near(distance, 5 - radius, error);
    zs_mesh *mesh = ok ? make_mesh(scene, device, frame, error) : NULL;
    ok = mesh && is_near(mesh->volume, w->shared_mesh->volume * radius * radius * radius, error);
    zs_mesh_destroy(mesh);
    zs_query_destroy(query);
    zs_renderer_destroy(renderer);
    return ok;
}

static zs_scene *load(zs_error *error) { return zs_scene_load(&(zs_scene_params){.source = BALL}, error); }

static zs_device *open_cpu(zs_error *error) {
    return zs_device_open(&(zs_device_params){.kind = ZS_DEVICE_CPU, .threads = 2}, error);
}

/* Two threads share the scene and two the device, and one does both. All write the one mesh to the one name. */
static void *work(void *data) {
    worker *w = data;
    zs_error error;
    zs_scene *scene = load(&error);
    zs_device *device = scene ? open_cpu(&error) : NULL;
    zs_file *file = device ? zs_file_create("ball.obj", scene, &error) : NULL;
    w->ok = file && zs_mesh_write(w->shared_mesh, &(zs_mesh_layout){.format = ZS_MESH_OBJ}, file, &error) &&
            zs_file_commit(file, &error) &&
            use(w, w->number & 1 ? w->shared_scene : scene, w->number & 2 ? w->shared_device : device, &error);
    if (!w->ok) fprintf(stderr, "thread %d: %s\n", w->number, error.message);
    zs_file_destroy(file);
    zs_device_close(device);
    zs_scene_destroy(scene);
    return NULL;
}

int main(void) {
    zs_error error;
    zs_scene *scene = load(&error);
    zs_device *device = scene ? open_cpu(&error) : NULL;
    zs_mesh *mesh = device ? make_mesh(scene, device, (zs_frame){0}, &error) : NULL;
    if (!mesh) fprintf(stderr, "%s\n", error.message);

    worker workers[THREADS];
    int started = 0, passed = 0;
    for (; mesh && started < THREADS; started++) {
        workers[started] =
            (worker){.number = started, .shared_scene = scene, .shared_device = device, .shared_mesh = mesh};
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started])) break;
    }
    for (int i = 0; i < started; i++) passed += !pthread_join(workers[i].thread, NULL) && workers[i].ok;
    zs_mesh_destroy(mesh);
    zs_device_close(device);
    zs_scene_destroy(scene);
    return passed != THREADS;
}
