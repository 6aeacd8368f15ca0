/* Inlines, specialises, unrolls, and removes control flow that is decided or trivial. Values keep their bits.
 *
 * The copy remembers which conditions hold where it is (inside an arm, past an exit), which is what dissolves the
 * flags that stand for `break` and `return`. */
#include "pass/loops.h"
#include "pass/pass.h"

enum {
    FLAT_SIZE = 10,            /* arms this small in all become selects */
    UNROLLED_SIZE = 260,       /* a loop may unroll to this size */
    UNROLLED_ARRAY_SIZE = 900, /* or to this, if that may free an array from memory */
    MOST_TRIPS = 32,
    FREE_VARIANTS = 2, /* of one function; a further one has to halve its size */
    MOST_VARIANTS = 24,
};

typedef struct variant {
    ir_value **constants; /* by parameter; NULL where it stays one */
    ir_func *func;        /* NULL if it was not worth it */
} variant;

typedef struct func_state {
    bool done;
    uint64_t weight; /* its size with all that it calls; 0 until asked */
    LIST(variant) variants;
} func_state;

typedef struct simplifier {
    ir_module *module;
    const bool *inlined;
    uint32_t planned; /* functions that `inlined` covers */
    LIST(func_state *) funcs;
} simplifier;

/* The copy of one function. */
typedef struct copy {
    simplifier *all;
    LIST(ir_value *) truths; /* by new id: the constant that a condition is known to be */
    LIST(uint32_t) assumed;
} copy;

static func_state *state_of(simplifier *s, const ir_func *func) {
    while (s->funcs.count <= func->id) PUSH(s->module->arena, s->funcs, NEW(s->module->arena, func_state));
    return s->funcs.items[func->id];
}

typedef struct weighing {
    simplifier *all;
    uint64_t weight;
    bool indexes, has_flow;
} weighing;

static weighing weigh(simplifier *s, const ir_region *region);

static void weigh_inst(ir_inst *inst, void *data) {
    weighing *w = data;
    w->weight += ir_ops[inst->op].cost;
    w->has_flow |= inst->op == IR_CALL || inst->op == IR_LOOP;
    w->indexes |= (inst->op == IR_GET || inst->op == IR_SET) && inst->var->length <= 4 * MOST_TRIPS;
    if (inst->op != IR_CALL) return;
    func_state *callee = state_of(w->all, inst->callee);
    if (!callee->weight) callee->weight = 1 + weigh(w->all, inst->callee->body).weight;
    w->weight = MIN(w->weight + callee->weight, UINT32_MAX);
}

static weighing weigh(simplifier *s, const ir_region *region) {
    weighing w = {.all = s};
    ir_walk(region, weigh_inst, &w);
    return w;
}

/* --- What is known to hold --- */

static void assume(ir_rewriter *r, const ir_value *condition, bool truth) {
    copy *c = r->data;
    arena *a = r->b->module->arena;
    while (c->truths.count <= condition->id) PUSH(a, c->truths, NULL);
    if (ir_is_const(condition) || c->truths.items[condition->id]) return;
    c->truths.items[condition->id] = ir_bool(r->b, truth);
    PUSH(a, c->assumed, condition->id);
    if (ir_is_op(condition, IR_NOT)) assume(r, condition->def->args[0], !truth);
    for (int i = 0; i < 2 && ir_is_op(condition, truth ? IR_AND : IR_OR); i++)
        assume(r, condition->def->args[i], truth);
}

static void forget_since(copy *c, size_t mark) {
    while (c->assumed.count > mark) c->truths.items[c->assumed.items[--c->assumed.count]] = NULL;
}

static ir_value *truth_of(const copy *c, const ir_value *v) {
    return v->id < c->truths.count ? c->truths.items[v->id] : NULL;
}

static ir_value *refine(ir_rewriter *r, ir_value *v) {
    const copy *c = r->data;
    while (!truth_of(c, v) && (ir_is_op(v, IR_SELECT) || ir_is_op(v, IR_IF))) {
        const ir_inst *def = v->def;
        const ir_value *truth = truth_of(c, def->args[0]);
        if (!truth) break;
        uint32_t arm = !truth->def->bits.u;
        ir_value *chosen = def->op == IR_SELECT ? def->args[1 + arm] : def->regions[arm]->yields[v - def->results];
        if (!chosen->region->open) break;
        v = chosen;
    }
    return truth_of(c, v) ? truth_of(c, v) : v;
}

/* --- Branches --- */

static ir_value **copy_arm(ir_rewriter *r, const ir_inst *inst, const ir_value *condition, bool truth) {
    copy *c = r->data;
    size_t mark = c->assumed.count;
    assume(r, condition, truth);
    ir_value **yields = ir_copy_region(r, inst->regions[!truth]);
    forget_since(c, mark);
    return yields;
}

static bool is_flat(simplifier *s, const ir_inst *inst) {
    weighing first = weigh(s, inst->regions[0]), second = weigh(s, inst->regions[1]);
    return first.weight + second.weight <= FLAT_SIZE && !first.has_flow && !second.has_flow && ir_is_pure(inst);
}

