/* The window: its layout, its buttons and shortcuts, and its messages. */
#include "viewer.h"

enum { SIDEBAR_WIDTH = 280, TOAST_SECONDS = 4, FIRST_SPAN_SECONDS = 20 };

static const char style[] =
    ".canvas { background: #141414; }"
    ".problem { background: alpha(#2b1012, 0.94); color: #ffd9d6; font-family: monospace; padding: 12px 16px;"
    "           border-bottom: 2px solid #e5484d; }"
    ".toast { background: alpha(black, 0.78); color: white; padding: 8px 16px; border-radius: 8px; margin: 16px; }"
    ".parameter { margin: 12px 12px 0; font-weight: bold; }"
    ".sidebar spinbutton { margin: 2px 12px 2px 0; }"
    ".sidebar spinbutton button { min-width: 12px; padding: 0 3px; }"
    ".readout { font-feature-settings: 'tnum'; margin: 0 8px; }";

static guint toast_timer;

static void set_message(GtkWidget *label, const char *message) {
    g_autofree char *valid = g_utf8_make_valid(message ? message : "", -1); /* it may quote any bytes of a file */
    gtk_label_set_text(GTK_LABEL(label), valid);
    gtk_widget_set_visible(label, message != NULL);
}

void show_problem(const char *message) { set_message(view.banner, message); }

static gboolean hide_toast(void *data UNUSED) {
    toast_timer = 0;
    set_message(view.toast, NULL);
    return G_SOURCE_REMOVE;
}

void show_toast(const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    set_message(view.toast, message);
    g_clear_handle_id(&toast_timer, g_source_remove);
    toast_timer = g_timeout_add_seconds(TOAST_SECONDS, hide_toast, NULL);
}

/* The scrubber's span doubles whenever the time passes its end. */
void show_time(void) {
    GtkAdjustment *span = gtk_range_get_adjustment(GTK_RANGE(view.scrubber));
    double end = gtk_adjustment_get_upper(span);
    while (end < view.time) end *= 2;
    gtk_adjustment_set_upper(span, end);
    gtk_adjustment_set_value(span, view.time);
    g_autofree char *clock = g_strdup_printf("%.1f s", view.time);
    gtk_label_set_text(GTK_LABEL(view.clock), clock);
    const char *icon = view.playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic";
    if (g_strcmp0(icon, gtk_button_get_icon_name(GTK_BUTTON(view.play_button))) != 0)
        gtk_button_set_icon_name(GTK_BUTTON(view.play_button), icon);
}

void show_status(void) { gtk_label_set_text(GTK_LABEL(view.status), view.loading ? "compiling" : view.state); }

void show_scene(void) {
    gtk_widget_set_sensitive(view.show_menu, has_camera());
    gtk_widget_set_sensitive(view.transport, scene_reads(ZS_INPUT_TIME | ZS_INPUT_PAST));
    gtk_widget_set_tooltip_text(view.status, zs_device_get_name(view.draft->device));
}

static void toggle_playing(void) { set_playing(!view.playing); }
static void toggle_full_screen(void) {
    g_object_set(view.window, "fullscreened", !gtk_window_is_fullscreen(GTK_WINDOW(view.window)), NULL);
}

static gboolean on_scrubbed(GtkRange *range, GtkScrollType how UNUSED, double time) {
    view.time = CLAMP(time, 0, gtk_adjustment_get_upper(gtk_range_get_adjustment(range)));
    set_playing(false);
    redraw();
    return TRUE;
}

static void on_show_chosen(GtkDropDown *menu) {
    view.show = (zs_show)gtk_drop_down_get_selected(menu);
    tweaks_changed();
    rebuild();
}

static void on_resized(GtkWidget *canvas, int width, int height) {
    view.width = width * gtk_widget_get_scale_factor(canvas);
    view.height = height * gtk_widget_get_scale_factor(canvas);
    redraw();
}

static gboolean on_close(void) {
    gtk_widget_set_visible(view.window, FALSE);
    quit();
    return TRUE;
}

static gboolean run_shortcut(GtkWidget *widget UNUSED, GVariant *arguments UNUSED, void *action) {
    ((GCallback)action)();
    return TRUE;
}

static void add_shortcut(const char *keys, GCallback action) {
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_callback_action_new(run_shortcut, action, NULL)));
    gtk_widget_add_controller(view.window, controller);
}

/* Buttons leave the focus alone, so that the keys still reach the scene. */
static GtkWidget *make_button(const char *icon, const char *tip, const char *keys, GCallback action) {
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", tip, "focus-on-click", FALSE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, tip, -1);
    g_signal_connect(button, "clicked", action, NULL);
    add_shortcut(keys, action);
    return button;
}

static GtkWidget *make_label(const char *style_class, GtkAlign across, GtkAlign down) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "halign", across, "valign", down, NULL);
    gtk_widget_add_css_class(label, style_class);
    return label;
}

