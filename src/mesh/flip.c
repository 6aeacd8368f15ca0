/* Swaps the diagonal of two triangles wherever that improves the worse of them. */
#include "mesh/flip.h"

#include <string.h>

enum { MOST_PASSES = 16, SLOTS = 8 * FLIP_MOST_TRIANGLES, TAKEN = UINT16_MAX };

/* A triangle as fit as this is left alone. An equilateral one has 0.29. */
static const float FIT_ENOUGH = 0.08F;

typedef struct flipper {
    uint32_t *indices;
    const point *positions;
    float tolerance;
    size_t mask;
    uint32_t edges[SLOTS];   /* see edge_name(), or 0 */
    uint16_t corners[SLOTS]; /* where each edge starts, or TAKEN if it is new in this pass */
    bool touched[FLIP_MOST_TRIANGLES];
} flipper;

static size_t next_corner(size_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
static uint32_t edge_name(uint32_t from, uint32_t to) { return from << 16 | to; }

static size_t find_slot(const flipper *f, uint32_t from, uint32_t to) {
    size_t slot = hash_word(edge_name(from, to)) >> 32 & f->mask;
    while (f->edges[slot] && f->edges[slot] != edge_name(from, to)) slot = (slot + 1) & f->mask;
    return slot;
}

static void add_edge(flipper *f, uint32_t from, uint32_t to, size_t corner) {
    size_t slot = find_slot(f, from, to);
    f->edges[slot] = edge_name(from, to);
    f->corners[slot] = (uint16_t)corner;
}

/* Whether the quadrilateral a, d, b, c is better cut from c to d than from a to b. */
static bool is_worth_flipping(const flipper *f, point a, point b, point c, point d) {
    point normal = point_unit_or(point_cross(point_minus(b, a), point_minus(c, d)), (point){{0}});
    float now = fminf(triangle_fitness(a, b, c, normal), triangle_fitness(b, a, d, normal));
    return now < FIT_ENOUGH && fabsf(point_dot(point_minus(c, a), normal)) < f->tolerance &&
           fminf(triangle_fitness(a, d, c, normal), triangle_fitness(d, b, c, normal)) > now + 1e-5F;
}

static bool try_flip(flipper *f, size_t corner) {
    uint32_t *v = f->indices, a = v[corner], b = v[next_corner(corner)], c = v[next_corner(next_corner(corner))];
    if (a > b || f->touched[corner / 3]) return false;
    size_t slot = find_slot(f, b, a);
    if (!f->edges[slot] || f->corners[slot] == TAKEN || f->touched[f->corners[slot] / 3]) return false;
    size_t twin = f->corners[slot];
    uint32_t d = v[next_corner(next_corner(twin))];
    const point *p = f->positions;
    if (c == d || !is_worth_flipping(f, p[a], p[b], p[c], p[d])) return false;
    if (f->edges[find_slot(f, c, d)] || f->edges[find_slot(f, d, c)]) return false;
    add_edge(f, c, d, TAKEN);
    v[next_corner(corner)] = d;
    v[next_corner(twin)] = c;
    f->touched[corner / 3] = f->touched[twin / 3] = true;
    return true;
}

void flip_slivers(uint32_t *indices, size_t index_count, const point *positions, float tolerance) {
    flipper f;
    f.indices = indices;
    f.positions = positions;
    f.tolerance = tolerance;
    for (f.mask = 15; f.mask < 2 * index_count;) f.mask = 2 * f.mask + 1;
    bool flipped = true;
    for (int pass = 0; flipped && pass < MOST_PASSES; pass++) {
        memset(f.edges, 0, (f.mask + 1) * sizeof *f.edges);
        memset(f.touched, 0, index_count / 3);
        for (size_t i = 0; i < index_count; i++) add_edge(&f, indices[i], indices[next_corner(i)], i);
        flipped = false;
        for (size_t i = 0; i < index_count; i++) flipped |= try_flip(&f, i);
    }
}
