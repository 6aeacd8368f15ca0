/* Builds the faster forms of a field from its anatomy. Each copies the whole field wherever it needs a piece of it,
 * and leaves the rest to die. */
#include <math.h>

#include "pass/pass.h"
#include "shortcut/anatomy.h"

/* A part with bounded terms is estimated first if that costs less than this share of it. */
static const double dearest_estimate = 0.45;

/* Bounds this close, for their size, are one value: interval arithmetic widens blends by a little less. */
static const float settled_within = 1e-5F;

/* A leaf that is left out. Its square is finite, since a material may be made from it before it is dropped. */
static const float far_leaf = 1e15F;

enum { X, Y, Z, MASK, CELL, ENOUGH, TOLERANCE, CEILING, MOST_PARAMS };

typedef struct form {
    const anatomy *an;
    ir_builder b;
    ir_value **params;
    ir_value **anywhere; /* by old id: the field's values at a point that ranges over all of space */
    ir_value **leaves;   /* by old id: those that have been evaluated apart */
    bool masks_loops;
    const union_loop *u;
} form;

static void begin_form(form *f, const anatomy *an, const char *name, uint32_t param_count) {
    static const ir_type types[MOST_PARAMS] = {[MASK] = IR_I32, [CELL] = IR_I32};
    ir_module *m = an->module;
    *f = (form){.an = an};
    f->params = ir_list(m->arena, ir_begin(&f->b, m, ir_func_new(m, name), types, param_count), param_count);
}

static ir_func *end_form(form *f, ir_value *const *results, uint32_t count) {
    ir_finish(&f->b, results, count);
    return pass_optimise_alone(f->an->module, f->b.func, 0);
}

static ir_value *is_wanted(form *f, uint32_t bits) {
    ir_builder *b = &f->b;
    return IR(b, ILT, ir_int(b, 0), IR(b, IAND, f->params[MASK], ir_int(b, (int32_t)bits)));
}

static bool has_loops(const anatomy *an, uint32_t bit) {
    for (size_t i = 0; i < an->loops.count; i++)
        if (an->needed_by[an->loops.items[i].loop->results->id] & bit) return true;
    return false;
}

static bool has_terms(const anatomy *an, uint32_t bit) {
    for (uint32_t id = 0; id < an->field->value_count; id++)
        if (an->lazy[id] && an->needed_by[id] & bit) return true;
    return false;
}

/* --- The field with its lists --- */

static void copy_trip(ir_rewriter *r, trip_state t, void *data) {
    ir_value **carried = t.carried;
    const form *f = data;
    const ir_region *body = f->u->loop->regions[0];
    for (uint32_t i = 0; i < body->param_count; i++)
        if (f->an->varies[body->params[i].id]) r->map[body->params[i].id] = carried[i];
    field_copy_trip(r, f->u->loop, NULL);
    for (uint32_t i = 0; i < body->param_count; i++)
        if (f->an->varies[body->params[i].id]) carried[i] = ir_mapped(r, body->yields[i]);
}

static bool copy_with_lists(ir_rewriter *r, const ir_inst *inst) {
    form *f = r->data;
    const union_loop *u = field_union_at(f->an, inst);
    if (!u) return false;
    ir_builder *b = r->b;
    f->u = u;
    ir_value *list = field_read_cell(b, f->params[CELL], u->offset, (ir_word){0});
    uint32_t owners = f->an->needed_by[inst->results->id];
    if (f->masks_loops && owners) list = IR(b, SELECT, is_wanted(f, owners), list, ir_int(b, 1));
    ir_value **initial = ir_mapped_all(r, inst->args, inst->arg_count);
    ir_value *results = field_each_trip(r, f->an, u, list, initial, inst->arg_count, copy_trip, f);
    for (uint32_t i = 0; i < inst->result_count; i++)
        r->map[inst->results[i].id] = &results[field_result_source(u->loop, i)];
    return true;
}

/* NULL for a part with no leaves, as in a field that is all planes. */
static ir_value *exact_part(form *f, uint32_t bit, ir_value *nearest) {
    (void)nearest;
    ir_rewriter r = field_copy(&f->b, f->an, f->params, copy_with_lists, f);
    return field_join(&r, f->an, bit);
}

