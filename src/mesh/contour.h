/* A brick while its crossings get their vertices.
 *
 * An edge along one axis has the next two axes as its u and v. The four cells around it are its quadrants,
 * anticlockwise from (+u, +v), and its side n is the face between quadrants n and n + 1: toward +v, -u, -v and +u. */
#ifndef MESH_CONTOUR_H
#define MESH_CONTOUR_H

#include "mesh/brick.h"

static const int NEXT[] = {1, 2, 0}, AFTER_NEXT[] = {2, 0, 1};

/* Whether a quadrant's cell is at -u, and at -v. */
static const int BACK_U[] = {0, 1, 1, 0}, BACK_V[] = {0, 0, 1, 1};

/* One side of one crossing, as 4 * crossing + side. */
typedef uint16_t port;

typedef struct crossing {
    vertex at;        /* in cells from the brick's corner */
    port partners[4]; /* where each side leads */
    uint32_t ring[8]; /* see polygon */
} crossing;

typedef struct contour {
    const brick *brick;
    const grid *grid;
    patch *out;
    crossing *crossings;
    uint16_t first[3][BRICK_ROWS * BRICK_POINTS]; /* each edge's first crossing */
} contour;

static inline uint32_t contour_add_vertex(contour *c, vertex v) {
    soup *s = &c->out->soup;
    s->vertices.items[s->vertices.count] = (vertex){grid_position(c->grid, c->brick->corner, v.position), v.normal};
    return (uint32_t)s->vertices.count++;
}

static inline bool cube_holds_quadrant(const int low[3], int side, const edge *e, int quadrant) {
    int u = NEXT[e->axis], v = AFTER_NEXT[e->axis];
    return (unsigned)(e->at[u] - BACK_U[quadrant] - low[u]) < (unsigned)side &&
           (unsigned)(e->at[v] - BACK_V[quadrant] - low[v]) < (unsigned)side;
}

/* merge.c: fills in the rings for the cubes that need only one vertex. */
void contour_merge(contour *c);

#endif
