/* What the user has changed in the window. It outlasts reloads, unless the same thing is edited in the file, and is
 * kept between runs in a key file under the user's state folder, one for each scene. */
#include <sys/stat.h>

#include "viewer.h"

enum { FORMAT_VERSION = 1, SAVE_DELAY_S = 1 };

static const char *const shows[] = {"color", "depth", "normal", "position", "steps", "slice"};
static char *scene_name, *path;
static guint timer;
static bool assignments_taken;

static bool read_doubles(GKeyFile *file, const char *group, const char *key, double *values, size_t count) {
    size_t found = 0;
    g_autofree double *list = g_key_file_get_double_list(file, group, key, &found, NULL);
    for (size_t i = 0; i < count; i++) {
        if (found != count || !isfinite((float)list[i])) return false;
        values[i] = list[i];
    }
    return true;
}

static bool read_camera(GKeyFile *file, const char *key, zs_camera *c) {
    double n[11];
    if (!read_doubles(file, "camera", key, n, COUNT_OF(n))) return false;
    for (int i = 0; i < 3; i++) c->eye[i] = (float)n[i], c->target[i] = (float)n[3 + i], c->up[i] = (float)n[6 + i];
    c->fov = (float)n[9];
    c->automatic = n[10] != 0;
    return true;
}

static void write_camera(GKeyFile *file, const char *key, const zs_camera *c) {
    double n[11] = {[9] = c->fov, [10] = c->automatic};
    for (int i = 0; i < 3; i++) n[i] = c->eye[i], n[3 + i] = c->target[i], n[6 + i] = c->up[i];
    g_key_file_set_double_list(file, "camera", key, n, COUNT_OF(n));
}

static void read_tweaks(GKeyFile *file) {
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++) {
        tweak t = {.count = g_key_file_get_integer(file, *group, "count", NULL)};
        if (g_str_has_prefix(*group, "parameter ") && read_doubles(file, *group, "values", t.values, 4) &&
            read_doubles(file, *group, "initial", t.initial, 4))
            g_hash_table_insert(view.tweaks, g_strdup(strchr(*group, ' ') + 1), g_memdup2(&t, sizeof t));
    }
    bool on_command_line = option_given("--eye") || option_given("--target") || option_given("--fov");
    view.camera_moved = !on_command_line && read_camera(file, "moved-from", &view.moved_from) &&
                        read_camera(file, "present", &view.camera);
    g_autofree char *show = g_key_file_get_string(file, "view", "show", NULL);
    for (size_t i = 0; i < COUNT_OF(shows); i++)
        if (!option_given("--show") && g_strcmp0(show, shows[i]) == 0) view.show = (zs_show)i;
}

const char *show_name(zs_show show) { return shows[show]; }

/* The command line wins over what was kept. */
void tweaks_load(void) {
    view.tweaks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    view.show = request.renderer.show;
    view.time = request.frame.time;
    for (int i = 0; i < 4; i++)
        view.mouse[i] = request.frame.mouse[i] / (double)(i % 2 ? request.frame.height : request.frame.width);

    scene_name = request.source.path ? g_canonicalize_filename(request.source.path, NULL) : view.title;
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, scene_name, -1);
    path = g_strdup_printf("%s/zeroset/view/%.32s.ini", g_get_user_state_dir(), key);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL) &&
        g_key_file_get_integer(file, "view", "version", NULL) == FORMAT_VERSION)
        read_tweaks(file);
}

void tweaks_save(void) {
    if (!timer) return;
    g_clear_handle_id(&timer, g_source_remove);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_integer(file, "view", "version", FORMAT_VERSION);
    g_autofree char *name = g_filename_display_name(scene_name), *folder = g_path_get_dirname(path);
    g_key_file_set_string(file, "view", "scene", name);
    g_key_file_set_string(file, "view", "show", shows[view.show]);
    if (view.camera_moved) {
        write_camera(file, "present", &view.camera);
        write_camera(file, "moved-from", &view.moved_from);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, view.tweaks);
    for (void *key, *value; g_hash_table_iter_next(&each, &key, &value);) {
        tweak *t = value;
        g_autofree char *group = g_strconcat("parameter ", key, NULL);
        g_key_file_set_integer(file, group, "count", t->count);
        g_key_file_set_double_list(file, group, "values", t->values, 4);
        g_key_file_set_double_list(file, group, "initial", t->initial, 4);
    }
    g_mkdir_with_parents(folder, S_IRWXU);
    g_autoptr(GError) error = NULL;
    if (!g_key_file_save_to_file(file, path, &error))
        fprintf(stderr, "zeroset: cannot keep the window's changes: %s\n", error->message);
}

