/* Reads a brick's rows of samples for the edges that the surface crosses, or may cross twice. */
#include "mesh/brick.h"

/* Masks over the edges along one axis that start on one row. */
typedef struct row_edges {
    uint32_t crossed, suspect;
} row_edges;

/* A wall between two ends leaves them less than a cell's length of clearance between them. */
static inline row_edges read_row(const uint32_t *rows, int y, int z, int axis) {
    if ((axis == 1 && y == BRICK_CELLS) || (axis == 2 && z == BRICK_CELLS)) return (row_edges){0};
    const uint32_t *row = &rows[z * BRICK_POINTS + y];
    uint32_t low = *row, high = axis == 0 ? low >> 1 : row[axis == 1 ? 1 : BRICK_POINTS];
    uint32_t all = (1U << (axis == 0 ? BRICK_CELLS : BRICK_POINTS)) - 1, crossed = (low ^ high) & all;
    return (row_edges){crossed, ~crossed & all & (low & high) >> BRICK_POINTS & (low | high) >> 2 * BRICK_POINTS};
}

#define EACH_ROW(y, z, axis)                                                                                           \
    for (int axis = 0; (axis) < 3; (axis)++)                                                                           \
        for (int z = 0; (z) < BRICK_POINTS; (z)++)                                                                     \
            for (int y = 0; (y) < BRICK_POINTS; (y)++)

void brick_count(brick *b) {
    size_t crossings = 0, suspects = 0;
    EACH_ROW(y, z, axis) {
        row_edges row = read_row(b->rows, y, z, axis);
        for (; row.crossed; row.crossed &= row.crossed - 1) crossings++;
        for (; row.suspect; row.suspect &= row.suspect - 1) suspects++;
    }
    b->crossing_count = crossings;
    b->suspect_count = suspects;
}

static point place_in(const brick *b, int x, int y, int z) {
    return point_along(b->corner, (point){{(float)x, (float)y, (float)z}}, 1);
}

void brick_list_suspects(brick *b) {
    if (!b->suspect_count) return;
    suspect *next = b->suspects;
    EACH_ROW(y, z, axis) {
        for (uint32_t mask = read_row(b->rows, y, z, axis).suspect; mask; mask &= mask - 1)
            *next++ = (suspect){place_in(b, __builtin_ctz(mask), y, z), (float)axis};
    }
}

/* The crossing lies between the shares `from` and `to` of its edge. */
static inline void put_crossing(const brick *b, size_t index, edge e, float from, float to) {
    static const point axes[] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
    point start = place_in(b, e.at[0], e.at[1], e.at[2]);
    b->edges[index] = e;
    b->brackets[index] = (bracket){point_along(start, axes[e.axis], e.rising ? from : to),
                                   point_along(start, axes[e.axis], e.rising ? to : from)};
}

void brick_list_crossings(brick *b) {
    if (!b->crossing_count) return;
    size_t count = 0, suspects = 0;
    EACH_ROW(y, z, axis) {
        row_edges row = read_row(b->rows, y, z, axis);
        for (uint32_t mask = row.crossed | row.suspect; mask; mask &= mask - 1) {
            int x = __builtin_ctz(mask);
            edge e = {{x, y, z}, axis, .rising = b->rows[z * BRICK_POINTS + y] >> x & 1};
            if (row.crossed >> x & 1) {
                put_crossing(b, count++, e, 0, 1);
            } else if (b->walls[suspects++] > 0) {
                e.doubled = true;
                put_crossing(b, count++, e, 0, b->walls[suspects - 1]);
                e.rising = !e.rising;
                e.second = true;
                put_crossing(b, count++, e, b->walls[suspects - 1], 1);
            }
        }
    }
}
