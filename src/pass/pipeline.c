/* The order of the passes. */
#include "pass/pass.h"

enum {
    INLINING_BUDGET = 2600, /* a size that LLVM compiles in a few tenths of a second, at full width */
    MOST_ROUNDS = 6,
    MOST_OPERATIONS = 1000000,
    LONGEST_TABLE = 16, /* Mesa's software driver copies a whole table to read one entry */
};

static void validate(const ir_module *m) {
#ifndef NDEBUG
    ir_func_list funcs = pass_functions(m);
    for (size_t i = 0; i < funcs.count; i++) {
        const char *fault = ir_validate(m, funcs.items[i]);
        if (fault) arena_fail(m->arena, ZS_ERROR_SCENE, "internal error in %s: %s", funcs.items[i]->name, fault);
    }
#endif
    (void)m;
}

typedef struct census {
    const ir_module *module;
    uint32_t count;
} census;

static void count_operation(ir_inst *inst, void *data) {
    census *c = data;
    if (++c->count > MOST_OPERATIONS)
        ir_fail_at(c->module, inst->loc, "the code has more operations than the limit of 1,000,000");
}

static void check_size(const ir_module *m) { pass_walk(m, count_operation, &(census){m, 0}); }

enum { LOADED = 1, WRITTEN = 2 };

static void note_access(ir_inst *inst, void *data) {
    uint8_t *accesses = data;
    if (inst->op == IR_LOAD) accesses[inst->resource->id] |= LOADED;
    if (inst->op == IR_STORE || inst->op == IR_ATOMIC_ADD) accesses[inst->resource->id] |= WRITTEN;
}

static void find_stable_resources(ir_module *m) {
    for (size_t i = 0; i < m->resources.count; i++) m->resources.items[i]->stable = true;
    for (size_t k = 0; k < m->kernels.count; k++) {
        uint8_t *accesses = NEW_ARRAY(m->arena, uint8_t, m->resources.count);
        ir_func_list funcs = ir_reachable(m, &m->kernels.items[k], 1);
        for (size_t i = 0; i < funcs.count; i++) ir_walk(funcs.items[i]->body, note_access, accesses);
        for (size_t i = 0; i < m->resources.count; i++)
            if (accesses[i] == (LOADED | WRITTEN)) m->resources.items[i]->stable = false;
    }
}

static uint64_t module_size(const ir_module *m) {
    ir_func_list funcs = pass_functions(m);
    uint64_t size = 0;
    for (size_t i = 0; i < funcs.count; i++) size += ir_size(funcs.items[i]->body);
    return size;
}

/* Each of these passes makes work for the others, so they repeat until the module keeps its size. */
static void settle(ir_module *m, uint64_t inlining_budget) {
    uint64_t size = module_size(m), before = UINT64_MAX;
    for (int round = 0; round < MOST_ROUNDS && size != before; round++) {
        pass_promote(m);
        validate(m);
        pass_simplify(m, pass_plan_inlining(m, inlining_budget));
        validate(m);
        pass_remove_dead(m);
        validate(m);
        before = size;
        size = module_size(m);
    }
}

static void derive(ir_module *m, uint64_t inlining_budget) {
    if (pass_series(m)) settle(m, inlining_budget);
    if (pass_gradients(m)) settle(m, inlining_budget);
    if (pass_intervals(m)) settle(m, inlining_budget);
}

void pass_pipeline(ir_module *m) {
    check_size(m);
    validate(m);
    find_stable_resources(m);
    /* Large functions are inlined only once dead code is gone and their true sizes show. */
    const drafts *d = pass_begin_drafts(m);
    settle(m, 0);
    pass_end_drafts(m, d);
    /* Before their loops are copied, so that all copies share a table. */
    if (m->goal == IR_TUNED) pass_hoist(m, false);
    d = pass_begin_drafts(m);
    derive(m, 0);
    /* After intervals, which bound a sine far better than they do a polynomial. */
    if (pass_angles(m)) pass_remove_dead(m);
    if (m->goal != IR_QUICK) settle(m, INLINING_BUDGET);
    if (m->goal != IR_QUICK && pass_move_finales(m)) pass_remove_dead(m);
    if (pass_roll_copies(m)) pass_remove_dead(m);
    pass_end_drafts(m, d);
    if (m->goal == IR_TUNED) pass_hoist(m, true);
    if (m->goal != IR_PORTABLE) pass_move_tables(m, LONGEST_TABLE);
    validate(m);
}

ir_func *pass_optimise_alone(ir_module *m, ir_func *func, uint64_t budget) {
    ir_func_list kernels = m->kernels;
    m->kernels = (ir_func_list){&func, 1, 1};
    check_size(m);
    find_stable_resources(m);
    const drafts *d = pass_begin_drafts(m);
    settle(m, budget);
    derive(m, budget);
    pass_end_drafts(m, d);
    m->kernels = kernels;
    return func;
}

ir_func *pass_tabulate_alone(ir_module *m, const ir_func *func) {
    ir_func *copy = ir_func_alias(m, func);
    ir_func_list kernels = m->kernels;
    m->kernels = (ir_func_list){&copy, 1, 1};
    pass_hoist(m, false);
    m->kernels = kernels;
    return copy;
}
