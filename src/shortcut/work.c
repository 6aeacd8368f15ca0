/* What a field's code depends on, and what it costs. */
#include "pass/loops.h"
#include "pass/spread.h"
#include "shortcut/anatomy.h"

enum { MOST_TRIPS = 1 << 20, GUESSED_TRIPS = 4 };

uint8_t *field_find_varying(const ir_module *m, const ir_func *func) {
    spread s = {.values = NEW_ARRAY(m->arena, uint8_t, func->value_count), .control = true};
    for (uint32_t i = 0; i < func->body->param_count; i++) s.values[func->body->params[i].id] = 1;
    spread_marks(&s, func);
    return s.values;
}

double field_work(arena *a, const ir_inst *inst) {
    double work = ir_ops[inst->op].cost;
    for (uint32_t i = 0; i < ir_region_count(inst); i++)
        IR_EACH (inner, inst->regions[i]) work += field_work(a, inner);
    if (inst->op != IR_LOOP) return work;
    trip_count count = loop_count_trips(a, inst, NULL, MOST_TRIPS);
    return work * (count.known ? count.trips : GUESSED_TRIPS);
}

double field_varying_work(const ir_module *m, const ir_func *func) {
    const spread varying = {.values = field_find_varying(m, func)};
    double work = 0;
    IR_EACH (inst, func->body)
        if (spread_within(&varying, inst)) work += field_work(m->arena, inst);
    return work;
}

void field_each_operand(const ir_inst *inst, void (*visit)(const ir_value *, void *), void *data) {
    for (uint32_t i = 0; i < inst->arg_count; i++) visit(inst->args[i], data);
    for (uint32_t i = 0; i < ir_region_count(inst); i++) {
        const ir_region *region = inst->regions[i];
        IR_EACH (inner, region) field_each_operand(inner, visit, data);
        for (uint32_t y = 0; y < region->yield_count; y++) visit(region->yields[y], data);
    }
}

tally field_tally(const anatomy *an, const ir_region *region) {
    return (tally){an, region, NEW_ARRAY(an->module->arena, uint32_t, an->field->value_count), 1, 0};
}

void field_add_work(const ir_value *v, void *to_tally) {
    tally *t = to_tally;
    const ir_inst *inst = v->def;
    if (!inst || v->region != t->region || !t->an->varies[v->id] || t->stamps[inst->results->id] == t->stamp) return;
    t->stamps[inst->results->id] = t->stamp;
    t->work += field_work(t->an->module->arena, inst);
    field_each_operand(inst, field_add_work, t);
}
