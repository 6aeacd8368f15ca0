/* Tells a surface with no inside from a very thin wall, which look the same to the survey's probes. */
#include "mesh/brick.h"

enum { WITNESSES = 4 };

/* The edge of one cell's length that passes most squarely through where a probe ended, if that is within the bounds. */
static bool find_edge_through(const grid *g, const field_probe *probe, suspect *out) {
    int axis = 0;
    for (int i = 0; i < 3; i++) {
        if (!(probe->end.at[i] > g->low.at[i] + g->cell && probe->end.at[i] < g->high.at[i] - g->cell)) return false;
        if (fabsf(probe->gradient.at[i]) > fabsf(probe->gradient.at[axis])) axis = i;
    }
    point place = point_scaled(point_minus(probe->end, g->origin), 1 / g->cell);
    *out = (suspect){point_along(place, AXES[axis], -0.5F), (float)axis};
    return fabsf(field_probe_gap(probe)) < 0.1F * g->cell;
}

bool mesher_finds_sheets(mesher *m) {
    if (!m->sampler->has_sheets || m->params->thickness > 0) return false;
    suspect *edges = NEW_ARRAY(m->arena, suspect, FIELD_PROBES);
    size_t count = 0, empty = 0;
    for (const field_probe *p = m->sampler->survey->probes; p < m->sampler->survey->probes + FIELD_PROBES; p++)
        count += p->sheet != 0 && find_edge_through(&m->grid, p, &edges[count]);
    wall_places *walls = NEW_ARRAY(m->arena, wall_places, count);
    sampler_run(m->sampler, m->find_walls, edges, count, walls);
    for (size_t i = 0; i < count; i++) empty += walls[i].along[0] == 0;
    /* Many probes end on the rim of a true wall, where an edge just misses it. */
    return empty >= WITNESSES && 10 * empty > 9 * count;
}
