/* A loaded scene, as the rest of the library sees it. */
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include "front/front.h"
#include "render/lift.h"

struct zs_scene {
    arena *arena;
    zs_scene_kind kind;
    const front_unit *unit;
    const struct toy_project *project; /* its channels, and the passes that draw them */
    const char *field;                 /* the function to lift, or NULL */
    lift_plan lift;                    /* how to lift it */
    uint64_t digest;                   /* of the text and the options that it was loaded with, but no path */
    LIST(zs_parameter) parameters;
    LIST(const char *) files;
    LIST(const char *) notices;
};

/* Adds the parameters, files and notices of a unit to the scene's own. */
void scene_add_unit(zs_scene *scene, const front_unit *unit);

#endif
