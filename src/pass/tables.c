/* Moves long constant tables into the uniform block. As text they would take a GPU's compiler minutes, or defeat it. */
#include "pass/pass.h"

static bool is_long(const ir_inst *inst, const void *longest) {
    return inst->op == IR_TABLE && inst->table->length > *(const uint32_t *)longest && inst->table->type != IR_BOOL;
}

static bool read_from_uniforms(ir_rewriter *r, const ir_inst *inst) {
    if (!is_long(inst, r->data)) return false;
    ir_builder *b = r->b;
    const ir_table *table = inst->table;
    ir_uniform *u = ir_add_uniform(b->module, arena_printf(b->module->arena, "table %u", table->id), table->length);
    u->initial = table->words;
    ir_value *word = IR(b, IADD, ir_mapped(r, inst->args[0]), ir_int(b, (int32_t)u->offset));
    r->map[inst->results->id] = ir_read_uniform(b, table->type, word);
    return true;
}

void pass_move_tables(ir_module *m, uint32_t longest) {
    ir_func_list funcs = pass_functions(m);
    for (size_t i = 0; i < funcs.count; i++)
        if (ir_find(funcs.items[i]->body, is_long, &longest))
            ir_rewrite(m, funcs.items[i], read_from_uniforms, &longest);
}
