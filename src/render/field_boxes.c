/* Finds the box around each part of a field, from the cones of glsl/render/boxes.glsl. */
#include "render/field_shortcuts.h"

enum { CONE_COLUMNS = 48 /* ZS_CONE_COLUMNS */, CONE_ROWS = 8, CONES = CONE_COLUMNS * CONE_ROWS };

/* A reach beyond this is the kernel's word for none. */
static const float ENDLESS = 1e29F;

/* No part that is worth a box understates its distance by more. */
static const float MOST_SLACK = 30;

/* One cone's report, word for word. Places are counted from the centre. */
typedef struct cone {
    point stop;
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
    uint32_t kernel, count;
    scratch *buffer;
    cone cones[SHORTCUT_MOST_PARTS][CONES];
    box boxes[SHORTCUT_MOST_PARTS];
    uint32_t endless, doubted;
    float reach;
};

field_boxes *field_boxes_new(arena *a, field_survey *s, const shortcuts *found) {
    field_boxes *b = NEW(a, field_boxes);
    b->survey = s;
    b->count = found->part_count;
    b->buffer = scratch_new(a, s->device);
    b->kernel = program_add_kernel(s->program, "zsSurveyBoxes");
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
    point centre;
    for (int axis = 0; axis < 3; axis++) {
        float ends[FIELD_PROBES / 2];
        int count = 0;
        for (int i = FIELD_PROBES / 2; i < FIELD_PROBES; i++) {
            float end = b->survey->probes[i].end.at[axis];
            if (field_probe_block(i) % b->count == part && isfinite(end) && count < 64) ends[count++] = end;
        }
        centre.at[axis] = field_median(ends, count, otherwise.at[axis]);
    }
    return centre;
}

/* How far a point lies outside a box, along the worst axis. */
static float outside(point p, point low, point high) {
    float most = 0;
    for (int i = 0; i < 3; i++) most = MAX(most, MAX(low.at[i] - p.at[i], p.at[i] - high.at[i]));
    return most;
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
    fitted->slack = 1;
    for (const cone *c = cones; c < cones + CONES; c++) {
        float away = outside(c->sample, low, high);
        if (away > 0 && !(away < MOST_SLACK * c->distance)) return 0;
        if (away > 0) fitted->slack = MAX(fitted->slack, away / c->distance);
    }
    fitted->half = point_scaled(point_along(high, low, -1), 0.5F);
    fitted->centre = point_along(fitted->centre, point_along(low, fitted->half, 1), 1);
    fitted->radius = point_length(fitted->half);
    return reach;
}

bool field_survey_boxes(field_boxes *b, const zs_frame *frame, const field_framing *framing, const field_slope *slope,
                        zs_error *error) {
    field_survey *s = b->survey;
    size_t words = b->count * sizeof b->cones[0] / sizeof(float);
    device_buffer *buffer = scratch_reserve(b->buffer, words, error);
    if (!buffer) return false;
    for (uint32_t i = 0; i < b->count; i++) b->boxes[i] = (box){.centre = find_centre(b, i, framing->target)};
    field_survey_aim(s, frame, framing, slope);
    field_use_boxes(b, s->program);
    program_bind(s->program, "zsCones", buffer);
    if (!field_survey_run(s, frame, b->kernel, (zs_rect){0, 0, CONE_COLUMNS, CONE_ROWS * (int)b->count}, error) ||
        !s->device->ops->read(s->device, buffer, 0, words, b->cones, error))
        return false;

    b->endless = b->doubted = 0;
    b->reach = INFINITY;
    for (uint32_t i = 0; i < b->count; i++) {
        uint32_t bit = 1U << (SHORTCUT_FIRST_PART + i);
        float reach = fit_box(b->cones[i], &b->boxes[i]);
        if (reach == 0) {
            b->endless |= bit;
        } else if (reach < ENDLESS) {
            b->doubted |= bit;
            b->reach = MIN(b->reach, reach);
        }
    }
    return true;
}
