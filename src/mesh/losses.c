/* Notices what the grid missed: wires finer than a cell, and surfaces with no inside. The survey's probes fall onto
 * those as onto anything else, and so end far from every triangle. */
#include "mesh/mesher.h"

enum { WITNESSES = 4, VOXELS = 128, MARGIN = 2, SIDE = VOXELS + 2 * MARGIN + 1 };

/* Which parts of the mesh's box have triangles. */
typedef struct occupancy {
    point origin;
    float per_length;
    bool filled[SIDE][SIDE][SIDE];
} occupancy;

static inline float voxel_of(const occupancy *o, float coordinate, int axis) {
    return (coordinate - o->origin.at[axis]) * o->per_length + MARGIN;
}

static void fill(occupancy *o, const soup *s, const triangle *t) {
    int low[3], high[3];
    for (int i = 0; i < 3; i++) {
        float a = s->vertices.items[t->corners[0]].position.at[i], b = s->vertices.items[t->corners[1]].position.at[i];
        float c = s->vertices.items[t->corners[2]].position.at[i];
        low[i] = (int)voxel_of(o, MIN(a, MIN(b, c)), i);
        high[i] = (int)voxel_of(o, MAX(a, MAX(b, c)), i);
    }
    for (int x = low[0]; x <= high[0]; x++)
        for (int y = low[1]; y <= high[1]; y++)
            for (int z = low[2]; z <= high[2]; z++) o->filled[x][y][z] = true;
}

static bool is_near_mesh(const occupancy *o, point p) {
    int at[3];
    for (int i = 0; i < 3; i++) {
        float place = voxel_of(o, p.at[i], i);
        if (!(place >= 1 && place < SIDE - 1)) return false;
        at[i] = (int)place - 1;
    }
    for (int i = 0; i < 27; i++)
        if (o->filled[at[0] + i % 3][at[1] + i / 3 % 3][at[2] + i / 9]) return true;
    return false;
}

static bool is_on_wanted_surface(const grid *g, const field_probe *probe) {
    for (int i = 0; i < 3; i++)
        if (!(probe->end.at[i] > g->low.at[i] + g->cell && probe->end.at[i] < g->high.at[i] - g->cell)) return false;
    return probe->guard == 0 && point_length(probe->gradient) > 0 && fabsf(field_probe_gap(probe)) < 0.02F * g->cell;
}

bool mesher_finds_losses(mesher *m) {
    const field_survey *survey = m->sampler->survey;
    if (!survey) return false;
    occupancy *o = NEW(m->arena, occupancy);
    float voxel = fmaxf(1.5F * m->grid.cell, m->params->thickness);
    for (int i = 0; i < 3; i++) {
        o->origin.at[i] = m->facts.low[i];
        voxel = fmaxf(voxel, (m->facts.high[i] - m->facts.low[i]) / VOXELS);
    }
    o->per_length = 1 / voxel;
    for (size_t i = 0; i < m->soup.triangles.count; i++) fill(o, &m->soup, &m->soup.triangles.items[i]);

    /* A field may be zero within a solid too, as where two touch. A true surface has space in front of it. */
    point *fronts = NEW_ARRAY(m->arena, point, FIELD_PROBES);
    size_t count = 0, lost = 0;
    for (const field_probe *p = survey->probes; p < survey->probes + FIELD_PROBES; p++)
        if (is_on_wanted_surface(&m->grid, p) && !is_near_mesh(o, p->end))
            fronts[count++] = point_along(p->end, point_unit(p->gradient), m->grid.cell);
    reading *readings = NEW_ARRAY(m->arena, reading, count);
    sampler_run(m->sampler, m->read_scene, fronts, count, readings);
    for (size_t i = 0; i < count; i++) lost += readings[i].field > 0;
    return lost >= WITNESSES;
}
