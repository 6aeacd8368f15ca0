/* The source of bands that renders them. */
#ifndef IO_EXPOSURE_H
#define IO_EXPOSURE_H

#include "io/conveyor.h"

/* `job` is complete. It and the sink outlive the source. */
source *exposure_new(arena *a, const zs_scene *scene, zs_device *device, const zs_job *job, const sink *to);

/* Once it has made its bands: what zs_renderer_get_notice() says of them. */
const char *exposure_notice(const source *self);

#endif
