/* The options that several commands share, and the scene and device that they ask for. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

struct request request = {.frame = {.width = 1280, .height = 720}};

static text_list defines, include_dirs;
static float eye[3], target[3], background[3];

static void parse_size(const option *o, const char *text) {
    int size[2];
    if (read_whole_numbers(text, strchr(text, 'X') ? 'X' : 'x', size, 2) != 2 || size[0] < 1 || size[1] < 1)
        bad_value(o, text, "a width and a height, such as 1920x1080");
    request.frame.width = size[0];
    request.frame.height = size[1];
}

static void parse_mouse(const option *o, const char *text) {
    double place[2];
    if (read_numbers(text, ',', place, 2) != 2) bad_value(o, text, "two numbers, such as 320,180");
    for (int i = 0; i < 4; i++) request.frame.mouse[i] = (float)place[i % 2];
}

void parse_up(const option *o, const char *text) { request.renderer.z_up = choice_place(o, text, o->value) == 1; }

static void parse_background(const option *o, const char *text) {
    if (strcmp(text, "transparent") == 0) {
        request.renderer.transparent = true;
        return;
    }
    double rgb[3];
    bool ok = read_color(text, rgb) || read_numbers(text, ',', rgb, 3) == 3;
    for (int i = 0; i < 3; i++) {
        if (!ok || rgb[i] < 0 || rgb[i] > 1)
            bad_value(o, text, "'#rrggbb', r,g,b from 0 to 1, or a name such as white");
        background[i] = (float)rgb[i];
    }
    request.renderer.background = background;
}

void parse_clip(const option *o, const char *text) {
    bool ball = strncmp(text, "ball:", 5) == 0, box = strncmp(text, "box:", 4) == 0;
    double size;
    if (!(ball || box) || !read_numbers(strchr(text, ':') + 1, ',', &size, 1) || (float)size <= 0)
        bad_value(o, text, "ball:R or box:R, with R above 0");
    request.renderer.clip = ball ? ZS_CLIP_BALL : ZS_CLIP_BOX;
    request.renderer.clip_size = (float)size;
}

static void parse_vector_bits(const option *o, const char *text) {
    request.processor.vector_bits = 128 << choice_place(o, text, o->value);
}

// clang-format off
const option_group source_options = {"The scene", (const option[]){
    {"--equation", "FORMULA", "In place of FILE, the surface of a formula such as 'x^2 + 2xy^2 = z'. Other letters are "
     "parameters.", parse_text, &request.source.equation},
    {"-D", "NAME[=VALUE]", "Define a macro.", parse_list, &defines},
    {"-I", "DIR", "Look for #include files here too.", parse_list, &include_dirs},
    {"--field", "NAME", "Use this distance function (map, or a part such as map.w), in place of the file's own entry "
     "point.", parse_text, &request.source.field},
    {"--channel0", "FILE", "The picture or shader that iChannel0 reads. It may be followed by ,nearest ,linear "
     ",mipmap ,clamp ,repeat ,noflip ,srgb or ,cube.", parse_text, &request.source.channels[0]},
    {"--channel1", "FILE", "The same for iChannel1.", parse_text, &request.source.channels[1]},
    {"--channel2", "FILE", "The same for iChannel2.", parse_text, &request.source.channels[2]},
    {"--channel3", "FILE", "The same for iChannel3.", parse_text, &request.source.channels[3]},
    {"--common", "FILE", "Code that comes before the scene and those shaders, like Shadertoy's Common tab.", parse_text,
     &request.source.common},
    {"--media", "DIR", "Look here for the pictures that a Shadertoy export names.", parse_text, &request.source.media},
    {"--placeholder-media", NULL, "Generate a stand-in for each such picture that is missing.", parse_switch,
     &request.source.placeholder_media},
    {0}}};

const option_group input_options = {"Its inputs", (const option[]){
    {"--set", "NAME=VALUE", "Set a parameter to numbers (2 or 1,0,0.5), true, false or '#rrggbb'.", parse_list,
     &request.assignments},
    {"--time", "S", "iTime at frame 0, in seconds. Default: 0.", parse_double, &request.frame.time, -1e9, 1e9},
    {"--mouse", "X,Y", "Press the mouse here, in pixels from the bottom left.", parse_mouse},
    {0}}};

const option_group picture_options = {"The picture", (const option[]){
    {"--size", "WxH", "In pixels. Default: 1280x720.", parse_size},
    {"--samples", "N", "Rays a pixel. Default: anti-aliased scenes, and 1 for mainImage shaders.", parse_int,
     &request.renderer.samples, 1, 65536},
    {"--tonemap", "NAME", "How light becomes colour: neutral (default), aces, reinhard or none.", parse_text,
     &request.renderer.tonemap},
    {"--quick", NULL, "Compile sooner, without acceleration: the same picture, drawn more slowly.", parse_switch,
     &request.renderer.quick},
    {"--transparent", NULL, "Keep the background, or a shader's own alpha, as transparency.", parse_switch,
     &request.renderer.transparent},
    {0}}};

const option_group camera_options = {"The camera (each overrides its own part of the scene's)", (const option[]){
    {"--eye", "X,Y,Z", "Where the camera is.", parse_point, eye},
    {"--target", "X,Y,Z", "What it looks at.", parse_point, target},
    {"--fov", "DEGREES", "The full vertical angle of view.", parse_float, &request.frame.fov, 0.001, 179.999},
    {"--up", "y|z", "The vertical axis. Default: y.", parse_up},
    {"--ortho", NULL, "Parallel rays, with no perspective.", parse_switch, &request.renderer.orthographic},
    {0}}, .needs_geometry = true};

const option_group look_options = {"The look", (const option[]){
    {"--background", "COLOR", "In place of the sky: '#rrggbb', r,g,b from 0 to 1, a name, or transparent.",
     parse_background},
    {"--floor", NULL, "Stand the shape on a floor.", parse_switch, &request.renderer.floor},
    {"--axes", NULL, "Draw the axes: x red, y green, z blue.", parse_switch, &request.renderer.axes},
    {"--clip", "SHAPE:R", "Cut an equation's surface to ball:R or box:R. Default: ball:2.", parse_clip},
    {"--show", "color|depth|normal|position|steps|slice", "What to draw. Default: color.", parse_choice,
     &request.renderer.show},
    {0}}, .needs_geometry = true};

const option_group device_options = {"The processor", (const option[]){
    {"--device", "auto|cpu|gpu", "Default: auto, a hardware GPU if there is one and otherwise the CPU.", parse_choice,
     &request.processor.kind},
    {"--threads", "N", "Use the CPU, with this many threads. Default: one for each core.", parse_int,
     &request.processor.threads, 1, 1024},
    {"--vector-bits", "128|256|512", "Use the CPU, with vectors this wide. Default: its widest.", parse_vector_bits},
    {0}}};
// clang-format on

void request_complete(const char *path) {
    request.source.path = request.source.equation ? NULL : path;
    request.source.defines = defines.items;
    request.source.define_count = defines.count;
    request.source.include_dirs = include_dirs.items;
    request.source.include_dir_count = include_dirs.count;
    if (option_given("--eye")) request.frame.eye = eye;
    if (option_given("--target")) request.frame.target = target;

    zs_device_params *p = &request.processor;
    if (!p->threads && !p->vector_bits) return;
    if (p->kind == ZS_DEVICE_GPU) usage_error("%s applies only to the CPU", p->threads ? "--threads" : "--vector-bits");
    p->kind = ZS_DEVICE_CPU;
}

void request_check(const zs_scene *scene) {
    zs_scene_kind kind = zs_scene_get_kind(scene);
    const option *o = geometry_option_given();
    if (o && kind == ZS_SCENE_SHADER)
        usage_error("%s does not apply to %s, whose mainImage draws the picture itself. "
                    "--field NAME renders its distance function instead.",
                    o->name, request.source.path);

    size_t count = request.frame.setting_count = request.assignments.count;
    zs_setting *settings = calloc(count + 1, sizeof *settings);
    if (!(request.frame.settings = settings)) failure("out of memory");
    zs_error error;
    for (size_t i = 0; i < count; i++)
        if (!read_setting(scene, request.assignments.items[i], &settings[i], &error)) fail(&error);
}

const zs_scene *request_scene(const char *path) {
    request_complete(path);
    zs_error error;
    request.scene = zs_scene_load(&request.source, &error);
    if (!request.scene) fail(&error);
    size_t count;
    const char *const *notices = zs_scene_get_notices(request.scene, &count);
    for (size_t i = 0; i < count; i++) fprintf(stderr, "%s\n", notices[i]);
    request_check(request.scene);
    return request.scene;
}

zs_device *request_device(void) {
    zs_error error;
    if (!request.device) request.device = zs_device_open(&request.processor, &error);
    if (!request.device) fail(&error);
    return request.device;
}
