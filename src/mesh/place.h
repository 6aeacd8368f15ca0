/* Where the vertex of a loop of crossings belongs. */
#ifndef MESH_PLACE_H
#define MESH_PLACE_H

#include "mesh/soup.h"

typedef struct placement {
    vertex vertex; /* the point that best fits the crossings' tangent planes, and their mean normal */
    point mean;
    bool sharp; /* the planes were taken for the faces at an edge or a corner */
} placement;

/* The mean of two crossings on one edge is in line with them, and would make triangles with no area. */
static inline point place_off_edges(point p, point centre) { return point_along(p, point_minus(centre, p), 0.02F); }

/* Positions are in cells, and `centre` is that of the loop's own. */
placement place_vertex(const vertex *crossings, int count, point centre);

#endif