/* --- The estimate --- */

static bool estimate_inst(ir_rewriter *r, const ir_inst *inst) {
    const form *f = r->data;
    ir_builder *b = r->b;
    const union_loop *u = field_union_at(f->an, inst);
    if (u) {
        ir_value **ends = NEW_ARRAY(b->module->arena, ir_value *, 2 * u->gatherers.count);
        for (uint32_t i = 0; i < 2 * u->gatherers.count; i++) {
            ir_word unknown = {.f = i % 2 ? INFINITY : -INFINITY};
            ends[i] = IR(b, AS_FLOAT, field_read_cell(b, f->params[CELL], u->offset + 1 + i, unknown));
        }
        field_map_ranges(r, u, ends);
        return true;
    }
    uint32_t lazy = f->anywhere && inst->result_count ? f->an->lazy[inst->results->id] : 0;
    if (!lazy) return false;
    ir_value *term = field_term(&(ir_rewriter){.b = b, .map = f->anywhere}, inst, lazy - 1);
    ir_value *rest = ir_mapped(r, inst->args[lazy - 1]);
    ir_value *pair[] = {lazy == 2 ? term : rest, lazy == 2 ? rest : term};
    r->map[inst->results->id] = ir_apply(b, inst->op == IR_FSUB ? IR_FSUB : IR_FADD, pair);
    return true;
}

/* The two ends of a part's range, with ranges for its union loops and its bounded terms. */
static ir_value *estimate(form *f, uint32_t bit) {
    f->anywhere = has_terms(f->an, bit) ? field_copy(&f->b, f->an, NULL, NULL, NULL).map : NULL;
    ir_rewriter r = field_copy(&f->b, f->an, f->params, estimate_inst, f);
    return field_bounds(&f->b, field_join(&r, f->an, bit));
}

static bool estimate_pays(const anatomy *an, uint32_t bit) {
    if (has_loops(an, bit)) return true;
    if (!has_terms(an, bit)) return false;
    form cheap, dear;
    begin_form(&cheap, an, "estimate", CELL + 1);
    ir_func *estimated = end_form(&cheap, ir_list(an->module->arena, estimate(&cheap, bit), 2), 2);
    begin_form(&dear, an, "part", CELL + 1);
    ir_func *exact = end_form(&dear, (ir_value *[]){exact_part(&dear, bit, NULL)}, 1);
    return field_varying_work(an->module, estimated) < dearest_estimate * field_varying_work(an->module, exact);
}

/* A part that is surely further than the `nearest` of those before it needs no value either. */
static ir_value *lazy_part(form *f, uint32_t bit, ir_value *nearest) {
    if (!estimate_pays(f->an, bit)) return exact_part(f, bit, nearest);
    ir_builder *b = &f->b;
    ir_value *ends = estimate(f, bit), *low = &ends[0], *width = IR(b, FSUB, &ends[1], low);
    ir_value *least = IR(b, MAX, IR(b, FMUL, width, ir_float(b, FAIR_SHARE)), f->params[ENOUGH]);
    /* The middles of cells' ranges would show as blocks. */
    ir_value *slack =
        has_loops(f->an, bit) ? IR(b, FMUL, IR(b, ABS, low), ir_float(b, settled_within)) : f->params[TOLERANCE];
    ir_value *is_settled = IR(b, FLT, width, slack);
    ir_value *value = IR(b, SELECT, is_settled, IR(b, FMA, width, ir_float(b, 0.5F), low), low);
    ir_if(b, IR(b, OR, IR(b, FLT, nearest ? IR(b, MIN, least, nearest) : least, low), is_settled));
    ir_else(b, &value, 1);
    return ir_end_if(b, (ir_value *[]){exact_part(f, bit, nearest)}, 1);
}

/* --- The forms --- */

