/* Reads a brick's rows of samples for the edges that the surface may cross, and lists their crossings. */
#include "mesh/brick.h"

/* A mask of the edges along one axis that start on one row. Their ends are on opposite sides, or else have less than a
 * cell's length of clearance between them, so that a wall may lie there. */
static inline uint32_t suspects_on(const uint32_t *rows, int row, int axis) {
    if ((axis == 1 && row % BRICK_POINTS == BRICK_CELLS) || (axis == 2 && row / BRICK_POINTS == BRICK_CELLS)) return 0;
    uint32_t low = rows[row], high = axis == 0 ? low >> 1 : rows[row + (axis == 1 ? 1 : BRICK_POINTS)];
    uint32_t all = (1U << (axis == 0 ? BRICK_CELLS : BRICK_POINTS)) - 1;
    return all & ((low ^ high) | ((low & high) >> BRICK_POINTS & (low | high) >> 2 * BRICK_POINTS));
}

void brick_count_suspects(brick *b) {
    size_t count = 0;
    for (int row = 0; row < BRICK_ROWS; row++)
        count += __builtin_popcount(suspects_on(b->rows, row, 0) | suspects_on(b->rows, row, 1) << BRICK_POINTS |
                                    suspects_on(b->rows, row, 2) << 2 * BRICK_POINTS);
    b->suspect_count = count;
}

void brick_list_suspects(brick *b) {
    suspect *next = b->suspects, *end = next + b->suspect_count;
    for (int axis = 0; axis < 3; axis++)
        for (int row = 0; row < BRICK_ROWS && next < end; row++)
            for (uint32_t mask = suspects_on(b->rows, row, axis); mask; mask &= mask - 1) {
                int z = row / BRICK_POINTS;
                point place = {{(float)__builtin_ctz(mask), (float)(row % BRICK_POINTS), (float)z}};
                *next++ = (suspect){point_along(b->corner, place, 1), (float)axis};
            }
}

/* A suspect's first crossing. Its ends have the last word on whether the count is odd. */
static inline edge edge_of(const brick *b, size_t index) {
    point place = point_minus(b->suspects[index].start, b->corner);
    int x = (int)place.at[0], y = (int)place.at[1], z = (int)place.at[2], axis = (int)b->suspects[index].axis;
    const uint32_t *row = &b->rows[z * BRICK_POINTS + y];
    uint32_t low = *row >> x & 1, high = row[(axis == 1) + (axis == 2) * BRICK_POINTS] >> (x + (axis == 0)) & 1;
    uint32_t count = 0;
    while (count < EDGE_MOST_CROSSINGS - 1 && b->walls[index].along[count] > 0) count++;
    return (edge){{x, y, z}, axis, .count = count + ((count ^ low ^ high) & 1), .rising = low};
}

void brick_count_crossings(brick *b) {
    size_t count = 0;
    for (size_t i = 0; i < b->suspect_count; i++) count += edge_of(b, i).count;
    b->crossing_count = count;
}

void brick_list_crossings(brick *b) {
    for (size_t i = 0, count = 0; count < b->crossing_count; i++) {
        point start = b->suspects[i].start, from = start;
        for (edge e = edge_of(b, i); e.rank < e.count; e.rank++, e.rising = !e.rising, count++) {
            point to = point_along(start, AXES[e.axis], e.rank + 1 < e.count ? b->walls[i].along[e.rank] : 1);
            b->edges[count] = e;
            b->brackets[count] = e.rising ? (bracket){from, to} : (bracket){to, from};
            from = to;
        }
    }
}
