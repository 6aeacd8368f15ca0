/* zeroset check: compiles a scene and describes it. */
#include "cli.h"

static void print_type(const zs_parameter *p) {
    static const char *const scalars[] = {"float", "int", "bool"}, *const vectors[] = {"vec", "ivec", "bvec"};
    if (p->count == 1) fputs(scalars[p->type], stdout);
    else printf("%s%d", vectors[p->type], p->count);
}

/* The value is spelt as --set takes it. */
static void print_parameter(const zs_parameter *p) {
    printf("  %s=", p->name);
    for (int i = 0; i < p->count; i++) {
        if (i) putchar(',');
        if (p->type == ZS_PARAMETER_BOOL && p->count == 1) fputs(p->initial[0] != 0 ? "true" : "false", stdout);
        else printf(p->type == ZS_PARAMETER_FLOAT ? "%.7g" : "%.0f", p->initial[i]);
    }
    fputs("  (", stdout);
    print_type(p);
    if (p->control == ZS_CONTROL_SLIDER) printf(", from %.7g to %.7g", p->min, p->max);
    puts(p->control == ZS_CONTROL_COLOR ? ", a colour)" : ")");
}

static void print_diagnosis(const zs_scene *scene) {
    zs_error error;
    zs_diagnosis diagnosis;
    if (!zs_diagnose(scene, request_device(), &request.frame, &diagnosis, &error)) fail(&error);
    bool sound = diagnosis.has_field;
    for (const zs_flaw *flaw = diagnosis.flaws; flaw < diagnosis.flaws + ZS_FLAW_KINDS; flaw++) {
        if (flaw->found) puts(flaw->message);
        sound = sound && !flaw->found;
    }
    if (sound) puts("The field is a safe distance wherever it was sampled.");
}

static void print_field(void *count, const char *name) {
    if ((*(int *)count)++ == 0) puts("Functions that may be distance fields:");
    printf("  --field %s\n", name);
}

static void print_fields(const zs_scene *scene) {
    zs_error error;
    if (!zs_scene_find_fields(scene, print_field, &(int){0}, &error)) fail(&error);
}

/* Hooks are checked as they are linked to the renderer, and the camera as it is used. */
static void try_picture(const zs_scene *scene) {
    enum { WIDTH = 64, HEIGHT = 36 };
    unsigned char pixels[HEIGHT][WIDTH][4];
    zs_frame frame = request.frame;
    frame.width = WIDTH;
    frame.height = HEIGHT;
    zs_error error;
    zs_renderer *renderer = zs_renderer_create(scene, request_device(), &request.renderer, &error);
    bool ok = renderer && zs_render(renderer, &frame, pixels, &error);
    if (ok && zs_renderer_get_notice(renderer)) fprintf(stderr, "zeroset: %s\n", zs_renderer_get_notice(renderer));
    zs_renderer_destroy(renderer);
    if (!ok) fail(&error);
}

static void run(char **operands, int count __attribute__((unused))) {
    static const char *const kinds[] = {
        [ZS_SCENE_FIELD] = "a distance field",
        [ZS_SCENE_EQUATION] = "an equation",
        [ZS_SCENE_SHADER] = "a mainImage shader",
    };
    const zs_scene *scene = request_scene(operands[0]);
    try_picture(scene);
    printf("%s: %s\n", operands[0], kinds[zs_scene_get_kind(scene)]);
    size_t parameter_count;
    const zs_parameter *parameters = zs_scene_get_parameters(scene, &parameter_count);
    puts(parameter_count ? "Parameters:" : "No parameters.");
    for (size_t i = 0; i < parameter_count; i++) print_parameter(&parameters[i]);
    if (zs_scene_get_kind(scene) == ZS_SCENE_FIELD) print_diagnosis(scene);
    if (zs_scene_get_kind(scene) == ZS_SCENE_SHADER) print_fields(scene);
}

const command check_command = {
    .name = "check",
    .operands = "FILE",
    .summary = "Compile a scene, list its parameters and diagnose its field",
    .examples = "zeroset check ball.glsl\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .groups = {&source_options, &input_options, &device_options},
    .run = run,
};
