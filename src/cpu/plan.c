/* Decides how a module runs on vectors: which values are scalars, which functions are compiled how, where variables
 * live. */
#include "cpu/compile.h"
#include "pass/pass.h"
#include "pass/spread.h"

typedef ir_value *expansion(ir_builder *b, ir_op op, ir_value *const *args);

/* Code that leaves a branch, or a loop that runs only once, would run even where it is not wanted. */
static bool keeps_its_code(const ir_inst *inst) {
    const ir_inst *last = inst->op == IR_LOOP ? inst->regions[0]->last : NULL;
    return inst->op == IR_IF || (last && last->op == IR_EXIT_IF && ir_is_const(last->args[0]));
}

static bool expand_inst(ir_rewriter *r, const ir_inst *inst) {
    if (keeps_its_code(inst)) {
        uint32_t floor = r->b->floor;
        r->b->floor = r->b->region->depth + 1;
        ir_copy_inst(r, inst);
        r->b->floor = floor;
        return true;
    }
    if (!ir_is_arithmetic(inst->op)) return false;
    ir_value *expanded = (*(expansion **)r->data)(r->b, inst->op, ir_mapped_all(r, inst->args, inst->arg_count));
    r->map[inst->results->id] = expanded;
    return expanded != NULL;
}

/* LLVM gets no pass of its own before code generation, so invariant code leaves its loops here. */
static void expand_all(ir_module *m, expansion *expand) {
    ir_func_list funcs = pass_functions(m);
    for (size_t i = 0; i < funcs.count; i++) {
        ir_rewriter r = {.hook = expand_inst, .data = (void *)&expand};
        const ir_region *old = ir_restart(&r, m, funcs.items[i], NULL, 0);
        r.b->hoist = true;
        ir_value **results = ir_copy_region(&r, old);
        ir_finish(r.b, results, old->yield_count);
    }
}

static uint8_t varies_anyway(const ir_inst *inst, uint8_t inherited) {
    if (inst->op == IR_GREATEST) return 0;
    return inherited || inst->op == IR_GET || inst->op == IR_ATOMIC_ADD || inst->op == IR_CALL;
}

typedef struct call_site {
    cpu_plan *plan;
    const ir_func *caller;
} call_site;

static void pass_to_callee(ir_inst *inst, void *data) {
    const call_site *site = data;
    uint8_t **varies = site->plan->varies;
    for (uint32_t i = 0; inst->op == IR_CALL && i < inst->arg_count; i++)
        varies[inst->callee->id][inst->callee->body->params[i].id] |= varies[site->caller->id][inst->args[i]->id];
}

static void note_mask(ir_inst *inst, void *data) {
    const call_site *site = data;
    bool *takes_mask = site->plan->takes_mask;
    bool diverges =
        (inst->op == IR_IF || inst->op == IR_EXIT_IF) && site->plan->varies[site->caller->id][inst->args[0]->id];
    takes_mask[site->caller->id] |= diverges || (inst->op == IR_CALL && takes_mask[inst->callee->id]);
}

/* A parameter is a scalar if it is one at every call. */
static void find_scalars(cpu_plan *plan) {
    const ir_module *m = plan->module;
    plan->varies = NEW_ARRAY(m->arena, uint8_t *, m->func_count);
    plan->takes_mask = NEW_ARRAY(m->arena, bool, m->func_count);
    for (size_t i = 0; i < plan->funcs.count; i++)
        plan->varies[plan->funcs.items[i]->id] = NEW_ARRAY(m->arena, uint8_t, plan->funcs.items[i]->value_count);
    for (size_t i = 0; i < m->kernels.count; i++) {
        const ir_func *kernel = m->kernels.items[i];
        for (int axis = 0; axis < 2; axis++) plan->varies[kernel->id][kernel->body->params[axis].id] = 1;
    }
    uint8_t *vars = NEW_ARRAY(m->arena, uint8_t, m->vars.count);
    for (size_t i = plan->funcs.count; i-- > 0;) {
        const ir_func *func = plan->funcs.items[i];
        spread_marks(&(spread){plan->varies[func->id], vars, true, varies_anyway}, func);
        ir_walk(func->body, pass_to_callee, &(call_site){plan, func});
    }
    for (size_t i = 0; i < plan->funcs.count; i++) {
        const ir_func *func = plan->funcs.items[i];
        plan->takes_mask[func->id] = !func->pure;
        ir_walk(func->body, note_mask, &(call_site){plan, func});
    }
}

static void note_var(ir_inst *inst, void *data) {
    if (ir_uses_var(inst)) ((bool *)data)[inst->var->id] = true;
}

static void place_vars(cpu_plan *plan) {
    const ir_module *m = plan->module;
    bool *used = NEW_ARRAY(m->arena, bool, m->vars.count);
    for (size_t i = 0; i < plan->funcs.count; i++) ir_walk(plan->funcs.items[i]->body, note_var, used);
    plan->var_offsets = NEW_ARRAY(m->arena, uint64_t, m->vars.count);
    for (int cleared = 0; cleared < 2; cleared++) {
        plan->zeroed_entries = plan->var_entries;
        for (size_t i = 0; i < m->vars.count; i++) {
            if (!used[i] || m->vars.items[i]->cleared != cleared) continue;
            plan->var_offsets[i] = plan->var_entries;
            plan->var_entries += m->vars.items[i]->length;
        }
    }
}

static void add_unit(cpu_plan *plan, cpu_unit unit) {
    for (const cpu_unit *u = plan->units.items; u < plan->units.items + plan->units.count; u++)
        if (u->func == unit.func && u->style.vectors == unit.style.vectors && u->style.hurried == unit.style.hurried)
            return;
    PUSH(plan->module->arena, plan->units, unit);
}

static void choose_styles(cpu_plan *plan, int vectors) {
    const ir_module *m = plan->module;
    plan->styles = NEW_ARRAY(m->arena, cpu_style, m->kernels.count);
    for (size_t k = 0; k < m->kernels.count; k++) {
        ir_func *kernel = m->kernels.items[k];
        cpu_style *style = &plan->styles[k];
        *style = cpu_choose_style(plan, kernel);
        if (vectors) style->vectors = vectors;
        ir_func_list funcs = ir_reachable(m, &kernel, 1);
        for (size_t i = 0; i < funcs.count; i++) add_unit(plan, (cpu_unit){funcs.items[i], *style});
    }
}

cpu_plan cpu_make_plan(ir_module *m, const cpu_target *target, int vectors) {
    const drafts *d = pass_begin_drafts(m);
    expand_all(m, cpu_peephole);
    expand_all(m, ir_expand);
    expand_all(m, cpu_peephole);
    expand_all(m, cpu_expand_math);
    pass_remove_dead(m);
    pass_end_drafts(m, d);
    cpu_plan plan = {.module = m, .target = target, .funcs = pass_functions(m)};
    find_scalars(&plan);
    place_vars(&plan);
    plan.meters = meter_plan(m, m->kernels.items, m->kernels.count);
    choose_styles(&plan, vectors);
    return plan;
}
