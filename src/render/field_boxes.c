/* Finds the box around each part of a field, from the cones and columns of glsl/render/boxes.glsl. */
#include "render/field_shortcuts.h"

enum { CONE_COLUMNS = 48 /* ZS_CONE_COLUMNS */, CONE_ROWS = 8, CONES = CONE_COLUMNS * CONE_ROWS };
enum { CENTRE_SAMPLES = 21 };
enum { FACES = 6, FACE_COLUMNS = 16 /* ZS_FACE_COLUMNS */ };

/* A reach beyond this is the kernel's word for none. */
static const float ENDLESS = 1e29F;

/* No part that is worth a box understates its distance by more. */
static const float MOST_SLACK = 30;

/* One cone's report, word for word. */
typedef struct cone {
    point stop;  /* from the centre */
    float depth; /* of that */
    point sample;
    float distance; /* of the part from that, by its own measure */
    float reach;    /* from the eye, within which the cone is empty beyond its stop */
} cone;

/* An entry of zsBoxes. */
typedef struct box {
    point centre;
    float slack;
    point half;
    float radius;
} box;

struct field_boxes {
    field_survey *survey;
    uint32_t cone_kernel, column_kernel, count;
    scratch *cone_buffer, *column_buffer;
    cone cones[SHORTCUT_MOST_PARTS][CONES];
    float fronts[SHORTCUT_MOST_PARTS][FACES][FACE_COLUMNS * FACE_COLUMNS];
    box boxes[SHORTCUT_MOST_PARTS];
    uint32_t endless, doubted;
    float reach;
};

field_boxes *field_boxes_new(arena *a, field_survey *s, const shortcuts *found) {
    field_boxes *b = NEW(a, field_boxes);
    b->survey = s;
    b->count = found->part_count;
    b->cone_buffer = scratch_new(a, s->device);
    b->column_buffer = scratch_new(a, s->device);
    b->cone_kernel = program_add_kernel(s->program, "zsSurveyBoxes");
    b->column_kernel = program_add_rare_kernel(s->program, "zsTrimBoxes");
    return b;
}

void field_use_boxes(const field_boxes *b, program *p) {
    program_set(p, "zsBoxes", b->boxes, sizeof b->boxes / (sizeof(float)));
    program_set_int(p, "zsEndlessParts", (int32_t)b->endless);
    program_set_int(p, "zsDoubtedParts", (int32_t)b->doubted);
    program_set_float(p, "zsBoxReach", b->reach);
}

/* Any centre gives a true box, and one among the part's own points gives a tight one. */
static point find_centre(const field_boxes *b, uint32_t part, point otherwise) {
    float ends[3][CENTRE_SAMPLES];
    int count = 0;
    for (int i = FIELD_PROBES / 2; i < FIELD_PROBES && count < CENTRE_SAMPLES; i++) {
        point end = b->survey->probes[i].end;
        if (field_probe_block(i) % b->count != part || !isfinite(point_length(end))) continue;
        for (int axis = 0; axis < 3; axis++) ends[axis][count] = end.at[axis];
        count++;
    }
    point centre;
    for (int axis = 0; axis < 3; axis++) centre.at[axis] = field_median(ends[axis], count, otherwise.at[axis]);
    return centre;
}

/* The corners are counted from its centre so far. */
static void set_corners(box *b, point low, point high) {
    b->half = point_scaled(point_along(high, low, -1), 0.5F);
    b->centre = point_along(b->centre, point_along(low, b->half, 1), 1);
    b->radius = point_length(b->half);
}

/* Returns the reach from the eye within which it holds, or 0. */
static float fit_box(const cone *cones, box *fitted) {
    point low = {{0}}, high = {{0}};
    float reach = INFINITY;
    for (const cone *c = cones; c < cones + CONES; c++) {
        if (!(c->reach > 0 && c->depth < ENDLESS)) return 0;
        reach = MIN(reach, c->reach);
        for (int i = 0; i < 3; i++) {
            /* A cone ends in a square, flat across the axis that it runs along. */
            float spread = fabsf(c->stop.at[i]) == c->depth ? 0 : c->depth / CONE_ROWS;
            low.at[i] = MIN(low.at[i], c->stop.at[i] - spread);
            high.at[i] = MAX(high.at[i], c->stop.at[i] + spread);
        }
    }
    set_corners(fitted, low, high);
    return reach;
}

