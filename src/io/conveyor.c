/* Carries bands from a source to a sink. The calling thread makes a band in the next carrier of a ring, whose own
 * thread then packs it, saves it in the journal, waits for the band before it if the sink needs that, and writes it. */
#include "io/conveyor.h"

#include <pthread.h>
#include <semaphore.h>

/* As many as there are cores, if their bands fit in this much memory. */
enum { FEWEST_CARRIERS = 2, CARRIED_BYTES = 1 << 27 };

typedef struct conveyor conveyor;

typedef struct carrier {
    conveyor *conveyor;
    void *raw;
    uint8_t *rows;
    band band;
    bool from_journal, running, ok;
    zs_error error;
    pthread_t thread;
    /* The right to write passes round the ring, with the unfinished still. */
    struct carrier *next;
    sem_t turn;
    bool turn_ok;
    still *open;
} carrier;

struct conveyor {
    source *source;
    sink *sink;
    carrier *carriers;
    int carrier_count;
    bool carriers_make;
    long to_make, made; /* bands, for the progress */
};

static size_t band_bytes(const carrier *c) {
    return stamp_row_bytes(&c->conveyor->sink->params.stamp) * (size_t)c->band.rect.height;
}

static bool prepare(carrier *c) {
    source *from = c->conveyor->source;
    const sink *to = c->conveyor->sink;
    if (c->from_journal) return true;
    if (c->conveyor->carriers_make && !from->make(from, &c->band, c->raw, (band_progress){0}, &c->error)) return false;
    if (from->pack) from->pack(from, &c->band, c->raw, c->rows);
    return !to->journal || !to->params.save_bands ||
           journal_save_band(to->journal, c->band.number, c->rows, band_bytes(c), &c->error);
}

static void pass_turn(carrier *c, bool ok, still *open) {
    c->next->turn_ok = ok;
    c->next->open = open;
    sem_post(&c->next->turn);
}

static void *carry(void *data) {
    carrier *c = data;
    sink *to = c->conveyor->sink;
    c->ok = prepare(c);
    while (sem_wait(&c->turn) != 0) continue;
    still *open = c->open;
    c->open = NULL;
    /* A still that is one band owes nothing to its neighbours. */
    bool alone = !sink_in_order(to, &c->band) && c->band.last, go = c->ok && c->turn_ok;
    if (alone) pass_turn(c, true, NULL);
    if (go) go = c->ok = sink_write(to, &c->band, c->rows, &open, &c->error);
    if (!alone) pass_turn(c, go, open);
    return NULL;
}

static bool recall(carrier *c) {
    if (!c->running) return true;
    pthread_join(c->thread, NULL);
    c->running = false;
    return c->ok;
}

static void release(void *data) {
    conveyor *v = data;
    for (int i = 0; i < v->carrier_count; i++) recall(&v->carriers[i]);
    for (int i = 0; i < v->carrier_count; i++) {
        still_destroy(v->carriers[i].open);
        sem_destroy(&v->carriers[i].turn);
    }
}

static conveyor *conveyor_new(arena *a, source *from, sink *to) {
    conveyor *v = NEW(a, conveyor);
    *v = (conveyor){from, to, .carriers_make = from->frames_apart && to->frame_bands == 1};
    size_t each = sink_band_pixels(to) * (stamp_pixel_bytes(&to->params.stamp) + from->raw_pixel_bytes);
    v->carrier_count = (int)MAX(FEWEST_CARRIERS, MIN((size_t)to->cores, CARRIED_BYTES / each));
    v->carriers = NEW_ARRAY(a, carrier, (size_t)v->carrier_count);
    for (int i = 0; i < v->carrier_count; i++) {
        v->carriers[i] = (carrier){v, .next = &v->carriers[(i + 1) % v->carrier_count], .turn_ok = true};
        sem_init(&v->carriers[i].turn, 0, i == 0);
    }
    arena_defer(a, release, v);
    return v;
}

static bool report(void *user, double share_of_band) {
    const conveyor *v = user;
    double done = v->to_make ? ((double)v->made + share_of_band) / (double)v->to_make : 1;
    return output_report(&v->sink->params.output, MIN(done, 1));
}

static void check_cancelled(arena *a, conveyor *v) {
    if (!report(v, 0)) arena_fail(a, ZS_ERROR_CANCELLED, "cancelled");
}

static void load(arena *a, conveyor *v, carrier *c, long number) {
    sink *to = v->sink;
    if (!recall(c)) arena_fail_with(a, &c->error);
    check_cancelled(a, v);
    if (!c->rows) {
        size_t pixels = sink_band_pixels(to);
        c->rows = arena_alloc(a, pixels, stamp_pixel_bytes(&to->params.stamp));
        c->raw = v->source->pack ? arena_alloc(a, pixels, v->source->raw_pixel_bytes) : c->rows;
    }
    c->band = sink_band(to, number);
    c->from_journal = to->journal && journal_load_band(to->journal, number, c->rows, band_bytes(c));
    if (!c->from_journal) {
        /* Another job's work goes only once this one has shown that it can render. */
        bool ok =
            v->carriers_make || v->source->make(v->source, &c->band, c->raw, (band_progress){report, v}, &c->error);
        if (!ok || (to->journal && !journal_claim(to->journal, &c->error))) arena_fail_with(a, &c->error);
        v->made++;
    }
    c->running = pthread_create(&c->thread, NULL, carry, c) == 0;
    if (!c->running) arena_fail(a, ZS_ERROR_MEMORY, "cannot start a thread");
}

void convey(arena *a, source *from, sink *to) {
    conveyor *v = conveyor_new(a, from, to);
    long bands = sink_band_count(to);
    for (long n = 0; n < bands; n++)
        v->to_make += !to->kept[n / to->frame_bands] && !(to->journal && journal_has(to->journal, "band", n));
    if (v->to_make < bands)
        output_notice(&to->params.output, arena_printf(a, "resuming: %ld of %ld %s are done", bands - v->to_make, bands,
                                                       to->frame_bands > 1 ? "bands" : "frames"));

    carrier *c = v->carriers;
    for (long n = 0; n < bands; n++) {
        if (to->kept[n / to->frame_bands]) continue;
        load(a, v, c, n);
        c = c->next;
    }
    for (int i = 0; i < v->carrier_count; i++, c = c->next)
        if (!recall(c)) arena_fail_with(a, &c->error);
    zs_error error;
    if (!sink_finish(to, &error)) arena_fail_with(a, &error);
}
