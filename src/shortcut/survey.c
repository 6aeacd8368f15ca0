/* Builds the function that fills in a cell: the range of each union loop there, and the trips that can matter.
 *
 * A shape cannot matter if, wherever the point is in the cell, some other is so much nearer that joining it would
 * change nothing. In a chain of blends a shape can still nudge one that nudges the nearest, so it is dropped only at
 * twice that gap. */
#include "pass/pass.h"
#include "shortcut/anatomy.h"

static const float margin = 2;

/* Some shapes' lower bounds stay loose however small a cell is, as at the seams of a polar repetition. So a cell is not
 * cut up if its upper bound is this many of its sides. */
static const float far_sides = 8;

/* Smaller cells cannot save much on a list this short. */
enum { SHORT_LIST = 8 };

typedef struct surveyor {
    const anatomy *an;
    ir_value *cell, *parent, *far, *refine;
    const union_loop *u;
    ir_value **nearest; /* by gatherer: as far as its nearest shape can be */
} surveyor;

/* The ends of a value's range, with the one that is nearer to winning first. */
static ir_value *end_of(ir_rewriter *r, const ir_value *v, float sign, bool near) {
    return &field_bounds(r->b, ir_mapped(r, v))[near != (sign > 0)];
}

static ir_value *nearer(ir_builder *b, float sign, ir_value *x, ir_value *y) {
    return ir_apply(b, sign > 0 ? IR_MIN : IR_MAX, (ir_value *[]){x, y});
}

/* Copies the loop's body, with `carried` for one gatherer and, unless it is NULL, `shapes` for its shapes. Returns the
 * gatherer's next value. */
static ir_value *run_trip(ir_rewriter *r, const surveyor *s, const gatherer *g, ir_value *carried, ir_value **shapes) {
    const ir_region *body = s->u->loop->regions[0];
    for (uint32_t i = 0; i < body->param_count; i++)
        if (s->an->varies[body->params[i].id])
            r->map[body->params[i].id] = ir_const(r->b, body->params[i].type, (ir_word){0});
    r->map[body->params[g->param].id] = carried;
    IR_EACH (inst, body) {
        if (inst->op != IR_EXIT_IF) ir_copy_inst(r, inst);
        for (size_t i = 0; shapes && i < g->shapes.count; i++)
            if (g->shapes.items[i]->def == inst) r->map[g->shapes.items[i]->id] = shapes[i];
    }
    return ir_mapped(r, body->yields[g->param]);
}

/* One end of the range of each of a gatherer's shapes on this trip. */
static ir_value **shape_ends(ir_rewriter *r, const surveyor *s, const gatherer *g, bool near) {
    ir_value **ends = NEW_ARRAY(r->b->module->arena, ir_value *, g->shapes.count);
    run_trip(r, s, g, ir_float(r->b, 0), NULL);
    for (size_t i = 0; i < g->shapes.count; i++) ends[i] = end_of(r, g->shapes.items[i], g->sign, near);
    return ends;
}

/* Whether the trip matters when its shapes are at their nearest, or else at their farthest. NaN matters. */
static ir_value *matters(ir_rewriter *r, const surveyor *s, bool near, float leeway) {
    ir_builder *b = r->b;
    ir_value *any = ir_bool(b, false);
    for (size_t i = 0; i < s->u->gatherers.count; i++) {
        const gatherer *g = &s->u->gatherers.items[i];
        ir_value **ends = shape_ends(r, s, g, near), *nearest = s->nearest[i], *sign = ir_float(b, g->sign);
        for (size_t n = 0; n < g->shapes.count; n++) {
            ir_value *gap = IR(b, FSUB, ends[n], nearest);
            any = IR(b, OR, any, IR(b, NOT, IR(b, FLT, ir_float(b, 0), IR(b, FMUL, gap, sign))));
            ends[n] = IR(b, FMA, gap, ir_float(b, 1 / leeway), nearest);
        }
        any = IR(b, OR, any, IR(b, NOT, IR(b, FEQ, run_trip(r, s, g, nearest, ends), nearest)));
    }
    return any;
}