/* A cube's shortest side is 0.58 of its diagonal. Trimming one saves less than a launch costs a GPU. */
static bool is_flat(const box *b) { return MIN(b->half.at[0], MIN(b->half.at[1], b->half.at[2])) < 0.45F * b->radius; }

static void trim_box(const float (*fronts)[FACE_COLUMNS * FACE_COLUMNS], box *trimmed) {
    float depths[FACES];
    for (int face = 0; face < FACES; face++) {
        depths[face] = -INFINITY;
        for (size_t i = 0; i < COUNT_OF(*fronts); i++) depths[face] = MAX(depths[face], fronts[face][i]);
    }
    /* Faces that have crossed hold nothing, but the part may still dim a light that passes near. */
    point low = {{-depths[1], -depths[3], -depths[5]}}, high = {{depths[0], depths[2], depths[4]}};
    for (int i = 0; i < 3; i++)
        if (low.at[i] > high.at[i]) return;
    set_corners(trimmed, low, high);
}

/* False if the part's distance grows too slowly away from its box. */
static bool find_slack(const cone *cones, box *b) {
    b->slack = 1;
    for (const cone *c = cones; c < cones + CONES; c++) {
        float away = 0;
        for (int i = 0; i < 3; i++) away = MAX(away, fabsf(c->sample.at[i] - b->centre.at[i]) - b->half.at[i]);
        if (away > 0 && !(away < MOST_SLACK * c->distance)) return false;
        if (away > 0) b->slack = MAX(b->slack, away / c->distance);
    }
    return true;
}

/* One of the two kernels, and where its answers go. */
typedef struct sweep {
    uint32_t kernel;
    const char *resource;
    scratch *buffer;
    int columns, rows; /* for each part, as is the size */
    size_t size;
    void *answers;
} sweep;

static bool run_sweep(field_boxes *b, const zs_frame *frame, sweep w, zs_error *error) {
    field_survey *s = b->survey;
    size_t words = b->count * w.size / sizeof(float);
    device_buffer *buffer = program_bind_scratch(s->program, w.resource, w.buffer, words, error);
    field_use_boxes(b, s->program);
    return buffer && field_survey_run(s, frame, w.kernel, (zs_rect){0, 0, w.columns, w.rows * (int)b->count}, error) &&
           s->device->ops->read(s->device, buffer, 0, words, w.answers, error);
}

bool field_survey_boxes(field_boxes *b, const zs_frame *frame, const field_framing *framing, const field_slope *slope,
                        zs_error *error) {
    for (uint32_t i = 0; i < b->count; i++) b->boxes[i] = (box){.centre = find_centre(b, i, framing->target)};
    field_survey_aim(b->survey, frame, framing, slope);
    sweep cones = {b->cone_kernel, "zsCones", b->cone_buffer, CONE_COLUMNS, CONE_ROWS, sizeof *b->cones, b->cones};
    if (!run_sweep(b, frame, cones, error)) return false;

    b->endless = b->doubted = 0;
    b->reach = INFINITY;
    bool any_flat = false;
    for (uint32_t i = 0; i < b->count; i++) {
        float reach = fit_box(b->cones[i], &b->boxes[i]);
        any_flat |= reach > 0 && is_flat(&b->boxes[i]);
        if (reach == 0) {
            b->endless |= shortcut_part_bit(i);
        } else if (reach < ENDLESS) {
            b->doubted |= shortcut_part_bit(i);
            b->reach = MIN(b->reach, reach);
        }
    }

    sweep columns = {b->column_kernel, "zsColumns",       b->column_buffer, FACES * FACE_COLUMNS,
                     FACE_COLUMNS,     sizeof *b->fronts, b->fronts};
    if (any_flat && !run_sweep(b, frame, columns, error)) return false;
    for (uint32_t i = 0; i < b->count; i++) {
        if (b->endless & shortcut_part_bit(i)) continue;
        if (any_flat) trim_box(b->fronts[i], &b->boxes[i]);
        if (!find_slack(b->cones[i], &b->boxes[i])) b->endless |= shortcut_part_bit(i);
    }
    return true;
}
