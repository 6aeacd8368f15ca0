/* Takes bricks through the kernels and the contouring a batch at a time, and sews their patches together. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "mesh/brick.h"

enum {
    PATCH_BRICKS = 16,
    BATCH_PATCHES = 128,
    BATCH_BRICKS = PATCH_BRICKS * BATCH_PATCHES,
    BRICK_MANY_TRIANGLES = 1000,
    BYTES_PER_TRIANGLE = 64, /* at the peak, with its share of the vertices */
};

typedef struct extraction {
    mesher *mesher;
    size_t brick_count, patch_count, crossing_count;
    brick bricks[BATCH_BRICKS];
    uint32_t rows[BATCH_BRICKS][BRICK_ROWS];
    HEAP(suspect) suspects;
    HEAP(wall_places) walls;
    HEAP(edge) edges;
    HEAP(bracket) brackets;
    HEAP(root) roots;
    HEAP(vertex) points;
    HEAP(uint32_t) colors;

    patch patches[BATCH_PATCHES];
    struct {
        size_t vertex, triangle, seam;
    } starts[BATCH_PATCHES]; /* where each goes in the whole */
    HEAP(polygon) seams;     /* still open */
    HEAP(uint32_t) slots;
    void (*step)(brick *b);
} extraction;

/* Leaves it empty, so that it may be released again. */
static void release(void *object) {
    extraction *x = object;
    void *heaps[] = {x->suspects.items, x->walls.items,  x->edges.items, x->brackets.items, x->roots.items,
                     x->points.items,   x->colors.items, x->seams.items, x->slots.items};
    for (size_t i = 0; i < COUNT_OF(heaps); i++) free(heaps[i]);
    for (patch *p = x->patches; p < x->patches + BATCH_PATCHES; p++) {
        soup_release(&p->soup);
        free(p->seams.items);
        for (int kind = 0; kind < QUESTION_KINDS; kind++) free(p->questions[kind].items);
    }
    memset(x, 0, sizeof *x);
}

static void need(const extraction *x, bool reserved) {
    if (!reserved) arena_fail(x->mesher->arena, ZS_ERROR_MEMORY, "out of memory");
}

static bool step_bricks(void *data, size_t index, int thread __attribute__((unused))) {
    extraction *x = data;
    for (size_t i = index * PATCH_BRICKS; i < MIN((index + 1) * PATCH_BRICKS, x->brick_count); i++)
        x->step(&x->bricks[i]);
    return true;
}

static void for_each_brick(extraction *x, void (*step)(brick *b)) {
    x->step = step;
    mesher_run(x->mesher, x->patch_count, step_bricks, x);
}

static void find_walls(extraction *x) {
    for_each_brick(x, brick_count_suspects);
    size_t total = 0;
    for (size_t i = 0; i < x->brick_count; i++) total += x->bricks[i].suspect_count;
    need(x, HEAP_RESERVE(x->suspects, total) && HEAP_RESERVE(x->walls, total));
    for (size_t i = 0, first = 0; i < x->brick_count; first += x->bricks[i++].suspect_count) {
        x->bricks[i].suspects = x->suspects.items + first;
        x->bricks[i].walls = x->walls.items + first;
    }
    for_each_brick(x, brick_list_suspects);
    sampler_run(x->mesher->sampler, x->mesher->find_walls, x->suspects.items, total, x->walls.items);
}

static void find_crossings(extraction *x) {
    for_each_brick(x, brick_count_crossings);
    size_t total = 0;
    for (size_t i = 0; i < x->brick_count; i++) total += x->bricks[i].crossing_count;
    x->crossing_count = total;
    need(x, HEAP_RESERVE(x->edges, total) && HEAP_RESERVE(x->brackets, total) && HEAP_RESERVE(x->roots, total));
    for (size_t i = 0, first = 0; i < x->brick_count; first += x->bricks[i++].crossing_count) {
        x->bricks[i].edges = x->edges.items + first;
        x->bricks[i].brackets = x->brackets.items + first;
        x->bricks[i].roots = x->roots.items + first;
    }
    for_each_brick(x, brick_list_crossings);
    sampler_run(x->mesher->sampler, x->mesher->find_crossing, x->brackets.items, total, x->roots.items);
}

static bool locate_crossings(void *data, size_t index, int thread __attribute__((unused))) {
    const extraction *x = data;
    size_t end = x->crossing_count * (index + 1) / x->patch_count;
    for (size_t i = x->crossing_count * index / x->patch_count; i < end; i++) {
        const bracket *b = &x->brackets.items[i];
        point offset = bracket_point(b, b->inside, x->roots.items[i].along);
        x->points.items[i] = (vertex){grid_position(&x->mesher->grid, b->inside, offset), x->roots.items[i].normal};
    }
    return true;
}

