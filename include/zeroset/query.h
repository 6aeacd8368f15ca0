/* Asking a scene's shape about many points or rays at once. */
#ifndef ZEROSET_QUERY_H
#define ZEROSET_QUERY_H

#include "render.h"

typedef struct zs_query zs_query;

typedef struct zs_query_params {
    zs_clip clip; /* what rays see of an equation, as in zs_renderer_params */
    float clip_size;
} zs_query_params;

/* Prepares to ask about a field or an equation. `scene` and `device` must outlive the query, which one thread may use
 * at a time. `params` may be NULL. Each kind of question is compiled when it is first asked. */
ZS_API zs_query *zs_query_create(const zs_scene *scene, zs_device *device, const zs_query_params *params,
                                 zs_error *error);
ZS_API void zs_query_destroy(zs_query *query);

/* In the calls below, `frame` gives the time, the settings and the progress function. It may be NULL, and its size may
 * be left out. The arrays belong to the caller. After a failure their contents mean nothing, and the query still
 * works. */

/* The value of the scene's function at each of `count` points of three floats, and its gradient, also of three.
 * The function is `scene` joined with any army, or else `equation`. Either of `distances` and `gradients` may be NULL.
 */
ZS_API bool zs_query_points(zs_query *query, const zs_frame *frame, const float *points, size_t count, float *distances,
                            float *gradients, zs_error *error);

typedef struct zs_ray {
    float origin[3];
    float direction[3]; /* of any length but 0 */
    float limit;        /* the farthest hit that counts. Default: no limit. */
} zs_ray;

typedef struct zs_hit {
    float distance; /* in the scene's units. Infinite for a miss, when the rest is zero. */
    float position[3];
    float normal[3]; /* of length 1, on the ray's side of the surface */
    int id;          /* of the material */
} zs_hit;

/* Where each ray first meets the surface, from outside or from inside. */
ZS_API bool zs_query_rays(zs_query *query, const zs_frame *frame, const zs_ray *rays, size_t count, zs_hit *hits,
                          zs_error *error);

#endif
