/* Where finished rows go: stills, a film, or standard output. */
#include "io/sink.h"

#include <errno.h>
#include <sched.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Large enough that a frame of 1920x1080 is one band, and small enough that a few bands of floats fit anywhere.
 * Saved work is cut into these bands, so they cannot change. */
enum { BAND_PIXELS = 1 << 21 };

/* A band has no work for more. */
enum { MOST_CORES = 16 };

static int frame_number(const sink *s, long index) {
    return s->params.output.frames.first + (int)index * s->params.output.frames.step;
}

band sink_band(const sink *s, long number) {
    zs_rect rect = s->params.stamp.region;
    int place = (int)(number % s->frame_bands), above = place * s->band_rows;
    rect.y += above;
    rect.height = MIN(s->band_rows, rect.height - above);
    return (band){number, frame_number(s, number / s->frame_bands), rect, place == 0, place == s->frame_bands - 1};
}

static void plan_bands(sink *s) {
    zs_rect region = s->params.stamp.region;
    int rows = BAND_PIXELS / region.width;
    if (rows < region.height) rows -= rows % STILL_ROWS_TOGETHER;
    s->band_rows = MIN(rows, region.height);
    s->frame_bands = (region.height - 1) / s->band_rows + 1;
}

/* Why a still is not this very frame, as the end of "... was made ", or NULL. */
static const char *frame_conflict(const stamp *found, const stamp *wanted, int frame) {
    const char *conflict = stamp_conflict(found, wanted);
    bool placed = found->frame == frame && memcmp(&found->region, &wanted->region, sizeof(zs_rect)) == 0;
    return conflict || placed ? conflict : "for another frame or region";
}

/* A single still that is something else is the older file, which an interrupted run left intact. A frame of this job
 * that a copy has cut short is rendered again. Returns whether there was a frame. */
static bool check_still(arena *a, sink *s, int index, bool first) {
    char name[PATH_MAX];
    zs_error error;
    int frame = frame_number(s, index);
    if (!target_name(&s->params.target, frame, name, &error) || !file_check(name, s->params.inputs, &error))
        arena_fail_with(a, &error);
    if (!s->params.resume || access(name, F_OK) != 0) return false;
    bool numbered = s->params.target.number;
    still *p = still_open(name, &error);
    if (p && numbered && first) stamp_inherit(&s->params.stamp, &p->stamp);
    const char *conflict = p ? frame_conflict(&p->stamp, &s->params.stamp, frame) : NULL;
    if (conflict) error_set(&error, ZS_ERROR_IO, "%s was made %s", name, conflict);
    bool ours = p && !conflict;
    s->kept[index] = ours && p->whole;
    still_destroy(p);
    if (!ours && numbered)
        arena_fail(a, ZS_ERROR_IO, "cannot resume: %s. Leave out --resume to start afresh.", error.message);
    return true;
}

/* Makes the folder of numbered frames, and tries out a file in it. */
static void check_folder(arena *a, sink *s) {
    const target *t = &s->params.target;
    if (t->number) mkdir(arena_printf(a, "%.*s", (int)(basename(t->path) - t->path), t->path), ACCESSPERMS);
    char name[PATH_MAX];
    zs_error error;
    zs_file *trial = NULL;
    if (!target_name(t, frame_number(s, 0), name, &error) || !file_check(name, s->params.inputs, &error) ||
        !file_resolve(name, s->resolved, &error) || !(trial = zs_file_create(name, NULL, &error)))
        arena_fail_with(a, &error);
    zs_file_destroy(trial);
}

static void release_threads(void *threads) { pool_destroy(threads); }

static void start_threads(arena *a, sink *s) {
    cpu_set_t cores;
    s->cores = sched_getaffinity(0, sizeof cores, &cores) == 0 ? MIN(CPU_COUNT(&cores), MOST_CORES) : 1;
    zs_error error;
    if (!(s->threads = pool_create(s->cores, &error))) arena_fail_with(a, &error);
    arena_defer(a, release_threads, s->threads);
}

sink *sink_open(arena *a, const sink_params *params) {
    sink *s = NEW(a, sink);
    s->params = *params;
    const target *t = &params->target;
    const zs_range frames = params->output.frames;
    target_require(a, t, &params->stamp, frames.count);
    plan_bands(s);
    start_threads(a, s);
    s->kept = NEW_ARRAY(a, bool, (size_t)frames.count);
    if (!t->codec && !t->film) return s;

    check_folder(a, s);
    bool found = false;
    for (int i = 0; t->codec && i < frames.count; i++) found |= check_still(a, s, i, !found);
    if (t->film || (target_is_still(t) && s->frame_bands > 1 && params->save_bands && !s->kept[0]))
        s->journal = journal_open(a, s->resolved, &s->params.stamp, frames, params->resume);
    s->inherited = s->params.stamp.release != params->stamp.release;
    if (t->film) {
        s->film = film_new(a, t->film, &s->params.stamp, &s->params.output, s->journal, s->frame_bands);
        memset(s->kept, true, (size_t)film_frames_kept(s->film));
    }
    return s;
}

static bool write_raw(const uint8_t *bytes, size_t size, zs_error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(STDOUT_FILENO, bytes + done, size - done);
        if (written >= 0) done += (size_t)written;
        else if (errno != EINTR) return cannot_write("to standard output", error);
    }
    return true;
}

/* A poster is written in its journal, where the next run clears away what a crash left of it. */
static bool write_still(const sink *s, const band *b, const uint8_t *rows, still **open, zs_error *error) {
    if (b->first) {
        char name[JOURNAL_PATH_MAX];
        stamp own = s->params.stamp;
        own.frame = b->frame;
        if (s->journal) journal_path(s->journal, "draft", 0, name);
        else if (!target_name(&s->params.target, b->frame, name, error)) return false;
        *open = still_create(s->params.target.codec, name, &own, s->params.output.quality, s->threads, error);
    }
    bool ok = *open && still_write(*open, rows, b->rect.height, error);
    if (b->last) {
        still_destroy(*open);
        *open = NULL;
    }
    return ok;
}

bool sink_write(sink *s, const band *b, const uint8_t *rows, still **open, zs_error *error) {
    if (s->params.target.codec) return write_still(s, b, rows, open, error);
    if (s->film) return film_write(s->film, rows, b->rect.height, error);
    return write_raw(rows, stamp_row_bytes(&s->params.stamp) * (size_t)b->rect.height, error);
}

bool sink_finish(sink *s, zs_error *error) {
    if (!s->journal) return true;
    char draft[JOURNAL_PATH_MAX];
    journal_path(s->journal, "draft", 0, draft);
    if (!(s->film ? film_finish(s->film, s->resolved, error) : file_replace(draft, s->resolved, error))) return false;
    journal_close(s->journal);
    return true;
}
