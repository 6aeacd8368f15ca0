/* Chooses what to mesh and how finely: the bounds, the cell, and which side of an equation is solid. */
#include <float.h>

#include "mesh/mesher.h"

enum { DEFAULT_RESOLUTION = 256, ROUGH_RESOLUTION = 64, BOUNDARY_POINTS = 1024 };

/* A cell must be this many times the spacing of floats. */
static const float LEAST_CELL = 64 * FLT_EPSILON;

/* Merging moves the surface by about the lesser of these shares, of a cell and of the shape's longest side. */
static const float FLAT_FOR_CELL = 0.02F, FLAT_FOR_SHAPE = 2e-5F;

/* The share of its clipping shape's own surface that an equation's solid may show. */
static const float MOST_COVER = 0.7F;

/* Faces at round coordinates must not fall on the grid's planes, where the field's sign is a matter of rounding. */
static const float OFFSETS[] = {1.381966F, 1.414214F, 1.302776F};

typedef struct box {
    point low, high;
} box;

static float longest_side(box b) {
    point size = point_minus(b.high, b.low);
    return fmaxf(size.at[0], fmaxf(size.at[1], size.at[2]));
}

static point centre_of(box b) { return point_along(b.low, point_minus(b.high, b.low), 0.5F); }

static box grown(box b, float margin) {
    const point ones = {{1, 1, 1}};
    return (box){point_along(b.low, ones, -margin), point_along(b.high, ones, margin)};
}

static box overlap(box a, box b) {
    for (int i = 0; i < 3; i++) {
        a.low.at[i] = fmaxf(a.low.at[i], b.low.at[i]);
        a.high.at[i] = fminf(a.high.at[i], b.high.at[i]);
    }
    return a;
}

static box given_bounds(const mesher *m) {
    const float *b = m->params->bounds;
    return (box){{{b[0], b[1], b[2]}}, {{b[3], b[4], b[5]}}};
}

static void set_grid(mesher *m, box cut, box shape, float cell) {
    grid *g = &m->grid;
    *g = (grid){.low = cut.low, .high = cut.high, .cell = cell};
    g->flatness = fminf(FLAT_FOR_CELL, FLAT_FOR_SHAPE * longest_side(shape) / cell);
    for (int i = 0; i < 3; i++) {
        g->origin.at[i] = cut.low.at[i] - OFFSETS[i] * cell;
        g->cells[i] = (cut.high.at[i] - g->origin.at[i]) / cell + 1.1F;
        if (!(g->cells[i] < GRID_MOST_CELLS))
            arena_fail(m->arena, ZS_ERROR_USAGE, "a cell of %g is too small for a shape of this size", cell);
        float farthest = fmaxf(fabsf(cut.low.at[i]), fabsf(cut.high.at[i]));
        if (cell < LEAST_CELL * farthest)
            arena_fail(m->arena, ZS_ERROR_USAGE,
                       "floats are too coarse for a cell of %g at %g from the origin: move the shape nearer, or lower "
                       "--resolution",
                       cell, farthest);
    }
    program *p = m->sampler->program;
    program_set(p, "zsGridOrigin", &g->origin, 3);
    program_set_float(p, "zsCell", cell);
    program_set(p, "zsCutLow", &g->low, 3);
    program_set(p, "zsCutHigh", &g->high, 3);
}

static float cell_for(const mesher *m, box shape) {
    if (m->params->cell > 0) return m->params->cell;
    return longest_side(shape) / (float)(m->params->resolution ? m->params->resolution : DEFAULT_RESOLUTION);
}

/* The shares of a boundary on which the functions are negative. */
typedef struct cover {
    float field, equation;
} cover;

/* Of a box, or of the part of it within `radius` of the origin. */
static cover read_boundary(mesher *m, box b, float radius) {
    point points[BOUNDARY_POINTS], centre = centre_of(b), reach = point_minus(b.high, centre);
    for (int i = 0; i < BOUNDARY_POINTS; i++) {
        point way = point_on_sphere(point_spread(i));
        float largest = fmaxf(fabsf(way.at[0]), fmaxf(fabsf(way.at[1]), fabsf(way.at[2])));
        for (int k = 0; k < 3; k++) points[i].at[k] = centre.at[k] + reach.at[k] * way.at[k] / largest;
        points[i] = point_scaled(points[i], fminf(radius / point_length(points[i]), 1));
    }
    reading readings[BOUNDARY_POINTS];
    cover negative = {0};
    sampler_run(m->sampler, m->read_scene, points, BOUNDARY_POINTS, readings);
    for (const reading *r = readings; r < readings + BOUNDARY_POINTS; r++) {
        negative.field += (float)(r->field < 0) / BOUNDARY_POINTS;
        negative.equation += (float)(r->equation < 0) / BOUNDARY_POINTS;
    }
    return negative;
}

