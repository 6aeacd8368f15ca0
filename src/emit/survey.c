/* Finds the uniforms, resources and derivatives that a kernel uses, so that a shader declares those alone. */
#include "emit/emit.h"

typedef struct survey {
    const ir_module *module;
    emit_usage usage;
} survey;

static void note_uniform(survey *s, const ir_value *word) {
    if (ir_is_const(word)) s->usage.uniform_words[word->def->bits.u] = true;
    else
        for (uint32_t i = 0; i < s->module->uniform_words; i++) s->usage.uniform_words[i] = true;
}

static void note(ir_inst *inst, void *data) {
    survey *s = data;
    if (inst->op == IR_UNIFORM) note_uniform(s, inst->args[0]);
    if (inst->op == IR_LOAD) s->usage.loads[inst->resource->id] = true;
    if (inst->op == IR_STORE) s->usage.stores[inst->resource->id] = true;
    if (inst->op == IR_ATOMIC_ADD) s->usage.atomics[inst->resource->id] = true;
    if (inst->op == IR_DDX || inst->op == IR_DDY) s->usage.derivatives = true;
}

emit_usage emit_survey(const ir_module *m, ir_func *kernel) {
    survey s = {m,
                {.uniform_words = NEW_ARRAY(m->arena, bool, m->uniform_words),
                 .loads = NEW_ARRAY(m->arena, bool, m->resources.count),
                 .stores = NEW_ARRAY(m->arena, bool, m->resources.count),
                 .atomics = NEW_ARRAY(m->arena, bool, m->resources.count)}};
    ir_func_list funcs = ir_reachable(m, &kernel, 1);
    for (size_t i = 0; i < funcs.count; i++) ir_walk(funcs.items[i]->body, note, &s);
    return s.usage;
}
