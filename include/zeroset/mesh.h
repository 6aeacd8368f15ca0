/* A scene's shape as triangles, and the files that hold them. */
#ifndef ZEROSET_MESH_H
#define ZEROSET_MESH_H

#include <stdint.h>

#include "file.h"
#include "render.h"

/* Lengths are in the scene's units. */
typedef struct zs_mesh_params {
    const float *bounds; /* the low corner and the high one of a box that cuts the shape. Default: the whole shape. */
    int resolution;      /* cells along the longest side of the bounds, or else of the shape. Default: 256. */
    float cell;          /* the side of a cell, in place of `resolution` */
    float thickness;     /* makes a wall this thick, centred on the surface, in place of the solid inside it */
    float simplify;      /* about the share of the triangles to keep, up to 1. Default: all. */
    zs_clip clip;        /* cuts an equation, as in zs_renderer_params. With `bounds`, the default is no more cut. */
    float clip_size;
    bool colorless; /* saves the work of finding colours */
    int threads;    /* for the work that the device does not do. Default: every core that the process may use. */
    zs_frame frame; /* the time, the settings and the progress function. Its size may be left out. */
} zs_mesh_params;

typedef struct zs_vertex {
    float position[3];
    float normal[3]; /* of length 1, outward. On a sharp edge, between those of the faces. */
} zs_vertex;

/* A closed manifold in the scene's own space. No two vertices are at one position. */
typedef struct zs_mesh {
    size_t vertex_count, triangle_count;
    const zs_vertex *vertices;
    const uint8_t *colors;   /* four bytes a vertex: sRGB, and 255. NULL if `colorless`. */
    const uint32_t *indices; /* three a triangle, anticlockwise from outside */

    float low[3], high[3]; /* the box around it */
    float cell;
    double volume, area;
    size_t pieces, cavities; /* separate solids, and sealed hollows within them */
    size_t specks;           /* scraps that were left out, being narrower than a cell in two directions */
    bool incomplete;         /* parts were seen that it lacks: wires finer than a cell, or surfaces with no inside */
} zs_mesh;

/* Meshes a field or an equation. `params` may be NULL. The mesh owns its arrays and needs neither `scene` nor `device`
 * afterwards. It never changes, so any thread may use it. Release it with zs_mesh_destroy(). */
ZS_API zs_mesh *zs_mesh_create(const zs_scene *scene, zs_device *device, const zs_mesh_params *params, zs_error *error);
ZS_API void zs_mesh_destroy(zs_mesh *mesh);

typedef enum zs_mesh_format {
    ZS_MESH_STL, /* binary, z up, in millimetres */
    ZS_MESH_PLY, /* binary, with the scene's axes, in millimetres */
    ZS_MESH_OBJ, /* the same as text */
    ZS_MESH_GLB, /* y up, in metres */
} zs_mesh_format;

typedef struct zs_mesh_layout {
    zs_mesh_format format;
    double scale; /* millimetres to one unit of the scene. Default: 1. */
    bool z_up;    /* the scene's vertical is z, and not y */
} zs_mesh_layout;

/* Writes a mesh to a file, which the caller then commits. `layout` may be NULL. */
ZS_API bool zs_mesh_write(const zs_mesh *mesh, const zs_mesh_layout *layout, zs_file *file, zs_error *error);

#endif
