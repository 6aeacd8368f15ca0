/* What the writers of mesh files share. They fail through the arena. All the formats are little-endian, as are the
 * processors that zeroset runs on. */
#ifndef MESH_WRITE_H
#define MESH_WRITE_H

#include <string.h>

#include "base/arena.h"
#include "mesh/soup.h"

enum { WRITER_BUFFER = 1 << 18 };

typedef struct writer {
    arena *arena;
    const zs_mesh *mesh;
    FILE *stream;
    float scale;
    double reach; /* the largest coordinate, in the file's units */
    int turn;     /* quarter turns about x, from the scene's axes to the file's: -1, 0 or 1 */
    char *buffer;
    size_t buffered;
} writer;

void writer_flush(writer *w);

/* For a few bytes at a time, which stdio is too slow for. Flush before using the stream itself. */
static inline void writer_put(writer *w, const void *bytes, size_t size) {
    if (w->buffered + size > WRITER_BUFFER) writer_flush(w);
    memcpy(w->buffer + w->buffered, bytes, size);
    w->buffered += size;
}

static inline point writer_direction(const writer *w, const float *v) {
    float turn = (float)w->turn;
    return w->turn ? (point){{v[0], 0 - turn * v[2], 0 + turn * v[1]}} : (point){{v[0], v[1], v[2]}};
}

static inline point writer_position(const writer *w, const float *p) {
    return point_scaled(writer_direction(w, p), w->scale);
}

/* A vertex of the mesh with one of its normals, in the file's axes. */
typedef struct shaded {
    uint32_t vertex;
    point normal;
} shaded;

/* A vertex on a sharp edge needs another normal for each face. */
typedef struct shading {
    shaded *vertices;
    size_t count;
    uint32_t *indices; /* in place of the mesh's */
} shading;

shading writer_shade(const writer *w);

/* glb.c and obj.c */
void write_obj(writer *w);
void write_glb(writer *w);

#endif
