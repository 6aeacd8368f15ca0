/* Where finished rows go: stills, a film, or standard output. */
#ifndef IO_SINK_H
#define IO_SINK_H

#include "io/file.h"
#include "io/film.h"

/* Frames are made and written in bands of whole rows. */
typedef struct band {
    long number; /* through all the frames of the output */
    int frame;
    zs_rect rect;
    bool first, last; /* of its frame */
} band;

typedef struct sink_params {
    target target;
    zs_output output; /* complete */
    stamp stamp;
    inputs inputs;
    bool resume;
    bool save_bands; /* they are costly to make again */
} sink_params;

typedef struct sink {
    sink_params params;
    int band_rows, frame_bands;
    bool *kept;       /* for each frame of the output: an earlier run finished it */
    journal *journal; /* for films and posters */
    film *film;
    bool inherited; /* the kept work, and so the stamp, is another release's */
    int cores;
    pool *threads; /* for packing and compressing a band */
    char resolved[PATH_MAX];
} sink;

/* Checks all that can be checked before any work is done, and finds what earlier runs left. */
sink *sink_open(arena *a, const sink_params *params);

static inline long sink_band_count(const sink *s) { return (long)s->params.output.frames.count * s->frame_bands; }
static inline size_t sink_band_pixels(const sink *s) {
    return (size_t)s->params.stamp.region.width * (size_t)s->band_rows;
}
band sink_band(const sink *s, long number);

/* Whether a band must be written after the one before it. Others may be written at the same time, by any thread. */
static inline bool sink_in_order(const sink *s, const band *b) { return !b->first || !s->params.target.codec; }

/* `*open` is the still that the band before it left unfinished, or NULL. So it is afterwards, unless writing failed. */
bool sink_write(sink *s, const band *b, const uint8_t *rows, still **open, zs_error *error);

bool sink_finish(sink *s, zs_error *error);

#endif