/* So that cells are not merged across a pattern. */
static void color_crossings(extraction *x) {
    mesher *m = x->mesher;
    need(x, HEAP_RESERVE(x->points, x->crossing_count) && HEAP_RESERVE(x->colors, x->crossing_count));
    mesher_run(m, x->patch_count, locate_crossings, x);
    sampler_run(m->sampler, m->find_color, x->points.items, x->crossing_count, x->colors.items);
    for (brick *b = x->bricks; b < x->bricks + x->brick_count; b++)
        b->colors = x->colors.items + (b->roots - x->roots.items);
}

static bool contour_patch(void *data, size_t index, int thread __attribute__((unused))) {
    extraction *x = data;
    patch p = x->patches[index]; /* a copy, since neighbours share cache lines */
    p.soup.vertices.count = p.soup.triangles.count = p.seams.count = 0;
    for (int kind = 0; kind < QUESTION_KINDS; kind++) p.questions[kind].count = 0;
    bool ok = true;
    for (size_t i = index * PATCH_BRICKS; ok && i < MIN((index + 1) * PATCH_BRICKS, x->brick_count); i++)
        ok = brick_contour(&x->bricks[i], &x->mesher->grid, &p);
    x->patches[index] = p;
    return ok;
}

/* The kernel answers with a root. Where that is at the first end, the vertex stays as it is. */
static void answer_questions(extraction *x, question_kind kind, sampler_kernel kernel) {
    size_t total = 0;
    for (size_t i = 0; i < x->patch_count; i++) total += x->patches[i].questions[kind].count;
    need(x, HEAP_RESERVE(x->brackets, total) && HEAP_RESERVE(x->roots, total));
    bracket *next = x->brackets.items;
    for (const patch *p = x->patches; p < x->patches + x->patch_count; p++)
        for (size_t i = 0; i < p->questions[kind].count; i++) *next++ = p->questions[kind].items[i].ends;
    sampler_run(x->mesher->sampler, kernel, x->brackets.items, total, x->roots.items);

    const root *found = x->roots.items;
    for (const patch *p = x->patches; p < x->patches + x->patch_count; p++)
        for (size_t i = 0; i < p->questions[kind].count; i++, found++) {
            if (found->along == 0) continue;
            const question *q = &p->questions[kind].items[i];
            vertex *v = &p->soup.vertices.items[q->vertex];
            point offset = bracket_point(&q->ends, q->ends.inside, found->along);
            v->position = grid_position(&x->mesher->grid, q->ends.inside, offset);
            if (kind == QUESTION_RIM) v->normal = found->normal;
        }
}

static bool copy_patch(void *data, size_t index, int thread __attribute__((unused))) {
    const extraction *x = data;
    const patch *p = &x->patches[index];
    const soup *whole = &x->mesher->soup;
    uint32_t shift = (uint32_t)x->starts[index].vertex;
    for (size_t i = 0; i < p->soup.vertices.count; i++) whole->vertices.items[shift + i] = p->soup.vertices.items[i];
    triangle *triangles = whole->triangles.items + x->starts[index].triangle;
    for (size_t i = 0; i < p->soup.triangles.count; i++)
        for (int k = 0; k < 3; k++) triangles[i].corners[k] = p->soup.triangles.items[i].corners[k] + shift;
    for (size_t i = 0; i < p->seams.count; i++) {
        polygon *seam = &x->seams.items[x->starts[index].seam + i];
        *seam = p->seams.items[i];
        for (int k = 0; k < 8; k++) seam->ring[k] += seam->ring[k] == NO_VERTEX ? 0 : shift;
    }
    return true;
}

/* Running out of memory ends a process with no message, so stop short of that. */
static double most_triangles(void) {
    double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return fmin(memory / BYTES_PER_TRIANGLE, UINT32_MAX / 4);
}

static void check_size(const extraction *x, double triangles) {
    if (triangles > most_triangles())
        arena_fail(
            x->mesher->arena, ZS_ERROR_MEMORY,
            "the mesh would have over %.0f million triangles, and %.0f million fit: lower --resolution, or narrow "
            "--bounds",
            floor(triangles / 1e6), floor(most_triangles() / 1e6));
}

static void gather_patches(extraction *x) {
    soup *whole = &x->mesher->soup;
    for (size_t i = 0; i < x->patch_count; i++) {
        x->starts[i].vertex = whole->vertices.count;
        x->starts[i].triangle = whole->triangles.count;
        x->starts[i].seam = x->seams.count;
        whole->vertices.count += x->patches[i].soup.vertices.count;
        whole->triangles.count += x->patches[i].soup.triangles.count;
        x->seams.count += x->patches[i].seams.count;
    }
    check_size(x, (double)whole->triangles.count);
    need(x, HEAP_RESERVE(whole->vertices, x->seams.count) && HEAP_RESERVE(x->seams, 0) &&
                HEAP_RESERVE(whole->triangles, POLYGON_MOST_TRIANGLES * x->seams.count));
    mesher_run(x->mesher, x->patch_count, copy_patch, x);
}

