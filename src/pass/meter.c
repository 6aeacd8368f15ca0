/* Finds the loops that might never end, and what a trip of each costs. */
#include "pass/meter.h"

#include <math.h>
#include <string.h>

#include "base/embedded.h"
#include "pass/loops.h"

enum {
    MOST_TRIPS = 1 << 16,    /* that are counted here, one by one */
    HARMLESS_WORK = 1 << 24, /* a loop that is sure to do less needs no meter of its own */
    SLIGHT_WORK = 1 << 11,
    PLAIN_WORK = 1 << 18,
    MOST_STRAIGHT_WORK = 1 << 27,
    MEMORY_WEIGHT = 4, /* an index that differs by lane costs far more than the table of opcodes says */
};

typedef struct work {
    double worst;    /* with every loop taken to its bound */
    double straight; /* without the loops that could be metered */
} work;

typedef struct weighed_loop {
    double worst, trip;
    bool counted;
    bool plain; /* `worst` is small, or it is what the loop will do; so it is part of the charge around it */
} weighed_loop;

typedef LIST(weighed_loop) loop_list;

typedef struct planner {
    const ir_module *module;
    bool *ours;       /* by file */
    work *works;      /* by function */
    bool *inside;     /* by function: a metered loop calls it */
    loop_list *loops; /* by function, in the order of ir_walk() */
    meter_list meters;
} planner;

static work weigh_region(planner *p, loop_list *loops, const ir_region *region);

static work weigh_loop(planner *p, loop_list *loops, const ir_inst *loop) {
    size_t place = loops->count;
    PUSH(p->module->arena, *loops, (weighed_loop){0});
    work body = weigh_region(p, loops, loop->regions[0]);
    trip_count count = loop_count_trips(p->module->arena, loop, NULL, MOST_TRIPS);
    double worst = count.known ? (count.trips + 1) * body.worst : INFINITY;
    bool plain = worst <= (count.may_leave || body.worst > body.straight ? SLIGHT_WORK : PLAIN_WORK);
    loops->items[place] = (weighed_loop){worst, body.straight, count.known, plain};
    return (work){worst, plain ? worst : 0};
}

static work weigh_inst(planner *p, loop_list *loops, const ir_inst *inst) {
    if (inst->op == IR_LOOP) return weigh_loop(p, loops, inst);
    if (inst->op == IR_CALL) return p->works[inst->callee->id];
    if (inst->op == IR_IF) {
        work yes = weigh_region(p, loops, inst->regions[0]), no = weigh_region(p, loops, inst->regions[1]);
        return (work){yes.worst + no.worst, yes.straight + no.straight};
    }
    bool is_memory = inst->op >= IR_TABLE && inst->op <= IR_ATOMIC_ADD;
    double extra = inst->op == IR_CLEAR ? inst->var->length : is_memory * MEMORY_WEIGHT * ir_ops[inst->op].cost;
    return (work){extra, extra};
}

static work weigh_region(planner *p, loop_list *loops, const ir_region *region) {
    work sum = {1, 1};
    IR_EACH (inst, region) {
        work part = weigh_inst(p, loops, inst);
        sum.worst += part.worst + ir_ops[inst->op].cost;
        sum.straight += part.straight + ir_ops[inst->op].cost;
        if (sum.straight > MOST_STRAIGHT_WORK)
            ir_fail_at(p->module, inst->loc,
                       "the calls from here multiply to more operations than the limit of 134,217,728");
    }
    return sum;
}

/* A counted loop of ours, as over a pixel's samples, is as long as the caller asked for. Returns the next loop after
 * those of the region. */
static const weighed_loop *choose(planner *p, const ir_region *region, const weighed_loop *next, bool inside) {
    IR_EACH (inst, region) {
        bool metered = false;
        if (inst->op == IR_CALL) p->inside[inst->callee->id] |= inside;
        if (inst->op == IR_LOOP) {
            bool ours = p->ours[inst->loc.file];
            metered = inside ? !next->plain : next->worst > HARMLESS_WORK && !(ours && next->counted);
            if (metered) PUSH(p->module->arena, p->meters, (meter){inst, (uint32_t)next->trip, !inside, ours});
            next++;
        }
        for (uint32_t i = 0; i < ir_region_count(inst); i++)
            next = choose(p, inst->regions[i], next, inside || metered);
    }
    return next;
}

static bool is_ours(const char *file) { return embedded_find(file) && !strstr(file, "/lib/"); }

meter_list meter_plan(const ir_module *m, ir_func *const *kernels, size_t kernel_count) {
    planner p = {.module = m,
                 .ours = NEW_ARRAY(m->arena, bool, m->files.count + 1),
                 .works = NEW_ARRAY(m->arena, work, m->func_count),
                 .inside = NEW_ARRAY(m->arena, bool, m->func_count),
                 .loops = NEW_ARRAY(m->arena, loop_list, m->func_count)};
    for (size_t i = 0; i < m->files.count; i++) p.ours[i + 1] = is_ours(m->files.items[i]);
    ir_func_list funcs = ir_reachable(m, kernels, kernel_count);
    for (size_t i = 0; i < funcs.count; i++) {
        uint32_t id = funcs.items[i]->id;
        p.works[id] = weigh_region(&p, &p.loops[id], funcs.items[i]->body);
    }
    for (size_t i = funcs.count; i-- > 0;) {
        uint32_t id = funcs.items[i]->id;
        choose(&p, funcs.items[i]->body, p.loops[id].items, p.inside[id]);
    }
    return p.meters;
}

const meter *meter_find(const meter_list *meters, const ir_inst *loop) {
    for (size_t i = 0; i < meters->count; i++)
        if (meters->items[i].loop == loop) return &meters->items[i];
    return NULL;
}
