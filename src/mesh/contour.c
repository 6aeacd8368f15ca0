/* Joins a brick's crossings into loops, and gives each loop a vertex and each crossing a polygon. */
#include <stdlib.h>
#include <string.h>

#include "mesh/contour.h"
#include "mesh/place.h"

enum { NONE = UINT16_MAX, FACE_MOST = 4 * EDGE_MOST_CROSSINGS, LOOP_MOST = 12 * EDGE_MOST_CROSSINGS };

static const int STRIDE[] = {1, BRICK_POINTS, BRICK_ROWS};
/* Of the two quadrants at a side, the one with lower coordinates. */
static const int BELOW[] = {1, 2, 2, 3};

/* What it costs to join two crossings, by what the surface would have to do between them. Each is less likely than
 * the one before: turn one sharp corner, turn at a face that no crossing shows, or end a thin wall. */
static const float CORNER_COST = 0.85F, UNSEEN_COST = 1, RIM_COST = 10;

/* In cells from a face's centre. */
static const float CORNER_REACH = 0.52F;

static int corner_of(const edge *e) { return e->at[0] + e->at[1] * BRICK_POINTS + e->at[2] * BRICK_ROWS; }

/* The crossings around a face, in order. */
typedef struct face {
    int normal, count;
    point centre;
    port ports[FACE_MOST];
} face;

static inline void gather_edge(const contour *c, face *f, int axis, int corner, int side, bool backward) {
    int first = c->first[axis][corner];
    if (first == NONE) return;
    int count = c->brick->edges[first].count;
    for (int i = 0; i < count; i++) f->ports[f->count++] = (port)(4 * (first + (backward ? count - 1 - i : i)) + side);
}

/* Whether the tangents of `p` and `q` meet on the face, after the first and before the second. `way` is 1 or -1, for
 * the hand on which the solid lies. */
static bool turns_a_corner(const face *f, const vertex *p, const vertex *q, float way) {
    point chord = point_minus(q->position, p->position);
    point leaving = point_scaled(point_cross(p->normal, AXES[f->normal]), way);
    point arriving = point_scaled(point_cross(q->normal, AXES[f->normal]), way);
    float out = point_dot(chord, q->normal) / point_dot(leaving, q->normal);
    float in = point_dot(chord, p->normal) / point_dot(arriving, p->normal);
    point away = point_minus(point_along(p->position, leaving, out), f->centre);
    return out > -0.01F && in > -0.01F && fabsf(away.at[NEXT[f->normal]]) < CORNER_REACH &&
           fabsf(away.at[AFTER_NEXT[f->normal]]) < CORNER_REACH;
}

/* Next to nothing for two crossings of one smooth patch. */
static float misfit(const contour *c, const face *f, port a, port b) {
    const vertex *p = &c->crossings[a / 4].at, *q = &c->crossings[b / 4].at;
    point chord = point_minus(q->position, p->position);
    float apart = fabsf(point_dot(chord, p->normal)) + fabsf(point_dot(chord, q->normal));
    float agreement = point_dot(p->normal, q->normal);
    if (agreement < -0.95F) return RIM_COST + apart;

    /* A chord has the solid on one hand, by the order of the ports, and the normals should lean to the other. */
    float way = c->brick->edges[a / 4].rising == (a % 4 < 2) ? 1 : -1;
    bool backward = way * point_dot(point_cross(AXES[f->normal], chord), point_along(p->normal, q->normal, 1)) < 0;
    if (agreement > 0.98F && apart < 0.1F && !backward) return apart;
    if (turns_a_corner(f, p, q, way)) return CORNER_COST * sqrtf(fmaxf(1 - fmaxf(agreement, 0), 0));
    return UNSEEN_COST + 0.1F * (apart + (float)backward);
}

/* The least misfit of any pairing of ports from `low` to before `high` whose chords do not cross. If `join`, it also
 * makes that pairing. */
static float pair_up(contour *c, const face *f, int low, int high, bool join) {
    if (low == high) return 0;
    int best = low + 1;
    float least = INFINITY;
    for (int i = low + 1; i < high && (high - low > 2 || !join); i += 2) {
        float cost = misfit(c, f, f->ports[low], f->ports[i]) + pair_up(c, f, low + 1, i, false) +
                     pair_up(c, f, i + 1, high, false);
        if (cost >= least) continue;
        least = cost;
        best = i;
    }
    if (!join) return least;
    port a = f->ports[low], b = f->ports[best];
    c->crossings[a / 4].partners[a % 4] = b;
    c->crossings[b / 4].partners[b % 4] = a;
    if (best > low + 1) pair_up(c, f, low + 1, best, true);
    if (best + 1 < high) pair_up(c, f, best + 1, high, true);
    return least;
}

