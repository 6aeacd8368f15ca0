/* Notices saves. It watches folders and not files, since many editors save by renaming a new file over the old. */
#include "viewer.h"

enum { SETTLE_MS = 20 /* a save is several events */, RETRY_MS = 1000 };

static GHashTable *folders; /* path -> GFileMonitor */
static GHashTable *files;
static bool any_file; /* a load failed, so which files the scene needs is not known */
static guint timer;

static gboolean on_settled(void *data UNUSED) {
    timer = 0;
    rebuild();
    return G_SOURCE_REMOVE;
}

static void on_event(GFileMonitor *monitor UNUSED, GFile *file, GFile *other UNUSED, GFileMonitorEvent event) {
    if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED) return;
    const char *path = g_file_peek_path(file);
    if (!any_file && !g_hash_table_contains(files, path) && !g_hash_table_contains(folders, path)) return;
    g_clear_handle_id(&timer, g_source_remove);
    timer =
        g_timeout_add(event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT ? SETTLE_MS : 5 * SETTLE_MS, on_settled, NULL);
}

static void watch_folder(const char *path) {
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    if (g_hash_table_contains(folders, g_file_peek_path(folder))) return;
    g_autoptr(GError) error = NULL;
    GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, &error);
    if (monitor) g_signal_connect(monitor, "changed", G_CALLBACK(on_event), NULL);
    else fprintf(stderr, "zeroset: cannot watch %s, so press F5 after saving there: %s\n", path, error->message);
    g_hash_table_insert(folders, g_file_get_path(folder), monitor);
}

/* Both the name and, if it is a link, what it leads to. */
static void watch_file(const char *path) {
    char *names[] = {g_canonicalize_filename(path, NULL), realpath(path, NULL)};
    for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++) {
        g_autofree char *folder = g_path_get_dirname(names[i]);
        watch_folder(folder);
        g_hash_table_add(files, names[i]);
    }
}

void watch_start(void) {
    folders = g_hash_table_new(g_str_hash, g_str_equal);
    files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (request.source.path) watch_file(request.source.path);
    for (size_t i = 0; i < request.source.include_dir_count; i++) watch_folder(request.source.include_dirs[i]);
}

void watch_scene(const zs_scene *scene) {
    any_file = false;
    g_hash_table_remove_all(files);
    size_t count;
    const char *const *paths = zs_scene_get_files(scene, &count);
    for (size_t i = 0; i < count; i++) watch_file(paths[i]);
}

/* The message begins with the file at fault, which may be in a folder that no load has reached yet. A file that is
 * missing may turn up in any folder, even a new one, so that is only found by trying again. */
void watch_failure(const zs_error *error) {
    any_file = true;
    if (!timer && (error->code == ZS_ERROR_IO || strstr(error->message, "cannot find")))
        timer = g_timeout_add(RETRY_MS, on_settled, NULL);
    g_autofree char *path = g_strndup(error->message, strcspn(error->message, ":"));
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) watch_file(path);
}
