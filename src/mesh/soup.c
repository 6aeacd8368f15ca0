/* Growing a soup, and cutting polygons into triangles. */
#include "mesh/soup.h"

#include <stdlib.h>
#include <string.h>

bool heap_reserve(void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity && *capacity) return true;
    size_t room = needed + needed / 2 + 16;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    if (!(memory = reallocarray(memory, room, size))) return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = room;
    return true;
}

void *heap_trim(void *items, size_t bytes) {
    void *shorter = realloc(items, bytes);
    return shorter ? shorter : items;
}

void soup_release(soup *s) {
    free(s->vertices.items);
    free(s->triangles.items);
    *s = (soup){0};
}

static void add_triangle(soup *s, uint32_t a, uint32_t b, uint32_t c) {
    s->triangles.items[s->triangles.count++] = (triangle){{a, b, c}};
}

static float lesser(float a, float b) { return a < b ? a : b; }

/* Takes the diagonal whose worse triangle is better. */
static void add_quad(soup *s, const uint32_t *ring, point normal) {
    point a = s->vertices.items[ring[0]].position, b = s->vertices.items[ring[1]].position;
    point c = s->vertices.items[ring[2]].position, d = s->vertices.items[ring[3]].position;
    int from = lesser(triangle_fitness(a, b, c, normal), triangle_fitness(a, c, d, normal)) <
               lesser(triangle_fitness(b, c, d, normal), triangle_fitness(b, d, a, normal));
    add_triangle(s, ring[from], ring[from + 1], ring[from + 2]);
    add_triangle(s, ring[from], ring[from + 2], ring[(from + 3) % 4]);
}

void soup_add_polygon(soup *s, const polygon *p) {
    uint32_t ring[8];
    int count = 0;
    bool plain = !p->doubled;
    for (int i = 0; i < 8; i++) {
        int place = p->rising ? i : 7 - i;
        if (p->ring[place] == NO_VERTEX || (count && p->ring[place] == ring[count - 1])) continue;
        ring[count++] = p->ring[place];
        plain &= place % 2 == 0;
    }
    if (count > 1 && ring[0] == ring[count - 1]) count--;
    if (plain) {
        if (count == 4) add_quad(s, ring, p->crossing.normal);
        if (count == 3) add_triangle(s, ring[0], ring[1], ring[2]);
        return;
    }

    /* A diagonal of such a polygon might be an edge of the mesh already. */
    uint32_t centre = (uint32_t)s->vertices.count++;
    s->vertices.items[centre] = p->crossing;
    for (int i = 0; i < count; i++) add_triangle(s, centre, ring[i], ring[(i + 1) % count]);
}
