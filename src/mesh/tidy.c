/* The passes over a whole mesh: parting its vertices, finding its pieces, and measuring it. */
#include <stdlib.h>
#include <string.h>

#include "mesh/mesher.h"

enum {
    LATTICE_BITS = 22, /* two fewer than a float's */
    LOOKAHEAD = 16,
    SPECK_TRIANGLES = 8, /* those of something that only one edge of the grid passes through */
};

static void *heap_array(mesher *m, size_t count, size_t size) {
    void *items = calloc(count + 1, size);
    if (!items) arena_fail(m->arena, ZS_ERROR_MEMORY, "out of memory");
    return items;
}

static uint64_t hash_point(const point *p) {
    uint32_t words[3];
    memcpy(words, p, sizeof words);
    return hash_word(hash_word((uint64_t)words[0] << 32 | words[1]) + words[2]);
}

static bool is_same_point(point a, point b) { return a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2]; }

static float farthest_coordinate(const soup *s) {
    float farthest = 0;
    for (size_t i = 0; i < s->vertices.count; i++)
        for (int k = 0; k < 3; k++) farthest = MAX(farthest, fabsf(s->vertices.items[i].position.at[k]));
    return farthest;
}

/* STL knows a vertex only by its position, and neighbouring cells often find the very same corner. */
void mesher_separate(mesher *m) {
    vertex *vertices = m->soup.vertices.items;
    size_t count = m->soup.vertices.count;
    int exponent, bits = 4;
    frexpf(farthest_coordinate(&m->soup), &exponent);
    /* Adding this rounds a double to a multiple of the step. */
    const double step = ldexp(1, exponent - LATTICE_BITS), rounder = step * 0x1.8p52;
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < 3; k++)
            vertices[i].position.at[k] = (float)(vertices[i].position.at[k] + rounder - rounder);

    while ((size_t)1 << bits < 2 * count) bits++;
    size_t mask = ((size_t)1 << bits) - 1;
    uint32_t *slots = heap_array(m, mask + 1, sizeof *slots); /* each holds a vertex plus 1, under bits of its hash */
    uint32_t tag_mask = ~(uint32_t)(mask >> 1 | (mask + 1) >> 1);
    for (size_t i = 0, nudges = 0; i < count;) {
        if (i + LOOKAHEAD < count)
            __builtin_prefetch(&slots[hash_point(&vertices[i + LOOKAHEAD].position) >> (64 - bits)]);
        point *p = &vertices[i].position;
        uint64_t hash = hash_point(p);
        uint32_t tag = (uint32_t)hash & tag_mask;
        size_t slot = hash >> (64 - bits);
        while (slots[slot] && ((slots[slot] & tag_mask) != tag ||
                               !is_same_point(vertices[(slots[slot] & ~tag_mask) - 1].position, *p)))
            slot = (slot + 1) & mask;
        if (slots[slot]) {
            int axis = (int)(nudges++ % 3);
            p->at[axis] -= copysignf((float)step, vertices[i].normal.at[axis]);
        } else {
            slots[slot] = tag | (uint32_t)++i;
        }
    }
    free(slots);
}

static uint32_t find_root(uint32_t *parents, uint32_t v) {
    while (parents[v] != v) v = parents[v] = parents[parents[v]];
    return v;
}

/* Gives each vertex the number of its connected part, and returns how many there are. */
static uint32_t label_parts(const soup *s, uint32_t *labels) {
    for (size_t i = 0; i < s->vertices.count; i++) labels[i] = (uint32_t)i;
    for (size_t i = 0; i < s->triangles.count; i++) {
        const uint32_t *corners = s->triangles.items[i].corners;
        uint32_t a = find_root(labels, corners[0]), b = find_root(labels, corners[1]),
                 c = find_root(labels, corners[2]);
        labels[a] = labels[b] = labels[c] = MIN(a, MIN(b, c));
    }
    /* A parent comes before its children, so it has its number already. */
    uint32_t count = 0;
    for (size_t i = 0; i < s->vertices.count; i++) labels[i] = labels[i] == i ? count++ : labels[labels[i]];
    return count;
}

typedef struct part {
    size_t triangles;
    double volume, area;
    point origin; /* one of its vertices, so that the volume is not the difference of large numbers */
} part;

static void measure_parts(const soup *s, const uint32_t *labels, part *parts) {
    for (size_t i = 0; i < s->triangles.count; i++) {
        const uint32_t *corners = s->triangles.items[i].corners;
        point a = s->vertices.items[corners[0]].position;
        point cross = triangle_cross(a, s->vertices.items[corners[1]].position, s->vertices.items[corners[2]].position);
        part *p = &parts[labels[corners[0]]];
        if (!p->triangles++) p->origin = a;
        double x = cross.at[0], y = cross.at[1], z = cross.at[2];
        point away = point_minus(a, p->origin);
        p->volume += (x * away.at[0] + y * away.at[1] + z * away.at[2]) * (1.0 / 6);
        p->area += sqrt(x * x + y * y + z * z) / 2;
    }
}

/* Keeps the parts that still have triangles. It overwrites the labels. */
static void compact(mesher *m, uint32_t *labels, const part *parts) {
    soup *s = &m->soup;
    size_t kept = 0;
    for (size_t i = 0; i < s->vertices.count; i++) {
        labels[i] = parts[labels[i]].triangles ? (uint32_t)kept++ : NO_VERTEX;
        if (labels[i] == NO_VERTEX) continue;
        s->vertices.items[labels[i]] = s->vertices.items[i];
        if (m->colors) m->colors[labels[i]] = m->colors[i];
    }
    s->vertices.count = kept;
    kept = 0;
    for (size_t i = 0; i < s->triangles.count; i++) {
        const uint32_t *corners = s->triangles.items[i].corners;
        triangle moved = {{labels[corners[0]], labels[corners[1]], labels[corners[2]]}};
        if (moved.corners[0] != NO_VERTEX) s->triangles.items[kept++] = moved;
    }
    s->triangles.count = kept;
}

static void find_box(const soup *s, zs_mesh *facts) {
    point low = {{INFINITY, INFINITY, INFINITY}}, high = point_scaled(low, -1);
    for (size_t i = 0; i < s->vertices.count; i++)
        for (int k = 0; k < 3; k++) {
            low.at[k] = MIN(low.at[k], s->vertices.items[i].position.at[k]);
            high.at[k] = MAX(high.at[k], s->vertices.items[i].position.at[k]);
        }
    memcpy(facts->low, &low, sizeof low);
    memcpy(facts->high, &high, sizeof high);
}

void mesher_measure(mesher *m) {
    uint32_t *labels = NEW_ARRAY(m->arena, uint32_t, m->soup.vertices.count);
    uint32_t count = label_parts(&m->soup, labels);
    part *parts = NEW_ARRAY(m->arena, part, count);
    measure_parts(&m->soup, labels, parts);

    zs_mesh *facts = &m->facts;
    *facts = (zs_mesh){.cell = m->grid.cell};
    for (part *p = parts; p < parts + count; p++) {
        if (p->triangles && p->triangles <= SPECK_TRIANGLES && !m->simplified) {
            facts->specks++;
            p->triangles = 0;
        }
        if (!p->triangles) continue;
        facts->volume += p->volume;
        facts->area += p->area;
        *(p->volume < 0 ? &facts->cavities : &facts->pieces) += 1;
    }
    if (facts->pieces + facts->cavities < count) compact(m, labels, parts);
    find_box(&m->soup, facts);
}
