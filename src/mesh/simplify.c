/* Fewer triangles through meshoptimizer, which does not itself keep a mesh manifold.
 *
 * Each round cuts the mesh into runs of neighbouring triangles and simplifies each within its fixed border. The whole
 * is then checked, and runs that touch a fault go back to what they were. The next round cuts elsewhere. */
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "mesh/flip.h"
#include "mesh/mesher.h"

enum {
    LONGEST_RUN = FLIP_MOST_TRIANGLES,
    MOST_ROUNDS = 64,
    CONTRAST = 24, /* of 255: a triangle whose colours differ by this is on a border between them, and stays */
};

/* How far a round may move the surface, in cells. It starts small, so that flat parts go first. */
static const float FIRST_ERROR = 1.0F / 256, LAST_ERROR = 0.5F;

/* Nor may it move by more than this share of the mean thickness, or the two sides of a thin wall would cross. */
static const float THIN_ERROR = 0.2F;

typedef struct run {
    size_t count; /* of its triangles in `after` */
    bool changed;
} run;

/* A triangle, as seen from one of its corners. */
typedef struct wedge {
    uint32_t from, to;
} wedge;

typedef struct simplifier {
    mesher *mesher;
    triangle *before, *after; /* a run starts at the same place in both */
    size_t count, run_length, run_count;
    run *runs;
    double share;
    float error;
    point *turned;  /* the vertices, for sorting */
    uint32_t *ends; /* of each vertex's wedges */
    wedge *wedges;
    bool *faulty; /* for each vertex */
} simplifier;

static size_t length_before(const simplifier *s, size_t index) {
    return MIN(s->run_length, s->count - index * s->run_length);
}

static void revert(simplifier *s, size_t index) {
    size_t first = index * s->run_length;
    s->runs[index] = (run){length_before(s, index), false};
    memcpy(s->after + first, s->before + first, s->runs[index].count * sizeof(triangle));
}

static bool is_on_color_border(const uint32_t *colors, const triangle *t) {
    for (int i = 0; colors && i < 3; i++)
        if (colors_differ(colors[t->corners[i]], colors[t->corners[(i + 1) % 3]], CONTRAST)) return true;
    return false;
}

/* A run as a mesh of its own. */
typedef struct piece {
    uint32_t indices[3 * LONGEST_RUN], simpler[3 * LONGEST_RUN], names[3 * LONGEST_RUN];
    point positions[3 * LONGEST_RUN];
    uint16_t slots[8 * LONGEST_RUN]; /* each holds a vertex plus 1 */
    size_t index_count, vertex_count;
} piece;

static void add_corner(piece *p, const vertex *vertices, uint32_t name) {
    size_t slot = (hash_word(name) >> 32) % COUNT_OF(p->slots);
    while (p->slots[slot] && p->names[p->slots[slot] - 1] != name) slot = (slot + 1) % COUNT_OF(p->slots);
    if (!p->slots[slot]) {
        p->names[p->vertex_count] = name;
        p->positions[p->vertex_count] = vertices[name].position;
        p->slots[slot] = (uint16_t)++p->vertex_count;
    }
    p->indices[p->index_count++] = p->slots[slot] - 1U;
}

/* By Euler's formula a vertex goes with two triangles, unless a handle or a whole piece went too. */
static bool keeps_topology(piece *p, size_t index_count) {
    size_t used = 0;
    memset(p->slots, 0, p->vertex_count * sizeof *p->slots);
    for (size_t i = 0; i < index_count; i++) used += !p->slots[p->simpler[i]]++;
    return 6 * (p->vertex_count - used) == p->index_count - index_count;
}

static bool simplify_run(void *data, size_t index, int thread __attribute__((unused))) {
    simplifier *s = data;
    piece *p = calloc(1, sizeof *p);
    if (!p) return false;
    const triangle *before = s->before + index * s->run_length;
    triangle *after = s->after + index * s->run_length;
    size_t count = 0;
    for (const triangle *t = before; t < before + length_before(s, index); t++) {
        if (is_on_color_border(s->mesher->colors, t)) after[count++] = *t;
        else
            for (int k = 0; k < 3; k++) add_corner(p, s->mesher->soup.vertices.items, t->corners[k]);
    }

    const float *positions = p->positions[0].at;
    float error = s->error / meshopt_simplifyScale(positions, p->vertex_count, sizeof(point));
    size_t wanted = 3 * (size_t)(s->share * (double)p->index_count / 3);
    size_t left = meshopt_simplify(p->simpler, p->indices, p->index_count, positions, p->vertex_count, sizeof(point),
                                   wanted, error, meshopt_SimplifyLockBorder, NULL);
    flip_slivers(p->simpler, left, p->positions, s->error / 4);
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): meshopt_simplify() has filled it */
    for (size_t i = 0; i < left; i++) after[count + i / 3].corners[i % 3] = p->names[p->simpler[i]];
    s->runs[index] = (run){count + left / 3, true};
    if (left == p->index_count || !keeps_topology(p, left)) revert(s, index);
    free(p);
    return true;
}

