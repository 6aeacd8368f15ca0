/* See check.h. */
#include "mesh/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void assert_within_at(double value, double expected, double share, const char *file, int line) {
    if (fabs(value / expected - 1) <= share) return;
    print_error("%g is not %g\n", value, expected);
    _fail(file, line);
}

static void release(void *mesh) { zs_mesh_destroy(mesh); }

const zs_mesh *try_meshing(arena *a, const char *source, zs_device_params device, zs_mesh_params params,
                           zs_error *failure) {
    if (device.kind == ZS_DEVICE_AUTO) device.kind = ZS_DEVICE_CPU;
    zs_scene *scene = MUST(zs_scene_load(&(zs_scene_params){.path = "shape.glsl", .source = source}, &error));
    zs_device *opened = MUST(zs_device_open(&device, &error));
    zs_mesh *mesh = zs_mesh_create(scene, opened, &params, failure);
    zs_device_close(opened);
    zs_scene_destroy(scene);
    arena_defer(a, release, mesh);
    return mesh;
}

/* A triangle, starting from one of its corners. */
typedef struct wedge {
    uint32_t apex, from, to;
} wedge;

static int compare_wedges(const void *a, const void *b) { return memcmp(a, b, offsetof(wedge, to)); }
static int compare_positions(const void *a, const void *b) { return memcmp(a, b, 3 * sizeof(float)); }

/* The triangles at every vertex make one whole turn around it. So each edge has two, in opposite directions. */
static void check_fans(arena *a, const zs_mesh *mesh) {
    size_t count = 3 * mesh->triangle_count, fans = 0;
    wedge *wedges = NEW_ARRAY(a, wedge, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = mesh->indices + i / 3 * 3;
        wedges[i] = (wedge){mesh->indices[i], corners[(i + 1) % 3], corners[(i + 2) % 3]};
        assert_true(wedges[i].apex < mesh->vertex_count && wedges[i].apex != wedges[i].from);
    }
    qsort(wedges, count, sizeof *wedges, compare_wedges);
    for (size_t first = 0, size; first < count; first += size, fans++) {
        for (size = 1; first + size < count && wedges[first + size].apex == wedges[first].apex;) size++;
        const wedge *at = &wedges[first];
        for (size_t step = 1; step <= size; step++) {
            at = bsearch(&(wedge){at->apex, at->to, 0}, wedges + first, size, sizeof *at, compare_wedges);
            assert_non_null(at);
            assert_int_equal(at == &wedges[first], step == size);
        }
    }
    assert_int_equal(fans, mesh->vertex_count);
}

static void check_vertices(arena *a, const zs_mesh *mesh) {
    zs_vertex *sorted = arena_copy(a, mesh->vertices, mesh->vertex_count, sizeof *sorted);
    qsort(sorted, mesh->vertex_count, sizeof *sorted, compare_positions);
    for (const zs_vertex *v = sorted; v < sorted + mesh->vertex_count; v++) {
        assert_true(v == sorted || compare_positions(v, v - 1));
        assert_true(fabsf(hypotf(hypotf(v->normal[0], v->normal[1]), v->normal[2]) - 1) < 1e-4F);
        for (int k = 0; k < 3; k++) assert_true(v->position[k] >= mesh->low[k] && v->position[k] <= mesh->high[k]);
    }
}

void check_mesh(arena *a, const zs_mesh *mesh) {
    check_fans(a, mesh);
    check_vertices(a, mesh);
    double volume = 0;
    for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * mesh->triangle_count; t += 3)
        for (int k = 0; k < 3; k++) {
            const float *p = mesh->vertices[t[k]].position, *q = mesh->vertices[t[(k + 1) % 3]].position;
            volume += mesh->vertices[t[(k + 2) % 3]].position[2] * ((double)p[0] * q[1] - (double)p[1] * q[0]) / 6;
        }
    assert_within(mesh->volume, volume, 1e-4);
}

const zs_mesh *checked_mesh(arena *a, const char *source, zs_mesh_params params) {
    const zs_mesh *mesh = MUST(try_meshing(a, source, (zs_device_params){0}, params, &error));
    check_mesh(a, mesh);
    return mesh;
}

long handles_of(const zs_mesh *mesh) {
    return (long)(mesh->pieces + mesh->cavities) - ((long)mesh->vertex_count - (long)mesh->triangle_count / 2) / 2;
}
