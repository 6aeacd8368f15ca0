/* A function as text, for people who work on the compiler. */
#include "ir/ir.h"

static void print_value(text *out, const ir_value *v) {
    if (!ir_is_const(v)) text_printf(out, "%c%u", "fib"[v->type], v -> id);
    else if (v->type == IR_F32) text_printf(out, "%#.7g", v->def->bits.f);
    else if (v->type == IR_I32) text_printf(out, "%d", v->def->bits.i);
    else text_printf(out, "%s", v->def->bits.u ? "true" : "false");
}

static void print_uses(text *out, ir_value *const *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        text_printf(out, " ");
        print_value(out, values[i]);
    }
}

static void print_definitions(text *out, const ir_value *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        print_value(out, &values[i]);
        text_printf(out, " ");
    }
}

static void print_reference(text *out, const ir_inst *inst) {
    ir_op op = inst->op;
    if (op == IR_TABLE) text_printf(out, " @%u", inst->table->id);
    if (ir_uses_var(inst)) text_printf(out, " @%s.%u", inst->var->name, inst->var->id);
    if (op == IR_LOAD || op == IR_STORE || op == IR_ATOMIC_ADD) text_printf(out, " @%s", inst->resource->name);
    if (op == IR_CALL) text_printf(out, " @%s.%u", inst->callee->name, inst->callee->id);
}

static void print_region(text *out, const ir_region *region) {
    int indent = 2 * (int)region->depth;
    text_printf(out, " { ");
    print_definitions(out, region->params, region->param_count);
    IR_EACH (inst, region) {
        text_printf(out, "\n%*s", indent + 2, "");
        print_definitions(out, inst->results, inst->result_count);
        text_printf(out, "%s%s", inst->result_count ? "= " : "", ir_ops[inst->op].name);
        print_reference(out, inst);
        print_uses(out, inst->args, inst->arg_count);
        for (uint32_t i = 0; i < ir_region_count(inst); i++) print_region(out, inst->regions[i]);
    }
    text_printf(out, "\n%*s} ->", indent, "");
    print_uses(out, region->yields, region->yield_count);
}

void ir_print(text *out, const ir_func *func) {
    text_printf(out, "@%s.%u", func->name, func->id);
    print_region(out, func->body);
    text_printf(out, "\n");
}
