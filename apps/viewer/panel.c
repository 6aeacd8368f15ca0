/* A control for each of the scene's parameters: sliders, a colour picker or check boxes. */
#include "viewer.h"

/* The parameter is the draft's: the panel is emptied before that is replaced. */
typedef struct component {
    const zs_parameter *parameter;
    int index;
} component;

static void set_component(const component *c, double value) {
    double values[4];
    memcpy(values, parameter_values(c->parameter), sizeof values);
    values[c->index] = c->parameter->type == ZS_PARAMETER_FLOAT ? value : round(value);
    tweak_parameter(c->parameter, values);
}

static void on_slid(GtkAdjustment *adjustment, const component *c) {
    set_component(c, gtk_adjustment_get_value(adjustment));
}

static void on_checked(GtkCheckButton *box, const component *c) { set_component(c, gtk_check_button_get_active(box)); }

static void on_picked(GtkColorChooser *picker, const component *c) {
    GdkRGBA color;
    gtk_color_chooser_get_rgba(picker, &color);
    tweak_parameter(c->parameter, (double[]){color.red, color.green, color.blue, color.alpha});
}

static void connect_control(void *control, const char *signal, GCallback callback, const zs_parameter *p, int index) {
    component *c = g_memdup2(&(component){p, index}, sizeof *c);
    g_object_set_data_full(control, "component", c, g_free);
    g_signal_connect(control, signal, callback, c);
}

/* A parameter that states no range gets one around its value. Either holds the present value. */
static GtkAdjustment *adjustment_for(const zs_parameter *p, int index) {
    double value = parameter_values(p)[index], low = p->min, high = p->max;
    if (p->control != ZS_CONTROL_SLIDER) {
        double initial = p->initial[index];
        high = MAX(2 * fabs(initial), p->type == ZS_PARAMETER_INT ? 10 : initial == 0);
        low = initial > 0 ? 0 : -high;
    }
    low = MIN(low, value);
    high = MAX(high, value);
    double step = p->type == ZS_PARAMETER_INT ? 1 : pow(10, floor(log10(MAX(high - low, 1e-12))) - 2);
    return gtk_adjustment_new(value, low, high, step, 10 * step, 0);
}

static gboolean show_number(GtkSpinButton *field) {
    char text[32];
    snprintf(text, sizeof text, "%.7g", gtk_spin_button_get_value(field));
    gtk_editable_set_text(GTK_EDITABLE(field), text);
    return TRUE;
}

static GtkWidget *make_slider(const zs_parameter *p, int index) {
    GtkAdjustment *adjustment = adjustment_for(p, index);
    int digits = CLAMP(-(int)lround(log10(gtk_adjustment_get_step_increment(adjustment))), 0, 12);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0),
              *slider = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, adjustment);
    gtk_range_set_round_digits(GTK_RANGE(slider), digits);
    gtk_widget_set_hexpand(slider, TRUE);
    GtkWidget *field = gtk_spin_button_new(adjustment, 0, 0);
    g_signal_connect(field, "output", G_CALLBACK(show_number), NULL);
    show_number(GTK_SPIN_BUTTON(field));
    gtk_editable_set_width_chars(GTK_EDITABLE(field), 5);
    gtk_box_append(GTK_BOX(row), slider);
    gtk_box_append(GTK_BOX(row), field);
    connect_control(adjustment, "value-changed", G_CALLBACK(on_slid), p, index);
    return row;
}

static GtkWidget *make_check_box(const zs_parameter *p, int index) {
    GtkWidget *box = gtk_check_button_new();
    gtk_check_button_set_active(GTK_CHECK_BUTTON(box), parameter_values(p)[index] != 0);
    connect_control(box, "toggled", G_CALLBACK(on_checked), p, index);
    return box;
}

static GtkWidget *make_picker(const zs_parameter *p) {
    const double *v = parameter_values(p);
    GtkWidget *picker = gtk_color_button_new_with_rgba(
        &(GdkRGBA){(float)v[0], (float)v[1], (float)v[2], p->count == 4 ? (float)v[3] : 1});
    g_object_set(picker, "use-alpha", p->count == 4, "show-editor", TRUE, "title", p->name, NULL);
    connect_control(picker, "color-set", G_CALLBACK(on_picked), p, 0);
    return picker;
}

/* Small controls share the name's line. */
static void add_parameter(GtkBox *panel, const zs_parameter *p) {
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_widget_add_css_class(GTK_WIDGET(line), "parameter");
    gtk_box_append(line, g_object_new(GTK_TYPE_LABEL, "label", p->name, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                      PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(panel, GTK_WIDGET(line));
    if (p->control == ZS_CONTROL_COLOR && p->count >= 3) {
        gtk_box_append(line, make_picker(p));
        return;
    }
    for (int i = 0; i < p->count; i++) {
        if (p->type == ZS_PARAMETER_BOOL) gtk_box_append(line, make_check_box(p, i));
        else gtk_box_append(panel, make_slider(p, i));
    }
}

void empty_panel(void) {
    gtk_widget_grab_focus(view.canvas); /* a number that is being typed takes effect as it loses the focus */
    for (GtkWidget *old; (old = gtk_widget_get_first_child(view.parameters));)
        gtk_box_remove(GTK_BOX(view.parameters), old);
}

void fill_panel(void) {
    if (!view.draft) return;
    size_t count;
    const zs_parameter *parameters = zs_scene_get_parameters(view.draft->scene, &count);
    for (size_t i = 0; i < count; i++) add_parameter(GTK_BOX(view.parameters), &parameters[i]);
    gtk_widget_set_visible(view.sidebar, count > 0);
}
