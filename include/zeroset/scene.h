/* Loading scenes, and what can be asked of them. */
#ifndef ZEROSET_SCENE_H
#define ZEROSET_SCENE_H

#include <stdbool.h>
#include <stddef.h>

#include "error.h"

typedef struct zs_scene zs_scene;

typedef struct zs_scene_params {
    const char *path;           /* the file; with `source`, only the name in messages and the base of includes */
    const char *source;         /* the scene's text, in place of reading `path` */
    const char *equation;       /* a formula such as "x^2 + 2xy^2 = z", in place of both */
    const char *const *defines; /* "NAME" or "NAME=VALUE" */
    size_t define_count;
    const char *const *include_dirs;
    size_t include_dir_count;
    const char *field;       /* render this distance function ("map", or "map.w"), in place of the file's entry point */
    const char *channels[4]; /* for iChannel0 to iChannel3: a picture or a shader, as "FILE[,OPTION...]" */
    const char *common;      /* a file that comes before the scene and those shaders, as Shadertoy's Common tab does */
    const char *media;       /* a folder of the pictures that a Shadertoy export names */
    bool placeholder_media;  /* generate a stand-in for each such picture that is missing */
} zs_scene_params;

/* Compiles a scene. Release it with zs_scene_destroy(). A scene never changes, so any thread may use it. */
ZS_API zs_scene *zs_scene_load(const zs_scene_params *params, zs_error *error);
ZS_API void zs_scene_destroy(zs_scene *scene);

typedef enum zs_scene_kind {
    ZS_SCENE_FIELD,    /* `scene`, or the function named by `field` */
    ZS_SCENE_EQUATION, /* `equation` */
    ZS_SCENE_SHADER,   /* `mainImage` */
} zs_scene_kind;

ZS_API zs_scene_kind zs_scene_get_kind(const zs_scene *scene);

/* Calls `found` with each name that suits `field`: the functions that the shader marches through, outermost first. */
ZS_API bool zs_scene_find_fields(const zs_scene *scene, void (*found)(void *user, const char *name), void *user,
                                 zs_error *error);

typedef enum zs_parameter_type { ZS_PARAMETER_FLOAT, ZS_PARAMETER_INT, ZS_PARAMETER_BOOL } zs_parameter_type;
typedef enum zs_control { ZS_CONTROL_NONE, ZS_CONTROL_SLIDER, ZS_CONTROL_COLOR } zs_control;

/* A `uniform` with an initial value. */
typedef struct zs_parameter {
    const char *name;
    zs_parameter_type type;
    int count; /* components, 1 to 4 */
    double initial[4];
    zs_control control;
    double min, max; /* of a slider */
} zs_parameter;

/* The lists below live as long as the scene. */
ZS_API const zs_parameter *zs_scene_get_parameters(const zs_scene *scene, size_t *count);

/* Every file that loading read. */
ZS_API const char *const *zs_scene_get_files(const zs_scene *scene, size_t *count);

/* Things that the author should know, though the scene renders. */
ZS_API const char *const *zs_scene_get_notices(const zs_scene *scene, size_t *count);

#endif