/* `rest` is around the parts that do end, or NULL. */
_Noreturn static void fail_endless(mesher *m, const box *rest) {
    text advice = {.arena = m->arena};
    text_printf(&advice, "choose a part with --bounds x0,y0,z0,x1,y1,z1");
    if (rest && longest_side(*rest) > 0) {
        double step = pow(10, floor(log10((double)longest_side(*rest) / 5)));
        text_printf(&advice, ". What has an end lies within --bounds ");
        for (int i = 0; i < 3; i++) text_printf(&advice, "%g,", step * floor(rest->low.at[i] / step - 0.5));
        for (int i = 0; i < 3; i++)
            text_printf(&advice, "%g%s", step * floor(rest->high.at[i] / step + 1.5), i < 2 ? "," : "");
    }
    arena_fail(m->arena, ZS_ERROR_SCENE, "the scene is endless, as a floor or a repetition is: %s", advice.chars);
}

static void look_at(mesher *m, box b) { sampler_look_at(m->sampler, centre_of(b), point_distance(b.low, b.high) / 2); }

/* Empty space costs next to nothing, so the grid reaches far past what the probes found. */
static void place_around_field(mesher *m) {
    sampler *s = m->sampler;
    field_extent extent;
    sampler_require(s, field_find_extent(s->survey, &s->frame, &extent, &s->error));
    box shape = grown((box){extent.low, extent.high}, m->params->thickness / 2);
    if (extent.endless) fail_endless(m, extent.found ? &shape : NULL);
    if (!extent.found || !(longest_side(shape) > 0))
        arena_fail(m->arena, ZS_ERROR_SCENE, "no surface was found: say where to look with --bounds x0,y0,z0,x1,y1,z1");
    box cut = grown(shape, longest_side(shape));
    look_at(m, shape);
    if (m->params->thickness == 0 && read_boundary(m, cut, INFINITY).field == 1) fail_endless(m, NULL);
    set_grid(m, cut, shape, cell_for(m, shape));
}

/* The box around the solid, from rough meshes of it. */
static box measure_roughly(mesher *m, box cut) {
    for (box shape = cut;;) {
        float cell = longest_side(shape) / ROUGH_RESOLUTION;
        set_grid(m, overlap(cut, grown(shape, 2 * cell)), shape, cell);
        mesher_extract(m);
        mesher_measure(m);
        if (!m->facts.pieces) return shape;
        const float *low = m->facts.low, *high = m->facts.high;
        shape = (box){{{low[0], low[1], low[2]}}, {{high[0], high[1], high[2]}}};
        if (longest_side(shape) > cell * ROUGH_RESOLUTION / 2) return shape;
    }
}

/* An equation has no inside of its own. The solid is its negative side, unless that would bury the surface, as the
 * outside of a closed one does. Returns a box around all of it. */
static box choose_equation_side(mesher *m) {
    reading scene;
    sampler_run(m->sampler, m->read_scene, &(point){{0}}, 1, &scene);
    /* A ball's own box would touch it, and make flat spots. */
    box whole = grown((box){{{0}}, {{0}}}, (scene.clip_is_box != 0 ? 1 : 1.05F) * scene.clip_size);
    if (!m->clipped) whole = given_bounds(m);
    float radius = m->clipped && scene.clip_is_box == 0 ? scene.clip_size : INFINITY;
    bool hidden = read_boundary(m, whole, radius).equation > MOST_COVER;
    program_set_float(m->sampler->program, "zsEquationSide", hidden ? -1 : 1);
    return whole;
}

static void place_around_equation(mesher *m, box whole) {
    look_at(m, whole);
    box shape = measure_roughly(m, whole);
    /* A very small shape cannot have the whole of the clipping shape for its grid. */
    float cell = cell_for(m, shape);
    set_grid(m, overlap(whole, grown(shape, cell * GRID_MOST_CELLS / 4)), shape, cell);
}

void mesher_place_grid(mesher *m) {
    program_set_float(m->sampler->program, "zsHalfThickness", m->params->thickness / 2);
    box equation = {{{0}}, {{0}}};
    if (program_has(m->sampler->program, "zsHasEquation")) equation = choose_equation_side(m);
    if (m->params->bounds) {
        look_at(m, given_bounds(m));
        set_grid(m, given_bounds(m), given_bounds(m), cell_for(m, given_bounds(m)));
    } else if (m->only_equation) {
        place_around_equation(m, equation);
    } else {
        place_around_field(m);
    }
}

void mesher_check_uncut(mesher *m) {
    if (m->params->bounds || m->only_equation) return;
    const grid *g = &m->grid;
    float margin = 1e-3F * longest_side((box){g->low, g->high});
    for (int i = 0; i < 3; i++)
        if (m->facts.low[i] < g->low.at[i] + margin || m->facts.high[i] > g->high.at[i] - margin) fail_endless(m, NULL);
}
