/* The automatic camera. Probes fall onto the surface from every scale. Those that land very far away show what is
 * endless, and the rest, less those on the endless parts, outline the shape. */
#include "render/field_survey.h"

enum {
    DESCENTS = 40,
    ROUNDS = 3,                     /* the first searches every scale, and the others look around what it found */
    PLANE_TESTS = FIELD_PROBES / 4, /* four probes each */
    FEWEST = 4,                     /* points that make a shape */
};

static const float NEAREST = 1e-5F, FARTHEST = 1e7F; /* the first round's distances from the origin */
static const float ENDLESS = 2e5F;                   /* a surface this far away is taken to have no end */
static const float SLOPE = 0.3153F;                  /* tan(35 / 2 degrees) */
static const float WIDE_SLOPE = 0.5206F;             /* 55 degrees, for what cannot be fitted in */
static const float MARGIN = 1.3F;

typedef struct box {
    point low, high;
} box;

static const box EMPTY = {{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};

static void box_add(box *b, point p) {
    for (int i = 0; i < 3; i++) {
        b->low.at[i] = fminf(b->low.at[i], p.at[i]);
        b->high.at[i] = fmaxf(b->high.at[i], p.at[i]);
    }
}

static point box_centre(box b) { return point_scaled(point_along(b.low, b.high, 1), 0.5F); }

typedef struct landing {
    point at, normal;
    float fall; /* how far its probe came */
} landing;

typedef struct outline {
    bool endless;
    bool solid_far;      /* space is solid, far away in every direction */
    box slab;            /* around the endless parts */
    bool on_low_face[3]; /* much of them is a plane on that side of it */
    bool thin[3];        /* the axes along which that is bounded */
    float gap;           /* the size of the gaps in a lattice that fills space, or 0 */
    float nearest;       /* from the origin to any surface */
    int count;
    point points[ROUNDS * FIELD_PROBES]; /* on the rest */
    box bounds;
} outline;

zs_frame field_time_zero(const zs_frame *frame) {
    return (zs_frame){.width = 960,
                      .height = 540,
                      .region = {0, 0, 960, 540},
                      .fps = 30,
                      .settings = frame->settings,
                      .setting_count = frame->setting_count,
                      .progress = frame->progress,
                      .user = frame->user};
}

static int gather_landings(const field_survey *s, landing *landings) {
    int count = 0;
    for (int i = 0; i < FIELD_PROBES; i++) {
        const field_probe *probe = &s->probes[i];
        float away = point_length(probe->end);
        if (away < 100 * FARTHEST && fabsf(field_probe_gap(probe)) < 1e-3F * away)
            landings[count++] =
                (landing){probe->end, point_unit(probe->gradient), point_distance(probe->end, s->starts[i])};
    }
    return count;
}

/* A landing may be a small angle off the surface, which far away swells a slab. So measure it again from nearer by. */
static void narrow_slab(box *slab, int axis, const landing *landings, int count) {
    for (bool narrower = true; narrower;) {
        float thickness = slab->high.at[axis] - slab->low.at[axis];
        box ring = EMPTY;
        int inside = 0;
        for (int i = 0; i < count; i++) {
            float away = point_length(landings[i].at);
            if (away <= 2 * thickness || away > 20 * thickness) continue;
            box_add(&ring, landings[i].at);
            inside++;
        }
        narrower = inside >= 8 * FEWEST && ring.high.at[axis] - ring.low.at[axis] < 0.5F * thickness;
        if (narrower) slab->low.at[axis] = ring.low.at[axis], slab->high.at[axis] = ring.high.at[axis];
    }
}

static void find_endless_parts(outline *o, const landing *landings, int count) {
    int far = 0;
    o->slab = EMPTY;
    o->nearest = INFINITY;
    for (int i = 0; i < count; i++) {
        float away = point_length(landings[i].at);
        o->nearest = fminf(o->nearest, away);
        if (away < ENDLESS) continue;
        box_add(&o->slab, landings[i].at);
        far++;
    }
    o->endless = far >= FEWEST;
    for (int i = 0; i < 3; i++) o->thin[i] = fmaxf(-o->slab.low.at[i], o->slab.high.at[i]) < ENDLESS / 4;

    for (int axis = 0; axis < 3; axis++) {
        if (o->endless && o->thin[axis]) narrow_slab(&o->slab, axis, landings, count);
        float low = o->slab.low.at[axis], margin = 1e-5F * fmaxf(fabsf(low), o->slab.high.at[axis] - low) + 1e-12F;
        int flat = 0;
        for (int i = 0; i < count; i++)
            flat += point_length(landings[i].at) >= ENDLESS && landings[i].at.at[axis] - low <= margin;
        o->on_low_face[axis] = flat > far / 4;
    }

    float gaps[FIELD_PROBES];
    int near = 0;
    for (int i = 0; i < count; i++)
        if (landings[i].fall > 0 && landings[i].fall < 1e-2F * point_length(landings[i].at))
            gaps[near++] = landings[i].fall;
    o->gap = o->endless && near > FIELD_PROBES / 8 ? field_median(gaps, near, 0) : 0;
}

static bool is_solid_far_away(const field_survey *s) {
    for (int i = 0; i < FIELD_PROBES; i++)
        if (point_length(s->starts[i]) > ENDLESS && !(s->probes[i].first < 0)) return false;
    return true;
}

static bool is_in_slab(const outline *o, point p) {
    for (int i = 0; i < 3; i++) {
        float low = o->slab.low.at[i], high = o->slab.high.at[i];
        float margin = 0.25F * (high - low) + 1e-2F * point_length(p);
        if (o->thin[i] && (p.at[i] < low - margin || p.at[i] > high + margin)) return false;
    }
    return o->thin[0] || o->thin[1] || o->thin[2];
}

static float plane_test_reach(const landing *l) { return 64 * (point_length(l->at) + l->fall); }

/* Drops the landings on planes, of any tilt: there the surface goes on along at least one of four tangents. */
static bool drop_planes(field_survey *s, const zs_frame *frame, landing *landings, int *count, zs_error *error) {
    int kept = 0;
    for (int first = 0; first < *count; first += PLANE_TESTS) {
        int batch = MIN(PLANE_TESTS, *count - first);
        for (int i = 0; i < batch; i++) {
            const landing *l = &landings[first + i];
            point tangent = point_unit(point_cross(l->normal, (point){{0.48F, 0.6F, 0.64F}}));
            for (int turn = 0; turn < 4; turn++, tangent = point_cross(l->normal, tangent))
                s->starts[4 * i + turn] = point_along(l->at, tangent, plane_test_reach(l));
        }
        if (!field_survey_from(s, frame, 4 * batch, 0, error)) return false;
        for (int i = 0; i < batch; i++) {
            const landing *l = &landings[first + i];
            bool flat = false;
            for (int turn = 0; turn < 4; turn++)
                flat |= fabsf(field_probe_gap(&s->probes[4 * i + turn])) < 2e-5F * plane_test_reach(l);
            if (!flat) landings[kept++] = *l;
        }
    }
    *count = kept;
    return true;
}

static void scatter(field_survey *s, const outline *o, int round) {
    for (int i = 0; i < FIELD_PROBES; i++) {
        point dice = point_spread(round * FIELD_PROBES + i), direction = point_on_sphere(dice);
        if (round == 0) {
            s->starts[i] = point_scaled(direction, NEAREST * powf(FARTHEST / NEAREST, dice.at[2]));
        } else {
            float size = point_distance(o->bounds.low, o->bounds.high);
            s->starts[i] = point_along(box_centre(o->bounds), direction, size * exp2f(5 * dice.at[2] - 2));
        }
    }
}

static bool trace_outline(field_survey *s, const zs_frame *frame, outline *o, zs_error *error) {
    o->bounds = EMPTY;
    for (int round = 0; round < ROUNDS && (round == 0 || o->count >= FEWEST); round++) {
        scatter(s, o, round);
        if (!field_survey_from(s, frame, FIELD_PROBES, DESCENTS, error)) return false;
        landing landings[FIELD_PROBES];
        int count = gather_landings(s, landings), kept = 0;
        if (round == 0) {
            find_endless_parts(o, landings, count);
            o->solid_far = is_solid_far_away(s);
        }
        if (o->gap > 0) return true;

        for (int i = 0; i < count; i++)
            if (!o->endless || !is_in_slab(o, landings[i].at)) landings[kept++] = landings[i];
        if (o->endless && !drop_planes(s, frame, landings, &kept, error)) return false;
        for (int i = 0; i < kept; i++) {
            if (point_length(landings[i].at) >= ENDLESS) continue;
            o->points[o->count++] = landings[i].at;
            box_add(&o->bounds, landings[i].at);
        }
    }
    return true;
}

static float radius_around(const outline *o, point centre) {
    float radius = 0;
    for (int i = 0; i < o->count; i++) radius = fmaxf(radius, point_distance(o->points[i], centre));
    return radius;
}

static void aim_at_shape(const outline *o, int up, field_framing *framing) {
    point centre = box_centre(o->bounds);
    if (point_length(centre) > 3.5F * radius_around(o, centre)) framing->target = centre;
    framing->radius = radius_around(o, framing->target);
    framing->floor = o->bounds.low.at[up];
}

/* Endless parts that follow no axis and are not flat cannot be told from the rest, which then has no end either. */
static bool is_oblique(const outline *o) {
    if (!o->endless || o->gap > 0 || o->thin[0] || o->thin[1] || o->thin[2]) return false;
    return o->count < FEWEST || radius_around(o, (point){{0}}) > ENDLESS / 2;
}

/* With nothing but endless parts, show a few of their features. */
static void aim_at_endless(const outline *o, int up, field_framing *framing) {
    float thickness = 0;
    for (int i = 0; o->endless && i < 3; i++) {
        if (!o->thin[i]) continue;
        thickness = fmaxf(thickness, o->slab.high.at[i] - o->slab.low.at[i]);
        framing->target.at[i] = fminf(fmaxf(0, o->slab.low.at[i]), o->slab.high.at[i]);
    }
    float offset = point_length(framing->target);
    framing->radius = o->gap > 0 ? 8 * o->gap : thickness > 1e-3F * offset ? 2 * thickness : offset;
    if (o->gap > 0 || thickness > 1e-3F * offset) framing->haze = (o->gap > 0 ? 15 : 40) * framing->radius;
    if (is_oblique(o)) framing->radius = o->nearest > 10 * NEAREST ? 3 * o->nearest : 3;
    if (!(framing->radius > NEAREST)) framing->radius = 1;
    if (o->endless) framing->slope = WIDE_SLOPE;
    framing->floor = o->endless && o->thin[up] ? o->slab.low.at[up] : -framing->radius;
}

/* The first is three quarters on and a little above, at the distance that fits the shape in. Later ones stray
 * further from that, for when it is inside a solid: a lattice, say, or the walls of a room. */
static point candidate_eye(const field_framing *framing, int index, bool z_up) {
    point dice = point_spread(index);
    float stray = (float)index / FIELD_PROBES, reach = MARGIN * framing->radius * hypotf(1, 1 / framing->slope);
    float around = 0.55F + 6.3F * stray * (dice.at[0] - 0.5F), above = 0.38F + 2.3F * stray * (dice.at[1] - 0.5F);
    reach *= exp2f(sqrtf(stray) * (1 - 6 * dice.at[2]));
    float x = cosf(above) * sinf(around), y = sinf(above), z = cosf(above) * cosf(around);
    return point_along(framing->target, z_up ? (point){{x, -z, y}} : (point){{x, y, z}}, reach);
}

static bool place_eye(field_survey *s, const zs_frame *frame, bool z_up, field_framing *framing, zs_error *error) {
    for (int i = 0; i < FIELD_PROBES; i++) s->starts[i] = candidate_eye(framing, i, z_up);
    if (!field_survey_from(s, frame, FIELD_PROBES, 0, error)) return false;
    float best = 0;
    framing->eye = s->starts[0];
    for (int i = 0; i < FIELD_PROBES; i++) {
        float room = s->probes[i].value > 0 ? fminf(field_probe_gap(&s->probes[i]), 0.25F * framing->radius) : 0;
        float score = room * exp2f(-8 * (float)i / FIELD_PROBES);
        if (score <= best) continue;
        best = score;
        framing->eye = s->starts[i];
    }
    return true;
}

bool field_find_framing(field_survey *s, const zs_frame *frame, bool z_up, field_framing *framing, zs_error *error) {
    zs_frame start = field_time_zero(frame);
    outline o = {0};
    if (!trace_outline(s, &start, &o, error)) return false;
    int up = z_up ? 2 : 1;
    *framing = (field_framing){.slope = o.solid_far ? WIDE_SLOPE : SLOPE, .enclosed = o.solid_far || o.gap > 0};
    if (o.count >= FEWEST && !is_oblique(&o)) aim_at_shape(&o, up, framing);
    if (!(framing->radius > 0)) aim_at_endless(&o, up, framing);
    framing->ground = o.endless && o.thin[up] && o.on_low_face[up] ? o.slab.low.at[up] : FIELD_FAR_BELOW;
    return place_eye(s, &start, z_up, framing, error);
}

bool field_find_extent(field_survey *s, const zs_frame *frame, field_extent *extent, zs_error *error) {
    outline o = {0};
    if (!trace_outline(s, frame, &o, error)) return false;
    *extent = (field_extent){o.bounds.low, o.bounds.high, o.count >= FEWEST, o.endless};
    return true;
}

bool field_check_framing(field_survey *s, const zs_frame *frame, const field_framing *framing, bool *outside,
                         zs_error *error) {
    zs_frame start = field_time_zero(frame);
    s->starts[0] = framing->eye;
    if (!field_survey_from(s, &start, 1, 0, error)) return false;
    *outside = s->probes[0].value > 0;
    return true;
}
