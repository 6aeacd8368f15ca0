/* A scene as a web page, or as a shader for other programs to run. */
#ifndef ZEROSET_EXPORT_H
#define ZEROSET_EXPORT_H

#include "render.h"

typedef enum zs_export_format {
    ZS_EXPORT_HTML,      /* one page that needs no other file */
    ZS_EXPORT_SHADERTOY, /* GLSL ES 3.00 that defines `mainImage` */
    ZS_EXPORT_WGSL,      /* a vertex and a fragment shader for WebGPU */
} zs_export_format;

typedef struct zs_export_params {
    zs_export_format format;
    zs_renderer_params renderer; /* its `format` is ignored */
    zs_frame frame;              /* the camera, settings and time to start with; the rest is ignored */
    const char *title;           /* of a page, in UTF-8. Default: "zeroset". */
    const char *listing;         /* text that a page shows beside the picture, such as the scene's source */
} zs_export_params;

/* Returns the file's text, which the caller releases with free(). `device` finds the automatic camera. */
ZS_API char *zs_export(const zs_scene *scene, zs_device *device, const zs_export_params *params, zs_error *error);

/* How every exported shader begins, so that it can be told from a file that someone wrote. */
#define ZS_EXPORT_MARK "// Made by `zeroset export`"

#endif
