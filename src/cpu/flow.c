/* Branches and loops. A scalar condition is a plain branch. Under a vector condition the lanes that take an arm or
 * stay in a loop are the active ones, and code that has none is skipped. */
#include "cpu/generate.h"

/* Testing whether any lane takes an arm costs about as much as running one of this size. */
enum { UNTESTED_SIZE = 6 };

/* LLVM's time grows with the square of a block's length, in vectors, and the more so with accesses to memory. */
enum { LONGEST_BLOCK = 1200, MEMORY_WEIGHT = 4 };

/* Blocks are laid out in the order in which they are filled. */
static void enter(const generator *g, LLVMBasicBlockRef block) {
    LLVMMoveBasicBlockAfter(block, LLVMGetInsertBlock(g->builder));
    LLVMPositionBuilderAtEnd(g->builder, block);
}

/* A block that several edges reach, each with its own values. */
typedef struct join {
    LLVMBasicBlockRef block;
    packet *phis;
    uint32_t count;
} join;

static join new_join(const generator *g, uint32_t count) { return (join){gen_block(g), NULL, count}; }

static void add_incoming(const generator *g, const join *j, LLVMValueRef *phi, LLVMValueRef value) {
    if (!value) return;
    LLVMBasicBlockRef from = LLVMGetInsertBlock(g->builder);
    if (!*phi) {
        LLVMPositionBuilderAtEnd(g->side_builder, j->block);
        *phi = LLVMBuildPhi(g->side_builder, LLVMTypeOf(value), "");
    }
    LLVMAddIncoming(*phi, &value, &from, 1);
}

/* Notes the values that the present block brings. The caller then branches. */
static void arrive(const generator *g, join *j, const packet *values) {
    if (!j->phis) j->phis = NEW_ARRAY(g->arena, packet, j->count);
    for (uint32_t i = 0; i < j->count; i++) {
        add_incoming(g, j, &j->phis[i].scalar, values[i].scalar);
        EACH_VECTOR (k, g) add_incoming(g, j, &j->phis[i].vectors[k], values[i].vectors[k]);
    }
}

static void jump(const generator *g, join *j, const packet *values) {
    arrive(g, j, values);
    LLVMBuildBr(g->builder, j->block);
}

/* Goes on in a new block if `stay`, and otherwise to the join. */
static void jump_unless(const generator *g, LLVMValueRef stay, join *j, const packet *values) {
    LLVMBasicBlockRef next = gen_block(g);
    arrive(g, j, values);
    LLVMBuildCondBr(g->builder, stay, next, j->block);
    enter(g, next);
}

/* `sources` in the form, scalar or vectors, of their `targets`, with room for `spare` more. */
static packet *shaped(generator *g, ir_value *const *sources, const ir_value *targets, uint32_t count, uint32_t spare) {
    packet *values = NEW_ARRAY(g->arena, packet, count + spare);
    for (uint32_t i = 0; i < count; i++) values[i] = gen_as(g, sources[i], g->varies[targets[i].id]);
    return values;
}

static void define(generator *g, const ir_value *targets, const packet *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) g->values[targets[i].id] = values[i];
}

static packet *zeros_for(const generator *g, const ir_inst *inst) {
    packet *zeros = NEW_ARRAY(g->arena, packet, inst->result_count);
    for (uint32_t i = 0; i < inst->result_count; i++)
        zeros[i] = gen_zero(g, inst->results[i].type, g->varies[inst->results[i].id]);
    return zeros;
}

static packet lanes_where(generator *g, const ir_value *condition, bool truth) {
    packet lanes = {0};
    EACH_VECTOR (k, g) {
        LLVMValueRef holds = gen_value(g, condition, k);
        lanes.vectors[k] =
            LLVMBuildAnd(g->builder, g->active.vectors[k], truth ? holds : LLVMBuildNot(g->builder, holds, ""), "");
    }
    return lanes;
}

/* --- Branches --- */

static packet *run_arm(generator *g, const ir_inst *inst, int arm) {
    gen_region(g, inst->regions[arm]);
    return shaped(g, inst->regions[arm]->yields, inst->results, inst->result_count, 0);
}

static void scalar_if(generator *g, const ir_inst *inst) {
    LLVMBasicBlockRef arms[] = {gen_block(g), gen_block(g)};
    join end = new_join(g, inst->result_count);
    LLVMBuildCondBr(g->builder, gen_value(g, inst->args[0], SCALAR), arms[0], arms[1]);
    for (int arm = 0; arm < 2; arm++) {
        enter(g, arms[arm]);
        jump(g, &end, run_arm(g, inst, arm));
    }
    enter(g, end.block);
    define(g, inst->results, end.phis, inst->result_count);
}

