/* zeroset-view, which `zeroset view` starts. */
#include <glib-unix.h>
#include <stdlib.h>

#include "viewer.h"

viewer view;
const command *const commands[] = {&view_command, NULL};

static int holds;
static bool quitting;

void hold_quitting(int change) {
    holds += change;
    if (quitting && !holds) g_main_loop_quit(view.loop);
}

void quit(void) {
    view.impatient = quitting;
    quitting = true;
    hold_quitting(0);
}

static gboolean on_signal(void *data UNUSED) {
    quit();
    return G_SOURCE_CONTINUE;
}

void run_view(char **operands, int count UNUSED) {
    request_complete(operands[0]);
    const char *path = request.source.path;
    if (path && access(path, R_OK) != 0) failure("cannot read %s: %s", path, g_strerror(errno));

    g_set_prgname("zeroset");
    gtk_disable_setlocale(); /* numbers are spelt as in GLSL and on the command line */
    if (!gtk_init_check()) failure("there is no display to open a window on. 'zeroset render' needs none.");
    view.title = path ? g_filename_display_basename(path) : g_utf8_make_valid(request.source.equation, -1);
    view.loop = g_main_loop_new(NULL, FALSE);
    view.playing = !view_paused;
    tweaks_load();
    rebuild();
    watch_start();
    open_window();
    g_unix_signal_add(SIGINT, on_signal, NULL);
    g_unix_signal_add(SIGTERM, on_signal, NULL);
    g_unix_signal_add(SIGHUP, on_signal, NULL);
    g_main_loop_run(view.loop);
    tweaks_save();
}

int main(int argc, char **argv) {
    view_command.run(argv + 1, parse_options(&view_command, argv + 1, argc - 1));
    /* A compiler cannot be interrupted, and must not see its library's destructors run. */
    quick_exit(EXIT_SUCCESS);
}
