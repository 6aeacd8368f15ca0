/* Runs the kernels of glsl/query over lists that the host holds. Everything here fails through the arena. */
#ifndef QUERY_SAMPLER_H
#define QUERY_SAMPLER_H

#include "render/field.h"
#include "render/field_shortcuts.h"

typedef struct sampler {
    arena *arena;
    const zs_scene *scene;
    zs_device *device;
    channels *channels;
    program *program;
    field_survey *survey; /* NULL unless the caller adds one */
    queue *queue;
    scratch *items, *answers;
    zs_frame frame;
    progress_part progress; /* the part of the frame's work that the next run is */
    zs_error error;
} sampler;

/* A kernel, the words that it reads and writes for each item, and the invocations that share that work. */
typedef struct sampler_kernel {
    uint32_t number, item_words, answer_words, invocations;
} sampler_kernel;

/* Whether a scene has a shape, and the clipping is sound. */
bool sampler_check(const zs_scene *scene, const zs_renderer_params *params, zs_error *error);

/* Links a scene to one of our files. The caller adds kernels, and compiles the program. */
sampler *sampler_new(arena *a, const zs_scene *scene, zs_device *device, const char *path,
                     const zs_renderer_params *params);
sampler_kernel sampler_add_kernel(sampler *s, const char *name, uint32_t item_words, uint32_t answer_words);

/* Unless `ok`, fails with the sampler's own `error`. */
void sampler_require(sampler *s, bool ok);

/* Checks a caller's frame, which may be NULL or lack a size, and gives it to the program. */
void sampler_set_frame(sampler *s, const zs_frame *frame);

/* Surveys the field's slope in and around a ball, and gives the program that and the ball's scale. */
void sampler_look_at(sampler *s, point centre, float radius);

void sampler_run(sampler *s, sampler_kernel kernel, const void *items, size_t count, void *answers);

#endif
