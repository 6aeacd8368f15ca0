/* Cuts a launch into pieces, so that no submission runs long enough for a driver's watchdog to end it.
 *
 * A launch is a grid of tiles, one workgroup each. A piece is a lattice of every 2^n-th tile, not a block: it samples
 * the whole picture, sky and fractal alike, so its time foretells that of the next piece. */
#ifndef GPU_PIECE_H
#define GPU_PIECE_H

#include "ir/device.h"

enum {
    TILE_SIDE = 8,
    TILE_INVOCATIONS = TILE_SIDE * TILE_SIDE,
    MAX_GROUPS = 65535, /* along one axis of a dispatch, on any Vulkan device */
};

/* The shader's push constants. Workgroup g has its tile at start + g * step, and works on the indices below `end`. */
typedef struct piece_layout {
    int32_t start[2], step[2], end[2];
    int32_t is_row; /* a tile is one row of indices, not a square */
    int32_t place;  /* in its batch */
} piece_layout;

typedef struct piece {
    piece_layout layout;
    uint32_t groups[2]; /* either may be 0 */
} piece;

typedef struct cutter {
    piece whole;
    uint64_t done, total; /* in shares of the launch; `total` is a power of two */
} cutter;

cutter cutter_start(const device_launch *launch);

/* The next piece, of at most `max_tiles` tiles (which is at least 1). Call it while `done` is less than `total`. */
piece cutter_next(cutter *c, double max_tiles);

static inline double piece_tiles(const piece *p) { return (double)p->groups[0] * p->groups[1]; }

#endif