static void copy_if(ir_rewriter *r, const ir_inst *inst) {
    ir_value *condition = ir_mapped(r, inst->args[0]), *results = NULL;
    if (ir_is_const(condition)) {
        ir_map_list(r, inst->results, copy_arm(r, inst, condition, condition->def->bits.u), inst->result_count);
        return;
    }
    bool flat = is_flat(((copy *)r->data)->all, inst);
    if (!flat) ir_if(r->b, condition);
    ir_value **first = copy_arm(r, inst, condition, true);
    if (!flat) ir_else(r->b, first, inst->result_count);
    ir_value **second = copy_arm(r, inst, condition, false);
    if (!flat) results = ir_end_if(r->b, second, inst->result_count);

    for (uint32_t i = 0; i < inst->result_count; i++) {
        bool both_outside = flat || (first[i]->region->open && second[i]->region->open);
        r->map[inst->results[i].id] = both_outside ? IR(r->b, SELECT, condition, first[i], second[i]) : &results[i];
    }
}

/* --- Loops --- */

static bool simplify_inst(ir_rewriter *r, const ir_inst *inst);

/* Copies one trip, up to an exit that is certain, whose results it then returns. */
static ir_value **copy_trip(ir_rewriter *r, const ir_region *body) {
    copy *c = r->data;
    IR_EACH (inst, body) {
        r->b->loc = inst->loc;
        if (inst->op != IR_EXIT_IF) {
            if (!simplify_inst(r, inst)) ir_copy_inst(r, inst);
            continue;
        }
        ir_value *condition = ir_mapped(r, inst->args[0]);
        if (ir_is_const(condition) && !condition->def->bits.u) continue;
        size_t mark = c->assumed.count;
        assume(r, condition, true);
        ir_value **results = ir_mapped_all(r, inst->args + 1, inst->arg_count - 1);
        forget_since(c, mark);
        if (ir_is_const(condition)) return results;
        ir_exit_if(r->b, condition, results, inst->arg_count - 1);
        assume(r, condition, false);
    }
    return NULL;
}

/* The value from outside the loop that every exit gives for a result, or else the result. */
static ir_value *loop_result(ir_value *result) {
    ir_value *same = NULL;
    IR_EACH (inst, result->def->regions[0]) {
        if (inst->op != IR_EXIT_IF) continue;
        ir_value *given = inst->args[1 + (result - result->def->results)];
        if (!given->region->open || (same && given != same)) return result;
        same = given;
    }
    return same;
}

/* `last` holds the results of a certain exit, or is NULL if the body runs to its end. */
static void end_loop(ir_rewriter *r, const ir_inst *loop, ir_value **last, ir_value **next) {
    ir_builder *b = r->b;
    bool exits = false;
    IR_EACH (inst, b->region) exits |= inst->op == IR_EXIT_IF;
    if (last) {
        ir_exit_if(b, ir_bool(b, true), last, loop->result_count);
    } else if (!exits) {
        ir_value **zeros = NEW_ARRAY(b->module->arena, ir_value *, loop->result_count);
        for (uint32_t i = 0; i < loop->result_count; i++) zeros[i] = ir_const(b, loop->results[i].type, (ir_word){0});
        ir_exit_if(b, ir_bool(b, false), zeros, loop->result_count);
    }
    ir_value *results = ir_end_loop(b, next);
    for (uint32_t i = 0; i < loop->result_count; i++) r->map[loop->results[i].id] = loop_result(&results[i]);
}

/* Trips that may end early go one after another into a loop that runs once. */
static void unroll(ir_rewriter *r, const ir_inst *loop, ir_value **carried, bool may_leave) {
    const ir_region *body = loop->regions[0];
    if (may_leave) ir_loop(r->b, carried, 0);
    ir_value **last = NULL;
    while (!last) {
        ir_map_list(r, body->params, carried, body->param_count);
        last = copy_trip(r, body);
        if (!last) carried = ir_mapped_all(r, body->yields, body->yield_count);
    }
    if (may_leave) end_loop(r, loop, last, carried);
    else ir_map_list(r, loop->results, last, loop->result_count);
}

static void keep_loop(ir_rewriter *r, const ir_inst *loop, ir_value **initial) {
    const ir_region *body = loop->regions[0];
    uint32_t *changing = NEW_ARRAY(r->b->module->arena, uint32_t, body->param_count), count = 0;
    for (uint32_t i = 0; i < body->param_count; i++) {
        if (loop_keeps(loop, i)) {
            r->map[body->params[i].id] = initial[i];
        } else {
            initial[count] = initial[i];
            changing[count++] = i;
        }
    }
    ir_value *params = ir_loop(r->b, initial, count), **next = initial;
    for (uint32_t i = 0; i < count; i++) r->map[body->params[changing[i]].id] = &params[i];
    ir_value **last = copy_trip(r, body);
    for (uint32_t i = 0; i < count && !last; i++) next[i] = ir_mapped(r, body->yields[changing[i]]);
    end_loop(r, loop, last, next);
}

