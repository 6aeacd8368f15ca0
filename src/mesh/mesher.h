/* The steps of meshing, which is dual contouring (Ju and others, 2002) on a sparse grid.
 *
 * The grid is cut into bricks, and only those near the surface are sampled. The surface crosses an edge of the grid
 * once if its ends are on opposite sides, and twice more for a thin wall or gap between them. On each face of a cell
 * the crossings are joined in pairs, and so form loops around the cell. Each loop gets a vertex, and each crossing a
 * polygon through the four loops that hold it. Both cells at a face see the same pairs, so the result is a closed
 * manifold whatever the field does. Where the surface is flat, a cube of cells shares one vertex.
 *
 * The steps fail through the mesher's arena. */
#ifndef MESH_MESHER_H
#define MESH_MESHER_H

#include "base/pool.h"
#include "mesh/soup.h"
#include "query/sampler.h"

/* Each fits a key, and is exact as a float. */
enum { GRID_BITS = 16, GRID_MOST_CELLS = (1 << GRID_BITS) - 64 };

typedef struct grid {
    point low, high; /* the box that cuts the solid */
    point origin;    /* more than a cell below it */
    float cell;
    float cells[3]; /* to more than a cell above it */
    float flatness; /* cells are merged where the surface strays less than this from a plane, in cells */
} grid;

/* What zsReadScene() answers. */
typedef struct reading {
    float field, equation;
    float clip_size, clip_is_box;
} reading;

/* The low corners of cubes, in cells. */
typedef LIST(point) block_list;

typedef struct mesher {
    arena *arena;
    const zs_mesh_params *params;
    pool *threads;
    sampler *sampler;
    sampler_kernel read_scene, test_block, sample_row, find_walls, find_crossing, test_corner, find_color;
    bool only_equation;
    bool clipped; /* false if the bounds take the place of an equation's clipping shape */
    grid grid;
    double start, share; /* the part of the work that the present step is */
    soup soup;
    uint32_t *colors;
    bool simplified; /* so that a part with few triangles is no speck */
    zs_mesh facts;   /* all but the arrays */
} mesher;

/* mesh.c: reports the share done of the present step, and fails if the caller says to stop. */
void mesher_report(mesher *m, double done);

/* Runs tasks that return false only for want of memory. */
void mesher_run(mesher *m, size_t count, pool_task *task, void *data);

/* grid.c: chooses the bounds and the cell, and gives them to the program. */
void mesher_place_grid(mesher *m);

/* Fails if the mesh reaches bounds that the caller did not ask for. */
void mesher_check_uncut(mesher *m);

/* blocks.c: the bricks that the surface may pass through, with neighbours close together. */
block_list mesher_find_bricks(mesher *m);

/* extract.c: replaces the soup by the surface in the grid. */
void mesher_extract(mesher *m);

/* losses.c: whether the survey met parts of the surface that the mesh lacks. It needs the facts. */
bool mesher_finds_losses(mesher *m);

/* tidy.c: parts vertices that are at one position, by so much that scaling cannot join them again. */
void mesher_separate(mesher *m);

/* Drops specks and unused vertices, and fills in the facts. */
void mesher_measure(mesher *m);

/* simplify.c: leaves unused vertices. */
void mesher_simplify(mesher *m);

#endif