static GtkWidget *make_header(void) {
    GtkHeaderBar *header = GTK_HEADER_BAR(gtk_header_bar_new());
    view.show_menu = gtk_drop_down_new_from_strings(
        (const char *[]){"Colour", "Depth", "Normals", "Position", "Steps", "Slice", NULL}); /* as zs_show */
    g_object_set(view.show_menu, "selected", view.show, "focus-on-click", FALSE, "tooltip-text", "What to draw", NULL);
    g_signal_connect(view.show_menu, "notify::selected", G_CALLBACK(on_show_chosen), NULL);
    gtk_header_bar_pack_start(header, view.show_menu);
    gtk_header_bar_pack_start(header,
                              make_button("edit-undo-symbolic", "Back to the file's camera and parameters (Ctrl+R)",
                                          "<Control>r", tweaks_reset));
    gtk_header_bar_pack_end(
        header, make_button("camera-photo-symbolic", "Save a picture (Ctrl+S)", "<Control>s", save_picture));
    gtk_header_bar_pack_end(header, make_button("edit-copy-symbolic",
                                                "Copy the camera and parameters as options for render (Ctrl+C)",
                                                "<Control>c", copy_flags));
    return GTK_WIDGET(header);
}

/* The canvas gives the size and takes the input. The picture lies over it, stretched from whatever size it has. */
static GtkWidget *make_stage(void) {
    view.canvas = g_object_new(GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "vexpand", TRUE, "focusable", TRUE, NULL);
    gtk_widget_set_size_request(view.canvas, 64, 64);
    gtk_widget_add_css_class(view.canvas, "canvas");
    g_signal_connect(view.canvas, "resize", G_CALLBACK(on_resized), NULL);
    view.picture = g_object_new(GTK_TYPE_PICTURE, "content-fit", GTK_CONTENT_FIT_FILL, "can-target", FALSE, NULL);
    view.banner = make_label("problem", GTK_ALIGN_FILL, GTK_ALIGN_START);
    view.toast = make_label("toast", GTK_ALIGN_CENTER, GTK_ALIGN_END);
    g_object_set(view.banner, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "visible", FALSE, NULL);
    g_object_set(view.toast, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "visible", FALSE, "can-target", FALSE,
                 NULL);

    GtkOverlay *stage = g_object_new(GTK_TYPE_OVERLAY, "child", view.canvas, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_overlay_add_overlay(stage, view.picture);
    gtk_overlay_add_overlay(stage, view.banner);
    gtk_overlay_add_overlay(stage, view.toast);
    return GTK_WIDGET(stage);
}

static GtkWidget *make_sidebar(void) {
    view.parameters = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    view.sidebar =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view.parameters, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "width-request", SIDEBAR_WIDTH, "hexpand", FALSE, "visible", FALSE, NULL);
    gtk_widget_add_css_class(view.sidebar, "sidebar");
    return view.sidebar;
}

static GtkWidget *row_of(GtkWidget *const *children) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    for (; *children; children++) gtk_box_append(GTK_BOX(row), *children);
    return row;
}

static GtkWidget *make_footer(void) {
    view.play_button =
        make_button("media-playback-start-symbolic", "Play or pause (Space, Ctrl+P)", "<Control>p", toggle_playing);
    view.scrubber = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, FIRST_SPAN_SECONDS, 1.0 / 30);
    g_object_set(view.scrubber, "hexpand", TRUE, "focus-on-click", FALSE, "round-digits", -1, NULL);
    g_signal_connect(view.scrubber, "change-value", G_CALLBACK(on_scrubbed), NULL);
    view.clock = make_label("readout", GTK_ALIGN_END, GTK_ALIGN_CENTER);
    view.status = make_label("readout", GTK_ALIGN_END, GTK_ALIGN_CENTER);
    g_object_set(view.clock, "width-chars", 7, "xalign", 1.0, NULL);
    g_object_set(view.status, "width-chars", 20, "xalign", 1.0, NULL);
    gtk_widget_add_css_class(view.status, "dim-label");

    GtkWidget *rewind =
        make_button("media-skip-backward-symbolic", "Back to time 0 (Ctrl+Home)", "<Control>Home", rewind_time);
    view.transport = row_of((GtkWidget *[]){rewind, view.play_button, view.scrubber, view.clock, NULL});
    GtkWidget *footer = row_of((GtkWidget *[]){view.transport, view.status, NULL});
    gtk_widget_add_css_class(footer, "toolbar");
    return footer;
}

void open_window(void) {
    g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", TRUE, NULL);
    g_autoptr(GtkCssProvider) css = gtk_css_provider_new();
    gtk_css_provider_load_from_data(css, style, -1);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(css),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);

    view.window = g_object_new(GTK_TYPE_WINDOW, "title", view.title, "default-width", request.frame.width,
                               "default-height", request.frame.height, NULL);
    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(column, row_of((GtkWidget *[]){make_stage(), make_sidebar(), NULL}));
    gtk_box_append(column, make_footer());
    gtk_window_set_child(GTK_WINDOW(view.window), GTK_WIDGET(column));
    gtk_window_set_titlebar(GTK_WINDOW(view.window), make_header());
    g_signal_connect(view.window, "close-request", G_CALLBACK(on_close), NULL);
    add_shortcut("<Control>q|<Control>w", G_CALLBACK(on_close));
    add_shortcut("F5", rebuild);
    add_shortcut("F11", toggle_full_screen);
    listen_for_input();
    show_time();
    show_status();
    gtk_widget_grab_focus(view.canvas);
    gtk_window_present(GTK_WINDOW(view.window));
}
