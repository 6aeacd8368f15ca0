/* The record in each picture of what it was made from. */
#include "io/stamp.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "base/digest.h"
#include "base/embedded.h"
#include "io/file.h"
#include "render/scene.h"
#include "zeroset/catalog.h"

static uint64_t digest_file(arena *a, uint64_t digest, const char *path) {
    FILE *file = file_open_plain(path);
    if (!file && errno == ESPIPE) return digest; /* loading has emptied the pipe */
    if (!file) arena_fail(a, ZS_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
    char block[1 << 14];
    while (!feof(file) && !ferror(file)) digest = digest_bytes(digest, block, fread(block, 1, sizeof block, file));
    fclose(file);
    return digest_string(digest, "");
}

static uint64_t release_digest(void) {
    uint64_t digest = digest_string(DIGEST_START, zs_version());
    for (const embedded_file *file = embedded_files; file->path; file++)
        if (strncmp(file->path, "glsl/", 5) == 0) digest = digest_string(digest, file->bytes);
    return digest;
}

/* The library and the renderer are as much a part of the scene as the user's files. */
static uint64_t scene_digest(arena *a, const zs_scene *scene, uint64_t release) {
    uint64_t digest = digest_bytes(scene->digest, &release, sizeof release);
    inputs files = scene_inputs(scene);
    for (size_t i = 0; i < files.count; i++) digest = digest_file(a, digest, files.paths[i]);
    return digest;
}

static uint64_t digest_doubles(uint64_t digest, const double *values, size_t count) {
    return digest_bytes(digest, values, count * sizeof *values);
}

static uint64_t digest_floats(uint64_t digest, const float *values, size_t count) {
    return digest_string(digest_bytes(digest, values, values ? count * sizeof *values : 0), "");
}

/* In the scene's order, so that the order in which the user gave them matters only within one name. */
static uint64_t digest_parameters(uint64_t digest, const zs_scene *scene, const zs_frame *frame) {
    size_t count;
    const zs_parameter *parameters = zs_scene_get_parameters(scene, &count);
    for (size_t p = 0; p < count; p++)
        for (const zs_setting *s = frame->settings; s && s < frame->settings + frame->setting_count; s++)
            if (strcmp(s->name, parameters[p].name) == 0)
                digest = digest_doubles(digest_string(digest, s->name), s->values,
                                        MIN((size_t)s->count, COUNT_OF(s->values)));
    return digest;
}

/* Later releases must give the same number, so a new setting may enter it only where it differs from its default. */
static uint64_t settings_digest(const zs_scene *scene, const zs_job *job) {
    const zs_renderer_params *r = &job->renderer;
    const zs_frame *f = &job->frame;
    const double numbers[] = {
        r->format == ZS_FORMAT_DITHERED ? ZS_FORMAT_DISPLAY : r->format,
        r->show,
        r->samples,
        r->z_up,
        r->orthographic,
        r->floor,
        r->axes,
        r->transparent,
        r->clip,
        r->clip_size,
        r->quick,
        f->width,
        f->height,
        f->time,
        f->number,
        f->fps,
        f->fov,
        f->orbit,
        job->turntable ? job->duration : 0,
        job->shutter,
        job->shutter_samples,
        job->bits,
        job->layers,
        job->output.quality,
    };
    uint64_t digest = digest_doubles(DIGEST_START, numbers, COUNT_OF(numbers));
    digest = digest_string(digest, r->tonemap);
    digest = digest_floats(digest, r->background, 3);
    digest = digest_floats(digest, f->mouse, 4);
    digest = digest_floats(digest, f->date, 4);
    digest = digest_bytes(digest, f->keys, f->keys ? 256 * sizeof *f->keys : 0);
    digest = digest_floats(digest, f->eye, 3);
    digest = digest_floats(digest, f->target, 3);
    return digest_parameters(digest, scene, f);
}

stamp stamp_job(arena *a, const zs_scene *scene, const zs_device *device, const zs_job *job) {
    uint64_t release = release_digest();
    return (stamp){
        .scene = scene_digest(a, scene, release),
        .release = release,
        .settings = settings_digest(scene, job),
        .gpu = zs_device_get_kind(device) == ZS_DEVICE_GPU,
        .width = job->frame.width,
        .height = job->frame.height,
        .region = job->frame.region,
        .fps = job->frame.fps,
        .linear = job->renderer.format == ZS_FORMAT_LINEAR,
        .bits = job->bits,
        .alpha = job->renderer.transparent,
        .layers = job->layers,
        .color = job->renderer.show == ZS_SHOW_COLOR,
    };
}

int stamp_channels(const stamp *s) {
    return 3 + s->alpha + !!(s->layers & ZS_LAYER_DEPTH) + 3 * !!(s->layers & ZS_LAYER_NORMAL) +
           3 * !!(s->layers & ZS_LAYER_POSITION);
}

size_t stamp_pixel_bytes(const stamp *s) {
    return (size_t)stamp_channels(s) * (s->linear ? sizeof(float) : (size_t)s->bits / 8);
}

/* The frame rate is stored in millionths, which keeps the line free of the locale's decimal mark. */
char *stamp_print(arena *a, const stamp *s) {
    return arena_printf(a,
                        "zeroset-part 1 scene=%" PRIu64 " settings=%" PRIu64 " gpu=%d size=%dx%d region=%d,%d,%d,%d "
                        "frame=%d/%d microfps=%.0f linear=%d bits=%d alpha=%d layers=%u color=%d%s",
                        s->scene, s->settings, s->gpu, s->width, s->height, s->region.x, s->region.y, s->region.width,
                        s->region.height, s->frame, s->film_frames, s->fps * 1e6, s->linear, s->bits, s->alpha,
                        s->layers, s->color, s->release ? arena_printf(a, " release=%" PRIu64, s->release) : "");
}

/* Reads `label` and the number after it. On failure `*at` becomes NULL, and stays so. */
static uint64_t take(const char **at, const char *label, uint64_t most) {
    size_t length = strlen(label);
    char *end = NULL;
    uint64_t value = *at && strncmp(*at, label, length) == 0 ? strtoull(*at + length, &end, 10) : 0;
    *at = value <= most ? end : NULL;
    return *at ? value : 0;
}

bool stamp_parse(const char *line, stamp *s) {
    s->scene = take(&line, "zeroset-part 1 scene=", UINT64_MAX);
    s->settings = take(&line, " settings=", UINT64_MAX);
    s->gpu = take(&line, " gpu=", 1);
    s->width = (int)take(&line, " size=", STAMP_LONGEST_SIDE);
    s->height = (int)take(&line, "x", STAMP_LONGEST_SIDE);
    s->region.x = (int)take(&line, " region=", (uint64_t)s->width);
    s->region.y = (int)take(&line, ",", (uint64_t)s->height);
    s->region.width = (int)take(&line, ",", (uint64_t)(s->width - s->region.x));
    s->region.height = (int)take(&line, ",", (uint64_t)(s->height - s->region.y));
    s->frame = (int)take(&line, " frame=", INT_MAX - 1);
    s->film_frames = (int)take(&line, "/", INT_MAX);
    s->fps = (double)take(&line, " microfps=", UINT64_MAX) / 1e6;
    s->linear = take(&line, " linear=", 1);
    s->bits = (int)take(&line, " bits=", s->linear ? 32 : 16);
    s->alpha = take(&line, " alpha=", 1);
    s->layers = (unsigned)take(&line, " layers=", s->linear ? 7 : 0);
    s->color = take(&line, " color=", 1);
    s->release = take(&(const char *){line}, " release=", UINT64_MAX);
    return line && s->fps > 0 && s->region.width && s->region.height && s->bits && s->bits % 8 == 0;
}

const char *stamp_conflict(const stamp *a, const stamp *b) {
    if (a->release != b->release) return "by another version of zeroset";
    if (a->scene != b->scene) return "from another scene, or another version of it";
    if (a->settings != b->settings || a->width != b->width || a->height != b->height || a->linear != b->linear ||
        stamp_pixel_bytes(a) != stamp_pixel_bytes(b))
        return "with other settings";
    return a->gpu == b->gpu ? NULL : a->gpu ? "on a GPU, not a CPU" : "on a CPU, not a GPU";
}

void stamp_inherit(stamp *own, const stamp *found) {
    if (own->release == found->release) return;
    own->scene = found->scene;
    own->release = found->release;
}
