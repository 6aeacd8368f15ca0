/* Encoding a film in segments, so that an interrupted one keeps what it has. */
#ifndef IO_FILM_H
#define IO_FILM_H

#include "io/journal.h"

typedef struct film film;

/* Fails unless ffmpeg can make such a film. `output` is complete, and outlives the film. The journal's bands, of
 * which a frame has `frame_bands`, are dropped as their segments are finished. */
film *film_new(arena *a, const film_format *format, const stamp *s, const zs_output *output, journal *j,
               int frame_bands);

/* The frames that an earlier run has encoded. Writing starts after them. */
int film_frames_kept(const film *f);

/* Takes the next rows of 8-bit RGB, from one frame. One thread at a time. */
bool film_write(film *f, const uint8_t *rows, int count, zs_error *error);

/* After the last row: assembles the film and moves it to `path`. */
bool film_finish(film *f, const char *path, zs_error *error);

#endif
