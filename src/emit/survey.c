/* Finds the uniforms, resources and derivatives that a kernel uses, so that a shader declares those alone. */
#include "emit/emit.h"

static void note(ir_inst *inst, void *data) {
    emit_usage *usage = data;
    if (inst->op == IR_UNIFORM) {
        if (ir_is_const(inst->args[0])) usage->uniform_words[inst->args[0]->def->bits.u] = true;
        else usage->indexed_uniforms = true;
    }
    if (inst->op == IR_LOAD) usage->loads[inst->resource->id] = true;
    if (inst->op == IR_STORE) usage->stores[inst->resource->id] = true;
    if (inst->op == IR_ATOMIC_ADD) usage->atomics[inst->resource->id] = true;
    if (inst->op == IR_DDX || inst->op == IR_DDY) usage->derivatives = true;
    if (inst->op == IR_FEQ || inst->op == IR_FLE)
        usage->tests_ties |= !ir_is_const(inst->args[0]) && !ir_is_const(inst->args[1]);
}

emit_usage emit_survey(const ir_module *m, ir_func *kernel) {
    emit_usage usage = {.uniform_words = NEW_ARRAY(m->arena, bool, m->uniform_words),
                        .loads = NEW_ARRAY(m->arena, bool, m->resources.count),
                        .stores = NEW_ARRAY(m->arena, bool, m->resources.count),
                        .atomics = NEW_ARRAY(m->arena, bool, m->resources.count)};
    ir_func_list funcs = ir_reachable(m, &kernel, 1);
    for (size_t i = 0; i < funcs.count; i++) ir_walk(funcs.items[i]->body, note, &usage);
    return usage;
}
