/* Finds the loops that take a union of many shapes, by `min`, a comparison or any blend.
 *
 * A shape is whatever a trip works out afresh and then compares with a carried value. Trials with chosen numbers tell
 * whether the loop treats them as a union does: a far one changes nothing, and a near one bounds the result. */
#include <math.h>

#include "pass/blend.h"
#include "pass/spread.h"
#include "shortcut/anatomy.h"

enum {
    MOST_GIVEN = BLEND_MOST_GIVEN, /* carried values, shapes and unknowns */
    TRIALS = 8,                    /* every setting of three switches */
};

static const float far = 1e4F;

typedef struct study {
    const anatomy *an;
    const ir_region *body;
    uint8_t **follows; /* by carried value that varies, then by id: whether a value depends on it */
    union_loop found;
    const ir_value *given[MOST_GIVEN]; /* the carried values, then the shapes, then the unknowns */
    ir_word words[MOST_GIVEN];
    uint32_t given_count, first_unknown;
    bool joined[MOST_GIVEN]; /* a shape, in some trial */
} study;

static bool varies(const study *s, const ir_value *v) { return s->an->varies[v->id]; }

/* The one carried value that `v` depends on; NONE; or SEVERAL. */
enum { NONE = -1, SEVERAL = -2 };
static int source_of(const study *s, const ir_value *v) {
    int source = NONE;
    for (uint32_t i = 0; i < s->body->param_count; i++)
        if (s->follows[i] && s->follows[i][v->id]) source = source == NONE ? (int)i : SEVERAL;
    return source;
}

static uint32_t place_of(const study *s, const ir_value *v) {
    uint32_t i = 0;
    while (i < s->given_count && s->given[i] != v) i++;
    return i;
}

static void add_shape(study *s, uint32_t param, const ir_value *shape) {
    arena *a = s->an->module->arena;
    if (place_of(s, shape) < s->given_count || s->given_count == MOST_GIVEN) return;
    s->given[s->given_count++] = shape;
    size_t g = 0;
    while (g < s->found.gatherers.count && s->found.gatherers.items[g].param != param) g++;
    if (g == s->found.gatherers.count) PUSH(a, s->found.gatherers, (gatherer){.param = param});
    PUSH(a, s->found.gatherers.items[g].shapes, shape);
}

static void find_shapes(study *s) {
    IR_EACH (inst, s->body) {
        ir_op op = inst->op;
        if (op != IR_MIN && op != IR_MAX && op != IR_FLT && op != IR_FLE && op != IR_FSUB) continue;
        for (int side = 0; side < 2; side++) {
            const ir_value *shape = inst->args[side];
            int source = source_of(s, inst->args[!side]);
            if (source >= 0 && s->body->params[source].type == IR_F32 && varies(s, shape) && shape->def &&
                shape->region == s->body && source_of(s, shape) == NONE)
                add_shape(s, (uint32_t)source, shape);
        }
    }
}

/* Whether `v` varies only through one carried value and the shapes. */
static bool is_made_of_shapes(const study *s, const ir_value *v, const ir_value *carried, bool *seen) {
    if (seen[v->id] || !varies(s, v)) return true;
    seen[v->id] = true;
    if (place_of(s, v) < s->given_count) return v->def || v == carried;
    const ir_inst *inst = v->def;
    if (!inst || v->region->depth < s->body->depth || !(ir_is_arithmetic(inst->op) || inst->op == IR_IF)) return false;
    for (uint32_t i = 0; i < ir_region_count(inst); i++)
        if (!is_made_of_shapes(s, inst->regions[i]->yields[v - inst->results], carried, seen)) return false;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (!is_made_of_shapes(s, inst->args[i], carried, seen)) return false;
    return true;
}

/* Trials cannot work out a switch, such as `i != 7` or `mode > 1.5`, nor whatever else varies and goes into a material,
 * so they choose these too. A distance's own steps are worked out. Returns false if there are too many. */
static bool add_unknowns(study *s, const ir_value *v, bool is_distance, bool *seen) {
    if (seen[v->id] || ir_is_const(v) || place_of(s, v) < s->given_count) return true;
    seen[v->id] = true;
    if (varies(s, v) ? !is_distance && source_of(s, v) == NONE : v->type == IR_BOOL) {
        if (s->given_count == MOST_GIVEN) return false;
        s->given[s->given_count++] = v;
        return true;
    }
    const ir_inst *inst = v->def;
    if (!inst || !(ir_is_arithmetic(inst->op) || inst->op == IR_IF)) return true;
    for (uint32_t i = 0; i < ir_region_count(inst); i++)
        if (!add_unknowns(s, inst->regions[i]->yields[v - inst->results], is_distance, seen)) return false;
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (!add_unknowns(s, inst->args[i], is_distance, seen)) return false;
    return true;
}

