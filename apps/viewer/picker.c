/* A colour parameter's control: a swatch that opens a picker, whose colour shows in the picture as it is dragged. */
#include "viewer.h"

/* A picker holds components from 0 to 1. So a light that is brighter is shown scaled down, and keeps its brightness. */
static double brightness(const zs_parameter *p) {
    const double *v = parameter_values(p);
    return MAX(1, MAX(MAX(p->initial[0], p->initial[1]), MAX(p->initial[2], MAX(MAX(v[0], v[1]), v[2]))));
}

static GdkRGBA shown_color(const zs_parameter *p) {
    const double *v = parameter_values(p);
    double scale = brightness(p);
    float shown[4];
    for (int i = 0; i < 4; i++) shown[i] = (float)CLAMP(i < 3 ? v[i] / scale : p->count == 4 ? v[3] : 1, 0, 1);
    return (GdkRGBA){shown[0], shown[1], shown[2], shown[3]};
}

static void draw_swatch(GtkDrawingArea *swatch, cairo_t *canvas, int width UNUSED, int height UNUSED,
                        void *data UNUSED) {
    GdkRGBA color = shown_color(control_parameter(swatch));
    gdk_cairo_set_source_rgba(canvas, &color);
    cairo_paint(canvas);
}

static void on_picked(GtkColorChooser *picker, GParamSpec *property UNUSED, GtkWidget *swatch) {
    const zs_parameter *p = control_parameter(swatch);
    GdkRGBA c;
    gtk_color_chooser_get_rgba(picker, &c);
    double scale = brightness(p);
    tweak_parameter(p, (double[]){scale * c.red, scale * c.green, scale * c.blue, c.alpha});
    gtk_widget_queue_draw(swatch);
}

/* A picker is dozens of widgets, so it is made when it is first opened. */
static void make_popover(GtkMenuButton *button, void *swatch) {
    if (gtk_menu_button_get_popover(button)) return;
    const zs_parameter *p = control_parameter(swatch);
    GdkRGBA color = shown_color(p);
    GtkWidget *picker = gtk_color_chooser_widget_new();
    g_object_set(picker, "use-alpha", p->count == 4, "rgba", &color, "show-editor", TRUE, NULL);
    g_signal_connect_object(picker, "notify::rgba", G_CALLBACK(on_picked), swatch, 0);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", picker, NULL);
    gtk_menu_button_set_popover(button, popover);
    /* Or Space would open it again. */
    g_signal_connect_object(popover, "unmap", G_CALLBACK(gtk_widget_grab_focus), view.canvas,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

GtkWidget *make_picker(size_t parameter) {
    GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 40, "content-height", 18, NULL);
    control_tie(swatch, parameter, 0);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, NULL, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", swatch, "focus-on-click", FALSE, NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_popover, swatch, NULL);
    return button;
}
