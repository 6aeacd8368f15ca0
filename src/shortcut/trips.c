/* Building blocks for the copies of a field: ranges in place of a union loop, and the loop over a cell's list. */
#include <math.h>

#include "shortcut/anatomy.h"

const union_loop *field_union_at(const anatomy *an, const ir_inst *inst) {
    for (size_t i = 0; i < an->loops.count; i++)
        if (an->loops.items[i].loop == inst) return &an->loops.items[i];
    return NULL;
}

ir_value *field_read_cell(ir_builder *b, ir_value *cell, uint32_t offset, ir_word anywhere) {
    ir_value *word =
        ir_load(b, ir_add_resource(b->module, SHORTCUT_CELLS), IR(b, IADD, cell, ir_int(b, (int32_t)offset)));
    return IR(b, SELECT, IR(b, IEQ, cell, ir_int(b, 0)), ir_const(b, IR_I32, anywhere), word);
}

ir_rewriter field_copy(ir_builder *b, const anatomy *an, ir_value *const *point, ir_hook *hook, void *data) {
    ir_rewriter r = {b, NEW_ARRAY(b->module->arena, ir_value *, an->field->value_count), hook, data, NULL};
    for (int axis = 0; axis < 3; axis++)
        r.map[an->field->body->params[axis].id] = point ? point[axis] : field_anything(b, IR_F32);
    ir_copy_region(&r, an->field->body);
    return r;
}

ir_value *field_anything(ir_builder *b, ir_type type) {
    ir_value *any = IR(b, SPAN, ir_float(b, -INFINITY), ir_float(b, INFINITY));
    return type == IR_F32 ? any : type == IR_I32 ? IR(b, F2I, any) : IR(b, FLT, any, ir_float(b, 0));
}

ir_value *field_bounds(ir_builder *b, ir_value *v) {
    if (v->type == IR_I32) v = IR(b, I2F, v);
    if (v->type == IR_BOOL) v = IR(b, SELECT, v, ir_float(b, 1), ir_float(b, 0));
    return ir_emit(b, &(ir_inst){.op = IR_BOUNDS}, &v, 1);
}

void field_map_ranges(ir_rewriter *r, const union_loop *u, ir_value *const *ends) {
    for (uint32_t i = 0; i < u->loop->result_count; i++) {
        ir_value **mapped = &r->map[u->loop->results[i].id];
        *mapped = field_anything(r->b, u->loop->results[i].type);
        for (size_t g = 0; g < u->gatherers.count; g++)
            if (u->gatherers.items[g].param == union_source(u, i))
                *mapped = IR(r->b, SPAN, ends[2 * g], ends[2 * g + 1]);
    }
}

uint32_t union_source(const union_loop *u, uint32_t result) {
    const ir_region *body = u->loop->regions[0];
    const ir_inst *exit = body->first;
    while (exit->op != IR_EXIT_IF) exit = exit->next;
    return (uint32_t)(exit->args[1 + result] - body->params);
}

/* A float counter's roundings add up, so its values are looked up. */
static ir_value *counter_at(ir_builder *b, const union_loop *u, uint32_t param, ir_value *trip) {
    const ir_inst *step = u->loop->regions[0]->yields[param]->def;
    ir_word value = u->loop->args[param]->def->bits, stride = step->args[1]->def->bits;
    if (step->op == IR_IADD) return IR(b, IADD, IR(b, IMUL, trip, ir_int(b, stride.i)), ir_int(b, value.i));
    ir_word *values = NEW_ARRAY(b->module->arena, ir_word, u->trips);
    for (uint32_t i = 0; i < u->trips; i++, value.f += stride.f) values[i] = value;
    return ir_read_table(b, ir_add_table(b->module, IR_F32, values, u->trips), trip);
}

/* Invocations that run together take turns, list by list, so that on a CPU the trip and its row stay scalars. */
ir_value *field_each_trip(ir_rewriter *r, const anatomy *an, const union_loop *u, ir_value *list, ir_value **carried,
                          uint32_t count, trip_body *body, void *data) {
    ir_builder *b = r->b;
    ir_resource *lists = ir_add_resource(b->module, SHORTCUT_LISTS);
    ir_value **values = NEW_ARRAY(b->module->arena, ir_value *, count + 1), *one = ir_int(b, 1);
    for (uint32_t i = 0; i < count; i++) values[i] = carried[i];
    values[count] = ir_int(b, 0);

    ir_loop(b, values, 0);
    ir_value *shared = IR(b, FIRST, list), *has_turn = IR(b, IEQ, shared, list);
    ir_if(b, has_turn);
    ir_value *is_all = IR(b, IEQ, shared, ir_int(b, 0)), *trips = ir_int(b, (int32_t)u->trips);
    ir_value *length = IR(b, SELECT, is_all, trips, ir_load(b, lists, shared));
    ir_value *params = ir_loop(b, values, count + 1), *place = &params[count];
    values = ir_list(b->module->arena, params, count + 1);
    ir_exit_if(b, IR(b, NOT, IR(b, ILT, place, length)), values, count);
    ir_value *trip = IR(b, SELECT, is_all, place, ir_load(b, lists, IR(b, IADD, IR(b, IADD, shared, one), place)));
    /* Lists are nonsense in a survey that has run out of room, and that is then done again. */
    trip = IR(b, IMAX, IR(b, IMIN, trip, IR(b, ISUB, trips, one)), ir_int(b, 0));

    const ir_region *old = u->loop->regions[0];
    for (uint32_t i = 0; i < old->param_count; i++)
        if (!an->varies[old->params[i].id]) r->map[old->params[i].id] = counter_at(b, u, i, trip);
    body(r, trip, values, data);
    values[count] = IR(b, IADD, place, one);
    ir_else(b, ir_list(b->module->arena, ir_end_loop(b, values), count), count);
    ir_exit_if(b, has_turn, ir_list(b->module->arena, ir_end_if(b, carried, count), count), count);
    return ir_end_loop(b, values);
}
