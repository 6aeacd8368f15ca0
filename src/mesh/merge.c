/* Gives one vertex to a whole cube of cells where the surface is as good as flat.
 *
 * If all the crossings along each axis face one way, the cube is as simple as a single cell: the surface in it is a
 * disc, with at most one chord on any face and one crossing on any edge. So the mesh stays manifold. */
#include "mesh/contour.h"
#include "mesh/place.h"

enum { CONTRAST = 2 /* of 255 */, HALF_MOST = BRICK_MOST_CROSSINGS / 6 };

typedef struct cube {
    int low[3], side;
    int count;
    uint16_t *members; /* the crossings in it and on it */
} cube;

static bool is_simple(const contour *c, const cube *q) {
    const uint32_t *colors = c->brick->colors;
    point first = c->crossings[q->members[0]].at.normal;
    unsigned ways = 0;
    for (const uint16_t *i = q->members; i < q->members + q->count; i++) {
        const edge *e = &c->brick->edges[*i];
        ways |= 1U << (2 * e->axis + e->rising);
        if (point_dot(c->crossings[*i].at.normal, first) < 0.98F) return false;
        if (colors && colors_differ(colors[*i], colors[q->members[0]], CONTRAST)) return false;
    }
    return !(ways & ways >> 1 & 0x15);
}

static bool try_merging(contour *c, const cube *q) {
    if (!is_simple(c, q)) return false;
    vertex points[3 * BRICK_ROWS]; /* a line of the grid has one crossing at most */
    for (int i = 0; i < q->count; i++) points[i] = c->crossings[q->members[i]].at;
    placement placed = place_vertex(points, q->count, points[0].position);
    if (placed.sharp) return false;
    for (int i = 0; i < q->count; i++)
        if (fabsf(point_dot(point_minus(points[i].position, placed.mean), placed.vertex.normal)) > c->grid->flatness)
            return false;

    uint32_t index = contour_add_vertex(c, placed.vertex);
    for (const uint16_t *i = q->members; i < q->members + q->count; i++)
        for (int quadrant = 0; quadrant < 4; quadrant++)
            if (cube_holds_quadrant(q->low, q->side, &c->brick->edges[*i], quadrant))
                c->crossings[*i].ring[2 * quadrant] = index;
    return true;
}

/* A bit for each of the cube's eighths that an edge is in or on. */
static unsigned eighths_of(const cube *q, const edge *e) {
    static const unsigned lower[] = {0x55, 0x33, 0x0F};
    unsigned eighths = 0xFF;
    for (int i = 0; i < 3; i++) {
        int past = e->at[i] - q->low[i] - q->side / 2;
        eighths &= (past < (i != e->axis) ? lower[i] : 0) | (past >= 0 ? ~lower[i] : 0);
    }
    return eighths;
}

static void merge_cube(contour *c, const cube *q) {
    if (!q->count || try_merging(c, q) || q->side == 2) return;
    uint16_t members[8][HALF_MOST];
    cube parts[8];
    for (int i = 0; i < 8; i++) {
        parts[i] = (cube){.side = q->side / 2, .members = members[i]};
        for (int k = 0; k < 3; k++) parts[i].low[k] = q->low[k] + (i >> k & 1) * parts[i].side;
    }
    for (const uint16_t *i = q->members; i < q->members + q->count; i++)
        for (unsigned eighths = eighths_of(q, &c->brick->edges[*i]); eighths; eighths &= eighths - 1) {
            cube *part = &parts[__builtin_ctz(eighths)];
            part->members[part->count++] = *i;
        }
    for (int i = 0; i < 8; i++) merge_cube(c, &parts[i]);
}

void contour_merge(contour *c) {
    uint16_t members[BRICK_MOST_CROSSINGS];
    cube whole = {.side = BRICK_CELLS, .count = (int)c->brick->crossing_count, .members = members};
    for (int i = 0; i < whole.count; i++) members[i] = (uint16_t)i;
    merge_cube(c, &whole);
}
