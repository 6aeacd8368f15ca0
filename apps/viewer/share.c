/* Takes what is in the window elsewhere: as options for `zeroset render`, or as a picture. */
#include "viewer.h"

static void add_point(GString *flags, const char *name, const float p[3]) {
    g_string_append_printf(flags, " %s %.7g,%.7g,%.7g", name, p[0], p[1], p[2]);
}

void copy_flags(void) {
    if (!view.draft) return;
    g_autofree snapshot *s = take_snapshot(view.width, view.height);
    g_autoptr(GString) flags = g_string_new(NULL);
    g_string_append_printf(flags, "--size %dx%d", view.width, view.height);
    if (has_camera()) {
        add_point(flags, "--eye", view.camera.eye);
        add_point(flags, "--target", view.camera.target);
        g_string_append_printf(flags, " --fov %.7g%s%s", view.camera.fov, request.renderer.z_up ? " --up z" : "",
                               request.renderer.orthographic ? " --ortho" : "");
        if (view.show != ZS_SHOW_COLOR) g_string_append_printf(flags, " --show %s", show_name(view.show));
    }
    if (scene_reads(ZS_INPUT_TIME)) g_string_append_printf(flags, " --time %.7g", view.time);
    if (scene_reads(ZS_INPUT_MOUSE) && (view.mouse[0] != 0 || view.mouse[1] != 0))
        g_string_append_printf(flags, " --mouse %.6g,%.6g", s->frame.mouse[0], s->frame.mouse[1]);
    for (const zs_setting *setting = s->settings; setting < s->settings + s->frame.setting_count; setting++) {
        g_string_append_printf(flags, " --set %s", setting->name);
        for (int i = 0; i < setting->count; i++)
            g_string_append_printf(flags, setting->values[i] == floor(setting->values[i]) ? "%c%.10g" : "%c%.7g",
                                   i ? ',' : '=', setting->values[i]);
    }
    gdk_clipboard_set_text(gtk_widget_get_clipboard(view.window), flags->str);
    show_toast("Copied %s", flags->str);
}

typedef struct saving {
    char *path;
    engine *engine;
    snapshot *snapshot;
    zs_renderer_params params;
    GdkTexture *texture; /* the picture as it is shown, if it cannot be rendered again */
    zs_error error;
} saving;

static bool write_texture(saving *s) {
    g_autoptr(GBytes) png = gdk_texture_save_to_png_bytes(s->texture);
    zs_file *file = zs_file_create(s->path, s->engine->scene, &s->error);
    if (file) fwrite(g_bytes_get_data(png, NULL), 1, g_bytes_get_size(png), zs_file_get_stream(file));
    bool ok = file && zs_file_commit(file, &s->error);
    zs_file_destroy(file);
    return ok;
}

static bool keep_saving(void *user UNUSED, double done UNUSED) { return !view.impatient; }

static void work(GTask *task, void *source UNUSED, void *data, GCancellable *cancel UNUSED) {
    saving *s = data;
    zs_job job = {
        .output = {.path = s->path, .progress = keep_saving}, .renderer = s->params, .frame = s->snapshot->frame};
    g_task_return_boolean(task, s->texture ? write_texture(s)
                                           : zs_render_job(s->engine->scene, s->engine->device, &job, &s->error));
}

static void on_saved(GObject *source UNUSED, GAsyncResult *result, void *data) {
    g_autofree saving *s = data;
    bool ok = g_task_propagate_boolean(G_TASK(result), NULL);
    if (ok) show_toast("Saved %s", s->path);
    else show_toast("Not saved: %s", s->error.message);
    if (ok) dprintf(STDOUT_FILENO, "%s\n", s->path);
    g_clear_object(&s->texture);
    engine_release(s->engine);
    g_free(s->snapshot);
    g_free(s->path);
    hold_quitting(-1);
}

/* NAME-1.png and so on, in the current folder. The count never goes back, since a file may still be on its way. */
static char *unused_name(void) {
    static int number;
    g_autofree char *stem = name_of(request.source.path ? request.source.path : "equation", "");
    g_strdelimit(stem, "%", '_'); /* it would ask for numbered frames */
    char *path = NULL;
    do {
        g_free(path);
        path = g_strdup_printf("%s-%d.png", stem, ++number);
    } while (g_file_test(path, G_FILE_TEST_EXISTS));
    return path;
}

void save_picture(void) {
    GdkPaintable *shown = gtk_picture_get_paintable(GTK_PICTURE(view.picture));
    if (!shown) return;
    saving *s = g_new(saving, 1);
    *s = (saving){.path = unused_name(),
                  .engine = engine_hold(view.draft),
                  .snapshot = take_snapshot(view.width, view.height),
                  .params = request.renderer};
    s->params.show = has_camera() ? view.show : ZS_SHOW_COLOR;
    if (scene_reads(ZS_INPUT_PAST)) s->texture = g_object_ref(GDK_TEXTURE(shown));
    show_toast("Saving %s…", s->path);
    hold_quitting(1);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_saved, s);
    g_task_set_task_data(task, s, NULL);
    g_task_run_in_thread(task, work);
}
