/* Moves a loop's finale, the code that only its last trip runs, to after it. Values keep their bits.
 *
 * Marches often shade as they leave: `if (d < epsilon) { color = shade(p); break; }`. Pixels that run in step leave on
 * different trips, so there the shading would run again on each of those, for a few of them at a time. */
#include "pass/pass.h"

enum {
    LEAST_SIZE = 24,
    SIZE_PER_VALUE = 5, /* each value that it needs is carried out of the loop, at a cost on every trip */
    CALL_SIZE = 200,    /* what a loop or a call is taken to add */
    MOST_DEPTH = 6,
};

/* An arm of `branch` that always leads to `exit`, with only arithmetic between them. */
typedef struct finale {
    arena *arena;
    const bool *derivers; /* by function: whether it takes a derivative */
    const ir_inst *branch, *exit;
    int arm;
    LIST(const ir_value *) needs; /* what it uses of the loop's body */
} finale;

/* Whether a Boolean is sure to be `truth` once the arm has run. */
static bool is_sure(const finale *f, const ir_value *v, bool truth, int depth) {
    if (v->def == f->branch) v = f->branch->regions[f->arm]->yields[v - f->branch->results];
    const ir_value *condition = f->branch->args[0];
    if (v == condition) return truth == (f->arm == 0);
    if (ir_is_op(condition, IR_NOT) && v == condition->def->args[0]) return truth == (f->arm != 0);
    if (ir_is_const(v)) return truth == (v->def->bits.u != 0);
    if (!depth--) return false;
    if (ir_is_op(v, IR_NOT)) return is_sure(f, v->def->args[0], !truth, depth);
    return ir_is_op(v, truth ? IR_OR : IR_AND) &&
           (is_sure(f, v->def->args[0], truth, depth) || is_sure(f, v->def->args[1], truth, depth));
}

static bool comes_from(const ir_inst *first, const ir_inst *end, const ir_value *v) {
    while (first != end && v->def != first) first = first->next;
    return first != end;
}

static void need(finale *f, ir_value *const *values, uint32_t count) {
    const ir_region *body = f->branch->regions[0]->parent;
    for (uint32_t i = 0; i < count; i++) {
        bool skip = values[i]->region != body || comes_from(f->branch, f->exit, values[i]);
        for (size_t k = 0; k < f->needs.count; k++) skip |= f->needs.items[k] == values[i];
        if (!skip) PUSH(f->arena, f->needs, values[i]);
    }
}

static void need_operands(ir_inst *inst, void *f) {
    need(f, inst->args, inst->arg_count);
    for (uint32_t i = 0; i < ir_region_count(inst); i++)
        need(f, inst->regions[i]->yields, inst->regions[i]->yield_count);
}

static bool is_loop_or_call(const ir_inst *inst, const void *data) {
    (void)data;
    return inst->op == IR_LOOP || inst->op == IR_CALL;
}

/* A derivative takes what the neighbours have on the same trip, and would be far off if they had left on others. */
static bool takes_derivative(const ir_inst *inst, const void *data) {
    return inst->op == IR_DDX || inst->op == IR_DDY || (inst->op == IR_CALL && ((const bool *)data)[inst->callee->id]);
}

static bool is_worth_moving(finale *f) {
    const ir_region *arm = f->branch->regions[f->arm];
    if (!is_sure(f, f->exit->args[0], true, MOST_DEPTH) || ir_find(arm, takes_derivative, f->derivers)) return false;
    ir_walk(arm, need_operands, f);
    need(f, arm->yields, arm->yield_count);
    for (ir_inst *inst = f->branch->next; inst != f->exit; inst = inst->next) need_operands(inst, f);
    need(f, f->exit->args + 1, f->exit->arg_count - 1);
    uint32_t size = ir_size(arm) + (ir_find(arm, is_loop_or_call, NULL) ? CALL_SIZE : 0);
    return size > LEAST_SIZE + SIZE_PER_VALUE * f->needs.count;
}

/* `found` comes with its arena and `derivers`. */
static bool find_finale(const ir_inst *loop, finale *found) {
    const ir_inst *branch = NULL;
    IR_EACH (inst, loop->regions[0]) {
        for (int arm = 0; branch && inst->op == IR_EXIT_IF && arm < 2; arm++) {
            *found = (finale){found->arena, found->derivers, branch, inst, arm, {0}};
            if (is_worth_moving(found)) return true;
        }
        if (!ir_is_arithmetic(inst->op)) branch = inst->op == IR_IF ? inst : NULL;
    }
    return false;
}

