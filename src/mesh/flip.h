/* Rids a small mesh of slivers and folds, which meshoptimizer leaves wherever vertices stand in a line. */
#ifndef MESH_FLIP_H
#define MESH_FLIP_H

#include "mesh/soup.h"

enum { FLIP_MOST_TRIANGLES = 4096 };

/* Swaps diagonals that are within `tolerance` of each other. The border stays as it is. */
void flip_slivers(uint32_t *indices, size_t index_count, const point *positions, float tolerance);

#endif
