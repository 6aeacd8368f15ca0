/* Brings to light the shapes of a loop that skips some trips whole, as by a `continue`. Those then run and are undone,
 * but a cell's list leaves out the trips that change nothing. */
#include "pass/loops.h"
#include "shortcut/anatomy.h"

enum { MOST_TRIPS = 64 }; /* of a loop within a shape */

/* The branch may be all that keeps such a loop from running for ever. */
static bool is_uncounted(const ir_inst *inst, const void *module) {
    return inst->op == IR_LOOP && !loop_count_trips(((const ir_module *)module)->arena, inst, NULL, MOST_TRIPS).known;
}

/* Whether, through this arm, every value that varies and that the loop carries stays as it was. */
static bool skips_the_trip(const ir_inst *branch, int arm, const uint8_t *varies) {
    const ir_region *body = branch->results->region;
    for (uint32_t i = 0; i < body->param_count; i++) {
        const ir_value *next = body->yields[i];
        if (!varies[body->params[i].id]) continue;
        if (next->def != branch || branch->regions[arm]->yields[next - branch->results] != &body->params[i])
            return false;
    }
    return true;
}

static bool open_branch(ir_rewriter *r, const ir_inst *inst) {
    const uint8_t *varies = r->data;
    if (inst->op != IR_IF || !inst->result_count || varies[inst->args[0]->id]) return false;
    const ir_region *body = inst->results->region;
    if (body->depth != 1 || !field_count(r->b->module->arena, body->owner).trips) return false;
    if (!skips_the_trip(inst, 0, varies) && !skips_the_trip(inst, 1, varies)) return false;
    for (int arm = 0; arm < 2; arm++)
        if (ir_find(inst->regions[arm], is_uncounted, r->b->module)) return false;
    ir_value **taken = ir_copy_region(r, inst->regions[0]), **other = ir_copy_region(r, inst->regions[1]);
    for (uint32_t i = 0; i < inst->result_count; i++)
        r->map[inst->results[i].id] = IR(r->b, SELECT, ir_mapped(r, inst->args[0]), taken[i], other[i]);
    return true;
}

void field_open_skips(ir_module *m, ir_func *field) { ir_rewrite(m, field, open_branch, field_find_varying(m, field)); }
