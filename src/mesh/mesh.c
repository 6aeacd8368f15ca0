/* zs_mesh: checks what the caller asks for, and takes the steps of mesher.h in order. */
#include <stdlib.h>

#include "base/given.h"
#include "mesh/brick.h"

enum { LEAST_RESOLUTION = 2, MOST_RESOLUTION = 16384, MOST_THREADS = 1024 };

/* The squares of lengths, and of areas, must be floats. */
static const float LARGEST = 1e12F;

typedef struct job {
    mesher mesher;
    const zs_scene *scene;
    zs_device *device;
} job;

void mesher_report(mesher *m, double done) {
    m->sampler->progress.start = m->start + done * m->share;
    if (!progress_report_part(&m->sampler->progress, 0)) arena_fail(m->arena, ZS_ERROR_CANCELLED, "cancelled");
}

void mesher_run(mesher *m, size_t count, pool_task *task, void *data) {
    if (!pool_run(m->threads, count, task, data)) arena_fail(m->arena, ZS_ERROR_MEMORY, "out of memory");
}

static bool check_params(const zs_mesh_params *p, zs_error *error) {
    if (p->resolution && (p->resolution < LEAST_RESOLUTION || p->resolution > MOST_RESOLUTION))
        return error_set(error, ZS_ERROR_USAGE, "the resolution must be from %d to %d, not %d", LEAST_RESOLUTION,
                         MOST_RESOLUTION, p->resolution);
    if (!(p->cell >= 0 && p->cell < LARGEST))
        return error_set(error, ZS_ERROR_USAGE, "the cell must be a positive length, not %g", p->cell);
    if (p->resolution && p->cell > 0)
        return error_set(error, ZS_ERROR_USAGE, "--resolution and --cell both set the cell's size: give one of them");
    if (!(p->thickness >= 0 && p->thickness < LARGEST))
        return error_set(error, ZS_ERROR_USAGE, "the thickness must be a positive length, not %g", p->thickness);
    if (!(p->simplify >= 0 && p->simplify <= 1))
        return error_set(error, ZS_ERROR_USAGE, "the share of triangles to keep must be up to 1, not %g", p->simplify);
    if (p->threads < 0 || p->threads > MOST_THREADS)
        return error_set(error, ZS_ERROR_USAGE, "meshing takes 1 to %d threads, not %d", MOST_THREADS, p->threads);
    for (int i = 0; p->bounds && i < 3; i++)
        if (!(-LARGEST < p->bounds[i] && p->bounds[i] < p->bounds[i + 3] && p->bounds[i + 3] < LARGEST))
            return error_set(error, ZS_ERROR_USAGE,
                             "the bounds are the low corner and then the high one, but %c goes from %g to %g", "xyz"[i],
                             p -> bounds[i], p -> bounds[i + 3]);
    return true;
}

static zs_renderer_params clipping_of(const zs_mesh_params *params) {
    return (zs_renderer_params){.clip = params->clip, .clip_size = params->clip_size};
}

static uint32_t add_brief_kernel(program *p, const char *name) {
    return program_hurry_kernel(p, program_add_kernel(p, name));
}

static void compile(job *j) {
    mesher *m = &j->mesher;
    zs_renderer_params clipping = clipping_of(m->params);
    sampler *s = m->sampler = sampler_new(m->arena, j->scene, j->device, "glsl/query/mesh.glsl", &clipping);
    m->only_equation = !field_is_marched(s->program) && !program_has(s->program, "zsHasArmy");
    m->clipped = !m->only_equation || !m->params->bounds || clipping.clip != ZS_CLIP_DEFAULT || clipping.clip_size > 0;
    program_fix_int(s->program, "zsIsClipped", m->clipped);
    program_fix_int(s->program, "zsIsShell", m->params->thickness > 0);
    if (!m->only_equation) s->survey = field_survey_new(m->arena, j->scene, j->device, s->program);
    program *p = s->program;
    if (s->survey) program_hurry_kernel(p, s->survey->kernel);
    const uint32_t ends = sizeof(bracket) / 4, found = sizeof(root) / 4;
    m->read_scene = (sampler_kernel){add_brief_kernel(p, "zsReadScene"), 3, sizeof(reading) / 4, 1};
    m->test_block = (sampler_kernel){add_brief_kernel(p, "zsTestBlock"), 3, 1, 1};
    m->sample_row = (sampler_kernel){program_add_kernel(p, "zsSampleRow"), 3, BRICK_ROWS, BRICK_ROWS};
    m->find_walls =
        (sampler_kernel){program_add_kernel(p, "zsFindWalls"), sizeof(suspect) / 4, sizeof(wall_places) / 4, 1};
    m->find_crossing = (sampler_kernel){program_add_kernel(p, "zsFindCrossing"), ends, found, 1};
    m->test_corner = (sampler_kernel){add_brief_kernel(p, "zsTestCorner"), ends, found, 1};
    if (!m->params->colorless)
        m->find_color = (sampler_kernel){program_add_kernel(p, "zsFindColor"), sizeof(vertex) / 4, 1, 1};
    program_compile(s->program, j->device);
    sampler_set_frame(s, &m->params->frame);
}

