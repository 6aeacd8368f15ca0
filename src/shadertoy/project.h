/* What surrounds a scene's own code: the inputs of its four channels, and the passes that draw some of them. */
#ifndef SHADERTOY_PROJECT_H
#define SHADERTOY_PROJECT_H

#include "render/scene.h"
#include "shadertoy/texture.h"

enum { TOY_CHANNELS = 4, TOY_CUBE_SIDE = 1024 /* of a cube-map pass */ };

typedef enum toy_source { TOY_NOTHING, TOY_TEXTURE, TOY_PASS, TOY_KEYBOARD } toy_source;

/* glsl/texture/texels.glsl has the same numbers. */
typedef enum toy_filter { TOY_NEAREST, TOY_LINEAR, TOY_MIPMAP } toy_filter;

typedef struct toy_input {
    toy_source source;
    texture_shape shape;
    toy_filter filter;
    bool repeats;
    const texture *texture; /* for TOY_TEXTURE */
    size_t pass;            /* for TOY_PASS: its place in the project's `passes` */
} toy_input;

/* A buffer, or a cube map that a shader draws. */
typedef struct toy_pass {
    const front_unit *unit;
    texture_shape shape;
    toy_input inputs[TOY_CHANNELS];
} toy_pass;

typedef struct toy_project {
    toy_input inputs[TOY_CHANNELS]; /* of the scene's own unit, the Image pass */
    LIST(toy_pass) passes;          /* in the order in which they run, before that unit */
} toy_project;

/* Reads the file that `params` names, GLSL or one of Shadertoy's JSON exports, with all that its channels need. Fills
 * the scene's `unit` and `project`, and adds every other unit with scene_add_unit(). Fails through the scene's arena.
 */
void toy_load(zs_scene *scene, const zs_scene_params *params);

#endif
