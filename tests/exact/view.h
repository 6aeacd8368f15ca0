/* A camera in double precision, and pictures of a scene through it. */
#ifndef EXACT_VIEW_H
#define EXACT_VIEW_H

#include <math.h>

#include "support/picture.h"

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

/* A square picture, with y up. */
typedef struct view {
    vec eye, target;
    double fov;
    int size;
    double time;
} view;

vec view_ray(const view *v, int x, int y);

/* The width of a pixel at a distance. */
double view_footprint(const view *v, double distance);

picture view_render(const view *v, const studio *s, const zs_setting *settings, size_t setting_count);

/* Fails unless the first channel of a picture is within `footprints` of `depths` on 99.8% of the pixels that are on no
 * silhouette, and a fair number of those are hits. A miss is infinite. */
void view_assert_depths(const view *v, const picture *p, const double *depths, double footprints, const char *name);

/* Linear floats, one ray a pixel. A path is within this folder. */
studio view_open(const char *file, zs_device_kind device, zs_renderer_params params, const char *define);

#endif