static void check_not_empty(mesher *m) {
    if (m->facts.pieces) return;
    const char *where = m->params->bounds ? " within the bounds" : "";
    if (m->params->thickness > 0)
        arena_fail(m->arena, ZS_ERROR_SCENE, "no surface was found%s: try a greater --thickness or --resolution",
                   where);
    arena_fail(m->arena, ZS_ERROR_SCENE,
               "nothing solid was found%s: a surface with no inside needs --thickness, and a very fine shape needs a "
               "greater --resolution",
               where);
}

static void paint(mesher *m) {
    size_t count = m->soup.vertices.count;
    if (!(m->colors = calloc(count, sizeof *m->colors))) arena_fail(m->arena, ZS_ERROR_MEMORY, "out of memory");
    sampler_run(m->sampler, m->find_color, m->soup.vertices.items, count, m->colors);
}

static void begin_step(mesher *m, double share) {
    m->start += m->share;
    m->share = share;
    mesher_report(m, 0);
}

static void build(void *data) {
    job *j = data;
    mesher *m = &j->mesher;
    bool simplifies = m->params->simplify > 0 && m->params->simplify < 1;
    double whole = simplifies ? 0.2 : 1;
    compile(j);
    mesher_place_grid(m);
    begin_step(m, 0.8 * whole);
    mesher_extract(m);
    begin_step(m, 0.2 * whole);
    mesher_separate(m);
    mesher_measure(m);
    check_not_empty(m);
    mesher_check_uncut(m);
    if (!m->params->colorless) paint(m);
    begin_step(m, 1 - whole);
    size_t specks = m->facts.specks;
    bool incomplete = mesher_finds_losses(m);
    if (simplifies) {
        mesher_simplify(m);
        mesher_measure(m);
    }
    m->facts.specks = specks;
    m->facts.incomplete = incomplete;
}

/* Takes the arrays from the mesher, without their spare room. */
static zs_mesh *hand_over(mesher *m, zs_error *error) {
    zs_mesh *mesh = malloc(sizeof *mesh);
    if (!mesh) {
        error_set(error, ZS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *mesh = m->facts;
    mesh->vertex_count = m->soup.vertices.count;
    mesh->triangle_count = m->soup.triangles.count;
    mesh->vertices = heap_trim(m->soup.vertices.items, mesh->vertex_count * sizeof(vertex));
    mesh->indices = heap_trim(m->soup.triangles.items, mesh->triangle_count * sizeof(triangle));
    if (m->colors) mesh->colors = heap_trim(m->colors, mesh->vertex_count * sizeof *m->colors);
    m->soup = (soup){0};
    m->colors = NULL;
    return mesh;
}

zs_mesh *zs_mesh_create(const zs_scene *scene, zs_device *device, const zs_mesh_params *params, zs_error *error) {
    if (!GIVEN(scene, error) || !GIVEN(device, error)) return NULL;
    const zs_mesh_params defaults = {0};
    job j = {.mesher.params = params ? params : &defaults, .scene = scene, .device = device};
    mesher *m = &j.mesher;
    zs_renderer_params clipping = clipping_of(m->params);
    if (!check_params(m->params, error) || !sampler_check(scene, &clipping, error)) return NULL;
    bool ok = (m->arena = arena_create(error)) && (m->threads = pool_create(m->params->threads, error)) &&
              arena_try(m->arena, build, &j, error);
    zs_mesh *mesh = ok ? hand_over(m, error) : NULL;
    soup_release(&m->soup);
    free(m->colors);
    pool_destroy(m->threads);
    arena_destroy(m->arena);
    return mesh;
}

void zs_mesh_destroy(zs_mesh *mesh) {
    if (!mesh) return;
    free((void *)mesh->vertices);
    free((void *)mesh->colors);
    free((void *)mesh->indices);
    free(mesh);
}
