/* Meshing a scene's text, and checking what every mesh promises, with none of the mesher's own code. */
#ifndef MESH_CHECK_H
#define MESH_CHECK_H

#include "support/test.h"
#include "zeroset.h"

/* A scene from an expression in p. turn() tilts a shape away from all the grid's axes. */
#define FIELD(expression)                                                                                              \
    "float box(vec3 p, vec3 b) {\n"                                                                                    \
    "    vec3 q = abs(p) - b;\n"                                                                                       \
    "    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);\n"                                            \
    "}\n"                                                                                                              \
    "vec3 turn(vec3 p) { return p * mat3(0.8, 0.6, 0, -0.576, 0.768, 0.28, 0.168, -0.224, 0.96); }\n"                  \
    "float scene(vec3 p) { return " expression "; }\n"

#define EQUATION(expression) "float equation(vec3 p) { return " expression "; }\n"

/* On the CPU, unless `device` says otherwise. The mesh lives as long as the arena. NULL, with `failure`, if it fails.
 */
const zs_mesh *try_meshing(arena *a, const char *source, zs_device_params device, zs_mesh_params params,
                           zs_error *failure);

/* Fails the test unless the result is a closed, oriented manifold with the volume that it claims. */
const zs_mesh *checked_mesh(arena *a, const char *source, zs_mesh_params params);
void check_mesh(arena *a, const zs_mesh *mesh);

/* The holes through a closed mesh, by Euler's formula. */
long handles_of(const zs_mesh *mesh);

#define assert_within(value, expected, share) assert_within_at(value, expected, share, __FILE__, __LINE__)
void assert_within_at(double value, double expected, double share, const char *file, int line);

#endif
