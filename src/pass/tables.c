/* Moves long constant tables into the uniform block. As text they would take a GPU's compiler minutes, or defeat it. */
#include "pass/pass.h"

enum { LONGEST_KEPT = 256 };

static bool is_long(const ir_inst *inst) {
    return inst->op == IR_TABLE && inst->table->length > LONGEST_KEPT && inst->table->type != IR_BOOL;
}

static bool read_from_uniforms(ir_rewriter *r, const ir_inst *inst) {
    if (!is_long(inst)) return false;
    ir_builder *b = r->b;
    const ir_table *table = inst->table;
    ir_uniform *u = ir_add_uniform(b->module, arena_printf(b->module->arena, "table %u", table->id), table->length);
    u->initial = table->words;
    ir_value *word = IR(b, IADD, ir_mapped(r, inst->args[0]), ir_int(b, (int32_t)u->offset));
    r->map[inst->results->id] = ir_read_uniform(b, table->type, word);
    return true;
}

static void note_long(ir_inst *inst, void *found) { *(bool *)found |= is_long(inst); }

void pass_move_tables(ir_module *m) {
    ir_func_list funcs = pass_functions(m);
    for (size_t i = 0; i < funcs.count; i++) {
        bool found = false;
        ir_walk(funcs.items[i]->body, note_long, &found);
        if (found) ir_rewrite(m, funcs.items[i], read_from_uniforms, NULL);
    }
}
