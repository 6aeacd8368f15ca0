/* The viewer's state and parts. All of it belongs to the main thread. Compiling and rendering run as tasks on other
 * threads, which get copies of what they need and hand back their results. */
#ifndef VIEWER_H
#define VIEWER_H

#include <gtk/gtk.h>
#include <math.h>
#include <stdatomic.h>

#include "cli.h"

/* A renderer, with the scene and the device that it needs. Counted, and released on another thread. */
typedef struct engine {
    zs_scene *scene;   /* of `owner`, if there is one */
    zs_device *device; /* shared, unless it is a CPU */
    zs_renderer *renderer;
    struct engine *owner;
    unsigned inputs;  /* zs_input flags */
    zs_camera camera; /* the scene's own, with no tweaks, at time 0 */
} engine;

engine *engine_hold(engine *e);
void engine_release(engine *e);
void engine_failed(const engine *e, const zs_error *error); /* shows the error */

enum { KEY_SHIFT = 16 }; /* keys go by JavaScript's codes, as on Shadertoy */

/* What the user has changed of one parameter, and what the file said when they did. */
typedef struct tweak {
    int count;
    double values[4], initial[4];
} tweak;

typedef struct viewer {
    char *title;
    GMainLoop *loop;
    atomic_bool impatient; /* asked twice to quit, which cancels saving. Any thread may read it. */

    /* What is shown */
    engine *draft; /* one ray a pixel; NULL until a scene has compiled */
    engine *fine;  /* as `render` would draw it; NULL until it has compiled, or if the draft is that already */
    bool expects_fine;
    zs_show show;
    double time;
    bool playing;
    GHashTable *tweaks;   /* parameter's name -> tweak */
    zs_camera camera;     /* of the latest picture, or the user's */
    bool camera_moved;    /* by the user */
    zs_camera moved_from; /* the scene's own camera when they did */
    double mouse[4];      /* iMouse, in shares of the picture's width and height */
    bool keys[256], flying[256];
    int width, height; /* of the picture's place, in the screen's pixels */

    bool loading;   /* the latest save is not yet compiled */
    char state[48]; /* otherwise, the picture's size and progress */

    /* The window */
    GtkWidget *window, *canvas, *picture, *banner, *toast, *sidebar, *parameters;
    GtkWidget *play_button, *scrubber, *clock, *status, *show_menu, *transport;
} viewer;

extern viewer view;

static inline bool has_camera(void) { return view.draft && zs_scene_get_kind(view.draft->scene) != ZS_SCENE_SHADER; }
static inline bool scene_reads(zs_input input) { return view.draft && (view.draft->inputs & input); }
static inline double now_seconds(void) { return 1e-6 * (double)g_get_monotonic_time(); }
#define UNUSED __attribute__((unused))

/* main.c */
void quit(void); /* once any picture is saved */
void hold_quitting(int change);

/* build.c: loads and compiles the file again. The last good scene runs until the new one is ready. */
void rebuild(void);

/* watch.c: rebuilds when one of the scene's files is saved, or after a failure, anything beside them. */
void watch_start(void);
void watch_scene(const zs_scene *scene);
void watch_failure(const zs_error *error); /* of loading */

/* play.c */
void redraw(void); /* something that the picture shows has changed */
void draft_replaced(void);
void fine_arrived(void);
void rewind_time(void);
void set_playing(bool playing);

/* The present picture's frame, at any size. It points into the snapshot, which any thread may use. */
typedef struct snapshot {
    zs_frame frame;
    zs_camera camera;
    bool keys[256];
    zs_setting settings[];
} snapshot;
snapshot *take_snapshot(int width, int height); /* g_free() it */

/* tweaks.c */
void tweaks_load(void);
void tweaks_changed(void); /* they are saved soon after */
void tweaks_save(void);    /* at once, if they have changed */
const char *show_name(zs_show show);
void tweaks_meet_scene(void); /* drops those whose value was edited in the file */
void tweak_parameter(const zs_parameter *parameter, const double values[4]);
const double *parameter_values(const zs_parameter *parameter);
void tweak_camera(void); /* before `view.camera` is changed */
void tweaks_reset(void);
bool same_numbers(const double *a, const double *b, int count);

/* camera.c */
void camera_orbit(double right, double up); /* in radians */
void camera_pan(double right, double up);   /* in heights of the picture */
void camera_zoom(double factor);            /* of the distance to the target */
bool camera_fly(double seconds);            /* by the keys that are held. False if none is. */

/* input.c */
void listen_for_input(void);

/* window.c */
void open_window(void);
void show_problem(const char *message); /* NULL takes it away */
void show_toast(const char *format, ...) PRINTF_LIKE(1, 2);
void show_time(void);
void show_status(void);
void show_scene(void); /* suits the controls to a new scene */

/* panel.c. Controls name the draft's parameters by number, so the panel is emptied before a draft that it does not
 * suit. */
bool panel_suits(const zs_scene *scene);
void empty_panel(void);
void fill_panel(void);
void control_tie(void *control, size_t parameter, int component);
const zs_parameter *control_parameter(void *control);

/* picker.c */
GtkWidget *make_picker(size_t parameter);

/* share.c */
void copy_flags(void);
void save_picture(void);

#endif
