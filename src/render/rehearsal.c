/* Finds the way to a call, and copies the code that leads up to it. Variables must not have been promoted yet. */
#include "render/rehearsal.h"

#include "ir/rewrite.h"

/* Routes multiply with every level of calls, so the search gives up. */
enum { MOST_VISITS = 1 << 20 };

typedef struct search {
    arena *arena;
    const ir_func *target;
    bool *leads_there; /* by function */
    bool needs_loop, found_any;
    size_t to_skip, visits;
    route way;
} search;

static bool calls_one_of(const ir_inst *inst, const void *funcs) {
    return inst->op == IR_CALL && ((const bool *)funcs)[inst->callee->id];
}

static bool find(search *s, const ir_region *region, const ir_inst *loop);

static bool find_inside(search *s, const ir_inst *inst, const ir_region *inside, const ir_inst *loop) {
    PUSH(s->arena, s->way.steps, (waypoint){inst, inside});
    s->way.loop = loop;
    if (!inside || find(s, inside, loop)) return true;
    s->way.steps.count--;
    return false;
}

static bool find(search *s, const ir_region *region, const ir_inst *loop) {
    IR_EACH (inst, region) {
        if (++s->visits > MOST_VISITS) return false;
        for (uint32_t i = 0; i < ir_region_count(inst); i++)
            if (find_inside(s, inst, inst->regions[i], inst->op == IR_LOOP ? inst : loop)) return true;
        if (inst->op != IR_CALL || !s->leads_there[inst->callee->id]) continue;
        if (inst->callee != s->target) {
            if (find_inside(s, inst, inst->callee->body, loop)) return true;
        } else if (loop || !s->needs_loop) {
            s->found_any = true;
            if (!s->to_skip--) return find_inside(s, inst, NULL, loop);
        }
    }
    return false;
}

route route_to(const ir_module *m, const ir_func *entry, const ir_func *target, size_t index) {
    if (!entry) return (route){0};
    search s = {m->arena, target, NEW_ARRAY(m->arena, bool, m->func_count), .way = {.entry = entry}};
    ir_func_list funcs = ir_reachable(m, (ir_func *const[]){(ir_func *)entry}, 1);
    for (size_t i = 0; i < funcs.count; i++) {
        const ir_func *func = funcs.items[i];
        s.leads_there[func->id] = func == target || ir_find(func->body, calls_one_of, s.leads_there);
    }
    for (int pass = 0; pass < 2 && !s.found_any; pass++) {
        s.needs_loop = !pass;
        s.to_skip = index;
        s.visits = 0;
        if (find(&s, entry->body, NULL)) return s.way;
    }
    return (route){.entry = entry};
}

/* The copied functions may still be called, so the copy has locals of its own. */
static bool use_own_locals(ir_rewriter *r, const ir_inst *inst) {
    if (!ir_uses_var(inst) || !inst->var->local) return false;
    ir_var **own = &((ir_var **)r->data)[inst->var->id];
    if (!*own) *own = ir_add_var(r->b->module, inst->var->name, inst->var->type, inst->var->length, true);
    ir_inst changed = *inst;
    changed.var = *own;
    ir_copy_inst(r, &changed);
    return true;
}

static void enter(ir_rewriter *r, const ir_func *func, ir_value *const *args) {
    r->map = NEW_ARRAY(r->b->module->arena, ir_value *, func->value_count);
    ir_map_list(r, func->body->params, args, func->body->param_count);
}

static void copy_until(ir_rewriter *r, const ir_region *region, const ir_inst *end) {
    for (const ir_inst *inst = region->first; inst != end; inst = inst->next) {
        r->b->loc = inst->loc;
        if (inst->op != IR_EXIT_IF && !use_own_locals(r, inst)) ir_copy_inst(r, inst);
    }
}

ir_value **rehearse(ir_builder *b, const route *way, ir_value *const *entry_args, bool through_loop) {
    if (!way->entry) return NULL;
    ir_module *m = b->module;
    ir_rewriter r = {.b = b, .hook = use_own_locals, .data = NEW_ARRAY(m->arena, ir_var *, m->vars.count)};
    enter(&r, way->entry, entry_args);
    const ir_region *region = way->entry->body;
    for (size_t i = 0; i < way->steps.count; i++) {
        const ir_inst *inst = way->steps.items[i].inst;
        bool last = through_loop && inst == way->loop;
        copy_until(&r, region, last ? inst->next : inst);
        if (last) return NULL;
        ir_value **args = ir_mapped_all(&r, inst->args, inst->arg_count);
        region = way->steps.items[i].inside;
        if (!region) return args;
        if (inst->op == IR_CALL) enter(&r, inst->callee, args);
    }
    copy_until(&r, region, NULL);
    return NULL;
}