static ir_value *count_if(ir_builder *b, ir_value *count, ir_value *condition) {
    return IR(b, IADD, count, IR(b, SELECT, condition, ir_int(b, 1), ir_int(b, 0)));
}

/* Both passes over a list carry the last entry of the new list and its place. The first then carries two bounds for
 * each gatherer; the second, counts of the trips that may matter and of those that matter all over the cell. */
enum { ENTRY, PLACE, BOUNDS };
enum { KEPT = BOUNDS, CERTAIN, TALLIES };

static void extend_list(ir_builder *b, trip_state t, ir_value *kept) {
    ir_value *own = field_entry_of(b, t.trip), **tally = t.carried;
    ir_value *is_new = IR(b, NOT, field_same_group(b, own, tally[ENTRY]));
    tally[ENTRY] = IR(b, SELECT, kept, IR(b, SELECT, is_new, own, IR(b, IOR, own, tally[ENTRY])), tally[ENTRY]);
    tally[PLACE] = count_if(b, tally[PLACE], IR(b, AND, kept, is_new));
}

/* The bounds are the union of the shapes at their nearest, and the nearest of them at their farthest. Judged by the
 * latter so far, and with more margin, more trips matter than will in the end: so their entries are room enough. */
static void bound_trip(ir_rewriter *r, trip_state t, void *data) {
    const surveyor *s = data;
    for (size_t i = 0; i < s->u->gatherers.count; i++) {
        const gatherer *g = &s->u->gatherers.items[i];
        ir_value **bounds = t.carried + BOUNDS + 2 * i, **farthest = shape_ends(r, s, g, false);
        s->nearest[i] = bounds[1];
        for (size_t n = 0; n < g->shapes.count; n++) bounds[1] = nearer(r->b, g->sign, bounds[1], farthest[n]);
        /* A shape that the trip skips hides no other. */
        if (g->may_skip) bounds[1] = nearer(r->b, -g->sign, bounds[1], run_trip(r, s, g, s->nearest[i], farthest));
        bounds[0] = run_trip(r, s, g, bounds[0], shape_ends(r, s, g, true));
    }
    extend_list(r->b, t, matters(r, s, true, 1.1F * margin));
}

static void store_entry(ir_builder *b, ir_value *condition, ir_value *place, ir_value *entry) {
    ir_if(b, IR(b, AND, condition, IR(b, ILT, ir_int(b, 0), entry)));
    ir_store(b, ir_add_resource(b->module, SHORTCUT_LISTS), place, entry);
    ir_else(b, &place, 0);
    ir_end_if(b, &place, 0);
}

/* An entry is stored when the next one starts. */
static void list_trip(ir_rewriter *r, trip_state t, void *data) {
    ir_builder *b = r->b;
    ir_value *entry = t.carried[ENTRY], *place = t.carried[PLACE], *kept = matters(r, data, true, margin);
    extend_list(b, t, kept);
    t.carried[KEPT] = count_if(b, t.carried[KEPT], kept);
    t.carried[CERTAIN] = count_if(b, t.carried[CERTAIN], matters(r, data, false, margin));
    store_entry(b, IR(b, AND, t.is_listed, IR(b, ILT, place, t.carried[PLACE])), place, entry);
}

static void write_cell(ir_builder *b, const surveyor *s, uint32_t offset, ir_value *word) {
    ir_value *place = IR(b, IADD, s->cell, ir_int(b, (int32_t)(s->u->offset + offset)));
    ir_store(b, ir_add_resource(b->module, SHORTCUT_CELLS), place, word);
}