static bool is_worth_skipping(const ir_region *arm) {
    IR_EACH (inst, arm)
        if (!ir_is_arithmetic(inst->op)) return true;
    return ir_size(arm) > UNTESTED_SIZE;
}

/* The results after an arm has run for its lanes. `earlier` holds the other arm's, or is NULL. */
static packet *masked_arm(generator *g, const ir_inst *inst, int arm, packet *earlier) {
    packet outer = g->active, condition = gen_as(g, inst->args[0], true);
    join end = {0};
    if (is_worth_skipping(inst->regions[arm])) {
        g->active = lanes_where(g, inst->args[0], arm == 0);
        end = new_join(g, inst->result_count);
        jump_unless(g, gen_any(g, &g->active), &end, earlier ? earlier : zeros_for(g, inst));
    }
    packet *results = run_arm(g, inst, arm);
    for (uint32_t i = 0; earlier && i < inst->result_count; i++)
        results[i] = gen_blend(g, &condition, arm ? &earlier[i] : &results[i], arm ? &results[i] : &earlier[i]);
    g->active = outer;
    if (!end.block) return results;
    jump(g, &end, results);
    enter(g, end.block);
    return end.phis;
}

static void vector_if(generator *g, const ir_inst *inst) {
    int first = !is_worth_skipping(inst->regions[1]);
    define(g, inst->results, masked_arm(g, inst, !first, masked_arm(g, inst, first, NULL)), inst->result_count);
}

/* --- Loops --- */

typedef struct loop {
    const ir_inst *inst;
    bool diverges;
    join end;
    packet *results;           /* of the lanes that have left */
    const ir_value **captured; /* by result: what this trip has already put there */
    const ir_value **held; /* by result: the carried value that is the result, and stands still once a lane leaves */
} loop;

/* The carried value that every exit gives for a result, if it has lanes of its own. */
static const ir_value *held_value(const generator *g, const ir_region *body, uint32_t result) {
    const ir_value *same = NULL;
    IR_EACH (inst, body) {
        if (inst->op != IR_EXIT_IF) continue;
        const ir_value *given = inst->args[1 + result];
        if (given->def || given->region != body || !g->varies[given->id] || (same && given != same)) return NULL;
        same = given;
    }
    return same;
}

/* Every active lane takes the exit's values. Those that stay will take others later. */
static packet *capture(generator *g, loop *l, const ir_inst *exit, bool keep) {
    packet *results = shaped(g, exit->args + 1, l->inst->results, l->inst->result_count, 0);
    for (uint32_t i = 0; l->diverges && i < l->inst->result_count; i++) {
        if (l->held[i]) continue;
        results[i] =
            l->captured[i] == exit->args[1 + i] ? l->results[i] : gen_blend(g, &g->active, &results[i], &l->results[i]);
        if (!keep) continue;
        l->results[i] = results[i];
        l->captured[i] = exit->args[1 + i];
    }
    return results;
}

/* Leaves where `condition` is `truth`. A counter's test is split off, to stay a plain branch. */
static void leave(generator *g, loop *l, const ir_inst *exit, const ir_value *condition, bool truth) {
    if (ir_is_op(condition, IR_NOT)) {
        leave(g, l, exit, condition->def->args[0], !truth);
    } else if (!g->varies[condition->id]) {
        LLVMBasicBlockRef out = gen_block(g), next = gen_block(g);
        LLVMBuildCondBr(g->builder, gen_value(g, condition, SCALAR), truth ? out : next, truth ? next : out);
        enter(g, out);
        jump(g, &l->end, capture(g, l, exit, false));
        enter(g, next);
    } else if (ir_is_op(condition, truth ? IR_OR : IR_AND) &&
               !(g->varies[condition->def->args[0]->id] && g->varies[condition->def->args[1]->id])) {
        for (int i = 0; i < 2; i++) leave(g, l, exit, condition->def->args[i], truth);
    } else {
        packet *results = capture(g, l, exit, true);
        g->active = lanes_where(g, condition, !truth);
        jump_unless(g, gen_any(g, &g->active), &l->end, results);
    }
}

