/* zs_join(): checks that parts belong together and leave no gap, and serves their rows as a source of bands. */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/given.h"
#include "io/conveyor.h"

typedef struct part {
    const char *path;
    stamp stamp;
    still *open; /* while the bands pass over it */
} part;

typedef struct joiner {
    source source;
    arena *a;
    const char *const *paths;
    const zs_output *output;
    part *parts; /* sorted by frame, then from left to right */
    size_t count;
    stamp whole; /* as the output holds it */
} joiner;

static void release(void *data) {
    const joiner *j = data;
    for (size_t i = 0; i < j->count; i++) still_destroy(j->parts[i].open);
}

static int compare_parts(const void *left, const void *right) {
    const stamp *a = &((const part *)left)->stamp, *b = &((const part *)right)->stamp;
    return a->frame != b->frame ? a->frame - b->frame : a->region.x - b->region.x;
}

static void close_folder(void *folder) { closedir(folder); }

/* A folder stands for its stills, since a long film has more frames than a command line has room for. */
static void expand_folders(joiner *j) {
    LIST(const char *) paths = {0};
    for (size_t i = 0; i < j->count; i++) {
        DIR *folder = opendir(j->paths[i]);
        if (folder) arena_defer(j->a, close_folder, folder);
        else PUSH(j->a, paths, j->paths[i]);
        for (const struct dirent *entry; folder && (entry = readdir(folder));)
            if (entry->d_name[0] != '.' && codec_for(entry->d_name))
                PUSH(j->a, paths, arena_printf(j->a, "%s/%s", j->paths[i], entry->d_name));
    }
    j->paths = paths.items;
    j->count = paths.count;
}

static void read_stamps(joiner *j) {
    for (size_t i = 0; i < j->count; i++) {
        const char *path = j->paths[i];
        if (!codec_for(path))
            arena_fail(j->a, ZS_ERROR_USAGE, "cannot join %s: parts are .png, .exr or .jpg files, such as %%04d.png",
                       path);
        zs_error error;
        still *p = still_open(path, &error);
        if (!p) arena_fail_with(j->a, &error);
        j->parts[i] = (part){path, p->stamp, NULL};
        bool whole = p->whole;
        still_destroy(p);
        if (!whole) arena_fail(j->a, ZS_ERROR_IO, "cannot read %s: its end is missing", path);
        const char *conflict = stamp_conflict(&j->parts[i].stamp, &j->parts[0].stamp);
        if (conflict)
            arena_fail(j->a, ZS_ERROR_IO, "%s does not belong with %s: it was made %s", path, j->paths[0], conflict);
    }
    qsort(j->parts, j->count, sizeof *j->parts, compare_parts);
}

/* The first part whose frame is not before `frame`. */
static part *find_frame(const joiner *j, long frame) {
    size_t low = 0, high = j->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (j->parts[middle].stamp.frame < frame) low = middle + 1;
        else high = middle;
    }
    return j->parts + low;
}

/* Walks down the picture. A row is covered as far down as the shortest part that crosses it. */
static void require_covered(const joiner *j, int frame) {
    const part *first = find_frame(j, frame), *end = find_frame(j, frame + 1L);
    if (first == end) arena_fail(j->a, ZS_ERROR_IO, "frame %d is missing", frame);
    for (int y = 0, next; y < j->whole.height; y = next) {
        int x = 0;
        next = j->whole.height;
        for (const part *p = first; p < end; p++) {
            zs_rect r = p->stamp.region;
            if (r.y > y || r.y + r.height <= y || r.x > x) continue;
            x = MAX(x, r.x + r.width);
            next = MIN(next, r.y + r.height);
        }
        if (x < j->whole.width)
            arena_fail(j->a, ZS_ERROR_IO, "no part covers the pixel %d,%d of frame %d", x, y, frame);
    }
}

static zs_range default_frames(const joiner *j, const target *t) {
    int first = j->parts[0].stamp.frame, last = j->parts[j->count - 1].stamp.frame;
    if (target_is_still(t)) return (zs_range){first, last - first + 1, 1};
    return (zs_range){0, MAX(last + 1, j->whole.film_frames), 1};
}

