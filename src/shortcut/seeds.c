/* Takes out of a union loop what it starts from, so that the union can be split there.
 *
 * `d = 10.0` caps a field, which hides from a survey that its shapes end; `d = p.y` hides a plane. */
#include "pass/pass.h"
#include "shortcut/anatomy.h"

/* A constant that is this many times the reach of a blend leaves no trace at the surface. */
static const float least_headroom = 8;

/* How many values the loop carries that vary with the point. */
static size_t count_carried(const anatomy *an, const union_loop *u) {
    const ir_region *body = u->loop->regions[0];
    size_t count = 0;
    for (uint32_t i = 0; i < body->param_count; i++) count += an->varies[body->params[i].id] != 0;
    return count;
}

static bool can_join_after(const anatomy *an, const union_loop *u, const gatherer *g) {
    const ir_value *seed = u->loop->args[g->param];
    if (!g->starts_far) return false;
    if (!ir_is_const(seed)) return g->is_plain && u->gatherers.count == 1 && u->winner_takes_all;
    /* Among several gatherers, nothing says which one a material follows. */
    if (u->gathers_all && u->gatherers.count > 1 && count_carried(an, u) > u->gatherers.count) return false;
    return seed->def->bits.f > MAX(1, least_headroom * g->reach) && seed->def->bits.f < FAR_SEED;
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
    ir_value *shape_wins = NULL;
    for (uint32_t i = 0; i < inst->result_count; i++) {
        uint32_t source = field_result_source(u->loop, i);
        bool is_freed = start[source] != seeds[source];
        r->map[inst->results[i].id] = is_freed ? IR(b, MIN, &results[i], seeds[source]) : &results[i];
        if (is_freed && u->gatherers.count == 1) shape_wins = IR(b, FLT, &results[i], seeds[source]);
    }
    /* Where the seed wins, so do the materials that came with it. */
    for (uint32_t i = 0; shape_wins && i < inst->result_count; i++)
        if (field_result_source(u->loop, i) != u->gatherers.items->param)
            r->map[inst->results[i].id] =
                IR(b, SELECT, shape_wins, &results[i], seeds[field_result_source(u->loop, i)]);
    return true;
}

ir_func *field_free_seeds(const anatomy *an) {
    ir_func *copy = ir_func_alias(an->module, an->field);
    ir_rewrite(an->module, copy, free_seeds, (void *)an);
    return copy;
}
