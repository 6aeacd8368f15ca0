/* Brings to light the shapes that a loop joins on some trips only, as after a `continue`. Both arms of such a branch
 * then run, but a cell's list leaves out the trips that change nothing. */
#include "pass/loops.h"
#include "pass/spread.h"
#include "shortcut/anatomy.h"

enum { MOST_TRIPS = 64 }; /* of a loop within a shape */

typedef struct marks {
    const uint8_t *varies;
    uint8_t *gathered; /* by id: it depends on something that a loop carries, and that varies */
} marks;

/* The branch may be all that keeps such a loop from running for ever. */
static bool is_uncounted(const ir_inst *inst, const void *module) {
    return inst->op == IR_LOOP && !loop_count_trips(((const ir_module *)module)->arena, inst, NULL, MOST_TRIPS).known;
}

static bool open_branch(ir_rewriter *r, const ir_inst *inst) {
    const marks *m = r->data;
    const ir_region *at = r->b->region;
    if (inst->op != IR_IF || at->depth != 1 || at->owner->op != IR_LOOP || m->varies[inst->args[0]->id]) return false;
    bool joins = false;
    for (uint32_t i = 0; i < inst->result_count; i++) joins |= m->gathered[inst->results[i].id];
    for (int arm = 0; arm < 2; arm++) joins = joins && !ir_find(inst->regions[arm], is_uncounted, r->b->module);
    if (!joins) return false;
    ir_value **taken = ir_copy_region(r, inst->regions[0]), **other = ir_copy_region(r, inst->regions[1]);
    for (uint32_t i = 0; i < inst->result_count; i++)
        r->map[inst->results[i].id] = IR(r->b, SELECT, ir_mapped(r, inst->args[0]), taken[i], other[i]);
    return true;
}

void field_open_skips(ir_module *m, ir_func *field) {
    marks found = {field_find_varying(m, field), NEW_ARRAY(m->arena, uint8_t, field->value_count)};
    IR_EACH (inst, field->body) {
        if (!field_count(m->arena, inst).trips) continue;
        const ir_region *body = inst->regions[0];
        for (const ir_value *v = body->params; v < body->params + body->param_count; v++)
            found.gathered[v->id] = found.varies[v->id];
    }
    spread_marks(&(spread){.values = found.gathered}, field);
    ir_rewrite(m, field, open_branch, &found);
}
