/* Decides which picture to render next, and at what size. While things move, the resolution follows the time that
 * frames take. Once they rest, the picture is refined, and then nothing runs at all. */
#include "viewer.h"

/* In seconds. The budget leaves room to show 30 frames a second. */
static const double budget = 0.024, shortest_frame = 1.0 / 60, rest = 0.12;
static const double least_scale = 1.0 / 16;
#define FIRST_SCALE 0.25

/* Passes that feed back start again at each new size, so they get only this many frames to find theirs. */
enum { SIZING_FRAMES = 8 };

typedef enum quality { NOTHING, COARSE, FULL_SIZE, FINISHED } quality;

typedef struct shot {
    engine *engine;
    snapshot *snapshot;
    quality quality;
    bool moving, wants_camera;
    atomic_bool cancelled;
    uint8_t *pixels;
    double seconds;
    zs_error error;
} shot;

static struct {
    shot *in_flight;
    guint timer;
    bool changed, moving, halted; /* the last by an error, until something changes */
    bool noticed;                 /* the renderer's notice has been shown for this scene */
    quality shown;
    double scale, fine_seconds; /* of moving pictures; and what the last finished one took, or 0 */
    double least_seconds;       /* what a frame took at the least scale, or 0 */
    double last_start, interval;
    int number, width, height; /* of the last frame */
    int counted;               /* frames, for the rate */
    double counted_since;
} play = {.scale = FIRST_SCALE, .number = -1};

static void advance(void);

static bool time_runs(void) { return view.playing && scene_reads(ZS_INPUT_TIME | ZS_INPUT_PAST); }

snapshot *take_snapshot(int width, int height) {
    size_t count, used = 0;
    const zs_parameter *parameters = zs_scene_get_parameters(view.draft->scene, &count);
    snapshot *s = g_malloc0(sizeof *s + count * sizeof(zs_setting));
    for (const zs_parameter *p = parameters; p < parameters + count; p++) {
        if (!g_hash_table_contains(view.tweaks, p->name)) continue;
        s->settings[used] = (zs_setting){.name = p->name, .count = p->count};
        memcpy(s->settings[used++].values, parameter_values(p), sizeof s->settings->values);
    }
    memcpy(s->keys, view.keys, sizeof s->keys);
    s->frame = (zs_frame){.width = width,
                          .height = height,
                          .time = view.time,
                          .number = MAX(play.number, 0),
                          .settings = s->settings,
                          .setting_count = used,
                          .keys = s->keys};
    for (int i = 0; i < 4; i++) s->frame.mouse[i] = (float)(view.mouse[i] * (i % 2 ? height : width));
    if (!has_camera()) return s;

    s->camera = view.camera;
    s->frame.eye = view.camera_moved ? s->camera.eye : request.frame.eye;
    s->frame.target = view.camera_moved ? s->camera.target : request.frame.target;
    s->frame.fov = request.frame.fov;
    return s;
}

static bool keep_going(void *user, double done UNUSED) { return !((shot *)user)->cancelled; }

static void work(GTask *task, void *source UNUSED, void *data, GCancellable *cancel UNUSED) {
    shot *s = data;
    zs_frame *frame = &s->snapshot->frame;
    frame->progress = keep_going;
    frame->user = s;
    double start = now_seconds();
    s->pixels = g_malloc_n((size_t)frame->width * (size_t)frame->height, 4);
    zs_camera camera = s->snapshot->camera;
    bool ok = zs_render(s->engine->renderer, frame, s->pixels, &s->error) &&
              (!s->wants_camera || zs_renderer_get_camera(s->engine->renderer, frame, &camera, &s->error));
    s->snapshot->camera = camera;
    s->seconds = now_seconds() - start;
    g_task_return_boolean(task, ok);
}

static void set_state(const char *state) {
    g_snprintf(view.state, sizeof view.state, "%d×%d · %s", play.width, play.height, state);
    show_status();
}

static void count_frame(void) {
    double elapsed = now_seconds() - play.counted_since;
    play.counted++;
    if (elapsed < 0.5) return;
    g_autofree char *rate =
        g_strdup_printf(play.counted < 5 * elapsed ? "%.1f fps" : "%.0f fps", play.counted / elapsed);
    set_state(rate);
    play.counted = 0;
    play.counted_since += elapsed;
}

static void present(shot *s) {
    const zs_frame *frame = &s->snapshot->frame;
    size_t stride = 4 * (size_t)frame->width;
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&s->pixels), stride * (size_t)frame->height);
    GdkMemoryFormat format = request.renderer.transparent ? GDK_MEMORY_R8G8B8A8 : GDK_MEMORY_R8G8B8A8_PREMULTIPLIED;
    g_autoptr(GdkTexture) texture = gdk_memory_texture_new(frame->width, frame->height, format, bytes, stride);
    gtk_picture_set_paintable(GTK_PICTURE(view.picture), GDK_PAINTABLE(texture));
    if (s->wants_camera && !view.camera_moved) view.camera = s->snapshot->camera;
    play.shown = s->quality;
    const char *notice = zs_renderer_get_notice(s->engine->renderer);
    if (notice && !play.noticed) show_toast("%s", notice);
    play.noticed |= notice != NULL;
    if (s->moving) count_frame();
    show_time();
}

/* The time goes with the area. Small differences are left alone, so that the picture does not shimmer. A large scene
 * takes time at any size, and then a little more buys a picture that can be made out. */
