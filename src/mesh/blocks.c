/* Finds the bricks near the surface, by halving the blocks that may hold some of it.
 *
 * Intervals prove a block empty, but are too loose on fractals and long blends. The sampled slope is tight, but can be
 * wrong about a small steep piece. So the slope has a say only once the blocks are small. */
#include "mesh/brick.h"

enum {
    FEW_BLOCKS = 1 << 15, /* up to this many, intervals alone decide */
    MOST_BLOCKS = 1 << 26,
};

static const float BLOCK_MARGIN = 1.5F, BRICK_MARGIN = 1.02F;

static block_list halve(mesher *m, block_list blocks, float half) {
    if (blocks.count > MOST_BLOCKS / 8)
        arena_fail(m->arena, ZS_ERROR_MEMORY, "the mesh would be too large: lower --resolution, or narrow --bounds");
    block_list halves = {.items = NEW_ARRAY(m->arena, point, 8 * blocks.count)};
    for (size_t i = 0; i < 8 * blocks.count; i++) {
        point corner = blocks.items[i / 8];
        bool in_grid = true;
        for (int axis = 0; axis < 3; axis++) {
            if (i >> axis & 1) corner.at[axis] += half;
            in_grid &= corner.at[axis] < m->grid.cells[axis];
        }
        if (in_grid) halves.items[halves.count++] = corner;
    }
    return halves;
}

static void drop_empty(mesher *m, block_list *blocks, int side) {
    float margin = side == BRICK_CELLS ? BRICK_MARGIN : blocks->count > FEW_BLOCKS ? BLOCK_MARGIN : INFINITY;
    program_set_float(m->sampler->program, "zsBlockCells", (float)side);
    program_set_float(m->sampler->program, "zsSlopeMargin", margin);
    uint32_t *live = NEW_ARRAY(m->arena, uint32_t, blocks->count);
    sampler_run(m->sampler, m->test_block, blocks->items, blocks->count, live);
    size_t kept = 0;
    for (size_t i = 0; i < blocks->count; i++)
        if (live[i]) blocks->items[kept++] = blocks->items[i];
    blocks->count = kept;
}

block_list mesher_find_bricks(mesher *m) {
    const float *cells = m->grid.cells;
    int side = 2 * BRICK_CELLS;
    while ((float)side < fmaxf(cells[0], fmaxf(cells[1], cells[2]))) side *= 2;
    block_list blocks = {.items = NEW(m->arena, point), .count = 1};
    for (side /= 2; side >= BRICK_CELLS; side /= 2) {
        blocks = halve(m, blocks, (float)side);
        drop_empty(m, &blocks, side);
    }
    return blocks;
}
