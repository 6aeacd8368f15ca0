/* zs_render_job(): checks a job, fills in its defaults, and runs it. */
#include <math.h>
#include <string.h>

#include "base/given.h"
#include "io/exposure.h"
#include "io/heritage.h"
#include "render/painter.h"

enum { MOST_FRAMES = 10 * 1000 * 1000, MOST_SHUTTER_SAMPLES = 4096 };

typedef struct call {
    arena *a;
    const zs_scene *scene;
    zs_device *device;
    const zs_job *job;
} call;

static void require(arena *a, bool condition, const char *message) {
    if (!condition) arena_fail(a, ZS_ERROR_USAGE, "%s", message);
}

/* The frames in the job's duration. */
static int job_film_frames(const zs_job *job) {
    return job->duration > 0 ? (int)MAX(1, lround(job->duration * job->frame.fps)) : 0;
}

static void complete_frames(arena *a, zs_job *job, const target *t) {
    if (job->turntable && job->duration == 0) job->duration = 6;
    require(a, job->frame.fps >= 1e-3 && job->frame.fps <= 1e6, "--fps must be from 0.001 to 1000000");
    require(a, job->duration >= 0, "--duration cannot be negative");
    zs_range *r = &job->output.frames;
    if (job->duration * job->frame.fps > MOST_FRAMES || r->count > MOST_FRAMES)
        arena_fail(a, ZS_ERROR_USAGE, "a job can have %d frames at most", MOST_FRAMES);

    int film_frames = job_film_frames(job);
    require(a, r->count || film_frames || !t->film, "a film needs --duration, --frames or --turntable");
    if (!r->count) r->count = film_frames > r->first ? (film_frames - 1 - r->first) / r->step + 1 : 1;
    long last = r->first + (r->count - 1L) * r->step;
    if (film_frames && last >= film_frames)
        arena_fail(a, ZS_ERROR_USAGE, "frame %ld is past the end: this duration has the frames 0 to %d", last,
                   film_frames - 1);
    require(a, last + job->frame.number < INT_MAX, "the frame's number is out of range");
}

static void complete_shutter(arena *a, zs_job *job) {
    require(a, job->shutter >= 0 && job->shutter <= 360, "--shutter must be from 0 to 360 degrees");
    require(a, job->shutter_samples >= 0 && job->shutter_samples <= MOST_SHUTTER_SAMPLES,
            "--shutter-samples must be from 1 to 4096");
    require(a, job->shutter > 0 || !job->shutter_samples, "--shutter-samples needs --shutter");
    require(a, job->shutter == 0 || job->renderer.show == ZS_SHOW_COLOR, "--shutter applies only to --show color");
    if (job->shutter > 0 && !job->shutter_samples) job->shutter_samples = 16;
}

static void complete_format(arena *a, zs_job *job, const target *t, bool shader) {
    bool exr = t->codec == &exr_codec, png = t->codec == &png_codec, color = job->renderer.show == ZS_SHOW_COLOR;
    if (!job->bits) job->bits = !exr ? 8 : color ? 16 : 32;
    require(a,
            job->bits == 8    ? !exr
            : job->bits == 16 ? png || exr
                              : job->bits == 32 && exr,
            "--bits is 8 or 16 for .png, 16 or 32 for .exr, and 8 for the other outputs");
    require(a, job->layers <= (ZS_LAYER_DEPTH | ZS_LAYER_NORMAL | ZS_LAYER_POSITION), "there is no such layer");
    require(a, exr || !job->layers, "--layers applies only to .exr");
    require(a, !exr || !job->renderer.tonemap || strcmp(job->renderer.tonemap, "none") == 0,
            "--tonemap does not apply to .exr, which holds linear light");

    /* A shader's own 8 bits are kept as they are, with no dither: they are what it shows anywhere else. */
    zs_format bytes = shader || !color ? ZS_FORMAT_RGBA8 : ZS_FORMAT_DITHERED;
    job->renderer.format = exr ? ZS_FORMAT_LINEAR : job->bits == 8 && job->shutter == 0 ? bytes : ZS_FORMAT_DISPLAY;
}

static void run(void *data) {
    const call *c = data;
    arena *a = c->a;
    zs_job *job = arena_copy(a, c->job, 1, sizeof *job);
    target t = target_parse(a, &job->output);
    bool shader = zs_scene_get_kind(c->scene) == ZS_SCENE_SHADER;
    require(a, !shader || !job->turntable,
            "--turntable does not apply to a mainImage shader, which has its own camera");
    require(a, !shader || !job->layers, "--layers does not apply to a mainImage shader, which gives only a colour");
    require(a, t.codec || t.film || !job->resume, "--resume does not apply to standard output");
    job->output = output_complete(a, &job->output);
    zs_error error;
    if (!painter_complete_frame(c->scene, &job->frame, &error)) arena_fail_with(a, &error);
    complete_frames(a, job, &t);
    complete_shutter(a, job);
    complete_format(a, job, &t, shader);

    stamp s = stamp_job(a, c->scene, c->device, job);
    s.film_frames = job_film_frames(job);
    sink *to = sink_open(a, &(sink_params){t, job->output, s, scene_inputs(c->scene), job->resume, .save_bands = true});
    source *from = exposure_new(a, c->scene, c->device, job, to);
    heritage_check(a, from, to);
    convey(a, from, to);

    /* A part of a picture may well be all sky. */
    bool whole =
        !job->resume && job->frame.region.width == job->frame.width && job->frame.region.height == job->frame.height;
    if (whole && exposure_notice(from)) output_notice(&job->output, exposure_notice(from));
}

bool zs_render_job(const zs_scene *scene, zs_device *device, const zs_job *job, zs_error *error) {
    if (!GIVEN(scene, error) || !GIVEN(device, error) || !GIVEN(job, error)) return false;
    call c = {arena_create(error), scene, device, job};
    bool ok = c.a && arena_try(c.a, run, &c, error);
    arena_destroy(c.a);
    return ok;
}