static ir_value *mapped_or_zero(ir_rewriter *r, const ir_value *v) {
    return ir_is_const(v) || r->map[v->id] ? ir_mapped(r, v) : ir_const(r->b, v->type, (ir_word){0});
}

/* The finale's arm is left empty. */
static void copy_branch(ir_rewriter *r, const finale *f) {
    const ir_inst *branch = f->branch;
    ir_value **yields = NULL;
    ir_if(r->b, ir_mapped(r, branch->args[0]));
    for (int arm = 0; arm < 2; arm++) {
        if (arm) ir_else(r->b, yields, branch->result_count);
        yields = arm == f->arm ? NEW_ARRAY(f->arena, ir_value *, branch->result_count)
                               : ir_copy_region(r, branch->regions[arm]);
        for (uint32_t i = 0; arm == f->arm && i < branch->result_count; i++)
            yields[i] = mapped_or_zero(r, branch->regions[arm]->yields[i]);
    }
    ir_map(r, branch->results, ir_end_if(r->b, yields, branch->result_count), branch->result_count);
}

/* After its own results, every exit gives what the finale needs, and whether that is due. */
static void copy_exit(ir_rewriter *r, const finale *f, const ir_inst *exit) {
    uint32_t count = 0;
    ir_value **results = NEW_ARRAY(f->arena, ir_value *, exit->arg_count + f->needs.count);
    for (uint32_t i = 1; i < exit->arg_count; i++) results[count++] = ir_mapped(r, exit->args[i]);
    for (size_t i = 0; i < f->needs.count; i++) results[count++] = mapped_or_zero(r, f->needs.items[i]);
    ir_value *due = exit == f->exit ? ir_mapped(r, f->branch->args[0]) : ir_bool(r->b, f->arm != 0);
    results[count++] = due = f->arm ? IR(r->b, NOT, due) : due;
    ir_value *leaves = ir_mapped(r, exit->args[0]);
    ir_exit_if(r->b, IR(r->b, OR, leaves, due), results, count);
}

static void copy_finale(ir_rewriter *r, const finale *f, const ir_inst *loop, ir_value *results) {
    uint32_t count = loop->result_count;
    for (size_t i = 0; i < f->needs.count; i++) r->map[f->needs.items[i]->id] = &results[count + i];
    ir_if(r->b, &results[count + f->needs.count]);
    ir_map_list(r, f->branch->results, ir_copy_region(r, f->branch->regions[f->arm]), f->branch->result_count);
    for (const ir_inst *inst = f->branch->next; inst != f->exit; inst = inst->next) ir_copy_inst(r, inst);
    ir_else(r->b, ir_mapped_all(r, f->exit->args + 1, count), count);
    ir_map(r, loop->results, ir_end_if(r->b, ir_list(f->arena, results, count), count), count);
}

static bool move_finale(ir_rewriter *r, const ir_inst *loop) {
    finale f = *(const finale *)r->data;
    if (loop->op != IR_LOOP || !find_finale(loop, &f)) return false;
    const ir_region *body = loop->regions[0];
    ir_map(r, body->params, ir_loop(r->b, ir_mapped_all(r, loop->args, loop->arg_count), loop->arg_count),
           loop->arg_count);
    IR_EACH (inst, body) {
        r->b->loc = inst->loc;
        if (inst == f.branch) copy_branch(r, &f);
        else if (inst->op == IR_EXIT_IF) copy_exit(r, &f, inst);
        else if (!move_finale(r, inst)) ir_copy_inst(r, inst);
    }
    r->b->loc = loop->loc;
    copy_finale(r, &f, loop, ir_end_loop(r->b, ir_mapped_all(r, body->yields, body->yield_count)));
    return true;
}

static bool has_finale(const ir_inst *inst, const void *data) {
    finale f = *(const finale *)data;
    return inst->op == IR_LOOP && find_finale(inst, &f);
}

bool pass_move_finales(ir_module *m) {
    bool any = false;
    ir_func_list funcs = pass_functions(m);
    bool *derivers = NEW_ARRAY(m->arena, bool, m->func_count);
    finale blank = {.arena = m->arena, .derivers = derivers};
    for (size_t i = 0; i < funcs.count; i++) {
        ir_func *func = funcs.items[i];
        derivers[func->id] = ir_find(func->body, takes_derivative, derivers);
        if (!ir_find(func->body, has_finale, &blank)) continue;
        ir_rewrite(m, func, move_finale, &blank);
        any = true;
    }
    return any;
}