/* Makes the cell's list, of at most `room` entries, and returns whether smaller cells would have much shorter ones. */
static ir_value *make_list(ir_rewriter *r, surveyor *s, ir_value *parent_list, ir_value *room) {
    ir_builder *b = r->b;
    ir_resource *lists = ir_add_resource(b->module, SHORTCUT_LISTS);
    ir_value *zero = ir_int(b, 0), *one = ir_int(b, 1), *list = ir_atomic_add(b, lists, zero, IR(b, IADD, room, one));
    ir_value *start[TALLIES] = {zero, IR(b, ISUB, list, one), zero, zero};
    ir_value *tally = field_each_trip(r, s->an, s->u, parent_list, start, TALLIES, list_trip, s);
    store_entry(b, ir_bool(b, true), &tally[PLACE], &tally[ENTRY]);
    ir_store(b, lists, IR(b, IADD, &tally[PLACE], one), zero);
    write_cell(b, s, 0, list);
    return IR(b, ILT, IR(b, IADD, IR(b, IMUL, &tally[CERTAIN], ir_int(b, 2)), ir_int(b, SHORT_LIST)), &tally[KEPT]);
}

static bool survey_loop(ir_rewriter *r, const ir_inst *inst) {
    surveyor *s = r->data;
    const union_loop *u = field_union_at(s->an, inst);
    if (!u) return false;
    ir_builder *b = r->b;
    arena *a = b->module->arena;
    uint32_t count = (uint32_t)u->gatherers.count;
    s->u = u;
    s->nearest = NEW_ARRAY(a, ir_value *, count);
    ir_value **start = NEW_ARRAY(a, ir_value *, BOUNDS + 2 * (size_t)count), **ends = start + BOUNDS;
    ir_value *parent_list = field_read_cell(b, s->parent, u->offset, (ir_word){0});
    start[ENTRY] = start[PLACE] = ir_int(b, 0);
    for (uint32_t i = 0; i < 2 * count; i++) {
        const gatherer *g = &u->gatherers.items[i / 2];
        ends[i] = end_of(r, inst->args[g->param], g->sign, i % 2 == 0);
    }
    ir_value *first = field_each_trip(r, s->an, u, parent_list, start, BOUNDS + 2 * count, bound_trip, s),
             *found = first + BOUNDS;

    ir_value *is_close = ir_bool(b, false);
    for (size_t i = 0; i < count; i++, found += 2) {
        float sign = u->gatherers.items[i].sign;
        s->nearest[i] = &found[1];
        ends[2 * i] = &found[sign < 0];
        ends[2 * i + 1] = &found[sign > 0];
        ir_value *doubt = IR(b, FMUL, IR(b, FSUB, ends[2 * i + 1], ends[2 * i]), ir_float(b, FAIR_SHARE));
        ir_value *may_be_close = IR(b, FLE, IR(b, FMUL, &found[0], ir_float(b, sign)), doubt);
        ir_value *seems_far = IR(b, FLT, s->far, IR(b, FMUL, &found[1], ir_float(b, sign)));
        is_close = IR(b, OR, is_close, IR(b, AND, may_be_close, IR(b, NOT, seems_far)));
    }
    for (uint32_t i = 0; i < 2 * count; i++) write_cell(b, s, 1 + i, IR(b, AS_INT, ends[i]));

    ir_value *would_shrink = make_list(r, s, parent_list, &first[PLACE]);
    s->refine = IR(b, OR, s->refine, IR(b, AND, is_close, would_shrink));
    field_map_ranges(r, u, ends);
    return true;
}

ir_func *field_build_survey(const anatomy *an) {
    static const ir_type types[] = {IR_I32, IR_I32, IR_F32, IR_F32, IR_F32, IR_F32, IR_F32, IR_F32};
    ir_builder b;
    ir_value *params = ir_begin(&b, an->module, ir_func_new(an->module, "survey"), types, COUNT_OF(types));
    surveyor s = {.an = an, .cell = &params[0], .parent = &params[1], .refine = ir_bool(&b, false)};
    s.far = IR(&b, FMUL, IR(&b, FSUB, &params[5], &params[2]), ir_float(&b, far_sides));
    ir_value *box[3];
    for (int axis = 0; axis < 3; axis++) box[axis] = IR(&b, SPAN, &params[2 + axis], &params[5 + axis]);
    field_copy(&b, an, box, survey_loop, &s);
    ir_finish(&b, &s.refine, 1);
    return pass_optimise_alone(an->module, b.func, 0);
}
