/* Copies code through a builder. */
#include "ir/rewrite.h"

#include <assert.h>

ir_value *ir_mapped(ir_rewriter *r, const ir_value *old) {
    ir_value *v = r->map[old->id];
    if (!v) {
        assert(ir_is_const(old));
        v = r->map[old->id] = ir_const(r->b, old->type, old->def->bits);
    }
    return r->refine ? r->refine(r, v) : v;
}

ir_value **ir_mapped_all(ir_rewriter *r, ir_value *const *old, uint32_t count) {
    ir_value **values = NEW_ARRAY(r->b->module->arena, ir_value *, count);
    for (uint32_t i = 0; i < count; i++) values[i] = ir_mapped(r, old[i]);
    return values;
}

void ir_map(ir_rewriter *r, const ir_value *old, ir_value *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) r->map[old[i].id] = &values[i];
}

void ir_map_list(ir_rewriter *r, const ir_value *old, ir_value *const *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) r->map[old[i].id] = values[i];
}

void ir_copy_inst(ir_rewriter *r, const ir_inst *inst) {
    ir_builder *b = r->b;
    ir_value *few[IR_MAX_OPERANDS] = {0}, **args = few, *results = NULL;
    if (inst->arg_count > IR_MAX_OPERANDS) args = ir_mapped_all(r, inst->args, inst->arg_count);
    else
        for (uint32_t i = 0; i < inst->arg_count; i++) few[i] = ir_mapped(r, inst->args[i]);

    if (inst->op == IR_IF) {
        ir_if(b, args[0]);
        ir_else(b, ir_copy_region(r, inst->regions[0]), inst->result_count);
        results = ir_end_if(b, ir_copy_region(r, inst->regions[1]), inst->result_count);
    } else if (inst->op == IR_LOOP) {
        ir_map(r, inst->regions[0]->params, ir_loop(b, args, inst->arg_count), inst->arg_count);
        results = ir_end_loop(b, ir_copy_region(r, inst->regions[0]));
    } else if (inst->op == IR_EXIT_IF) {
        ir_exit_if(b, args[0], args + 1, inst->arg_count - 1);
    } else {
        results = ir_emit(b, inst, args, inst->arg_count);
    }
    ir_map(r, inst->results, results, inst->result_count);
}

ir_value **ir_copy_region(ir_rewriter *r, const ir_region *region) {
    IR_EACH (inst, region) {
        if (inst->loc.file) r->b->loc = inst->loc;
        if (!r->hook || !r->hook(r, inst)) ir_copy_inst(r, inst);
    }
    return ir_mapped_all(r, region->yields, region->yield_count);
}

ir_value **ir_copy_call(ir_rewriter *r, const ir_func *callee, ir_value *const *args) {
    ir_value **outer = r->map;
    r->map = NEW_ARRAY(r->b->module->arena, ir_value *, callee->value_count);
    ir_map_list(r, callee->body->params, args, callee->body->param_count);
    ir_value **results = ir_copy_region(r, callee->body);
    r->map = outer;
    return results;
}

const ir_region *ir_restart(ir_rewriter *r, ir_module *m, ir_func *func, const ir_type *extra, uint32_t extra_count) {
    const ir_region *old = func->body;
    uint32_t count = old->param_count;
    ir_type *types = NEW_ARRAY(m->arena, ir_type, count + extra_count);
    for (uint32_t i = 0; i < count + extra_count; i++) types[i] = i < count ? old->params[i].type : extra[i - count];
    r->b = NEW(m->arena, ir_builder);
    r->map = NEW_ARRAY(m->arena, ir_value *, func->value_count);
    ir_map(r, old->params, ir_begin(r->b, m, func, types, count + extra_count), count);
    return old;
}

void ir_rewrite(ir_module *m, ir_func *func, ir_hook *hook, void *data) {
    ir_rewriter r = {.hook = hook, .data = data};
    const ir_region *old = ir_restart(&r, m, func, NULL, 0);
    ir_value **results = ir_copy_region(&r, old);
    ir_finish(r.b, results, old->yield_count);
}

bool ir_rewrite_where(ir_module *m, ir_test *test, ir_hook *hook) {
    ir_func_list funcs = ir_reachable(m, m->kernels.items, m->kernels.count);
    bool any = false;
    for (size_t i = 0; i < funcs.count; i++) {
        if (!ir_find(funcs.items[i]->body, test, NULL)) continue;
        ir_rewrite(m, funcs.items[i], hook, NULL);
        any = true;
    }
    return any;
}