static bool find_unknowns(study *s) {
    bool *seen = NEW_ARRAY(s->an->module->arena, bool, s->an->field->value_count);
    s->first_unknown = s->given_count;
    for (size_t g = 0; g < s->found.gatherers.count; g++)
        if (!add_unknowns(s, s->body->yields[s->found.gatherers.items[g].param], true, seen)) return false;
    for (uint32_t i = 0; i < s->body->param_count; i++)
        if (s->follows[i] && !add_unknowns(s, s->body->yields[i], false, seen)) return false;
    return true;
}

/* --- Trials --- */

static void set_far(study *s, uint32_t seed) {
    for (uint32_t i = 0; i < s->body->param_count; i++) s->words[i] = blend_trial(s->given[i], NULL, NULL, 0, seed);
    for (uint32_t i = s->first_unknown, switches = 0; i < s->given_count; i++) {
        if (s->given[i]->type == IR_F32) s->words[i].f = (float)((seed + i) % 4) - 1.5F;
        else s->words[i].u = seed >> (switches++ % 3) & 1;
    }
    for (size_t g = 0; g < s->found.gatherers.count; g++) {
        const gatherer *one = &s->found.gatherers.items[g];
        for (size_t i = 0; i < one->shapes.count; i++) s->words[place_of(s, one->shapes.items[i])].f = one->sign * far;
    }
}

static ir_word next_of(const study *s, uint32_t param, uint32_t seed) {
    return blend_trial(s->body->yields[param], s->given, s->words, (int)s->given_count, seed);
}

static bool keeps(const study *s, uint32_t param, uint32_t seed) {
    ir_word next = next_of(s, param, seed), before = s->words[param];
    return next.u == before.u || (s->body->params[param].type == IR_F32 && fabsf(next.f - before.f) < 1e-6F);
}

static bool keeps_all(const study *s, uint32_t seed) {
    for (uint32_t i = 0; i < s->body->param_count; i++)
        if (s->follows[i] && !keeps(s, i, seed)) return false;
    return true;
}

/* Whether the next of each carried value, but the gatherer's own, is the same whatever it was. */
static bool replaces_others(study *s, const gatherer *g, uint32_t seed) {
    bool replaces = true;
    for (uint32_t i = 0; i < s->body->param_count; i++) {
        if (!s->follows[i] || i == g->param) continue;
        bool is_float = s->body->params[i].type == IR_F32;
        ir_word before = s->words[i], next = next_of(s, i, seed);
        s->words[i] = is_float ? (ir_word){.f = before.f + 1} : (ir_word){.u = before.u ^ 1};
        replaces &= is_float ? fabsf(next_of(s, i, seed).f - next.f) < 1e-4F : next_of(s, i, seed).u == next.u;
        for (uint32_t j = 0; j < s->body->param_count; j++)
            replaces &= j == i || j == g->param || !s->follows[j] || !s->follows[j][s->body->yields[i]->id];
        s->words[i] = before;
    }
    return replaces;
}

/* As a shape draws away, the result rises toward the carried value and is never above either. Or a switch
 * is off, and the shape changes nothing. */
static bool joins_as_a_union(study *s, gatherer *g, const ir_value *shape, uint32_t seed) {
    static const float gaps[] = {-30,   -3,    -1,   -0.3F, -0.1F, -0.01F, -1e-3F, -1e-4F, 1e-4F,
                                 1e-3F, 0.01F, 0.1F, 0.3F,  1,     3,      30,     300,    3000};
    const float slack = 1e-5F;
    set_far(s, seed);
    float carried = g->sign * s->words[g->param].f, last = -INFINITY;
    bool is_skipped = false;
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        s->words[place_of(s, shape)].f = g->sign * (carried + gaps[i]);
        float next = g->sign * next_of(s, g->param, seed).f;
        is_skipped |= i == 0 && next == carried;
        float plain = is_skipped ? carried : fminf(carried, carried + gaps[i]);
        if (!(next >= last - slack && next <= plain + slack)) return false;
        if (next == carried) s->found.gathers_all &= keeps_all(s, seed);
        else s->found.winner_takes_all &= replaces_others(s, g, seed);
        g->is_plain &= next == plain;
        if (next < plain - slack && gaps[i] > g->reach) g->reach = gaps[i];
        last = next;
    }
    bool ignores_far = keeps(s, g->param, seed);
    g->may_skip |= is_skipped;
    if (is_skipped) return ignores_far;
    s->joined[place_of(s, shape)] = true;

    /* However narrow a blend is, it shows here. */
    s->words[g->param].f = s->words[place_of(s, shape)].f = 0;
    g->is_plain &= next_of(s, g->param, seed).f == 0;
    s->words[g->param].f = FAR_SEED;
    s->words[place_of(s, shape)].f = 0.3F;
    g->starts_far &= fabsf(next_of(s, g->param, seed).f - 0.3F) < slack;
    return ignores_far;
}

