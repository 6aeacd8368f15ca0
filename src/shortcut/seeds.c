/* Takes out of a union loop what it starts from, so that the union can be split there.
 *
 * `d = 10.0` caps a field, which hides from a survey that its shapes end; `d = p.y` hides a plane. */
#include "pass/pass.h"
#include "shortcut/anatomy.h"

/* A constant matters only far from every shape, so neither blends nor materials depend on it. */
static bool can_join_after(const anatomy *an, const union_loop *u, const gatherer *g) {
    const ir_value *seed = u->loop->args[g->param];
    if (!g->starts_far) return false;
    if (ir_is_const(seed)) return seed->def->bits.f > 1 && seed->def->bits.f < FAR_SEED;
    const ir_region *body = u->loop->regions[0];
    for (uint32_t i = 0; i < body->param_count; i++)
        if (i != g->param && an->varies[body->params[i].id]) return false;
    return g->is_plain;
}

static bool free_seeds(ir_rewriter *r, const ir_inst *inst) {
    const anatomy *an = r->data;
    const union_loop *u = field_union_at(an, inst);
    if (!u) return false;
    ir_builder *b = r->b;
    ir_value **seeds = ir_mapped_all(r, inst->args, inst->arg_count),
             **start = ir_mapped_all(r, inst->args, inst->arg_count);
    for (const gatherer *g = u->gatherers.items; g < u->gatherers.items + u->gatherers.count; g++)
        if (can_join_after(an, u, g)) start[g->param] = ir_float(b, FAR_SEED);
    ir_map(r, inst->regions[0]->params, ir_loop(b, start, inst->arg_count), inst->arg_count);
    ir_value *results = ir_end_loop(b, ir_copy_region(r, inst->regions[0]));
    for (uint32_t i = 0; i < inst->result_count; i++) {
        uint32_t source = union_source(u, i);
        r->map[inst->results[i].id] =
            start[source] == seeds[source] ? &results[i] : IR(b, MIN, &results[i], seeds[source]);
    }
    return true;
}

ir_func *field_free_seeds(const anatomy *an) {
    ir_func *copy = ir_func_alias(an->module, an->field);
    ir_rewrite(an->module, copy, free_seeds, (void *)an);
    return copy;
}