static void copy_loop(ir_rewriter *r, const ir_inst *loop) {
    copy *c = r->data;
    size_t mark = c->assumed.count;
    weighing body = weigh(c->all, loop->regions[0]);
    uint64_t fitting = (body.indexes ? UNROLLED_ARRAY_SIZE : UNROLLED_SIZE) / (body.weight + 1);
    trip_count count = loop_count_trips(r->b->module->arena, loop, r->map, (uint32_t)MAX(MIN(fitting, MOST_TRIPS), 1));
    ir_value **initial = ir_mapped_all(r, loop->args, loop->arg_count);
    /* A search through a short array, as WebGL 1 had to spell an index, may leave early and still be worth it. */
    if (count.known && (!count.may_leave || count.trips <= 1 || body.indexes))
        unroll(r, loop, initial, count.may_leave);
    else keep_loop(r, loop, initial);
    forget_since(c, mark);
}

/* --- Calls --- */

/* Gives `func` the simplified body of `source`, whose parameters are fixed where `constants` says. */
static void simplify_into(simplifier *s, ir_func *func, const ir_func *source, ir_value *const *constants) {
    func->body = source->body;
    func->value_count = source->value_count;
    state_of(s, func)->done = true;
    copy c = {.all = s};
    ir_rewriter r = {.hook = simplify_inst, .data = &c, .refine = refine};
    const ir_region *old = ir_restart(&r, s->module, func, NULL, 0);
    for (uint32_t i = 0; constants && i < old->param_count; i++)
        if (constants[i]) r.map[old->params[i].id] = ir_const(r.b, constants[i]->type, constants[i]->def->bits);
    ir_value **results = ir_copy_region(&r, old);
    ir_finish(r.b, results, old->yield_count);
}

static bool has_constants(const variant *v, ir_value *const *args, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (ir_is_const(args[i]) != (v->constants[i] != NULL)) return false;
        if (v->constants[i] && v->constants[i]->def->bits.u != args[i]->def->bits.u) return false;
    }
    return true;
}

/* A copy of `callee` for the constants among `args`, or NULL. */
static ir_func *specialise(simplifier *s, const ir_func *callee, ir_value *const *args) {
    func_state *state = state_of(s, callee);
    uint32_t count = callee->body->param_count;
    for (size_t i = 0; i < state->variants.count; i++)
        if (has_constants(&state->variants.items[i], args, count)) return state->variants.items[i].func;

    variant v = {.constants = NEW_ARRAY(s->module->arena, ir_value *, count)};
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        if (!ir_is_const(args[i])) continue;
        v.constants[i] = args[i];
        any = true;
    }
    if (!any || state->variants.count == MOST_VARIANTS) return NULL;
    v.func = ir_func_new(s->module, callee->name);
    simplify_into(s, v.func, callee, v.constants);
    bool halved = 2 * weigh(s, v.func->body).weight <= weigh(s, callee->body).weight;
    if (state->variants.count >= FREE_VARIANTS && !halved) v.func = NULL;
    PUSH(s->module->arena, state->variants, v);
    return v.func;
}

static void copy_call(ir_rewriter *r, const ir_inst *inst) {
    simplifier *s = ((copy *)r->data)->all;
    ir_value **args = ir_mapped_all(r, inst->args, inst->arg_count);
    ir_func *callee = inst->callee;
    if (callee->id < s->planned && s->inlined[callee->id]) {
        ir_map_list(r, inst->results, ir_copy_call(r, callee, args), inst->result_count);
        return;
    }
    ir_func *special = specialise(s, callee, args);
    if (special) callee = special;
    else if (!state_of(s, callee)->done) simplify_into(s, callee, callee, NULL);

    /* A result that is a constant or a parameter is known without the call. */
    ir_value *results = ir_call(r->b, callee, args);
    for (uint32_t i = 0; i < inst->result_count; i++) {
        const ir_value *yield = callee->body->yields[i];
        ir_value **mapped = &r->map[inst->results[i].id];
        if (ir_is_const(yield)) *mapped = ir_const(r->b, yield->type, yield->def->bits);
        else *mapped = yield->def ? &results[i] : args[yield - callee->body->params];
    }
}

static bool simplify_inst(ir_rewriter *r, const ir_inst *inst) {
    if (inst->op == IR_IF) copy_if(r, inst);
    else if (inst->op == IR_LOOP) copy_loop(r, inst);
    else if (inst->op == IR_CALL) copy_call(r, inst);
    else return false;
    return true;
}

void pass_simplify(ir_module *m, const bool *inlined) {
    simplifier s = {.module = m, .inlined = inlined, .planned = m->func_count};
    for (size_t i = 0; i < m->kernels.count; i++) simplify_into(&s, m->kernels.items[i], m->kernels.items[i], NULL);
}
