/* Least squares over tangent planes, which finds edges and corners (Kobbelt and others, 2001). */
#include "mesh/place.h"

/* Normals within this cosine of their mean are those of a smooth patch. */
static const float SMOOTH = 0.996F;

/* A direction counts if the planes fix it this well, next to the best. */
static const float FIRM = 0.003F;

/* A sharp edge often passes just outside a cell that both its faces cross. In cells from the centre. */
static const float REACH = 1.5F;

/* Planes that miss their best point by this many cells are those of a rough surface, with no corner to find. */
static const float ROUGH = 0.15F;

typedef struct eigen {
    float values[3];
    point vectors[3];
} eigen;

static void rotate(point *a, point *b, float cosine, float sine) {
    point old = *a;
    *a = point_along(point_scaled(old, cosine), *b, -sine);
    *b = point_along(point_scaled(*b, cosine), old, sine);
}

/* Jacobi's method, for a symmetric matrix. */
static eigen decompose(float m[3][3]) {
    eigen e = {.vectors = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
    for (int turn = 0; turn < 12; turn++) {
        int p = turn % 3, q = (p + 1) % 3, r = (p + 2) % 3;
        if (fabsf(m[p][q]) < 1e-7F) continue;
        float ratio = (m[q][q] - m[p][p]) / (2 * m[p][q]);
        float tangent = copysignf(1, ratio) / (fabsf(ratio) + sqrtf(ratio * ratio + 1));
        float cosine = 1 / sqrtf(tangent * tangent + 1), sine = tangent * cosine, rp = m[r][p], rq = m[r][q];
        m[p][p] -= tangent * m[p][q];
        m[q][q] += tangent * m[p][q];
        m[p][q] = m[q][p] = 0;
        m[r][p] = m[p][r] = cosine * rp - sine * rq;
        m[r][q] = m[q][r] = sine * rp + cosine * rq;
        rotate(&e.vectors[p], &e.vectors[q], cosine, sine);
    }
    for (int i = 0; i < 3; i++) e.values[i] = m[i][i];
    return e;
}

static bool is_within_reach(point p, point centre) {
    point away = point_minus(p, centre);
    return fabsf(away.at[0]) < REACH && fabsf(away.at[1]) < REACH && fabsf(away.at[2]) < REACH;
}

/* Moves from the mean along the firmest direction, then the next, for as long as that stays within reach. */
static point fit_planes(const vertex *crossings, int count, point mean, point centre) {
    float m[3][3] = {0};
    point pull = {{0}};
    for (const vertex *c = crossings; c < crossings + count; c++) {
        for (int i = 0; i < 9; i++) m[i / 3][i % 3] += c->normal.at[i / 3] * c->normal.at[i % 3];
        pull = point_along(pull, c->normal, point_dot(c->normal, point_minus(c->position, mean)));
    }
    eigen e = decompose(m);
    float least = FIRM * fmaxf(e.values[0], fmaxf(e.values[1], e.values[2]));
    point best = mean;
    for (int rank = 0; rank < 3; rank++) {
        int i = e.values[1] > e.values[0];
        if (e.values[2] > e.values[i]) i = 2;
        if (!(e.values[i] > least)) break;
        point moved = point_along(best, e.vectors[i], point_dot(e.vectors[i], pull) / e.values[i]);
        if (!is_within_reach(moved, centre)) break;
        /* Several cells find the same corner, and each stops just short of it. */
        best = rank < 2 ? moved : point_along(moved, point_minus(mean, moved), 1e-3F);
        e.values[i] = 0;
    }
    for (const vertex *c = crossings; c < crossings + count; c++)
        if (fabsf(point_dot(c->normal, point_minus(c->position, best))) > ROUGH) return mean;
    return best;
}

placement place_vertex(const vertex *crossings, int count, point centre) {
    point sum = {{0}}, normals = {{0}};
    for (int i = 0; i < count; i++) {
        sum = point_along(sum, crossings[i].position, 1);
        normals = point_along(normals, crossings[i].normal, 1);
    }
    point mean = point_scaled(sum, 1 / (float)count), normal = point_unit_or(normals, crossings[0].normal);
    point inward = place_off_edges(mean, centre);
    float rise = 0;
    for (int i = 0; i < count; i++) {
        if (point_dot(crossings[i].normal, normal) < SMOOTH)
            return (placement){{fit_planes(crossings, count, inward, centre), normal}, inward, true};
        rise += point_dot(crossings[i].normal, point_minus(crossings[i].position, mean));
    }
    /* A parabola is halfway between its chord and the meeting of its tangents. */
    return (placement){{point_along(mean, normal, 0.5F * rise / (float)count), normal}, mean, false};
}
