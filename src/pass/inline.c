/* Chooses the functions to inline. Inlining lets constants fold and values stay in registers, but compile time grows
 * with the code, so a large function with many calls (a distance function, mostly) stays shared. */
#include "pass/pass.h"

enum {
    SMALL = 70,              /* a call would cost about as much as a body of this size */
    COSTLY_TO_DERIVE = 3000, /* each copy of a function that takes a gradient will write out all that it calls */
};

typedef struct node {
    LIST(const ir_func *) calls;
    double size;   /* with its inlined callees */
    double copies; /* of its body in the whole module */
    double sites;  /* that call it, after inlining */
    double whole;  /* its size with all that it calls */
    uint32_t own_size;
    bool derives;   /* it holds a seed itself */
    bool ranges;    /* it holds an end of a bound or a series */
    int open_seeds; /* seeds less gradients */
} node;

typedef struct call_graph {
    arena *arena;
    ir_func_list funcs; /* callees first */
    node *nodes, *visited;
    bool *inlined;
} call_graph;

static void note(ir_inst *inst, void *data) {
    call_graph *g = data;
    if (inst->op == IR_CALL) PUSH(g->arena, g->visited->calls, inst->callee);
    const node *callee = inst->op == IR_CALL ? &g->nodes[inst->callee->id] : NULL;
    g->visited->whole += callee ? callee->whole : ir_ops[inst->op].cost;
    g->visited->derives |= inst->op == IR_SEED;
    g->visited->ranges |= callee ? callee->ranges : inst->op >= IR_SERIES;
    g->visited->open_seeds += callee ? callee->open_seeds : (inst->op == IR_SEED) - (inst->op == IR_GRADIENT);
}

/* Fills in sizes, copies and sites, and returns the module's size. */
static double measure(call_graph *g) {
    for (size_t i = 0; i < g->funcs.count; i++) {
        node *n = &g->nodes[g->funcs.items[i]->id];
        n->size = n->own_size;
        n->sites = 0;
        for (size_t c = 0; c < n->calls.count; c++) {
            uint32_t callee = n->calls.items[c]->id;
            /* Even an empty body takes time to copy, and calls can double at each level. */
            if (g->inlined[callee]) n->size += MAX(g->nodes[callee].size, 1) - ir_ops[IR_CALL].cost;
        }
    }
    double total = 0;
    for (size_t i = g->funcs.count; i-- > 0;) {
        uint32_t id = g->funcs.items[i]->id;
        node *n = &g->nodes[id];
        n->copies = g->inlined[id] ? n->sites : 1;
        total += n->copies * n->own_size;
        for (size_t c = 0; c < n->calls.count; c++) g->nodes[n->calls.items[c]->id].sites += n->copies;
    }
    return total;
}

/* What a call costs in code: itself, and moving its operands and results. */
static double call_size(const ir_func *func) { return SMALL + func->body->param_count + func->body->yield_count; }

bool *pass_plan_inlining(const ir_module *m, uint64_t budget) {
    call_graph g = {.arena = m->arena,
                    .funcs = pass_functions(m),
                    .nodes = NEW_ARRAY(m->arena, node, m->func_count),
                    .inlined = NEW_ARRAY(m->arena, bool, m->func_count)};
    for (size_t i = 0; i < g.funcs.count; i++) {
        const ir_func *func = g.funcs.items[i];
        g.visited = &g.nodes[func->id];
        g.visited->own_size = ir_size(func->body);
        ir_walk(func->body, note, &g);
        g.inlined[func->id] = true;
    }
    for (size_t i = 0; i < m->kernels.count; i++) g.inlined[m->kernels.items[i]->id] = false;

    /* Start with everything inlined, and share whichever function saves most until the module fits. */
    while (measure(&g) > (double)budget) {
        const ir_func *best = NULL;
        double most = 0;
        for (size_t i = 0; i < g.funcs.count; i++) {
            const ir_func *func = g.funcs.items[i];
            const node *n = &g.nodes[func->id];
            double size = n->derives && n->whole > COSTLY_TO_DERIVE ? n->whole : n->size;
            double saved = (n->copies - 1) * (size - call_size(func));
            /* A derivative or bound has to see all that lies between its two ends. */
            if (n->ranges || n->open_seeds || saved <= most) continue;
            best = func;
            most = saved;
        }
        if (!best) break;
        g.inlined[best->id] = false;
    }
    return g.inlined;
}
