/* Removes what cannot reach a store.
 *
 * A function gets one version for each set of results that its callers use. That is what turns a function that returns
 * a Surface into one that computes only the distance. */
#include "pass/loops.h"
#include "pass/pass.h"

typedef struct version {
    const ir_func *source;
    bool *wanted;  /* by result */
    bool *live;    /* by value */
    ir_func *func; /* built when a call first needs it */
} version;

typedef LIST(version *) version_list;

typedef struct reaper {
    ir_module *module;
    arena *arena; /* for all but the new code */
    bool *var_is_read;
    bool *func_acts;
    version_list *versions; /* by function */
    LIST(const ir_inst *) stack;
} reaper;

static bool region_acts(const reaper *d, const ir_region *region);

/* Whether an instruction matters even if its results do not. */
static bool acts(const reaper *d, const ir_inst *inst) {
    if (inst->op == IR_SET || inst->op == IR_CLEAR) return d->var_is_read[inst->var->id];
    if (inst->op == IR_CALL) return d->func_acts[inst->callee->id];
    if (inst->op == IR_LOOP && loop_is_stuck(inst)) return true; /* so that a back end reports it */
    for (uint32_t i = 0; i < ir_region_count(inst); i++)
        if (region_acts(d, inst->regions[i])) return true;
    return inst->op == IR_STORE || inst->op == IR_ATOMIC_ADD;
}

static bool region_acts(const reaper *d, const ir_region *region) {
    IR_EACH (inst, region)
        if (acts(d, inst)) return true;
    return false;
}

static bool is_needed(const reaper *d, const bool *live, const ir_inst *inst) {
    for (uint32_t i = 0; i < inst->result_count; i++)
        if (live[inst->results[i].id]) return true;
    return inst->op == IR_EXIT_IF || acts(d, inst);
}

/* --- Finding what is live --- */

static version *version_for(reaper *d, const ir_func *func, const ir_value *results, const bool *live);

/* Marks each source whose target is live. Returns whether that is news. */
static bool mark_sources(bool *live, ir_value *const *sources, const bool *target_live, const ir_value *targets,
                         uint32_t count) {
    bool news = false;
    for (uint32_t i = 0; i < count; i++) {
        if (!target_live[targets[i].id] || live[sources[i]->id]) continue;
        live[sources[i]->id] = news = true;
    }
    return news;
}

/* One backward sweep. Returns whether a loop's carried values call for another. */
static bool sweep(reaper *d, bool *live, const ir_region *region) {
    size_t base = d->stack.count;
    IR_EACH (inst, region) PUSH(d->arena, d->stack, inst);
    bool again = false;
    while (d->stack.count > base) {
        const ir_inst *inst = d->stack.items[--d->stack.count];
        if (!is_needed(d, live, inst)) continue;
        if (inst->op == IR_LOOP) {
            const ir_region *body = inst->regions[0];
            again |= sweep(d, live, body);
            again |= mark_sources(live, body->yields, live, body->params, body->param_count);
            mark_sources(live, inst->args, live, body->params, body->param_count);
        } else if (inst->op == IR_CALL) {
            const version *callee = version_for(d, inst->callee, inst->results, live);
            mark_sources(live, inst->args, callee->live, inst->callee->body->params, inst->arg_count);
        } else if (inst->op == IR_EXIT_IF) {
            live[inst->args[0]->id] = true;
            mark_sources(live, inst->args + 1, live, region->owner->results, inst->arg_count - 1);
        } else {
            for (uint32_t i = 0; i < ir_region_count(inst); i++) {
                mark_sources(live, inst->regions[i]->yields, live, inst->results, inst->result_count);
                again |= sweep(d, live, inst->regions[i]);
            }
            for (uint32_t i = 0; i < inst->arg_count; i++) live[inst->args[i]->id] = true;
        }
    }
    return again;
}

/* The version of `func` for a call whose `results` are live as `live` says. */
static version *version_for(reaper *d, const ir_func *func, const ir_value *results, const bool *live) {
    arena *a = d->arena;
    const ir_region *body = func->body;
    for (size_t i = 0; i < d->versions[func->id].count; i++) {
        version *v = d->versions[func->id].items[i];
        uint32_t same = 0;
        while (same < body->yield_count && v->wanted[same] == live[results[same].id]) same++;
        if (same == body->yield_count) return v;
    }
    version *v = NEW(a, version);
    *v = (version){func, NEW_ARRAY(a, bool, body->yield_count), NEW_ARRAY(a, bool, func->value_count), NULL};
    for (uint32_t i = 0; i < body->yield_count; i++) v->wanted[i] = live[results[i].id];
    mark_sources(v->live, body->yields, live, results, body->yield_count);
    while (sweep(d, v->live, body)) {
    }
    PUSH(a, d->versions[func->id], v);
    return v;
}

/* --- Copying it --- */

typedef struct copy {
    reaper *all;
    const bool *live;
} copy;

typedef struct kept {
    ir_value **values;
    uint32_t count;
} kept;

static kept keep(ir_rewriter *r, ir_value *const *sources, const bool *live, const ir_value *targets, uint32_t count) {
    kept k = {NEW_ARRAY(r->b->module->arena, ir_value *, count), 0};
    for (uint32_t i = 0; i < count; i++)
        if (live[targets[i].id]) k.values[k.count++] = ir_mapped(r, sources[i]);
    return k;
}