static bool passes_trials(study *s) {
    bool *seen = NEW_ARRAY(s->an->module->arena, bool, s->an->field->value_count * s->found.gatherers.count);
    for (size_t i = 0; i < s->found.gatherers.count; i++, seen += s->an->field->value_count) {
        gatherer *g = &s->found.gatherers.items[i];
        if (!is_made_of_shapes(s, s->body->yields[g->param], &s->body->params[g->param], seen)) return false;
    }
    if (!find_unknowns(s)) return false;
    for (size_t i = 0; i < s->found.gatherers.count; i++) {
        gatherer *g = &s->found.gatherers.items[i];
        g->sign = 1;
        for (uint32_t trial = 0; trial < TRIALS && g->sign > 0; trial++) {
            set_far(s, trial);
            if (!keeps(s, g->param, trial)) g->sign = -1;
        }
    }
    for (size_t i = 0; i < s->found.gatherers.count; i++) {
        gatherer *g = &s->found.gatherers.items[i];
        g->is_plain = g->starts_far = g->sign > 0;
        for (uint32_t trial = 0; trial < TRIALS * g->shapes.count; trial++)
            if (!joins_as_a_union(s, g, g->shapes.items[trial / TRIALS], trial)) return false;
    }
    for (uint32_t i = s->body->param_count; i < s->first_unknown; i++)
        if (!s->joined[i]) return false;
    return true;
}

/* --- The loop's form --- */

static bool follow_carried(study *s) {
    const ir_module *m = s->an->module;
    for (uint32_t i = 0; i < s->body->param_count; i++) {
        const ir_value *param = s->given[s->given_count++] = &s->body->params[i];
        if (!varies(s, param)) {
            if (!field_is_counter(s->found.loop, i)) return false;
            continue;
        }
        s->follows[i] = NEW_ARRAY(m->arena, uint8_t, s->an->field->value_count);
        s->follows[i][param->id] = 1;
        spread_marks(&(spread){.values = s->follows[i], .control = true}, s->an->field);
    }
    return true;
}

/* A distance that depends on another carried value, such as a sum of weights, needs every trip. */
static bool distance_needs_gatherers_alone(const study *s) {
    for (uint32_t i = 0; i < s->body->param_count; i++) {
        bool gathers = false;
        for (size_t g = 0; g < s->found.gatherers.count; g++) gathers |= s->found.gatherers.items[g].param == i;
        if (!gathers && s->follows[i] && s->follows[i][s->an->field->body->yields[0]->id]) return false;
    }
    return true;
}

/* Marches take the distance alone, so materials do not count. */
static double distance_work(const study *s) {
    tally t = field_tally(s->an, s->body);
    for (size_t g = 0; g < s->found.gatherers.count; g++)
        field_add_work(s->body->yields[s->found.gatherers.items[g].param], &t);
    return t.work * s->found.trips;
}

bool field_find_unions(anatomy *an, uint32_t fewest_trips, double least_work) {
    arena *a = an->module->arena;
    uint32_t offset = 0;
    an->loops.count = 0;
    IR_EACH (inst, an->field->body) {
        counted_loop count = field_count(a, inst);
        if (count.trips < fewest_trips || inst->arg_count > MOST_GIVEN / 2) continue;
        study s = {
            .an = an,
            .body = inst->regions[0],
            .follows = NEW_ARRAY(a, uint8_t *, inst->arg_count),
            .found = {
                .loop = inst, .trips = count.trips, .gathers_all = true, .winner_takes_all = true, .offset = offset}};
        if (!follow_carried(&s)) continue;
        find_shapes(&s);
        if (!s.found.gatherers.count || distance_work(&s) < least_work || !passes_trials(&s)) continue;
        if (!s.found.gathers_all && !distance_needs_gatherers_alone(&s)) continue;
        PUSH(a, an->loops, s.found);
        offset += 1 + 2 * (uint32_t)s.found.gatherers.count;
    }
    return an->loops.count;
}
