/* The record in each picture of what it was made from, by which parts are known to belong together. */
#ifndef IO_STAMP_H
#define IO_STAMP_H

#include <stdint.h>

#include "base/arena.h"
#include "zeroset/output.h"

enum { STAMP_LONGEST_SIDE = 1 << 16 };

typedef struct stamp {
    uint64_t scene, settings; /* digests of all that decides the pixels */
    uint64_t release;         /* of the zeroset that took the scene's digest. 0 for the first, which stored none. */
    bool gpu;                 /* devices differ in their last bits, and wholly in hashes made from `sin` */
    int width, height;        /* of the whole still */
    zs_rect region;
    int frame;
    int film_frames; /* 0 if the film's length was not given */
    double fps;

    /* A row in memory holds R, G, B, then alpha and the layers if there are any, for each pixel. */
    bool linear; /* floats, alpha premultiplied. Otherwise bytes, or big-endian pairs of them. */
    int bits;    /* of a colour channel in the file */
    bool alpha;
    unsigned layers;
    bool color; /* the channels are a colour, not a depth or a normal */
} stamp;

/* The stamp of a job whose defaults are filled in. */
stamp stamp_job(arena *a, const zs_scene *scene, const zs_device *device, const zs_job *job);

int stamp_channels(const stamp *s);
size_t stamp_pixel_bytes(const stamp *s);
static inline size_t stamp_row_bytes(const stamp *s) { return stamp_pixel_bytes(s) * (size_t)s->region.width; }

/* One line of text, which begins with the version of its format. Users keep these: see docs/output.md. */
char *stamp_print(arena *a, const stamp *s);
bool stamp_parse(const char *line, stamp *s);

/* Why two parts cannot belong to one work, as the end of "... was made ", or NULL. Regions and frames may differ. */
const char *stamp_conflict(const stamp *a, const stamp *b);

/* If `found` is from another release, gives `own` its scene and release. Whether the scene is the same is then
 * left to heritage_check(). */
void stamp_inherit(stamp *own, const stamp *found);

#endif
