/* Launches the steps of glsl/render/edges.glsl. */
#ifndef RENDER_FIELD_EDGES_H
#define RENDER_FIELD_EDGES_H

#include "render/program.h"

typedef struct edge_kernels {
    uint32_t look, find, finish;
} edge_kernels;

/* The buffers that the steps share. */
typedef struct edges edges;
edges *edges_new(arena *a, zs_device *device);

/* The pixels that get a first look: the frame's region and a border. */
zs_rect edges_range(const zs_frame *frame);

/* Draws the frame's region, and runs the queue. */
bool edges_draw(edges *e, program *p, edge_kernels kernels, const zs_frame *frame, queue *q, zs_error *error);

#endif
