/* Loads and compiles in the background. A saved file is compiled quickly first, so that a picture shows soon, then into
 * faster code, and then for full quality. A compiler cannot be interrupted, so a new save's quick stage runs beside
 * whatever earlier saves have left running. */
#include "viewer.h"

typedef enum stage { QUICK, TUNED, FINE } stage;

typedef struct build {
    stage stage;
    unsigned save; /* which one it follows */
    zs_renderer_params params;
    engine *from; /* has the scene, after the first stage */
    engine *made;
    bool loaded;
    zs_error error;
} build;

enum { MOST_QUICK = 4, MOST_SLOW = 2 };    /* at once */
static const double quick_patience = 0.15; /* seconds */

static bool due[FINE + 1], started_before;
static int quick_running, slow_running;
static unsigned saves;

static GMutex gpu_lock;
static zs_device *gpu;

engine *engine_hold(engine *e) { return e ? g_atomic_rc_box_acquire(e) : NULL; }

static void destroy(void *data) {
    engine *e = data;
    zs_renderer_destroy(e->renderer);
    if (e->device && zs_device_get_kind(e->device) == ZS_DEVICE_CPU) zs_device_close(e->device);
    if (e->owner) g_atomic_rc_box_release_full(e->owner, destroy);
    else zs_scene_destroy(e->scene);
}

static void *release_now(void *e) {
    g_atomic_rc_box_release_full(e, destroy);
    return NULL;
}

/* Destroying may have to wait for the device. */
void engine_release(engine *e) {
    if (e) g_thread_unref(g_thread_new("release", release_now, e));
}

/* Work on one device takes turns. With CPU threads of its own, the last scene keeps running while the next compiles. */
static zs_device *open_device(zs_error *error) {
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&gpu_lock);
    if (gpu) return gpu;
    zs_device *device = zs_device_open(&request.processor, error);
    if (device) request.processor.kind = zs_device_get_kind(device); /* so that only the first searches for a GPU */
    if (request.processor.kind == ZS_DEVICE_GPU) gpu = device;
    return device;
}

/* A GPU that has failed stays open for the engines that hold it, and the next build opens another. */
void engine_failed(const engine *e, const zs_error *error) {
    show_problem(error->message);
    if (error->code != ZS_ERROR_DEVICE) return;
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&gpu_lock);
    if (gpu == e->device) gpu = NULL;
}

static bool may_be_tuned(const build *b) { return b->params.quick && !request.renderer.quick; }

static bool before_deadline(void *deadline, double done UNUSED) { return now_seconds() < *(double *)deadline; }

static bool make_renderer(build *b, engine *e, double patience) {
    zs_renderer_destroy(e->renderer);
    e->renderer = zs_renderer_create(e->scene, e->device, &b->params, &b->error);
    if (!e->renderer) return false;
    e->inputs = b->from ? b->from->inputs : zs_renderer_get_inputs(e->renderer);
    double deadline = now_seconds() + patience;
    zs_frame frame = {.width = 64, .height = 64, .progress = before_deadline, .user = &deadline};
    return zs_scene_get_kind(e->scene) == ZS_SCENE_SHADER ||
           zs_renderer_get_camera(e->renderer, &frame, &e->camera, &b->error);
}

/* A scene so large that quick code is slow even to find its camera is shown sooner by going straight to tuned code. */
static bool compile(build *b, engine *e) {
    e->owner = engine_hold(b->from);
    e->scene = b->from ? b->from->scene : zs_scene_load(&request.source, &b->error);
    if (!e->scene) return false;
    b->loaded = true;
    if (zs_scene_get_kind(e->scene) == ZS_SCENE_SHADER) b->params.show = ZS_SHOW_COLOR;
    e->device = open_device(&b->error);
    if (!e->device) return false;
    if (make_renderer(b, e, may_be_tuned(b) ? quick_patience : INFINITY)) return true;
    if (b->error.code != ZS_ERROR_CANCELLED) return false;
    b->params.quick = false;
    return make_renderer(b, e, INFINITY);
}