/* Joins the parts of each polygon that lies in several bricks, and keeps those that still lack some. */
static void sew(extraction *x) {
    int bits = 4;
    while ((size_t)1 << bits < 2 * x->seams.count) bits++;
    size_t size = (size_t)1 << bits, kept = 0;
    need(x, HEAP_RESERVE(x->slots, size));
    uint32_t *slots = memset(x->slots.items, 0, size * sizeof *slots); /* each holds a place plus 1 */
    polygon *seams = x->seams.items;
    for (size_t i = 0; i < x->seams.count; i++) {
        size_t slot = hash_word(seams[i].key) >> (64 - bits);
        while (slots[slot] && seams[slots[slot] - 1].key != seams[i].key) slot = (slot + 1) & (size - 1);
        if (slots[slot]) {
            polygon *known = &seams[slots[slot] - 1];
            for (int k = 0; k < 8; k++) known->ring[k] = MIN(known->ring[k], seams[i].ring[k]);
        } else {
            seams[kept] = seams[i];
            slots[slot] = (uint32_t)++kept;
        }
    }
    x->seams.count = 0;
    for (size_t i = 0; i < kept; i++) {
        if (polygon_is_whole(&seams[i])) soup_add_polygon(&x->mesher->soup, &seams[i]);
        else seams[x->seams.count++] = seams[i];
    }
}

static void run_batch(extraction *x, const point *corners, size_t count) {
    mesher *m = x->mesher;
    x->brick_count = count;
    x->patch_count = (count + PATCH_BRICKS - 1) / PATCH_BRICKS;
    for (size_t i = 0; i < count; i++) x->bricks[i] = (brick){.corner = corners[i], .rows = x->rows[i]};
    sampler_run(m->sampler, m->sample_row, corners, count, x->rows);
    find_walls(x);
    find_crossings(x);
    if (!m->params->colorless) color_crossings(x);
    mesher_run(m, x->patch_count, contour_patch, x);
    answer_questions(x, QUESTION_RIM, m->find_crossing);
    answer_questions(x, QUESTION_CORNER, m->test_corner);
    gather_patches(x);
    sew(x);
}

static int compare_corners(const void *a, const void *b) {
    const point *p = a, *q = b;
    for (int i = 0; i < 3; i++)
        if (p->at[i] != q->at[i]) return p->at[i] < q->at[i] ? -1 : 1;
    return 0;
}

/* An open seam leads to a brick that was wrongly taken for empty. */
static block_list missing_bricks(const extraction *x) {
    block_list missing = {0};
    for (size_t i = 0; i < x->seams.count; i++)
        for (int quadrant = 0; quadrant < 4; quadrant++)
            if (x->seams.items[i].ring[2 * quadrant] == NO_VERTEX)
                PUSH(x->mesher->arena, missing, brick_around(&x->seams.items[i], quadrant));
    if (!missing.count) return missing;
    qsort(missing.items, missing.count, sizeof(point), compare_corners);
    size_t kept = 1;
    for (size_t i = 1; i < missing.count; i++)
        if (compare_corners(&missing.items[i], &missing.items[kept - 1])) missing.items[kept++] = missing.items[i];
    missing.count = kept;
    return missing;
}

/* One batch from all over the surface tells whether the whole can fit, long before it would be full. */
static void foresee_size(extraction *x, block_list bricks) {
    if (bricks.count < BATCH_BRICKS || (double)bricks.count * BRICK_MANY_TRIANGLES < most_triangles()) return;
    point *sample = NEW_ARRAY(x->mesher->arena, point, BATCH_BRICKS);
    for (size_t i = 0; i < BATCH_BRICKS; i++) sample[i] = bricks.items[i * bricks.count / BATCH_BRICKS];
    soup *whole = &x->mesher->soup;
    run_batch(x, sample, BATCH_BRICKS);
    check_size(x, (double)whole->triangles.count * (double)bricks.count / BATCH_BRICKS);
    whole->vertices.count = whole->triangles.count = x->seams.count = 0;
}

void mesher_extract(mesher *m) {
    extraction *x = NEW(m->arena, extraction);
    x->mesher = m;
    arena_defer(m->arena, release, x);
    m->soup.vertices.count = m->soup.triangles.count = 0;
    mesher_report(m, 0);

    const float *cells = m->grid.cells;
    double unvisited = 1;
    for (int i = 0; i < 3; i++) unvisited *= ceil((double)cells[i] / BRICK_CELLS);
    block_list bricks = mesher_find_bricks(m);
    foresee_size(x, bricks);
    for (int round = 0; bricks.count; round++, bricks = missing_bricks(x)) {
        /* Only bricks that disagreed about an edge could be asked for twice. */
        if ((unvisited -= (double)bricks.count) < 0)
            arena_fail(m->arena, ZS_ERROR_DEVICE, "the device gave two values for the field at one point");
        for (size_t first = 0; first < bricks.count; first += BATCH_BRICKS) {
            mesher_report(m, round ? 1 : (double)first / (double)bricks.count);
            run_batch(x, bricks.items + first, MIN(BATCH_BRICKS, bricks.count - first));
        }
    }
    release(x);
}
