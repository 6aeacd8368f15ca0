/* Chooses how many vectors a packet has.
 *
 * A march is one long chain of dependent steps, so several vectors in turn keep the core far busier than one. But a
 * wider packet waits longer for its slowest lane, needs more registers and takes longer to compile. So a kernel gets
 * only as many as fill the gaps in its own chains. */
#include <math.h>

#include "cpu/compile.h"

enum {
    TRIPS = 16,              /* what any loop is taken to run for */
    VAR_BYTES = 1 << 20,     /* each thread keeps every lane's variables */
    MOST_SIZE = 28000,       /* of a kernel's code, over all its vectors */
    MOST_WIDEST_SIZE = 3300, /* for one vector: larger kernels were measured to gain nothing from four */
    MOST_RARE_SIZE = 4000,
    MOST_UNHURRIED_SIZE = 100000, /* past this, LLVM's careful allocation of registers takes minutes */
    MOST_UNHURRIED_EXITS = 1000,  /* and its time grows with the square of a loop's exits */
};

/* In cycles, for one vector: from start to end, and of the units' time. */
typedef struct timing {
    double latency, work;
} timing;

typedef struct estimate {
    timing *funcs; /* by function */
    double *ready; /* by value: when it is known, from the start of its region */
} estimate;

static timing time_region(const estimate *e, const ir_region *region);

static timing time_inst(const estimate *e, const ir_inst *inst) {
    if (inst->op == IR_CALL) return e->funcs[inst->callee->id];
    if (inst->op == IR_SQRT || inst->op == IR_FDIV) return (timing){14, 3};
    timing sum = {0};
    for (uint32_t i = 0; i < ir_region_count(inst); i++) {
        timing part = time_region(e, inst->regions[i]);
        double times = inst->op == IR_LOOP ? TRIPS : 1;
        sum = (timing){sum.latency + times * part.latency, sum.work + times * part.work};
    }
    double cost = ir_ops[inst->op].cost;
    return (timing){sum.latency + (cost ? 2 + cost : 0), sum.work + cost / 3};
}

static timing time_region(const estimate *e, const ir_region *region) {
    timing whole = {0};
    IR_EACH (inst, region) {
        /* The core does not see far enough ahead to run a call or a loop beside what came before. */
        bool waits = inst->op == IR_CALL || ir_region_count(inst);
        double start = waits ? whole.latency : 0;
        for (uint32_t i = 0; i < inst->arg_count; i++)
            if (inst->args[i]->region == region) start = fmax(start, e->ready[inst->args[i]->id]);
        timing own = time_inst(e, inst);
        for (uint32_t i = 0; i < inst->result_count; i++) e->ready[inst->results[i].id] = start + own.latency;
        whole = (timing){fmax(whole.latency, start + own.latency), whole.work + own.work};
    }
    return whole;
}

static void count_exit(ir_inst *inst, void *count) { *(uint64_t *)count += inst->op == IR_EXIT_IF; }

cpu_style cpu_choose_style(const cpu_plan *plan, ir_func *kernel) {
    const ir_module *m = plan->module;
    ir_func_list funcs = ir_reachable(m, &kernel, 1);
    estimate e = {.funcs = NEW_ARRAY(m->arena, timing, m->func_count)};
    uint64_t size = 0, exits = 0;
    for (size_t i = 0; i < funcs.count; i++) {
        e.ready = NEW_ARRAY(m->arena, double, funcs.items[i]->value_count);
        e.funcs[funcs.items[i]->id] = time_region(&e, funcs.items[i]->body);
        size += ir_size(funcs.items[i]->body);
        ir_walk(funcs.items[i]->body, count_exit, &exits);
    }
    if (m->goal == IR_QUICK || kernel->hurried || size > MOST_UNHURRIED_SIZE || exits > MOST_UNHURRIED_EXITS)
        return (cpu_style){1, true};
    timing t = e.funcs[kernel->id];
    uint64_t vectors = t.latency > 2.5 * t.work && size <= MOST_WIDEST_SIZE ? 4 : 2,
             var_bytes = plan->var_entries * 4 * (uint64_t)plan->target->width;
    uint64_t most_size = kernel->rare ? MOST_RARE_SIZE : MOST_SIZE;
    while (vectors > 1 && (vectors * size > most_size || vectors * var_bytes > VAR_BYTES)) vectors /= 2;
    return (cpu_style){(int)vectors, false};
}
