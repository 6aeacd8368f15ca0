/* Points and directions in double precision, for working out what a picture should show. */
#ifndef SUPPORT_VEC_H
#define SUPPORT_VEC_H

#include <math.h>

typedef struct vec {
    double x, y, z;
} vec;

static inline vec along(vec p, vec d, double t) { return (vec){p.x + t * d.x, p.y + t * d.y, p.z + t * d.z}; }
static inline double dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length(vec v) { return sqrt(dot(v, v)); }
static inline vec unit(vec v) { return along((vec){0}, v, 1 / length(v)); }
static inline vec cross(vec a, vec b) {
    return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
