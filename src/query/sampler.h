/* Runs the kernels of glsl/query over lists that the host holds. Everything here fails through the arena. */
#ifndef QUERY_SAMPLER_H
#define QUERY_SAMPLER_H

#include "ir/host_buffer.h"
#include "render/field.h"
#include "render/field_shortcuts.h"

/* The lists of batch.glsl. */
enum { SAMPLER_ITEMS, SAMPLER_ANSWERS, SAMPLER_EXTRAS, SAMPLER_LISTS };

typedef struct sampler {
    arena *arena;
    const zs_scene *scene;
    zs_device *device;
    channels *channels;
    program *program;
    field_survey *survey; /* NULL unless the caller adds one */
    queue *queue;
    scratch *copies[SAMPLER_LISTS];
    host_buffer *views[SAMPLER_LISTS];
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

/* Unless `ok`, fails with the sampler's own `error`. */
void sampler_require(sampler *s, bool ok);

/* Checks a caller's frame, which may be NULL or lack a size, and gives it to the program. */
void sampler_set_frame(sampler *s, const zs_frame *frame);

/* Surveys the field's slope in and around a ball, and gives the program that and the ball's scale. */
void sampler_look_at(sampler *s, point centre, float radius);

/* `extras`, unless it is NULL, gets one more word for each item. */
void sampler_run_with_extras(sampler *s, sampler_kernel kernel, const void *items, size_t count, void *answers,
                             void *extras);
static inline void sampler_run(sampler *s, sampler_kernel kernel, const void *items, size_t count, void *answers) {
    sampler_run_with_extras(s, kernel, items, count, answers, NULL);
}

#endif
