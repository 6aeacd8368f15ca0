/* The steps of toy_load(). Every function here fails through the scene's arena. */
#ifndef SHADERTOY_LOAD_H
#define SHADERTOY_LOAD_H

#include "shadertoy/project.h"

/* A pass before it is compiled. */
typedef struct pass_source {
    const char *name; /* in messages */
    const char *code; /* NULL to read the file `name` */
    bool exported;    /* it came in a JSON file, so it may not include files */
    toy_pass pass;
} pass_source;

/* Where a texture comes from, and what is done to it on the way. */
typedef struct texture_request {
    const char *name;
    texture_shape shape;
    bool flip, srgb;
    bool moving; /* a video: a still picture of the same name serves */
} texture_request;

typedef struct loaded_texture {
    texture_request request;
    const texture *texture;
} loaded_texture;

typedef struct loader {
    arena *arena;
    zs_scene *scene;
    const zs_scene_params *params;
    const char *common_name, *common_code;
    pass_source image;
    LIST(pass_source) passes;
    LIST(loaded_texture) textures;
} loader;

/* project.c: a file's bytes. The scene lists the file as one that it read. */
text loader_read(loader *l, const char *path, size_t limit);

/* json.c: fills the loader from one of Shadertoy's exports. Returns false, and does nothing, for any other file. */
bool load_export(loader *l);

/* media.c: a texture that an export names, from the folders that it may read, or generated. */
const texture *media_from_export(loader *l, texture_request request);

/* A texture that the user names: a file, or after `@` one of the site's noise textures. */
const texture *media_from_user(loader *l, texture_request request);

#endif
