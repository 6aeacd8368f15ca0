/* A camera in double precision, and pictures of a scene through it. */
#ifndef EXACT_VIEW_H
#define EXACT_VIEW_H

#include "support/picture.h"
#include "support/vec.h"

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
