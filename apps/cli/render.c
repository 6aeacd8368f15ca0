/* zeroset render: a scene to a still, numbered frames or a film. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

static zs_job job;

static void parse_region(const option *o, const char *text) {
    int n[4];
    if (read_whole_numbers(text, ',', n, 4) != 4 || n[2] < 1 || n[3] < 1)
        bad_value(o, text, "X,Y,WIDTH,HEIGHT in pixels from the top left, such as 0,1024,4096,1024");
    request.frame.region = (zs_rect){n[0], n[1], n[2], n[3]};
}

static void parse_layers(const option *o, const char *text) {
    char copy[128], *rest = copy;
    snprintf(copy, sizeof copy, "%s", text);
    while (rest) job.layers |= 1U << choice_place(o, strsep(&rest, ","), "depth|normal|position");
}

// clang-format off
static const option_group output_options = {"The output", (const option[]){
    {"-o", "OUT", "A still (.png .jpg .exr), numbered stills (frames/%04d.png), a film (.mp4 .webm .gif), or - for "
     "raw RGB frames on standard output. Default: the scene's name with .png.", parse_text, &job.output.path,
     .alias = "--output"},
    {"--bits", "N", "Of a channel: 8 (default) or 16 in a PNG, 16 (default) or 32 in an EXR.", parse_int, &job.bits,
     8, 32},
    {"--quality", "N", "Of a JPEG, MP4 or WebM, from 1 to 100. Default: 90.", parse_int, &job.output.quality, 1, 100},
    {"--layers", "LIST", "Add to an EXR any of depth,normal,position.", parse_layers},
    {"--region", "X,Y,W,H", "Render only this part, in pixels from the top left.", parse_region},
    {"--resume", NULL, "Continue an interrupted sequence, film or poster.", parse_switch, &job.resume},
    {0}}};

static const option_group film_options = {"Films and numbered frames", (const option[]){
    {"--duration", "S", "The film's length in seconds.", parse_double, &job.duration, 1e-6, 1e9},
    {"--fps", "N", "Frames a second. Default: 30.", parse_double, &request.frame.fps, 1e-3, 1e6},
    {"--frames", "FIRST:LAST[:STEP]", "Render only these. Frame n, from 0, is at --time + n / fps.", parse_frames,
     &job.output.frames},
    {"--turntable", NULL, "Hold the time still and circle the scene once, in a loop. Default duration: 6.",
     parse_switch, &job.turntable},
    {"--shutter", "DEGREES", "Blur motion over this much of each frame's 360. Cinema uses 180.", parse_double,
     &job.shutter, 0, 360},
    {"--shutter-samples", "N", "Instants in that blur. Default: 16.", parse_int, &job.shutter_samples, 1, 4096},
    {0}}};
// clang-format on

static void run(char **operands, int count __attribute__((unused))) {
    static char *own_name; /* in the current folder, wherever the scene is */
    if (!job.output.path)
        job.output.path = own_name = name_of(operands[0], job.duration > 0 || job.turntable ? ".mp4" : ".png");
    check_output(&job.output);
    const zs_scene *scene = request_scene(operands[0]);
    zs_device *device = request_device();
    job.renderer = request.renderer;
    job.frame = request.frame;

    zs_error error;
    watch_output(&job.output);
    bool ok = zs_render_job(scene, device, &job, &error);
    end_watching(ok ? NULL : "interrupted. --resume continues a sequence, film or poster.");
    if (!ok) fail(&error);
    if (own_name) puts(own_name);
    free(own_name);
}

const command render_command = {
    .name = "render",
    .operands = "FILE",
    .summary = "Render a scene to a picture, numbered frames or a film",
    .details = "FILE is GLSL that defines 'float scene(vec3 p)', 'Surface scene(vec3 p)' after '#include "
               "<zeroset.glsl>', 'float equation(vec3 p)' or Shadertoy's 'mainImage'. An output appears whole or not "
               "at all.",
    .examples = "zeroset render ball.glsl -o ball.png\n"
                "zeroset render ball.glsl --eye 3,2,5 --size 3840x2160 -o ball.exr\n"
                "zeroset render ball.glsl --turntable --shutter 180 -o ball.mp4\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .groups = {&output_options, &picture_options, &film_options, &camera_options, &look_options, &source_options,
               &input_options, &device_options},
    .run = run,
};
