/* Loops in which any trip can start from its number alone, and nests of them, which it makes into one: a grid of shapes
 * is then a union like any other. */
#include "pass/loops.h"
#include "shortcut/anatomy.h"

enum { MOST_TRIPS = 1 << 18, MOST_NESTING = 4 };

bool field_is_counter(const ir_inst *loop, uint32_t param) {
    const ir_region *body = loop->regions[0];
    const ir_value *next = body->yields[param];
    return ir_is_const(loop->args[param]) && (ir_is_op(next, IR_IADD) || ir_is_op(next, IR_FADD)) &&
           next->def->args[0] == &body->params[param] && ir_is_const(next->def->args[1]);
}

/* A float counter's roundings add up, so its values are looked up. */
ir_value *field_counter_at(ir_builder *b, counted_loop c, uint32_t param, ir_value *trip) {
    const ir_inst *step = c.loop->regions[0]->yields[param]->def;
    ir_word value = c.loop->args[param]->def->bits, stride = step->args[1]->def->bits;
    if (step->op == IR_IADD) return IR(b, IADD, IR(b, IMUL, trip, ir_int(b, stride.i)), ir_int(b, value.i));
    ir_word *values = NEW_ARRAY(b->module->arena, ir_word, c.trips);
    for (uint32_t i = 0; i < c.trips; i++) {
        values[i] = value;
        value.f += stride.f;
    }
    return ir_read_table(b, ir_add_table(b->module, IR_F32, values, c.trips), trip);
}

uint32_t field_result_source(const ir_inst *loop, uint32_t result) {
    const ir_region *body = loop->regions[0];
    const ir_inst *exit = body->first;
    while (exit->op != IR_EXIT_IF) exit = exit->next;
    return (uint32_t)(exit->args[1 + result] - body->params);
}

counted_loop field_count(arena *a, const ir_inst *inst) {
    if (!inst || inst->op != IR_LOOP) return (counted_loop){0};
    const ir_region *body = inst->regions[0];
    int exits = 0;
    IR_EACH (exit, body) {
        if (exit->op != IR_EXIT_IF) continue;
        exits++;
        for (uint32_t i = 1; i < exit->arg_count; i++) {
            const ir_value *v = exit->args[i];
            if (v->def || v->region != body || field_is_counter(inst, (uint32_t)(v - body->params)))
                return (counted_loop){0};
        }
    }
    trip_count count = exits == 1 ? loop_count_trips(a, inst, NULL, MOST_TRIPS) : (trip_count){0};
    return count.known && !count.may_leave ? (counted_loop){inst, count.trips} : (counted_loop){0};
}

void field_copy_trip(ir_rewriter *r, const ir_inst *loop, const ir_inst *until) {
    for (const ir_inst *inst = loop->regions[0]->first; inst != until; inst = inst->next)
        if (inst->op != IR_EXIT_IF) ir_copy_inst(r, inst);
}

/* --- Nests --- */

typedef struct uses {
    const ir_value *value;
    int count;
} uses;

static void count_use(const ir_value *v, void *data) {
    uses *u = data;
    u->count += v == u->value;
}

/* The value of the inner loop that ends as the next of one of the outer's. */
static uint32_t heir_of(const ir_inst *outer, uint32_t param) {
    const ir_value *next = outer->regions[0]->yields[param];
    return field_result_source(next->def, (uint32_t)(next - next->def->results));
}

/* Whether the outer loop does nothing with what it carries but hand it to the inner one, which carries nothing else. */
static bool only_hands_on(const ir_inst *outer, const ir_inst *inner) {
    const ir_region *body = outer->regions[0];
    uint32_t explained = 0;
    for (uint32_t i = 0; i < body->param_count; i++) {
        if (field_is_counter(outer, i)) continue;
        uses u = {&body->params[i], 0};
        IR_EACH (inst, body)
            if (inst->op != IR_EXIT_IF) field_each_operand(inst, count_use, &u);
        if (u.count != 1 || body->yields[i]->def != inner || inner->args[heir_of(outer, i)] != u.value) return false;
        explained++;
    }
    for (uint32_t i = 0; i < inner->arg_count; i++) explained += field_is_counter(inner, i);
    return explained == inner->arg_count;
}

static void map_counters(ir_rewriter *r, counted_loop c, ir_value *trip) {
    for (uint32_t i = 0; i < c.loop->arg_count; i++)
        if (field_is_counter(c.loop, i)) r->map[c.loop->regions[0]->params[i].id] = field_counter_at(r->b, c, i, trip);
}

/* The new loop carries the trip's number, and then the outer loop's values but its counters. */
static void join_nest(ir_rewriter *r, counted_loop outer, counted_loop inner) {
    ir_builder *b = r->b;
    const ir_region *body = outer.loop->regions[0], *core = inner.loop->regions[0];
    LIST(uint32_t) handed = {0};
    for (uint32_t i = 0; i < body->param_count; i++)
        if (!field_is_counter(outer.loop, i)) PUSH(b->module->arena, handed, i);
    ir_value **values = NEW_ARRAY(b->module->arena, ir_value *, 1 + MAX(handed.count, outer.loop->result_count));
    values[0] = ir_int(b, 0);
    for (size_t i = 0; i < handed.count; i++) values[1 + i] = ir_mapped(r, outer.loop->args[handed.items[i]]);

    ir_value *trip = ir_loop(b, values, 1 + (uint32_t)handed.count), *columns = ir_int(b, (int32_t)inner.trips);
    for (size_t i = 0; i < handed.count; i++)
        r->map[body->params[handed.items[i]].id] = r->map[core->params[heir_of(outer.loop, handed.items[i])].id] =
            trip + 1 + i;
    for (uint32_t i = 0; i < outer.loop->result_count; i++)
        values[i] = ir_mapped(r, &body->params[field_result_source(outer.loop, i)]);
    ir_value *last = ir_int(b, (int32_t)(outer.trips * inner.trips) - 1);
    ir_exit_if(b, IR(b, ILT, last, trip), values, outer.loop->result_count);

    map_counters(r, outer, IR(b, SDIV, trip, columns));
    field_copy_trip(r, outer.loop, inner.loop);
    map_counters(r, inner, IR(b, SREM, trip, columns));
    field_copy_trip(r, inner.loop, NULL);
    values[0] = IR(b, IADD, trip, ir_int(b, 1));
    for (size_t i = 0; i < handed.count; i++)
        values[1 + i] = ir_mapped(r, core->yields[heir_of(outer.loop, handed.items[i])]);
    ir_map(r, outer.loop->results, ir_end_loop(b, values), outer.loop->result_count);
}

static bool flatten_nest(ir_rewriter *r, const ir_inst *inst) {
    arena *a = r->b->module->arena;
    if (r->b->region->depth || !inst->result_count) return false;
    counted_loop outer = field_count(a, inst);
    if (!outer.trips) return false;
    const ir_value *next = inst->regions[0]->yields[field_result_source(inst, 0)];
    counted_loop inner = field_count(a, next->region == inst->regions[0] ? next->def : NULL);
    if (!inner.trips || inner.trips > MOST_TRIPS / outer.trips || !only_hands_on(inst, inner.loop)) return false;
    join_nest(r, outer, inner);
    *(bool *)r->data = true;
    return true;
}

ir_func *field_flatten(ir_module *m, const ir_func *field) {
    ir_func *copy = ir_func_alias(m, field);
    bool changed = true;
    for (int i = 1; i < MOST_NESTING && changed; i++) {
        changed = false;
        ir_rewrite(m, copy, flatten_nest, &changed);
    }
    return copy;
}
