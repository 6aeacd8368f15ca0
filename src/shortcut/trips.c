/* Building blocks for the copies of a field: ranges in place of a union loop, and the loop over a cell's list. */
#include <math.h>

#include "shortcut/anatomy.h"

/* An entry of a list has a bit for each of a group of trips, and above those the group's number, counted down. */
enum { GROUP_BITS = 4, GROUP = 1 << GROUP_BITS, LAST_GROUP = 0x7FFF };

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
            if (u->gatherers.items[g].param == field_result_source(u->loop, i))
                *mapped = IR(r->b, SPAN, ends[2 * g], ends[2 * g + 1]);
    }
}

ir_value *field_entry_of(ir_builder *b, ir_value *trip) {
    ir_value *group = IR(b, SHR, trip, ir_int(b, GROUP_BITS)), *within = IR(b, IAND, trip, ir_int(b, GROUP - 1));
    return IR(b, IOR, IR(b, SHL, IR(b, ISUB, ir_int(b, LAST_GROUP), group), ir_int(b, GROUP)),
              IR(b, SHL, ir_int(b, 1), within));
}

ir_value *field_same_group(ir_builder *b, ir_value *x, ir_value *y) {
    return IR(b, ILT, IR(b, IXOR, x, y), ir_int(b, 1 << GROUP));
}

static ir_value *read_entry(ir_builder *b, const union_loop *u, ir_value *list, ir_value *place) {
    ir_value *left = IR(b, ISUB, ir_int(b, (int32_t)u->trips), IR(b, SHL, place, ir_int(b, GROUP_BITS)));
    ir_value *bits = IR(b, ISUB, IR(b, SHL, ir_int(b, 1), IR(b, IMIN, left, ir_int(b, GROUP))), ir_int(b, 1));
    ir_value *all = IR(b, IOR, field_entry_of(b, IR(b, SHL, place, ir_int(b, GROUP_BITS))), bits);
    all = IR(b, SELECT, IR(b, ILT, ir_int(b, 0), left), all, ir_int(b, 0));
    ir_value *listed = ir_load(b, ir_add_resource(b->module, SHORTCUT_LISTS), IR(b, IADD, list, place));
    return IR(b, SELECT, IR(b, IEQ, list, ir_int(b, 0)), all, listed);
}

/* The bits that any of the invocations that run together has. */
static ir_value *pool_bits(ir_builder *b, ir_value *bits, ir_value *some) {
    ir_value *pooled = ir_loop(b, &some, 1),
             *more = IR(b, GREATEST, IR(b, IAND, bits, IR(b, IXOR, pooled, ir_int(b, -1))));
    ir_exit_if(b, IR(b, IEQ, more, ir_int(b, 0)), &pooled, 1);
    return ir_end_loop(b, (ir_value *[]){IR(b, IOR, pooled, more)});
}

typedef struct walk {
    ir_rewriter *r;
    const anatomy *an;
    const union_loop *u;
    uint32_t count;
    trip_body *body;
    void *data;
} walk;

/* Runs the trips of the group of `head`, each for the invocations whose `bits` list it. */
static ir_value *walk_group(const walk *w, ir_value *head, ir_value *bits, ir_value **carried) {
    ir_builder *b = w->r->b;
    arena *a = b->module->arena;
    ir_value *zero = ir_int(b, 0), **values = arena_copy(a, carried, w->count + 1, sizeof *carried);
    ir_value *first =
        IR(b, SHL, IR(b, ISUB, ir_int(b, LAST_GROUP), IR(b, SHR, head, ir_int(b, GROUP))), ir_int(b, GROUP_BITS));
    values[w->count] = pool_bits(b, bits, IR(b, IAND, head, ir_int(b, (1 << GROUP) - 1)));
    ir_value *params = ir_loop(b, values, w->count + 1), *waiting = &params[w->count];
    values = ir_list(a, params, w->count + 1);
    ir_exit_if(b, IR(b, IEQ, waiting, zero), values, w->count);

    /* A power of two has its logarithm in its exponent. */
    ir_value *bit = IR(b, IAND, waiting, IR(b, ISUB, zero, waiting));
    ir_value *exponent = IR(b, SHR, IR(b, AS_INT, IR(b, I2F, bit)), ir_int(b, 23));
    ir_value *trip = IR(b, IADD, IR(b, IADD, first, ir_int(b, -127)), exponent);
    /* Lists are nonsense in a survey that has run out of room, and that is then done again. */
    trip = IR(b, IMIN, trip, ir_int(b, (int32_t)w->u->trips - 1));
    const ir_region *old = w->u->loop->regions[0];
    for (uint32_t i = 0; i < old->param_count; i++)
        if (!w->an->varies[old->params[i].id])
            w->r->map[old->params[i].id] = field_counter_at(b, (counted_loop){w->u->loop, w->u->trips}, i, trip);
    ir_value *is_listed = IR(b, ILT, zero, IR(b, IAND, bits, bit));
    w->body(w->r, (trip_state){trip, is_listed, values}, w->data);
    for (uint32_t i = 0; i < w->count; i++) values[i] = IR(b, SELECT, is_listed, values[i], &params[i]);
    values[w->count] = IR(b, IXOR, waiting, bit);
    return ir_end_loop(b, values);
}

/* Invocations that run together merge their lists, so that on a CPU the trip and its row stay scalars. Each still
 * takes only its own trips, so its results do not depend on its neighbours. */
ir_value *field_each_trip(ir_rewriter *r, const anatomy *an, const union_loop *u, ir_value *list, ir_value **carried,
                          uint32_t count, trip_body *body, void *data) {
    ir_builder *b = r->b;
    ir_value **values = NEW_ARRAY(b->module->arena, ir_value *, count + 1), *zero = ir_int(b, 0);
    for (uint32_t i = 0; i < count; i++) values[i] = carried[i];
    values[count] = zero;
    ir_value *params = ir_loop(b, values, count + 1), *place = &params[count], *entry = read_entry(b, u, list, place);
    values = ir_list(b->module->arena, params, count + 1);
    ir_exit_if(b, IR(b, OR, IR(b, ILT, entry, ir_int(b, 1)), IR(b, ILT, ir_int(b, (int32_t)u->trips / GROUP), place)),
               values, count);

    ir_value *head = IR(b, GREATEST, entry), *has_turn = field_same_group(b, entry, head);
    ir_value *bits = IR(b, SELECT, has_turn, IR(b, IAND, entry, ir_int(b, (1 << GROUP) - 1)), zero);
    ir_value *results = walk_group(&(walk){r, an, u, count, body, data}, head, bits, values);
    for (uint32_t i = 0; i < count; i++) values[i] = &results[i];
    values[count] = IR(b, IADD, place, IR(b, SELECT, has_turn, ir_int(b, 1), zero));
    return ir_end_loop(b, values);
}