static gboolean on_timer(void *data UNUSED) {
    tweaks_save();
    return G_SOURCE_REMOVE;
}

void tweaks_changed(void) {
    g_clear_handle_id(&timer, g_source_remove);
    timer = g_timeout_add_seconds(SAVE_DELAY_S, on_timer, NULL);
}

bool same_numbers(const double *a, const double *b, int count) {
    for (int i = 0; i < count; i++)
        if (a[i] != b[i]) return false;
    return true;
}

static void put(const zs_parameter *parameter, const double values[4]) {
    tweak t = {.count = parameter->count};
    memcpy(t.values, values, sizeof t.values);
    memcpy(t.initial, parameter->initial, sizeof t.initial);
    if (same_numbers(t.values, t.initial, t.count)) g_hash_table_remove(view.tweaks, parameter->name);
    else g_hash_table_insert(view.tweaks, g_strdup(parameter->name), g_memdup2(&t, sizeof t));
}

void tweak_parameter(const zs_parameter *parameter, const double values[4]) {
    put(parameter, values);
    tweaks_changed();
    redraw();
}

const double *parameter_values(const zs_parameter *parameter) {
    const tweak *t = g_hash_table_lookup(view.tweaks, parameter->name);
    return t ? t->values : parameter->initial;
}

void tweak_camera(void) {
    if (!view.camera_moved) view.moved_from = view.draft->camera;
    view.camera_moved = true;
    tweaks_changed();
}

/* The automatic camera follows the shape, so its moving is no edit of the camera. */
static bool camera_edited(const zs_camera *old, const zs_camera *now) {
    if (old->automatic || now->automatic) return old->automatic != now->automatic;
    float change = 0, size = 0;
    for (int i = 0; i < 3; i++) {
        change += fabsf(old->eye[i] - now->eye[i]) + fabsf(old->target[i] - now->target[i]);
        size += fabsf(old->eye[i] - old->target[i]);
    }
    return change > 1e-4F * size;
}

static bool suits(const tweak *t, const zs_parameter *p) {
    for (int i = 0; i < p->count; i++) {
        double v = t->values[i];
        if (p->type == ZS_PARAMETER_BOOL ? v != 0 && v != 1 : p->type == ZS_PARAMETER_INT && v != floor(v))
            return false;
    }
    return t->count == p->count && same_numbers(t->initial, p->initial, p->count);
}

static void take_assignment(const char *assignment, const zs_parameter *parameters, size_t count) {
    zs_setting s = {0};
    zs_error error;
    if (!read_setting(view.draft->scene, assignment, &s, &error)) show_toast("%s", error.message);
    for (const zs_parameter *p = parameters; s.count && p < parameters + count; p++) {
        if (strcmp(p->name, s.name) != 0) continue;
        for (int i = 1; s.count == 1 && i < 4; i++) s.values[i] = s.values[0];
        put(p, s.values);
    }
}

/* A parameter that is gone keeps its tweak, since it may only be commented out for a moment. */
void tweaks_meet_scene(void) {
    size_t count;
    const zs_parameter *parameters = zs_scene_get_parameters(view.draft->scene, &count);
    for (const zs_parameter *p = parameters; p < parameters + count; p++) {
        const tweak *t = g_hash_table_lookup(view.tweaks, p->name);
        if (!t || suits(t, p)) continue;
        g_hash_table_remove(view.tweaks, p->name);
        tweaks_changed();
    }
    for (size_t i = 0; !assignments_taken && i < request.assignments.count; i++)
        take_assignment(request.assignments.items[i], parameters, count);
    assignments_taken = true;

    if (!has_camera()) return;
    if (view.camera_moved && camera_edited(&view.moved_from, &view.draft->camera)) {
        view.camera_moved = false;
        tweaks_changed();
    }
    if (!view.camera_moved && view.camera.fov == 0) view.camera = view.draft->camera;
}

void tweaks_reset(void) {
    empty_panel();
    g_hash_table_remove_all(view.tweaks);
    view.camera_moved = false;
    tweaks_changed();
    fill_panel();
    redraw();
}