/* What goes round: the carried values, and in a loop that diverges the results so far and the active lanes. */
static packet *going_round(generator *g, const loop *l, ir_value *const *carried) {
    uint32_t count = l->inst->arg_count, results = l->inst->result_count;
    packet *values = shaped(g, carried, l->inst->regions[0]->params, count, results + 1);
    if (!l->diverges) return values;
    for (uint32_t i = 0; i < results; i++)
        if (!l->held[i]) values[count + i] = l->results[i];
    values[count + results] = g->active;
    return values;
}

static void gen_inst(generator *g, const ir_inst *inst);

static void gen_loop(generator *g, const ir_inst *inst) {
    const ir_region *body = inst->regions[0];
    uint32_t count = body->param_count, results = inst->result_count;
    loop l = {.inst = inst,
              .end = new_join(g, results),
              .results = zeros_for(g, inst),
              .captured = NEW_ARRAY(g->arena, const ir_value *, results),
              .held = NEW_ARRAY(g->arena, const ir_value *, results)};
    IR_EACH (inner, body) l.diverges |= inner->op == IR_EXIT_IF && g->varies[inner->args[0]->id];
    for (uint32_t i = 0; l.diverges && i < results; i++) l.held[i] = held_value(g, body, i);

    packet outer = g->active;
    const meter *metered = meter_find(&g->plan->meters, inst);
    if (metered) gen_meter_start(g, metered);
    join top = new_join(g, count + results + 1);
    jump(g, &top, going_round(g, &l, inst->args));
    enter(g, top.block);
    if (metered) gen_meter_trip(g, metered);
    define(g, body->params, top.phis, count);
    if (l.diverges) {
        l.results = arena_copy(g->arena, top.phis + count, results, sizeof(packet));
        g->active = top.phis[count + results];
    }
    IR_EACH (inner, body) {
        if (inner->op == IR_EXIT_IF) leave(g, &l, inner, inner->args[0], true);
        else gen_inst(g, inner);
    }

    packet *next = going_round(g, &l, body->yields);
    for (uint32_t i = 0; i < count; i++) {
        bool is_held = false;
        for (uint32_t r = 0; r < results; r++) is_held |= l.held[r] == &body->params[i];
        if (is_held) next[i] = gen_blend(g, &g->active, &next[i], &top.phis[i]);
    }
    jump(g, &top, next);
    enter(g, l.end.block);
    if (metered) gen_meter_end(g, metered);
    define(g, inst->results, l.end.phis, results);
    g->active = outer;
}

static void gen_greatest(generator *g, const ir_inst *inst) {
    LLVMValueRef all = NULL;
    EACH_VECTOR (k, g) {
        LLVMValueRef own =
            gen_select(g, g->active.vectors[k], gen_value(g, inst->args[0], k), gen_int(g, INT32_MIN, k));
        all =
            all ? LLVMBuildSelect(g->builder, LLVMBuildICmp(g->builder, LLVMIntSGT, all, own, ""), all, own, "") : own;
    }
    const char *name = arena_printf(g->arena, "llvm.vector.reduce.smax.v%di32", g->width);
    g->values[inst->results->id].scalar = gen_call(g, name, g->i32, &all, 1);
}

static void limit_block(generator *g, const ir_inst *inst) {
    if (g->counted_block != LLVMGetInsertBlock(g->builder)) g->block_length = 0;
    g->counted_block = LLVMGetInsertBlock(g->builder);
    g->block_length += g->vectors * (inst->op >= IR_TABLE && inst->op <= IR_ATOMIC_ADD ? MEMORY_WEIGHT : 1);
    if (g->block_length < LONGEST_BLOCK / (g->hurried ? 3 : 1)) return;
    LLVMBasicBlockRef next = gen_block(g);
    LLVMBlockAddress(g->function, next); /* or LLVM would join the two again */
    LLVMBuildBr(g->builder, next);
    enter(g, next);
}

static void gen_inst(generator *g, const ir_inst *inst) {
    limit_block(g, inst);
    if (inst->op == IR_IF) (g->varies[inst->args[0]->id] ? vector_if : scalar_if)(g, inst);
    else if (inst->op == IR_LOOP) gen_loop(g, inst);
    else if (inst->op == IR_CALL) gen_call_inst(g, inst);
    else if (inst->op == IR_GREATEST) gen_greatest(g, inst);
    else if (ir_is_arithmetic(inst->op) || inst->op == IR_DDX || inst->op == IR_DDY) gen_arithmetic(g, inst);
    else gen_memory(g, inst);
}

void gen_region(generator *g, const ir_region *region) {
    IR_EACH (inst, region) gen_inst(g, inst);
}
