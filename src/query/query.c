/* zs_query: values, gradients and rays, each through a kernel of glsl/query/query.glsl. */
#include "zeroset/query.h"

#include <stdlib.h>

#include "base/digest.h"
#include "base/given.h"
#include "query/sampler.h"
#include "render/scene.h"

/* Over the shape's radius: the smallest detail that a ray is sure to see. */
static const float RAY_WIDTH = 1e-4F;

typedef enum question { ASK_VALUES, ASK_SLOPES, ASK_RAYS, QUESTIONS } question;

static const struct {
    const char *name;
    uint32_t item_words, answer_words;
} KERNELS[QUESTIONS] = {
    [ASK_VALUES] = {"zsFindValue", 3, 1},
    [ASK_SLOPES] = {"zsFindSlope", 3, 3},
    [ASK_RAYS] = {"zsCastRay", sizeof(zs_ray) / 4, sizeof(zs_hit) / 4},
};

struct zs_query {
    arena *arena;
    const zs_scene *scene;
    zs_device *device;
    zs_renderer_params params;
    sampler *samplers[QUESTIONS];
    sampler_kernel kernels[QUESTIONS];
    scratch *fault;
    uint64_t surveyed; /* the digest of the frame that rays were last prepared for */
};

typedef struct call {
    zs_query *query;
    const zs_frame *frame;
    const void *items;
    size_t count;
    float *distances, *gradients;
    zs_hit *hits;
} call;

zs_query *zs_query_create(const zs_scene *scene, zs_device *device, const zs_query_params *params, zs_error *error) {
    if (!GIVEN(scene, error) || !GIVEN(device, error)) return NULL;
    zs_renderer_params clipping = {0};
    if (params) clipping = (zs_renderer_params){.clip = params->clip, .clip_size = params->clip_size};
    if (!sampler_check(scene, &clipping, error)) return NULL;
    zs_query *q = calloc(1, sizeof *q);
    if (!q) {
        error_set(error, ZS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *q = (zs_query){.arena = arena_create(error), .scene = scene, .device = device, .params = clipping};
    if (q->arena) return q;
    free(q);
    return NULL;
}

void zs_query_destroy(zs_query *query) {
    if (!query) return;
    arena_destroy(query->arena);
    free(query);
}

static sampler *prepare(const call *c, question asked) {
    zs_query *q = c->query;
    if (!q->samplers[asked]) {
        sampler *s = sampler_new(q->arena, q->scene, q->device, "glsl/query/query.glsl", &q->params);
        q->kernels[asked] = (sampler_kernel){program_add_kernel(s->program, KERNELS[asked].name),
                                             KERNELS[asked].item_words, KERNELS[asked].answer_words, 1};
        if (asked == ASK_RAYS) {
            shortcuts found = field_link_shortcuts(q->arena, s->program);
            s->survey = field_survey_new(q->arena, q->scene, q->device, s->program);
            field_add_shortcuts(q->arena, s->survey, &found);
            q->fault = scratch_new(q->arena, q->device);
        }
        program_compile(s->program, q->device);
        q->samplers[asked] = s;
    }
    sampler_set_frame(q->samplers[asked], c->frame);
    q->samplers[asked]->progress.share = 1;
    return q->samplers[asked];
}

static void find_values(void *data) {
    const call *c = data;
    sampler *s = prepare(c, ASK_VALUES);
    sampler_run(s, c->query->kernels[ASK_VALUES], c->items, c->distances ? c->count : 0, c->distances);
}

static void find_slopes(void *data) {
    const call *c = data;
    sampler *s = prepare(c, ASK_SLOPES);
    sampler_run_with_extras(s, c->query->kernels[ASK_SLOPES], c->items, c->count, c->gradients, c->distances);
}

bool zs_query_points(zs_query *query, const zs_frame *frame, const float *points, size_t count, float *distances,
                     float *gradients, zs_error *error) {
    if (!GIVEN(query, error) || (count && !GIVEN(points, error))) return false;
    call c = {query, frame, points, count, distances, gradients, NULL};
    return arena_try(query->arena, gradients ? find_slopes : find_values, &c, error);
}

/* Of all the uniforms that a frame sets. */
static uint64_t digest_frame(const zs_scene *scene, const zs_frame *f) {
    const double moment[] = {f->time, f->number, f->fps, f->width, f->height};
    uint64_t digest = digest_bytes(digest_bytes(DIGEST_START, moment, sizeof moment), f->mouse, sizeof f->mouse);
    if (f->date) digest = digest_bytes(digest, f->date, 4 * sizeof *f->date);
    for (size_t i = 0; i < scene->parameters.count; i++) {
        ir_word words[4] = {0};
        painter_parameter_words(&scene->parameters.items[i], f, words);
        digest = digest_bytes(digest, words, sizeof words);
    }
    return digest;
}

/* The survey costs as much as many thousands of rays, so it is kept while the frame stays the same. */
static void survey(zs_query *q, sampler *s) {
    uint64_t digest = digest_frame(q->scene, &s->frame);
    if (digest == q->surveyed) return;
    q->surveyed = 0;
    field_use_shortcuts(s->survey, s->program, NULL);
    field_framing framing;
    sampler_require(s, field_find_framing(s->survey, &s->frame, false, &framing, &s->error));
    painter_set_frame(s->program, q->scene, &s->frame, NULL);
    sampler_look_at(s, framing.target, framing.radius);
    program_set_float(s->program, "zsRayWidth", RAY_WIDTH * framing.radius);
    q->surveyed = digest;
}

static void cast_rays(void *data) {
    const call *c = data;
    sampler *s = prepare(c, ASK_RAYS);
    survey(c->query, s);
    uint32_t faulty = 0;
    device_buffer *fault = program_bind_scratch(s->program, "zsFault", c->query->fault, 1, &s->error);
    sampler_require(s, fault && s->device->ops->write(s->device, fault, 0, 1, &faulty, &s->error));
    sampler_run(s, c->query->kernels[ASK_RAYS], c->items, c->count, c->hits);
    sampler_require(s, s->device->ops->read(s->device, fault, 0, 1, &faulty, &s->error));
    for (size_t i = 0; faulty && i < c->count; i++)
        if (c->hits[i].distance < 0)
            arena_fail(s->arena, ZS_ERROR_USAGE,
                       "ray %zu needs a finite origin, a direction, and a limit that is not negative", i);
}

bool zs_query_rays(zs_query *query, const zs_frame *frame, const zs_ray *rays, size_t count, zs_hit *hits,
                   zs_error *error) {
    if (!GIVEN(query, error) || (count && (!GIVEN(rays, error) || !GIVEN(hits, error)))) return false;
    call c = {query, frame, rays, count, NULL, NULL, hits};
    return arena_try(query->arena, cast_rays, &c, error);
}