/* Pairs the crossings of the face at one side of an edge. The order is the face's own, whichever edge asks. */
static void join_face(contour *c, const edge *e, int side) {
    int u = NEXT[e->axis], v = AFTER_NEXT[e->axis];
    int corner = corner_of(e) - (side == 1 ? STRIDE[u] : side == 2 ? STRIDE[v] : 0);
    face f = {.normal = side % 2 ? v : u};
    int p = NEXT[f.normal], q = AFTER_NEXT[f.normal];
    for (int i = 0; i < 3; i++)
        f.centre.at[i] = (float)(corner / STRIDE[i] % BRICK_POINTS) + (i == f.normal ? 0 : 0.5F);
    gather_edge(c, &f, p, corner, 3, false);
    gather_edge(c, &f, q, corner + STRIDE[p], 2, false);
    gather_edge(c, &f, p, corner + STRIDE[q], 1, true);
    gather_edge(c, &f, q, corner, 0, true);
    pair_up(c, &f, 0, f.count, true);
}

/* The crossings around one cell, and the port by which the loop leaves each. */
typedef struct loop {
    int count;
    vertex crossings[LOOP_MOST];
    port exits[LOOP_MOST];
} loop;

static port partner_of(const contour *c, port p) { return c->crossings[p / 4].partners[p % 4]; }

/* Two loops that met at a face twice would be joined by two edges of the mesh. A vertex on each keeps them apart. */
static void split_repeated_faces(contour *c, const loop *l, const int *upper_faces, point centre) {
    for (int i = 0; i < l->count; i++)
        for (int j = 0; j < l->count; j++) {
            if (i == j || upper_faces[i] < 0 || upper_faces[i] != upper_faces[j]) continue;
            const vertex *a = &l->crossings[i], *b = &l->crossings[(i + 1) % l->count];
            vertex middle = {place_off_edges(point_scaled(point_along(a->position, b->position, 1), 0.5F), centre),
                             point_unit_or(point_along(a->normal, b->normal, 1), a->normal)};
            port from = l->exits[i], to = partner_of(c, from);
            c->crossings[from / 4].ring[2 * (from % 4) + 1] = c->crossings[to / 4].ring[2 * (to % 4) + 1] =
                contour_add_vertex(c, middle);
            break;
        }
}

static void ask(contour *c, question_kind kind, point first, point second, uint32_t index) {
    bracket ends = {point_along(c->brick->corner, first, 1), point_along(c->brick->corner, second, 1)};
    c->out->questions[kind].items[c->out->questions[kind].count++] = (question){ends, index};
}

/* Where a loop turns from one face of a thin wall back along the other, the wall ends within the cell, and no crossing
 * shows where. So the vertex is sent along the wall to find out. Returns whether it was. */
static bool ask_for_rim(contour *c, const loop *l, point start, uint32_t index) {
    point outward = {{0}}, across = l->crossings[0].normal;
    bool solid = true;
    for (int i = 0; i < l->count; i++) {
        if (fabsf(point_dot(l->crossings[i].normal, across)) < 0.95F) return false;
        int from = l->exits[i] / 4, to = partner_of(c, l->exits[i]) / 4, side = l->exits[i] % 4;
        if (point_dot(c->crossings[from].at.normal, c->crossings[to].at.normal) > 0) continue;
        const edge *e = &c->brick->edges[from];
        outward.at[side % 2 ? NEXT[e->axis] : AFTER_NEXT[e->axis]] += side == 0 || side == 3 ? 1 : -1;
        const vertex *a = &c->crossings[from].at, *b = &c->crossings[to].at;
        solid = point_dot(point_minus(b->position, a->position), point_minus(b->normal, a->normal)) > 0;
    }
    outward = point_along(outward, across, -point_dot(outward, across));
    if (point_dot(outward, outward) < 0.01F) return false;
    point end = point_along(start, point_unit(outward), 1.5F);
    ask(c, QUESTION_RIM, solid ? start : end, solid ? end : start, index);
    return true;
}

