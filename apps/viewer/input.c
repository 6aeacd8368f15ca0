/* The mouse and the keys. They go to the scene if it reads them, and the camera then takes them with Alt held. */
#include "viewer.h"

static const double radians_a_pixel = 0.008, zoom_a_notch = 1.15;

static struct {
    enum { FOR_SCENE, ORBITING, PANNING } role;
    double start_x, start_y, last_x, last_y, last_pinch;
} drag;

/* Many desktops keep Alt with the mouse for moving windows, so Ctrl serves too. */
static bool camera_asked(GdkModifierType held) { return held & (GDK_ALT_MASK | GDK_CONTROL_MASK); }

static void point_at(double x, double y) {
    view.mouse[0] = CLAMP(x / gtk_widget_get_width(view.canvas), 0, 1);
    view.mouse[1] = CLAMP(1 - y / gtk_widget_get_height(view.canvas), 0, 1);
}

static void on_drag_begin(GtkGestureDrag *gesture, double x, double y) {
    gtk_widget_grab_focus(view.canvas);
    GdkModifierType held = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    bool primary = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) == GDK_BUTTON_PRIMARY;
    drag.role = !has_camera() || (primary && scene_reads(ZS_INPUT_MOUSE) && !camera_asked(held)) ? FOR_SCENE
                : primary && !(held & GDK_SHIFT_MASK)                                            ? ORBITING
                                                                                                 : PANNING;
    drag.start_x = x;
    drag.start_y = y;
    drag.last_x = drag.last_y = 0;
    if (drag.role != FOR_SCENE) return;
    point_at(x, y);
    view.mouse[2] = view.mouse[0];
    view.mouse[3] = view.mouse[1];
    redraw();
}

static void on_drag_update(GtkGestureDrag *gesture UNUSED, double x, double y) {
    double dx = x - drag.last_x, dy = y - drag.last_y, height = gtk_widget_get_height(view.canvas);
    drag.last_x = x;
    drag.last_y = y;
    if (dx == 0 && dy == 0) return;
    if (drag.role == FOR_SCENE || !has_camera()) point_at(drag.start_x + x, drag.start_y + y);
    else if (drag.role == ORBITING) camera_orbit(-dx * radians_a_pixel, dy * radians_a_pixel);
    else camera_pan(-dx / height, dy / height);
    redraw();
}

static void on_drag_end(void) {
    if (drag.role != FOR_SCENE) return;
    view.mouse[2] = -fabs(view.mouse[2]);
    redraw();
}

static gboolean on_scroll(GtkEventControllerScroll *scroll, double dx UNUSED, double dy) {
    if (!has_camera()) return FALSE;
    bool notches = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
    camera_zoom(pow(zoom_a_notch, notches ? dy : dy / 20));
    redraw();
    return TRUE;
}

static void on_pinch_begin(void) { drag.last_pinch = 1; }

static void on_pinch(GtkGestureZoom *gesture UNUSED, double scale) {
    if (!has_camera()) return;
    camera_zoom(drag.last_pinch / scale);
    drag.last_pinch = scale;
    redraw();
}

/* JavaScript's code for a key, or 0. It goes by the key's unshifted meaning, so that a release matches its press. */
static int key_code(guint hardware_code) {
    static const guint codes[][2] = {
        {GDK_KEY_BackSpace, 8},
        {GDK_KEY_Tab, 9},
        {GDK_KEY_Return, 13},
        {GDK_KEY_Shift_L, 16},
        {GDK_KEY_Shift_R, 16},
        {GDK_KEY_Control_L, 17},
        {GDK_KEY_Control_R, 17},
        {GDK_KEY_Alt_L, 18},
        {GDK_KEY_Escape, 27},
        {GDK_KEY_space, 32},
        {GDK_KEY_Page_Up, 33},
        {GDK_KEY_Page_Down, 34},
        {GDK_KEY_End, 35},
        {GDK_KEY_Home, 36},
        {GDK_KEY_Left, 37},
        {GDK_KEY_Up, 38},
        {GDK_KEY_Right, 39},
        {GDK_KEY_Down, 40},
        {GDK_KEY_Insert, 45},
        {GDK_KEY_Delete, 46},
        {';', 186},
        {'=', 187},
        {',', 188},
        {'-', 189},
        {'.', 190},
        {'/', 191},
        {'`', 192},
        {'[', 219},
        {'\\', 220},
        {']', 221},
        {'\'', 222},
    };
    guint key = 0;
    gdk_display_translate_key(gtk_widget_get_display(view.window), hardware_code, 0, 0, &key, NULL, NULL, NULL);
    if (key < 128 && g_ascii_isalnum(key)) return g_ascii_toupper((char)key);
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (codes[i][0] == key) return (int)codes[i][1];
    return 0;
}

static gboolean on_key_pressed(GtkEventControllerKey *keys UNUSED, guint key UNUSED, guint hardware_code,
                               GdkModifierType held) {
    int code = key_code(hardware_code);
    if (!code || held & GDK_CONTROL_MASK) return FALSE;
    bool for_scene = scene_reads(ZS_INPUT_KEYS) && !(held & GDK_ALT_MASK);
    bool flies = !for_scene && has_camera() && code != KEY_SHIFT && strchr("WASDQE", code);
    bool *state = for_scene ? view.keys : view.flying, repeated = state[code];
    state[code] = true;
    if (!repeated && (for_scene || flies)) redraw();
    if (!repeated && !for_scene && code == ' ') set_playing(!view.playing);
    return for_scene || flies || code == ' ';
}

static void release_key(int code) {
    bool was_down = view.keys[code];
    view.keys[code] = view.flying[code] = false;
    if (was_down) redraw();
}

static void on_key_released(GtkEventControllerKey *keys UNUSED, guint key UNUSED, guint hardware_code) {
    release_key(key_code(hardware_code));
}

/* The releases will go elsewhere. */
static void on_focus_lost(void) {
    for (size_t code = 0; code < COUNT_OF(view.keys); code++) release_key((int)code);
}

static void *add(GtkWidget *widget, void *controller) {
    gtk_widget_add_controller(widget, controller);
    return controller;
}

void listen_for_input(void) {
    GtkGestureSingle *dragging = add(view.canvas, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(dragging, 0);
    g_signal_connect(dragging, "drag-begin", G_CALLBACK(on_drag_begin), NULL);
    g_signal_connect(dragging, "drag-update", G_CALLBACK(on_drag_update), NULL);
    g_signal_connect(dragging, "drag-end", on_drag_end, NULL);
    void *scrolling = add(view.canvas, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL));
    g_signal_connect(scrolling, "scroll", G_CALLBACK(on_scroll), NULL);
    void *pinching = add(view.canvas, gtk_gesture_zoom_new());
    g_signal_connect(pinching, "begin", on_pinch_begin, NULL);
    g_signal_connect(pinching, "scale-changed", G_CALLBACK(on_pinch), NULL);

    /* On the window, so that the keys still fly after a slider is moved. A field for text takes its keys first. */
    void *keys = add(view.window, gtk_event_controller_key_new());
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), NULL);
    g_signal_connect(keys, "key-released", G_CALLBACK(on_key_released), NULL);
    g_signal_connect(view.window, "notify::is-active", on_focus_lost, NULL);
    g_signal_connect(view.window, "notify::focus-widget", on_focus_lost, NULL);
}
