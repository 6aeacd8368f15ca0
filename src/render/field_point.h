/* Points and directions on the host, laid out like GLSL's vec3 in a buffer of floats. */
#ifndef RENDER_FIELD_POINT_H
#define RENDER_FIELD_POINT_H

#include <math.h>

typedef struct point {
    float at[3];
} point;

/* p + scale * v */
static inline point point_along(point p, point v, float scale) {
    return (point){{p.at[0] + scale * v.at[0], p.at[1] + scale * v.at[1], p.at[2] + scale * v.at[2]}};
}

static inline point point_scaled(point v, float scale) { return point_along((point){{0}}, v, scale); }

static inline point point_cross(point a, point b) {
    return (point){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                    a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline float point_length(point v) { return hypotf(hypotf(v.at[0], v.at[1]), v.at[2]); }
static inline float point_distance(point a, point b) { return point_length(point_along(a, b, -1)); }
static inline point point_unit(point v) { return point_scaled(v, 1 / point_length(v)); }

/* Roberts's evenly spread sequence in the unit cube (2018). */
static inline point point_spread(int index) {
    const double steps[] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    point p;
    for (int i = 0; i < 3; i++) p.at[i] = (float)fmod(0.5 + index * steps[i], 1);
    return p;
}

/* A direction from the first two coordinates of a point of the unit cube, evenly over the sphere. */
static inline point point_on_sphere(point cube) {
    float height = 2 * cube.at[0] - 1, angle = 6.2831853F * cube.at[1], ring = sqrtf(1 - height * height);
    return (point){{ring * cosf(angle), height, ring * sinf(angle)}};
}

#endif