static void trace_loop(contour *c, int first, int quadrant) {
    const edge *edges = c->brick->edges, *start = &edges[first];
    point centre = {{start->at[0] + 0.5F, start->at[1] + 0.5F, start->at[2] + 0.5F}};
    centre.at[NEXT[start->axis]] -= (float)BACK_U[quadrant];
    centre.at[AFTER_NEXT[start->axis]] -= (float)BACK_V[quadrant];

    loop l;
    l.count = 0;
    int upper_faces[LOOP_MOST], seen = 0, repeated = 0;
    bool thin = false;
    uint32_t index = (uint32_t)c->out->soup.vertices.count;
    for (int at = first; c->crossings[at].ring[2 * quadrant] == NO_VERTEX; l.count++) {
        const edge *e = &edges[at];
        int side = (quadrant + (e->rising ? 0 : 3)) % 4;
        c->crossings[at].ring[2 * quadrant] = index;
        l.crossings[l.count] = c->crossings[at].at;
        l.exits[l.count] = (port)(4 * at + side);
        upper_faces[l.count] = BELOW[side] != quadrant ? -1 : side % 2 ? AFTER_NEXT[e->axis] : NEXT[e->axis];
        repeated |= seen & 1 << (upper_faces[l.count] + 1);
        seen |= 1 << (upper_faces[l.count] + 1);
        thin |= e->count > 1;

        if (c->crossings[at].partners[side] == NONE) join_face(c, e, side);
        port entry = c->crossings[at].partners[side];
        at = entry / 4;
        quadrant = (entry + edges[at].rising) % 4;
    }
    placement placed = place_vertex(l.crossings, l.count, centre);
    contour_add_vertex(c, placed.vertex);
    if (placed.sharp && !(thin && ask_for_rim(c, &l, placed.vertex.position, index)))
        ask(c, QUESTION_CORNER, placed.vertex.position, placed.mean, index);
    if (repeated > 1) split_repeated_faces(c, &l, upper_faces, centre);
}

static uint64_t key_of(const brick *b, const edge *e) {
    uint64_t key = EDGE_MOST_CROSSINGS * e->axis + e->rank;
    for (int i = 3; i-- > 0;) key = key << GRID_BITS | ((uint32_t)b->corner.at[i] + e->at[i]);
    return key;
}

point brick_around(const polygon *p, int quadrant) {
    int axis = (int)(p->key >> (3 * GRID_BITS)) / EDGE_MOST_CROSSINGS;
    point corner;
    for (int i = 0; i < 3; i++) {
        int cell = (int)(p->key >> (i * GRID_BITS) & ((1U << GRID_BITS) - 1));
        cell -= i == NEXT[axis] ? BACK_U[quadrant] : i == AFTER_NEXT[axis] ? BACK_V[quadrant] : 0;
        corner.at[i] = (float)(cell - cell % BRICK_CELLS);
    }
    return corner;
}

static void add_polygon(contour *c, size_t index) {
    const crossing *x = &c->crossings[index];
    const edge *e = &c->brick->edges[index];
    if (x->ring[0] == x->ring[4] && x->ring[0] != NO_VERTEX) return; /* within a merged cube */
    polygon p = {.crossing = {grid_position(c->grid, c->brick->corner, x->at.position), x->at.normal},
                 .rising = e->rising,
                 .doubled = e->count > 1};
    memcpy(p.ring, x->ring, sizeof p.ring);
    if (polygon_is_whole(&p)) {
        soup_add_polygon(&c->out->soup, &p);
    } else {
        p.key = key_of(c->brick, e);
        c->out->seams.items[c->out->seams.count++] = p;
    }
}

bool brick_contour(const brick *b, const grid *g, patch *out) {
    /* A crossing is on four loops and four chords, each shared with another crossing at least, and has one centre. */
    size_t count = b->crossing_count;
    if (!count) return true;
    if (!HEAP_RESERVE(out->soup.vertices, 5 * count) ||
        !HEAP_RESERVE(out->soup.triangles, POLYGON_MOST_TRIANGLES * count) || !HEAP_RESERVE(out->seams, count))
        return false;
    for (int kind = 0; kind < QUESTION_KINDS; kind++)
        if (!HEAP_RESERVE(out->questions[kind], 2 * count)) return false;
    contour c = {b, g, out, malloc(count * sizeof(crossing)), {{0}}};
    if (!c.crossings) return false;
    memset(c.first, 0xFF, sizeof c.first);
    memset(c.crossings, 0xFF, count * sizeof(crossing));
    for (size_t i = 0; i < count; i++) {
        const edge *e = &b->edges[i];
        c.crossings[i].at = (vertex){bracket_point(&b->brackets[i], b->corner, b->roots[i].along), b->roots[i].normal};
        if (!e->rank) c.first[e->axis][corner_of(e)] = (uint16_t)i;
    }
    contour_merge(&c);
    for (size_t i = 0; i < count; i++) {
        for (int quadrant = 0; quadrant < 4; quadrant++)
            if (c.crossings[i].ring[2 * quadrant] == NO_VERTEX &&
                cube_holds_quadrant((int[3]){0}, BRICK_CELLS, &b->edges[i], quadrant))
                trace_loop(&c, (int)i, quadrant);
        add_polygon(&c, i);
    }
    free(c.crossings);
    return true;
}