static ir_func *build_union(const anatomy *an, const char *name, uint32_t param_count,
                            ir_value *(*build_part)(form *f, uint32_t bit, ir_value *nearest)) {
    form f;
    begin_form(&f, an, name, param_count);
    ir_builder *b = &f.b;
    ir_value *nothing = ir_float(b, SHORTCUT_NOTHING), *nearest = NULL;
    for (uint32_t part = 0; part < an->part_count + (an->plane_count > 0); part++) {
        /* One test serves for all the planes. */
        uint32_t bits = part < an->part_count ? shortcut_part_bit(part) : (1U << an->plane_count) - 1;
        ir_if(b, is_wanted(&f, bits));
        ir_value *value = build_part(&f, bits, nearest), *before = nearest ? nearest : nothing;
        if (!value) value = ir_float(b, far_leaf);
        if (nearest) value = IR(b, MIN, nearest, value);
        ir_else(b, &value, 1);
        nearest = ir_end_if(b, &before, 1);
    }
    ir_value *cap = field_join(
        &(ir_rewriter){.b = b, .map = NEW_ARRAY(an->module->arena, ir_value *, an->field->value_count)}, an, CAPS);
    if (cap && param_count > CEILING) cap = IR(b, SELECT, IR(b, FLT, f.params[CEILING], cap), nothing, cap);
    if (cap) nearest = IR(b, MIN, nearest, cap);
    return end_form(&f, &nearest, 1);
}

ir_func *field_build_distance(const anatomy *an) { return build_union(an, "distance", CELL + 1, exact_part); }
ir_func *field_build_beyond(const anatomy *an) { return build_union(an, "beyond", MOST_PARAMS, lazy_part); }

ir_func *field_build_plane(const anatomy *an) {
    form f;
    begin_form(&f, an, "plane", MASK + 1);
    ir_rewriter r = field_copy(&f.b, an, f.params, NULL, NULL);
    ir_value *value = ir_float(&f.b, 0);
    for (uint32_t n = 0; n < an->plane_count; n++)
        value = IR(&f.b, SELECT, IR(&f.b, IEQ, f.params[MASK], ir_int(&f.b, (int32_t)n)), field_join(&r, an, 1U << n),
                   value);
    return end_form(&f, &value, 1);
}

static void evaluate_apart(form *f, uint32_t bit) {
    const anatomy *an = f->an;
    ir_builder *b = &f->b;
    ir_value **values = NEW_ARRAY(an->module->arena, ir_value *, an->leaves.count);
    uint32_t count = 0;
    ir_if(b, is_wanted(f, bit));
    ir_rewriter r = field_copy(b, an, f->params, NULL, NULL);
    for (size_t i = 0; i < an->leaves.count; i++)
        if (an->leaves.items[i].bit == bit) values[count++] = ir_mapped(&r, an->leaves.items[i].value);
    ir_else(b, values, count);
    for (uint32_t i = 0; i < count; i++) values[i] = ir_float(b, far_leaf);
    ir_value *results = ir_end_if(b, values, count);
    for (size_t i = 0; i < an->leaves.count; i++)
        if (an->leaves.items[i].bit == bit) f->leaves[an->leaves.items[i].value->id] = results++;
}

static bool copy_with_masks(ir_rewriter *r, const ir_inst *inst) {
    form *f = r->data;
    if (!copy_with_lists(r, inst)) ir_copy_inst(r, inst);
    for (uint32_t i = 0; f->masks_loops && i < inst->result_count; i++) {
        uint32_t id = inst->results[i].id, bit = field_leaf_bit(f->an, &inst->results[i]);
        if (f->leaves[id]) r->map[id] = f->leaves[id];
        else if (has_loops(f->an, bit))
            r->map[id] = IR(r->b, SELECT, is_wanted(f, bit), r->map[id], ir_float(r->b, far_leaf));
    }
    return true;
}

/* A loop may carry materials too, so it is not evaluated apart: outside the mask it gets the empty list. */
ir_func *field_build_whole(const anatomy *an) {
    form f;
    begin_form(&f, an, "whole", CELL + 1);
    f.leaves = NEW_ARRAY(an->module->arena, ir_value *, an->field->value_count);
    f.masks_loops = field_ignores_losers(an);
    for (uint32_t part = 0; f.masks_loops && part < an->part_count; part++)
        if (!has_loops(an, shortcut_part_bit(part))) evaluate_apart(&f, shortcut_part_bit(part));
    ir_rewriter r = field_copy(&f.b, an, f.params, copy_with_masks, &f);
    const ir_region *body = an->field->body;
    return end_form(&f, ir_mapped_all(&r, body->yields, body->yield_count), body->yield_count);
}