static void map_live(ir_rewriter *r, const ir_value *old, uint32_t count, ir_value *values) {
    const copy *c = r->data;
    for (uint32_t i = 0; i < count; i++)
        if (c->live[old[i].id]) r->map[old[i].id] = values++;
}

static void build_version(reaper *d, version *v, bool is_kernel);
static void copy_live(ir_rewriter *r, const ir_region *region);

static ir_value *copy_if(ir_rewriter *r, const ir_inst *inst, const bool *live) {
    ir_if(r->b, ir_mapped(r, inst->args[0]));
    copy_live(r, inst->regions[0]);
    kept k = keep(r, inst->regions[0]->yields, live, inst->results, inst->result_count);
    ir_else(r->b, k.values, k.count);
    copy_live(r, inst->regions[1]);
    k = keep(r, inst->regions[1]->yields, live, inst->results, inst->result_count);
    return ir_end_if(r->b, k.values, k.count);
}

static ir_value *copy_loop(ir_rewriter *r, const ir_inst *inst, const bool *live) {
    const ir_region *body = inst->regions[0];
    kept initial = keep(r, inst->args, live, body->params, body->param_count);
    map_live(r, body->params, body->param_count, ir_loop(r->b, initial.values, initial.count));
    copy_live(r, body);
    return ir_end_loop(r->b, keep(r, body->yields, live, body->params, body->param_count).values);
}

static ir_value *copy_call(ir_rewriter *r, const ir_inst *inst, const bool *live) {
    reaper *d = ((copy *)r->data)->all;
    version *v = version_for(d, inst->callee, inst->results, live);
    if (!v->func) build_version(d, v, false);
    return ir_call(r->b, v->func, keep(r, inst->args, v->live, inst->callee->body->params, inst->arg_count).values);
}

static void copy_live(ir_rewriter *r, const ir_region *region) {
    const copy *c = r->data;
    IR_EACH (inst, region) {
        if (!is_needed(c->all, c->live, inst)) continue;
        r->b->loc = inst->loc;
        if (inst->op == IR_EXIT_IF) {
            kept k = keep(r, inst->args + 1, c->live, region->owner->results, inst->arg_count - 1);
            ir_exit_if(r->b, ir_mapped(r, inst->args[0]), k.values, k.count);
        } else if (inst->op == IR_IF) {
            map_live(r, inst->results, inst->result_count, copy_if(r, inst, c->live));
        } else if (inst->op == IR_LOOP) {
            map_live(r, inst->results, inst->result_count, copy_loop(r, inst, c->live));
        } else if (inst->op == IR_CALL) {
            map_live(r, inst->results, inst->result_count, copy_call(r, inst, c->live));
        } else {
            ir_copy_inst(r, inst);
        }
    }
}

static void build_version(reaper *d, version *v, bool is_kernel) {
    ir_module *m = d->module;
    const ir_region *old = v->source->body;
    ir_type *types = NEW_ARRAY(m->arena, ir_type, old->param_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < old->param_count; i++) {
        v->live[old->params[i].id] |= is_kernel;
        if (v->live[old->params[i].id]) types[count++] = old->params[i].type;
    }
    ir_builder b;
    copy c = {.all = d, .live = v->live};
    ir_rewriter r = {.b = &b, .map = NEW_ARRAY(d->arena, ir_value *, v->source->value_count), .data = &c};
    v->func = ir_func_new(m, v->source->name);
    v->func->rare = v->source->rare;
    v->func->hurried = v->source->hurried;
    map_live(&r, old->params, old->param_count, ir_begin(&b, m, v->func, types, count));
    copy_live(&r, old);

    ir_value **results = NEW_ARRAY(m->arena, ir_value *, old->yield_count);
    count = 0;
    for (uint32_t i = 0; i < old->yield_count; i++)
        if (v->wanted[i]) results[count++] = ir_mapped(&r, old->yields[i]);
    ir_finish(&b, results, count);
}

static void note_read(ir_inst *inst, void *data) {
    if (inst->op == IR_GET) ((reaper *)data)->var_is_read[inst->var->id] = true;
}

void pass_remove_dead(ir_module *m) {
    arena *a = m->arena;
    reaper d = {.module = m,
                .arena = a,
                .var_is_read = NEW_ARRAY(a, bool, m->vars.count),
                .func_acts = NEW_ARRAY(a, bool, m->func_count),
                .versions = NEW_ARRAY(a, version_list, m->func_count)};
    ir_func_list funcs = pass_functions(m);
    for (size_t i = 0; i < funcs.count; i++) ir_walk(funcs.items[i]->body, note_read, &d);
    for (size_t i = 0; i < funcs.count; i++) d.func_acts[funcs.items[i]->id] = region_acts(&d, funcs.items[i]->body);
    if (a != m->home) m->arena = arena_child(m->home);
    for (size_t i = 0; i < m->kernels.count; i++) {
        /* A function that stands in for a kernel has results, and all are wanted. */
        const ir_func *kernel = m->kernels.items[i];
        version *v = version_for(&d, kernel, NEW_ARRAY(a, ir_value, kernel->body->yield_count), &(bool){true});
        build_version(&d, v, true);
        m->kernels.items[i] = v->func;
    }
    if (a != m->home) arena_empty(a);
}