static void learn(const shot *s) {
    if (s->engine == view.fine) play.fine_seconds = s->seconds;
    if (s->engine != view.draft || !s->moving) return;
    if (play.scale == least_scale || s->seconds < play.least_seconds) play.least_seconds = s->seconds;
    double room = MAX(budget, 1.6 * play.least_seconds) / MAX(s->seconds, 1e-5);
    if (scene_reads(ZS_INPUT_PAST) && (play.number < 1 || play.number > SIZING_FRAMES || room > 0.5)) return;
    if (room < 0.85 || room > 1.4) play.scale = CLAMP(play.scale * pow(MIN(room, 4), 0.45), least_scale, 1);
    if (play.scale == 1 && play.fine_seconds == 0 && room > 8) play.fine_seconds = budget / 2; /* worth a try */
}

static void on_rendered(GObject *source UNUSED, GAsyncResult *result, void *data) {
    g_autofree shot *s = data;
    bool wanted = s == play.in_flight;
    if (wanted) play.in_flight = NULL;
    if (g_task_propagate_boolean(G_TASK(result), NULL) && wanted) {
        learn(s);
        present(s);
    } else if (s->error.code != ZS_ERROR_CANCELLED && !s->cancelled) {
        engine_failed(s->engine, &s->error);
        play.halted = true;
        play.moving = false;
        set_state("stopped");
    }
    engine_release(s->engine);
    g_free(s->snapshot);
    g_free(s->pixels);
    advance();
}

static void shoot(engine *e, double scale, bool moving) {
    int width = MAX(1, (int)lround(view.width * scale)), height = MAX(1, (int)lround(view.height * scale));
    if (scene_reads(ZS_INPUT_PAST) && (width != play.width || height != play.height)) play.number = 0;
    play.width = width;
    play.height = height;

    shot *s = play.in_flight = g_new(shot, 1);
    bool finished = scene_reads(ZS_INPUT_PAST) || (scale == 1 && (e == view.fine || !view.expects_fine));
    *s = (shot){.engine = engine_hold(e),
                .snapshot = take_snapshot(width, height),
                .moving = moving,
                .quality = finished     ? FINISHED
                           : scale == 1 ? FULL_SIZE
                                        : COARSE,
                .wants_camera = has_camera() && !view.camera_moved};
    s->snapshot->frame.fps = 1 / MAX(play.interval, shortest_frame);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_rendered, s);
    g_task_set_task_data(task, s, NULL);
    g_task_run_in_thread(task, work);
}

/* After a rest, the time that has passed does not count. */
static void shoot_moving(bool resumed) {
    double now = now_seconds();
    play.interval = resumed ? shortest_frame : now - play.last_start;
    play.last_start = now;
    if (resumed) play.counted = 0, play.counted_since = now;
    if (time_runs() && play.number >= 0) view.time += play.interval;
    if (time_runs() || play.number < 0) play.number++;
    play.changed = camera_fly(MIN(play.interval, 0.25));

    bool affordable = view.fine && play.scale == 1 && play.fine_seconds > 0 && play.fine_seconds < budget;
    shoot(affordable ? view.fine : view.draft, play.scale, true);
    view.mouse[3] = -fabs(view.mouse[3]); /* it is positive in the frame of the click alone */
}

static gboolean on_timer(void *data UNUSED) {
    play.timer = 0;
    advance();
    return G_SOURCE_REMOVE;
}

/* Whether `seconds` have passed since the last moving picture began. If not, advance() is called when they have. */
static bool waited(double seconds) {
    double left = play.last_start + seconds - now_seconds();
    if (left > 0.001) play.timer = g_timeout_add((guint)ceil(1e3 * left), on_timer, NULL);
    return left <= 0.001;
}

static void advance(void) {
    g_clear_handle_id(&play.timer, g_source_remove);
    if (play.in_flight || !view.draft || !view.width || play.halted) return;
    if (play.changed || time_runs()) {
        if (!waited(shortest_frame)) return;
        shoot_moving(!play.moving);
        play.moving = true;
        return;
    }
    if (!waited(rest)) return;
    play.moving = false;
    if (play.shown < FULL_SIZE) shoot(view.draft, 1, false);
    else if (play.shown < FINISHED && view.fine) shoot(view.fine, 1, false);
    set_state(play.shown == FINISHED ? "finished" : "refining");
}

void redraw(void) {
    play.changed = true;
    if (play.halted) show_problem(NULL);
    play.halted = false;
    if (play.in_flight && !play.in_flight->moving) play.in_flight->cancelled = true;
    advance();
}

/* A finished picture stays if only the code is new. A frame of the old code is not waited for: it may be hundreds of
 * times slower, or in an endless loop. */
void draft_replaced(void) {
    bool new_scene = !view.draft->owner;
    if (play.in_flight) {
        play.in_flight->cancelled = true;
        play.changed |= play.in_flight->moving;
        play.in_flight = NULL;
    }
    play.least_seconds = 0;
    /* The last scene's scale was learnt with tuned code, and the new one may be far slower. */
    if (new_scene) play.noticed = false, play.fine_seconds = 0, play.scale = MIN(play.scale, FIRST_SCALE);
    if (scene_reads(ZS_INPUT_PAST)) play.number = -1, play.scale = 1;
    if (new_scene || scene_reads(ZS_INPUT_PAST)) redraw();
    else advance();
    if (new_scene) set_state("drawing");
}

void fine_arrived(void) { advance(); }

void rewind_time(void) {
    view.time = 0;
    play.number = -1;
    redraw();
}

void set_playing(bool playing) {
    view.playing = playing;
    play.last_start = now_seconds();
    show_time();
    advance();
}