static void list_wedges(simplifier *s) {
    size_t vertices = s->mesher->soup.vertices.count;
    memset(s->ends, 0, vertices * sizeof *s->ends);
    for (size_t r = 0; r < s->run_count; r++)
        for (size_t i = 0; i < 3 * s->runs[r].count; i++) s->ends[s->after[r * s->run_length + i / 3].corners[i % 3]]++;
    for (uint32_t i = 0, total = 0; i < vertices; i++) {
        total += s->ends[i];
        s->ends[i] = total - s->ends[i];
    }
    for (size_t r = 0; r < s->run_count; r++)
        for (size_t i = 0; i < s->runs[r].count; i++) {
            const uint32_t *corners = s->after[r * s->run_length + i].corners;
            for (int k = 0; k < 3; k++)
                s->wedges[s->ends[corners[k]]++] = (wedge){corners[(k + 1) % 3], corners[(k + 2) % 3]};
        }
}

/* Whether the triangles at a vertex go round it exactly once. It reorders them. */
static bool is_one_fan(wedge *wedges, size_t count) {
    for (size_t i = 0; i + 1 < count; i++) {
        size_t next = 0, matches = 0;
        for (size_t j = 0; j < count; j++) {
            if (wedges[j].from != wedges[i].to) continue;
            next = j;
            matches++;
        }
        if (matches != 1 || next <= i) return false;
        wedge found = wedges[next];
        wedges[next] = wedges[i + 1];
        wedges[i + 1] = found;
    }
    return count == 0 || (count >= 3 && wedges[count - 1].to == wedges[0].from);
}

static bool check_vertices(void *data, size_t index, int thread __attribute__((unused))) {
    simplifier *s = data;
    for (size_t v = index * LONGEST_RUN; v < MIN((index + 1) * LONGEST_RUN, s->mesher->soup.vertices.count); v++) {
        uint32_t first = v ? s->ends[v - 1] : 0;
        s->faulty[v] = !is_one_fan(s->wedges + first, s->ends[v] - first);
    }
    return true;
}

/* Returns whether there were any. */
static bool revert_faults(simplifier *s) {
    list_wedges(s);
    mesher_run(s->mesher, s->mesher->soup.vertices.count / LONGEST_RUN + 1, check_vertices, s);
    bool any = false;
    for (size_t r = 0; r < s->run_count; r++)
        for (size_t i = 0; s->runs[r].changed && i < 3 * length_before(s, r); i++) {
            if (!s->faulty[s->before[r * s->run_length + i / 3].corners[i % 3]]) continue;
            revert(s, r);
            any = true;
        }
    return any;
}

/* Along axes of the round's own, or else the same planes would always be borders. */
static void sort_triangles(simplifier *s, int round) {
    const soup *whole = &s->mesher->soup;
    point x = point_on_sphere(point_spread(round + 1));
    point y = point_unit(point_cross(x, point_on_sphere(point_spread(round)))), z = point_cross(x, y);
    for (size_t i = 0; i < whole->vertices.count; i++) {
        point p = whole->vertices.items[i].position;
        s->turned[i] = (point){{point_dot(p, x), point_dot(p, y), point_dot(p, z)}};
    }
    meshopt_spatialSortTriangles((uint32_t *)s->before, (const uint32_t *)s->after, 3 * s->count, s->turned->at,
                                 whole->vertices.count, sizeof(point));
}

static void run_round(simplifier *s, int round) {
    sort_triangles(s, round);
    s->run_length = (size_t)(LONGEST_RUN * exp2(-4 * fmod(round * 0.381966, 1)));
    s->run_count = (s->count + s->run_length - 1) / s->run_length;
    mesher_run(s->mesher, s->run_count, simplify_run, s);
    while (revert_faults(s)) continue;
    s->count = 0;
    for (size_t r = 0; r < s->run_count; s->count += s->runs[r++].count)
        memmove(s->after + s->count, s->after + r * s->run_length, s->runs[r].count * sizeof(triangle));
}

void mesher_simplify(mesher *m) {
    arena *a = m->arena;
    size_t count = m->soup.triangles.count, vertices = m->soup.vertices.count;
    const float last_error =
        fminf(LAST_ERROR * m->grid.cell, THIN_ERROR * (float)(2 * m->facts.volume / m->facts.area));
    simplifier s = {.mesher = m,
                    .before = NEW_ARRAY(a, triangle, count),
                    .after = m->soup.triangles.items,
                    .count = count,
                    .runs = NEW_ARRAY(a, run, count / (LONGEST_RUN / 16) + 1),
                    .error = fminf(FIRST_ERROR * m->grid.cell, last_error),
                    .turned = NEW_ARRAY(a, point, vertices),
                    .ends = NEW_ARRAY(a, uint32_t, vertices),
                    .wedges = NEW_ARRAY(a, wedge, 3 * count),
                    .faulty = NEW_ARRAY(a, bool, vertices)};
    const double wanted = m->params->simplify * (double)count;
    for (int round = 0, idle = 0; round < MOST_ROUNDS && idle < 4 && (double)s.count > 1.01 * wanted; round++) {
        mesher_report(m, (double)(count - s.count) / ((double)count - wanted));
        double start = (double)s.count;
        s.share = wanted / start;
        run_round(&s, round);
        double gain = (start - (double)s.count) / (start - wanted);
        idle = gain < 0.05 && s.error == last_error ? idle + 1 : 0;
        if (gain < 0.5) s.error = fminf(2 * s.error, last_error);
    }
    m->soup.triangles.count = s.count;
    m->simplified = true;
}