static bool read_part(part *p, const band *b, uint8_t *rows, zs_error *error) {
    const stamp *s = &p->stamp;
    int bottom = s->region.y + s->region.height;
    int from = MAX(s->region.y, b->rect.y), to = MIN(bottom, b->rect.y + b->rect.height);
    if (from >= to) return true;
    if (!p->open) {
        p->open = still_open(p->path, error);
        if (!p->open) return false;
        if (stamp_conflict(&p->open->stamp, s) || p->open->stamp.frame != s->frame ||
            memcmp(&p->open->stamp.region, &s->region, sizeof s->region) != 0)
            return error_set(error, ZS_ERROR_IO, "%s changed while it was being joined", p->path);
    }
    size_t pixel = stamp_pixel_bytes(s), stride = pixel * (size_t)s->width;
    uint8_t *corner = rows + (size_t)(from - b->rect.y) * stride + (size_t)s->region.x * pixel;
    if (!still_read(p->open, corner, stride, to - from, error)) return false;
    if (to == bottom) {
        still_destroy(p->open);
        p->open = NULL;
    }
    return true;
}

static bool make(source *self, const band *b, void *raw, band_progress progress, zs_error *error) {
    (void)progress;
    const joiner *j = (const joiner *)self;
    for (part *p = find_frame(j, b->frame), *end = find_frame(j, b->frame + 1L); p < end; p++)
        if (!read_part(p, b, raw, error)) return false;
    return true;
}

static void narrow_to_8_bits(const source *self, const band *b, const void *raw, uint8_t *rows) {
    const uint8_t *pairs = raw;
    size_t count = stamp_row_bytes(&((const joiner *)self)->whole) * (size_t)b->rect.height;
    for (size_t i = 0; i < count; i++) rows[i] = (uint8_t)((pairs[2 * i] * 256 + pairs[2 * i + 1] + 128) / 257);
}

static void plan_output(joiner *j, const target *t) {
    stamp *s = &j->whole;
    *s = j->parts[0].stamp;
    s->region = (zs_rect){0, 0, s->width, s->height};
    s->frame = 0;
    for (size_t i = 0; i < j->count; i++) s->film_frames = MAX(s->film_frames, j->parts[i].stamp.film_frames);
    if (s->linear != (t->codec == &exr_codec))
        arena_fail(j->a, ZS_ERROR_USAGE, "%s",
                   s->linear ? ".exr parts hold linear light, and join only into .exr"
                             : "only .exr parts can be joined into .exr");
    j->source = (source){make, stamp_pixel_bytes(s), .frames_apart = true};
    if (!s->linear && s->bits == 16 && t->codec != &png_codec) {
        s->bits = 8;
        j->source.pack = narrow_to_8_bits;
    }
    /* An unfinished film must not be taken up by a join at another quality. */
    if (t->film) s->settings += (uint64_t)j->output->quality;
}

static void run(void *data) {
    joiner *j = data;
    target t = target_parse(j->a, j->output);
    zs_output output = output_complete(j->a, j->output);
    expand_folders(j);
    if (!j->count) arena_fail(j->a, ZS_ERROR_USAGE, "there are no parts to join");
    j->parts = NEW_ARRAY(j->a, part, j->count);
    arena_defer(j->a, release, j);
    read_stamps(j);
    plan_output(j, &t);

    if (!output.frames.count) output.frames = default_frames(j, &t);
    for (int i = 0; i < output.frames.count; i++) require_covered(j, output.frames.first + i * output.frames.step);
    convey(j->a, &j->source, sink_open(j->a, &(sink_params){t, output, j->whole, .inputs = {j->paths, j->count}}));
}

bool zs_join(const char *const *parts, size_t count, const zs_output *output, zs_error *error) {
    if (!GIVEN(output, error) || (count && !GIVEN(parts, error))) return false;
    for (size_t i = 0; i < count; i++)
        if (!GIVEN(parts[i], error)) return false;
    joiner j = {.a = arena_create(error), .paths = parts, .output = output, .count = count};
    bool ok = j.a && arena_try(j.a, run, &j, error);
    arena_destroy(j.a);
    return ok;
}
