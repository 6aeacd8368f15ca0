/* What an output's name asks for. */
#ifndef IO_TARGET_H
#define IO_TARGET_H

#include <limits.h>

#include "io/still.h"

typedef struct film_format film_format;

typedef struct target {
    const char *path;
    const still_codec *codec;   /* for stills */
    const film_format *film;    /* with neither, raw frames go to standard output */
    const char *number, *after; /* the "%04d" in `path` and what follows it, or NULL */
    int digits;
} target;

target target_parse(arena *a, const zs_output *output);
static inline bool target_is_still(const target *t) { return t->codec && !t->number; }

/* The file that holds a frame. */
bool target_name(const target *t, int frame, char name[PATH_MAX], zs_error *error);

/* Fails unless the target can hold that many such pictures. */
void target_require(arena *a, const target *t, const stamp *s, int frames);

/* Checks an output and fills in its defaults, but for the number of frames. */
zs_output output_complete(arena *a, const zs_output *output);

/* Tells the caller the share done, and returns whether to go on. */
bool output_report(const zs_output *output, double done);
void output_notice(const zs_output *output, const char *message);

#endif