static void work(GTask *task, void *source UNUSED, void *data, GCancellable *cancel UNUSED) {
    build *b = data;
    b->made = g_atomic_rc_box_new0(engine);
    g_task_return_boolean(task, compile(b, b->made));
}

static void on_built(GObject *source, GAsyncResult *result, void *data);

static int *running(stage s) { return s == QUICK ? &quick_running : &slow_running; }

static void start_if_due(stage s) {
    if (!due[s] || *running(s) == (s == QUICK ? MOST_QUICK : MOST_SLOW)) return;
    due[s] = false;
    ++*running(s);
    build *b = g_new(build, 1);
    *b = (build){
        .stage = s, .save = saves, .params = request.renderer, .from = s == QUICK ? NULL : engine_hold(view.draft)};
    b->params.show = view.show;
    b->params.quick |= s == QUICK;
    if (s != FINE) b->params.samples = 1;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_built, b);
    g_task_set_task_data(task, b, NULL);
    g_task_run_in_thread(task, work);
}

void rebuild(void) {
    view.loading = true;
    if (view.window) show_status();
    saves++;
    due[QUICK] = true;
    start_if_due(QUICK);
}

/* Passes that feed back would have to be played again from the start for another renderer. */
static bool fine_differs(void) {
    if (scene_reads(ZS_INPUT_PAST)) return false;
    return request.renderer.samples ? request.renderer.samples > 1 : has_camera() && view.show == ZS_SHOW_COLOR;
}

static void adopt_scene(engine *e) {
    bool keeps_panel = panel_suits(e->scene);
    if (!keeps_panel) empty_panel();
    engine_release(view.draft);
    engine_release(view.fine);
    view.draft = engine_hold(e);
    view.fine = NULL;
    size_t count;
    const char *const *notices = zs_scene_get_notices(e->scene, &count);
    for (size_t i = 0; i < count; i++) fprintf(stderr, "%s\n", notices[i]);
    if (count) show_toast("%s", notices[0]);
    show_problem(NULL);
    tweaks_meet_scene();
    if (!keeps_panel) fill_panel();
    show_scene();
    view.expects_fine = fine_differs();
    draft_replaced();
}

static void adopt(const build *b) {
    switch (b->stage) {
    case QUICK:
        adopt_scene(b->made);
        due[TUNED] = may_be_tuned(b);
        due[FINE] = !due[TUNED] && view.expects_fine;
        break;
    case TUNED:
        engine_release(view.draft);
        view.draft = engine_hold(b->made);
        draft_replaced();
        due[FINE] = view.expects_fine;
        break;
    case FINE:
        view.fine = engine_hold(b->made);
        fine_arrived();
        break;
    }
}

/* A mistake on the command line ends the program, as with any command. No later mistake does. */
static void check_first_build(const build *b, bool ok) {
    if (started_before) return;
    started_before = true;
    if (b->loaded) request_check(b->made->scene);
    bool no_save_can_mend =
        request.source.equation || b->error.code == ZS_ERROR_USAGE || b->error.code == ZS_ERROR_DEVICE;
    if (!ok && no_save_can_mend) fail(&b->error);
}

static void on_built(GObject *source UNUSED, GAsyncResult *result, void *data) {
    g_autofree build *b = data;
    bool ok = g_task_propagate_boolean(G_TASK(result), NULL);
    --*running(b->stage);
    check_first_build(b, ok);
    bool current = b->stage == QUICK ? b->save == saves : b->made->scene == view.draft->scene;
    if (current && b->loaded && b->stage == QUICK) watch_scene(b->made->scene);
    if (current && b->stage == QUICK) view.loading = false;
    show_status();
    if (current && ok) {
        adopt(b);
    } else if (current) {
        engine_failed(b->made, &b->error);
        if (!b->loaded) watch_failure(&b->error);
    }
    for (stage s = QUICK; s <= FINE; s++) start_if_due(s);
    engine_release(b->made);
    engine_release(b->from);
}
