/* What an output's name asks for, and what each kind of output can hold. */
#include "io/target.h"

#include <stdlib.h>
#include <string.h>

#include "io/ffmpeg.h"
#include "io/file.h"

enum { JPEG_LONGEST_SIDE = 65500, FFMPEG_MOST_PIXELS = 1 << 28, FFMPEG_BORDER = 128 };

/* Only the first %d or %04d of the file's own name counts. Any other % is just a character. */
static void find_number(target *t) {
    for (const char *at = basename(t->path); (at = strchr(at, '%')); at++) {
        size_t length = strspn(at + 1, "0123456789");
        if (length > 2 || at[1 + length] != 'd') continue;
        t->number = at;
        t->after = at + length + 2;
        t->digits = (int)strtol(at + 1, NULL, 10);
        return;
    }
}

target target_parse(arena *a, const zs_output *output) {
    const char *path = output->path;
    if (!path) arena_fail(a, ZS_ERROR_USAGE, "the output has no name");
    target t = {.path = path, .codec = codec_for(path), .film = film_format_for(file_extension(path))};
    if (t.codec) find_number(&t);
    else if (!t.film && strcmp(path, "-") != 0)
        arena_fail(a, ZS_ERROR_USAGE,
                   "cannot tell the format of '%s': end it with .png, .jpg, .exr, .mp4, .webm or .gif", path);
    if (output->quality && t.codec != &jpeg_codec && !(t.film && t.film->quantizer))
        arena_fail(a, ZS_ERROR_USAGE, "--quality applies only to .jpg, .mp4 and .webm");
    return t;
}

bool target_name(const target *t, int frame, char name[PATH_MAX], zs_error *error) {
    int length = t->number ? snprintf(name, PATH_MAX, "%.*s%0*d%s", (int)(t->number - t->path), t->path, t->digits,
                                      frame, t->after)
                           : snprintf(name, PATH_MAX, "%s", t->path);
    return length < PATH_MAX || error_set(error, ZS_ERROR_IO, "the output's name is too long");
}

void target_require(arena *a, const target *t, const stamp *s, int frames) {
    if (target_is_still(t) && frames > 1)
        arena_fail(a, ZS_ERROR_USAGE,
                   "%s can hold one frame, not %d: write a film (.mp4, .webm, .gif) or numbered frames (%%04d.%s)",
                   t->path, frames, file_extension(t->path));
    if (s->alpha && t->codec != &png_codec && t->codec != &exr_codec)
        arena_fail(a, ZS_ERROR_USAGE, "only .png and .exr can be transparent");
    int side = MAX(s->region.width, s->region.height);
    int longest = t->film ? t->film->longest_side : t->codec == &jpeg_codec ? JPEG_LONGEST_SIDE : INT_MAX;
    if (side > longest)
        arena_fail(a, ZS_ERROR_USAGE, "a side of a .%s can have %d pixels at most", file_extension(t->path), longest);
    if (t->film && (s->region.width + FFMPEG_BORDER) * (s->region.height + FFMPEG_BORDER) >= FFMPEG_MOST_PIXELS)
        arena_fail(a, ZS_ERROR_USAGE, "ffmpeg cannot take frames of %dx%d: render numbered frames", s->region.width,
                   s->region.height);
    if (t->film && (s->fps < t->film->least_fps || s->fps > t->film->most_fps))
        arena_fail(a, ZS_ERROR_USAGE, "a .%s plays at %g frames a second at most, and %g at least",
                   file_extension(t->path), t->film->most_fps, t->film->least_fps);
}

zs_output output_complete(arena *a, const zs_output *output) {
    zs_output o = *output;
    if (!o.quality) o.quality = 90;
    if (!o.frames.step) o.frames.step = 1;
    if (o.quality < 1 || o.quality > 100) arena_fail(a, ZS_ERROR_USAGE, "the quality must be from 1 to 100");
    const zs_range r = o.frames;
    if (r.first < 0 || r.count < 0 || r.step < 0 || r.first + (r.count - 1LL) * r.step >= INT_MAX)
        arena_fail(a, ZS_ERROR_USAGE, "frames count upward from 0, to %d at most", INT_MAX - 1);
    return o;
}

bool output_report(const zs_output *output, double done) {
    return !output->progress || output->progress(output->user, done);
}

void output_notice(const zs_output *output, const char *message) {
    if (output->notice) output->notice(output->user, message);
}
