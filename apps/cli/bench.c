/* zeroset bench: times whole frames. */
#include <stdlib.h>
#include <sys/resource.h>

#include "cli.h"

enum { MOST_RUNS = 10000 };

static int runs = 10;

// clang-format off
static const option_group bench_options = {"The timing", (const option[]){
    {"--runs", "N", "Frames to time, after one that warms up. Default: 10.", parse_int, &runs, 1, MOST_RUNS},
    {"--fps", "N", "The frames are this many to a second of the scene's time. Default: 1000.", parse_double,
     &request.frame.fps, 1e-3, 1e6},
    {0}}};
// clang-format on

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void print_json_string(const char *text) {
    putchar('"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ') printf("\\u%04x", *text);
        else putchar(*text);
    }
    putchar('"');
}

/* Each frame is a new instant, so none can reuse another's work; and so close to the last that all cost the same. */
static bool time_frames(zs_renderer *renderer, double *ms, zs_error *error) {
    zs_frame frame = request.frame;
    if (frame.fps == 0) frame.fps = 1000;
    for (frame.number = 0; frame.number <= runs; frame.number++) {
        frame.time = request.frame.time + frame.number / frame.fps;
        double start = seconds_now();
        if (!zs_render(renderer, &frame, NULL, error)) return false;
        ms[frame.number] = 1e3 * (seconds_now() - start);
    }
    return true;
}

static void run(char **operands, int count __attribute__((unused))) {
    static double ms[MOST_RUNS + 1];
    setenv("ZEROSET_NO_CACHE", "1", 1);
    double start = seconds_now();
    const zs_scene *scene = request_scene(operands[0]);
    double loaded = seconds_now();
    zs_device *device = request_device();
    double opened = seconds_now();
    zs_error error;
    zs_renderer *renderer = zs_renderer_create(scene, device, &request.renderer, &error);
    double compile_ms = 1e3 * (loaded - start + seconds_now() - opened);
    bool ok = renderer && time_frames(renderer, ms, &error);
    zs_renderer_destroy(renderer);
    if (!ok) fail(&error);

    double *timed = ms + 1;
    qsort(timed, (size_t)runs, sizeof *timed, ascending);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("{\"frame_ms\": %.4f, \"compile_ms\": %.1f, \"first_frame_ms\": %.3f, \"peak_memory_mb\": %.1f, "
           "\"width\": %d, \"height\": %d, \"runs\": %d, \"device\": ",
           (timed[(runs - 1) / 2] + timed[runs / 2]) / 2, compile_ms, ms[0], (double)usage.ru_maxrss * 1024 / 1e6,
           request.frame.width, request.frame.height, runs);
    print_json_string(zs_device_get_name(device));
    puts("}");
}

const command bench_command = {
    .name = "bench",
    .operands = "FILE",
    .summary = "Time a scene, and print the result as JSON",
    .details =
        "frame_ms is the median of whole frames, without reading them back from a GPU. compile_ms runs from "
        "the source to a renderer that is ready, without the cache, and first_frame_ms is the warm-up after that.",
    .examples = "zeroset bench ball.glsl --size 1920x1080 --device cpu\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .groups = {&bench_options, &picture_options, &camera_options, &look_options, &source_options, &input_options,
               &device_options},
    .run = run,
};
