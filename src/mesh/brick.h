/* One brick of the grid: which of its edges the surface crosses, and the vertices and polygons that follow. A brick
 * holds the edges on all its sides, and agrees about them with its neighbours because their numbers are the same. */
#ifndef MESH_BRICK_H
#define MESH_BRICK_H

#include "mesh/mesher.h"

enum {
    BRICK_CELLS = 8,
    BRICK_POINTS = BRICK_CELLS + 1, /* ZS_BRICK_POINTS */
    BRICK_ROWS = BRICK_POINTS * BRICK_POINTS,
    EDGE_MOST_CROSSINGS = 4,
    BRICK_MOST_CROSSINGS = EDGE_MOST_CROSSINGS * 3 * BRICK_CELLS * BRICK_ROWS,
};

static const point AXES[] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};

/* These four are the items and answers of zsFindWalls() and zsFindCrossing(). */
typedef struct suspect {
    point start;
    float axis;
} suspect;

typedef struct wall_places {
    float along[EDGE_MOST_CROSSINGS - 1];
} wall_places;

typedef struct bracket {
    point inside, outside;
} bracket;

typedef struct root {
    point normal;
    float along;
} root;

/* The edge that a bracket lies on. */
typedef struct edge {
    uint8_t at[3], axis;
    uint8_t rank, count; /* of this crossing among those of its edge, which follow each other from the low end */
    bool rising;         /* see polygon */
} edge;

/* Its parts of a batch's arrays. */
typedef struct brick {
    point corner;
    const uint32_t *rows; /* from zsSampleRow() */
    size_t suspect_count, crossing_count;
    suspect *suspects; /* edges that the surface may cross */
    wall_places *walls;
    edge *edges;
    bracket *brackets;
    root *roots;
    uint32_t *colors; /* of the crossings, or NULL */
} brick;

/* edges.c */
void brick_count_suspects(brick *b);
void brick_list_suspects(brick *b);

/* These need the walls. */
void brick_count_crossings(brick *b);
void brick_list_crossings(brick *b);

/* A vertex whose place, somewhere between two points, the field has yet to decide. */
typedef struct question {
    bracket ends;
    uint32_t vertex;
} question;

typedef enum question_kind {
    QUESTION_RIM,    /* where does a thin wall end? */
    QUESTION_CORNER, /* is the first point, where tangent planes meet, on the surface? If not, take the second. */
    QUESTION_KINDS,
} question_kind;

/* What a run of bricks makes, with vertices numbered from 0. */
typedef struct patch {
    soup soup;
    HEAP(polygon) seams; /* those that go on in another brick */
    HEAP(question) questions[QUESTION_KINDS];
} patch;

/* contour.c: needs the roots. Returns false for want of memory. */
bool brick_contour(const brick *b, const grid *g, patch *out);

/* The low corner of the brick that holds one of the four cells around a polygon's edge. */
point brick_around(const polygon *p, int quadrant);

/* From cells to the scene's space, within the bounds. */
static inline point grid_position(const grid *g, point corner, point offset) {
    point p;
    for (int i = 0; i < 3; i++) {
        float x = (float)(g->origin.at[i] + g->cell * ((double)corner.at[i] + offset.at[i]));
        p.at[i] = x < g->low.at[i] ? g->low.at[i] : x > g->high.at[i] ? g->high.at[i] : x;
    }
    return p;
}

static inline point bracket_point(const bracket *b, point corner, float along) {
    return point_along(point_minus(b->inside, corner), point_minus(b->outside, b->inside), along);
}

#endif
