/* Walks backward from a result through its operands. An operand is matched to the step that made it by its bits, which
 * follows it through variables, loops and calls alike. */
#include "render/field_blame.h"

#include <math.h>
#include <string.h>

void blame_record(void *user, const ir_inst *inst, const ir_word *args, ir_word result) {
    blame_trace *trace = user;
    blame_step step = {.inst = inst, .result = result};
    memcpy(step.args, args, sizeof step.args);
    PUSH(trace->arena, trace->steps, step);
}

static bool gives_nan(const blame_step *step) { return step->inst->results->type == IR_F32 && isnan(step->result.f); }

static bool takes_nan(const blame_step *step) {
    for (uint32_t i = 0; i < step->inst->arg_count; i++)
        if (step->inst->args[i]->type == IR_F32 && isnan(step->args[i].f)) return true;
    return false;
}

ir_loc blame_nan(const blame_trace *trace) {
    for (size_t i = trace->steps.count; i-- > 0;)
        if (gives_nan(&trace->steps.items[i]) && !takes_nan(&trace->steps.items[i]))
            return trace->steps.items[i].inst->loc;
    return (ir_loc){0};
}

static float change(ir_type type, ir_word a, ir_word b) {
    return a.u == b.u ? 0 : type == IR_F32 ? fabsf(a.f - b.f) : INFINITY;
}

/* The operand that carried the most change into a step, if that is more than `limit`. Otherwise -1. */
static int find_carrier(const blame_step *a, const blame_step *b, float limit) {
    ir_op op = a->inst->op;
    bool chooses = op == IR_MIN || op == IR_MAX || op == IR_SELECT;
    int carrier = -1;
    for (uint32_t i = 0; i < a->inst->arg_count; i++) {
        ir_type type = a->inst->args[i]->type;
        bool ignored = chooses && type != IR_BOOL && a->args[i].u != a->result.u && b->args[i].u != b->result.u;
        float size = change(type, a->args[i], b->args[i]);
        if (ignored || !(size > limit)) continue;
        limit = size;
        carrier = (int)i;
    }
    return carrier;
}

/* The last comparison before step `end` that came out differently. */
static ir_loc blame_branch(const blame_step *a, const blame_step *b, size_t end) {
    while (end-- > 0)
        if (a[end].inst->results->type == IR_BOOL && a[end].result.u != b[end].result.u) return a[end].inst->loc;
    return (ir_loc){0};
}

ir_loc blame_change(const blame_trace *a, const blame_trace *b, float limit) {
    const blame_step *x = a->steps.items, *y = b->steps.items;
    size_t shared = 0;
    while (shared < MIN(a->steps.count, b->steps.count) && x[shared].inst == y[shared].inst) shared++;

    ir_word wanted[2] = {a->value, b->value};
    ir_loc loc = {0};
    for (size_t i = shared; i-- > 0;) {
        if (x[i].result.u != wanted[0].u || y[i].result.u != wanted[1].u) continue;
        if (x[i].inst->loc.file) loc = x[i].inst->loc;
        int carrier = find_carrier(&x[i], &y[i], limit);
        if (carrier < 0) return loc;
        wanted[0] = x[i].args[carrier];
        wanted[1] = y[i].args[carrier];
    }

    /* No one step made both values, so they came by different branches. */
    ir_loc branch = blame_branch(x, y, shared);
    return branch.file ? branch : loc;
}
