/* Cuts a launch into lattices of tiles, by halving. */
#include "gpu/piece.h"

static uint32_t divide_up(int32_t length, int32_t step) { return (uint32_t)(((int64_t)length + step - 1) / step); }

cutter cutter_start(const device_launch *launch) {
    bool is_row = launch->height == 1;
    piece whole = {.layout = {.start = {launch->x, launch->y},
                              .step = {is_row ? TILE_INVOCATIONS : TILE_SIDE, is_row ? 1 : TILE_SIDE},
                              .end = {launch->x + launch->width, launch->y + launch->height},
                              .is_row = is_row}};
    whole.groups[0] = divide_up(launch->width, whole.layout.step[0]);
    whole.groups[1] = divide_up(launch->height, whole.layout.step[1]);
    cutter c = {.whole = whole, .total = 1};
    for (int axis = 0; axis < 2; axis++)
        for (uint32_t left = whole.groups[axis]; left > 1; left = (left + 1) / 2) c.total *= 2;
    return c;
}

/* Keeps the even or the odd tiles along one axis. */
static void halve(piece *p, int axis, bool odd) {
    if (odd) p->layout.start[axis] += p->layout.step[axis];
    p->layout.step[axis] *= 2;
    p->groups[axis] = (p->groups[axis] + !odd) / 2;
}

/* The shares are the leaves of a binary tree, and the bits of `done` are the path to the first one left. This goes
 * down that path to the first node that is small enough and has none of its leaves done. */
piece cutter_next(cutter *c, double max_tiles) {
    piece p = c->whole, largest = c->whole; /* `largest` picks the axis, alike for every node of a level */
    uint64_t shares = c->total;
    while (c->done % shares || piece_tiles(&largest) > max_tiles || MAX(p.groups[0], p.groups[1]) > MAX_GROUPS) {
        int axis = largest.groups[1] > largest.groups[0];
        shares /= 2;
        halve(&largest, axis, false);
        halve(&p, axis, c->done & shares);
    }
    c->done += shares;
    return p;
}
