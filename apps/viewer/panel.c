/* A control for each of the scene's parameters: sliders, a colour picker or check boxes. */
#include "viewer.h"

/* A control goes by numbers, so that it outlasts a reload that leaves the parameters alone. */
typedef struct tie {
    size_t parameter;
    int component;
} tie;

void control_tie(void *control, size_t parameter, int component) {
    g_object_set_data_full(control, "tie", g_memdup2(&(tie){parameter, component}, sizeof(tie)), g_free);
}

static const tie *tie_of(void *control) { return g_object_get_data(control, "tie"); }

static const zs_parameter *parameter_at(size_t number) {
    return &zs_scene_get_parameters(view.draft->scene, &(size_t){0})[number];
}

const zs_parameter *control_parameter(void *control) { return parameter_at(tie_of(control)->parameter); }

static void set_component(void *control, double value) {
    const zs_parameter *p = control_parameter(control);
    double values[4];
    memcpy(values, parameter_values(p), sizeof values);
    values[tie_of(control)->component] = p->type == ZS_PARAMETER_FLOAT ? value : round(value);
    tweak_parameter(p, values);
}

static void on_slid(GtkAdjustment *adjustment) { set_component(adjustment, gtk_adjustment_get_value(adjustment)); }
static void on_checked(GtkCheckButton *box) { set_component(box, gtk_check_button_get_active(box)); }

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

/* The slider's range grows to hold a number that is typed. Any other text leaves the value as it was. */
static int read_number(GtkSpinButton *field, double *value) {
    GtkAdjustment *range = gtk_spin_button_get_adjustment(field);
    bool whole = control_parameter(range)->type == ZS_PARAMETER_INT;
    if (!read_numbers(gtk_editable_get_text(GTK_EDITABLE(field)), ',', value, 1) || (whole && fabs(*value) > INT_MAX))
        *value = gtk_adjustment_get_value(range);
    if (whole) *value = round(*value);
    gtk_adjustment_set_lower(range, MIN(*value, gtk_adjustment_get_lower(range)));
    gtk_adjustment_set_upper(range, MAX(*value, gtk_adjustment_get_upper(range)));
    return TRUE;
}

/* Or scrolling the panel would change each value that passed under the pointer. */
static void ignore_wheel(GtkWidget *widget) {
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_object(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            g_object_set(controller, "propagation-phase", GTK_PHASE_NONE, NULL);
    }
}

static GtkWidget *make_slider(size_t parameter, int index) {
    GtkAdjustment *adjustment = adjustment_for(parameter_at(parameter), index);
    control_tie(adjustment, parameter, index);
    int digits = CLAMP(-(int)lround(log10(gtk_adjustment_get_step_increment(adjustment))), 0, 12);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0),
              *slider = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, adjustment);
    gtk_range_set_round_digits(GTK_RANGE(slider), digits);
    gtk_widget_set_hexpand(slider, TRUE);
    GtkWidget *field = gtk_spin_button_new(adjustment, 0, 0);
    g_signal_connect(field, "output", G_CALLBACK(show_number), NULL);
    g_signal_connect(field, "input", G_CALLBACK(read_number), NULL);
    show_number(GTK_SPIN_BUTTON(field));
    ignore_wheel(slider);
    ignore_wheel(field);
    gtk_editable_set_width_chars(GTK_EDITABLE(field), 5);
    gtk_box_append(GTK_BOX(row), slider);
    gtk_box_append(GTK_BOX(row), field);
    g_signal_connect(adjustment, "value-changed", G_CALLBACK(on_slid), NULL);
    return row;
}

static GtkWidget *make_check_box(size_t parameter, int index) {
    GtkWidget *box = gtk_check_button_new();
    control_tie(box, parameter, index);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(box), parameter_values(parameter_at(parameter))[index] != 0);
    g_signal_connect(box, "toggled", G_CALLBACK(on_checked), NULL);
    return box;
}

/* Small controls share the name's line. */
static void add_parameter(GtkBox *panel, size_t number) {
    const zs_parameter *p = parameter_at(number);
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_widget_add_css_class(GTK_WIDGET(line), "parameter");
    gtk_box_append(line, g_object_new(GTK_TYPE_LABEL, "label", p->name, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                      PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(panel, GTK_WIDGET(line));
    if (p->control == ZS_CONTROL_COLOR && p->count >= 3) {
        gtk_box_append(line, make_picker(number));
        return;
    }
    for (int i = 0; i < p->count; i++) {
        if (p->type == ZS_PARAMETER_BOOL) gtk_box_append(line, make_check_box(number, i));
        else gtk_box_append(panel, make_slider(number, i));
    }
}

static bool same_parameter(const zs_parameter *a, const zs_parameter *b) {
    return strcmp(a->name, b->name) == 0 && a->type == b->type && a->count == b->count && a->control == b->control &&
           a->min == b->min && a->max == b->max && same_numbers(a->initial, b->initial, a->count);
}

bool panel_suits(const zs_scene *scene) {
    if (!view.draft) return false;
    size_t count, old_count;
    const zs_parameter *parameters = zs_scene_get_parameters(scene, &count),
                       *old = zs_scene_get_parameters(view.draft->scene, &old_count);
    bool same = count == old_count;
    for (size_t i = 0; same && i < count; i++) same = same_parameter(&parameters[i], &old[i]);
    return same;
}

void empty_panel(void) {
    gtk_widget_grab_focus(view.canvas); /* a number that is being typed takes effect as it loses the focus */
    for (GtkWidget *old; (old = gtk_widget_get_first_child(view.parameters));)
        gtk_box_remove(GTK_BOX(view.parameters), old);
}

void fill_panel(void) {
    if (!view.draft) return;
    size_t count;
    zs_scene_get_parameters(view.draft->scene, &count);
    for (size_t i = 0; i < count; i++) add_parameter(GTK_BOX(view.parameters), i);
    gtk_widget_set_visible(view.sidebar, count > 0);
}
