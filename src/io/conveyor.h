/* Carries bands from a source to a sink, so that making one overlaps with writing those before it. */
#ifndef IO_CONVEYOR_H
#define IO_CONVEYOR_H

#include "io/sink.h"

typedef struct band_progress {
    bool (*report)(void *user, double done);
    void *user;
} band_progress;

/* A source's own struct begins with this one. */
typedef struct source source;
struct source {
    /* Makes a band, with `raw_pixel_bytes` for each pixel. Bands are asked for in order, on the calling thread, unless
     * `frames_apart` lets any thread ask for a frame that is one band. */
    bool (*make)(source *self, const band *b, void *raw, band_progress progress, zs_error *error);
    size_t raw_pixel_bytes;
    bool frames_apart;
    /* Turns that into rows as the stamp describes them, on any thread. NULL if it is such rows already. */
    void (*pack)(const source *self, const band *b, const void *raw, uint8_t *rows);
};

/* Makes and writes all that the sink lacks, and finishes it. */
void convey(arena *a, source *from, sink *to);

#endif
