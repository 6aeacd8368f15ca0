/* Vertices and triangles while they grow, and the polygons that become triangles. */
#ifndef MESH_SOUP_H
#define MESH_SOUP_H

#include <stdlib.h>

#include "render/field_point.h"
#include "zeroset/mesh.h"

#define NO_VERTEX UINT32_MAX

/* Laid out like zs_vertex. */
typedef struct vertex {
    point position, normal;
} vertex;

typedef struct triangle {
    uint32_t corners[3];
} triangle;

/* Like LIST, but on the heap: a mesh is too large to keep its outgrown copies, and any thread may grow one. */
#define HEAP(type)                                                                                                     \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

/* Makes room for `more` items after the present ones, and returns whether it could. */
#define HEAP_RESERVE(heap, more)                                                                                       \
    heap_reserve(&(heap).items, &(heap).capacity, (heap).count + (more), sizeof *(heap).items)
bool heap_reserve(void *items, size_t *capacity, size_t needed, size_t size);

/* Returns the items, in no more than `bytes` if it can. */
void *heap_trim(void *items, size_t bytes);

typedef struct soup {
    HEAP(vertex) vertices;
    HEAP(triangle) triangles;
} soup;

void soup_release(soup *s);

/* The vertices around one crossing. */
typedef struct polygon {
    uint64_t key;     /* names the crossing within the whole grid */
    uint32_t ring[8]; /* anticlockwise about the edge: each cell's vertex, then that of the face after it, if any */
    vertex crossing;
    bool rising;  /* the solid is at the edge's low side */
    bool doubled; /* its edge has another crossing */
} polygon;

enum { POLYGON_MOST_TRIANGLES = 8 };

static inline bool polygon_is_whole(const polygon *p) {
    return p->ring[0] != NO_VERTEX && p->ring[2] != NO_VERTEX && p->ring[4] != NO_VERTEX && p->ring[6] != NO_VERTEX;
}

/* Adds a whole polygon's triangles, if merged cells have left it any, and at most one vertex. There must be room. */
void soup_add_polygon(soup *s, const polygon *p);

/* Its high bits are the well mixed ones. */
static inline uint64_t hash_word(uint64_t word) {
    word *= UINT64_C(0x9E3779B97F4A7C15);
    return (word ^ word >> 32) * UINT64_C(0x9E3779B97F4A7C15);
}

/* Whether any channel differs by more than `contrast`. */
static inline bool colors_differ(uint32_t a, uint32_t b, int contrast) {
    for (; a != b; a >>= 8, b >>= 8)
        if (abs((int)(a & 255) - (int)(b & 255)) > contrast) return true;
    return false;
}

static inline point point_minus(point a, point b) { return point_along(a, b, -1); }
static inline float point_dot(point a, point b) { return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2]; }

/* Along a triangle's normal, and as long as twice its area. */
static inline point triangle_cross(point a, point b, point c) {
    point u = point_minus(b, a), v = point_minus(c, a);
    /* In doubles, since a sliver's is the difference of nearly equal products. */
    return (point){{(float)((double)u.at[1] * v.at[2] - (double)u.at[2] * v.at[1]),
                    (float)((double)u.at[2] * v.at[0] - (double)u.at[0] * v.at[2]),
                    (float)((double)u.at[0] * v.at[1] - (double)u.at[1] * v.at[0])}};
}

/* A triangle's area seen along `normal`, for the squares of its sides: negative if it is
 * folded over, and small if it is a sliver or stands on edge. */
static inline float triangle_fitness(point a, point b, point c, point normal) {
    point ab = point_minus(b, a), ac = point_minus(c, a), bc = point_minus(c, b);
    float sides = point_dot(ab, ab) + point_dot(ac, ac) + point_dot(bc, bc);
    return sides > 0 ? point_dot(point_cross(ab, ac), normal) / sides : 0;
}

/* `v` at length 1, or `otherwise` if it has none. In doubles, since the square of a small area is no float. */
static inline point point_unit_or(point v, point otherwise) {
    double x = v.at[0], y = v.at[1], z = v.at[2], squared = x * x + y * y + z * z;
    if (!(squared > 0)) return otherwise;
    double scale = 1 / sqrt(squared);
    return (point){{(float)(x * scale), (float)(y * scale), (float)(z * scale)}};
}

#endif
