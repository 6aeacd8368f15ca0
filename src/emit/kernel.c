/* Writes a kernel's functions, and all that must be declared before them, in any dialect. */
#include <ctype.h>
#include <string.h>

#include "emit/emitter.h"
#include "ir/build.h"

static void write_function(emitter *e, const ir_func *func, const char *name);

/* ---- What must be declared before the functions ---- */

/* An opcode that the language lacks becomes a function, whose body ir_expand() supplies. */
static const char *write_operation(emitter *e, ir_op op) {
    static const ir_type floats[IR_MAX_OPERANDS] = {IR_F32, IR_F32, IR_F32, IR_F32};
    uint32_t count = (uint32_t)strlen(ir_ops[op].operands);
    char *name = arena_printf(e->arena, "zs_%s", ir_ops[op].name);
    for (char *c = name; *c; c++) *c = (char)(isupper(*c) ? *c - 'A' + 'a' : *c);

    ir_builder b = {0};
    ir_func *func = ir_func_new(e->module, name);
    ir_value *params = ir_begin(&b, e->module, func, floats, count), *args[IR_MAX_OPERANDS] = {0};
    for (uint32_t i = 0; i < count; i++) args[i] = &params[i];
    ir_value *result = ir_expand(&b, op, args);
    ir_finish(&b, &result, 1);
    write_function(e, func, name);
    return arena_printf(e->arena, "%s(%.*s)", name, (int)(4 * count - 2), "$0, $1, $2, $3");
}

static void declare_needs(ir_inst *inst, void *data) {
    emitter *e = data;
    if (ir_is_arithmetic(inst->op) && !e->operations[inst->op]) {
        const char *template = dialect_operation(&e->params, inst->op);
        e->operations[inst->op] = template ? template : write_operation(e, inst->op);
    } else if (inst->op == IR_TABLE && !e->declared_tables[inst->table->id]) {
        e->declared_tables[inst->table->id] = true;
        emit_table(e->out, e->params.language, numbered(e, "zs_table", inst->table->id), inst->table->words,
                   inst->table->length);
    } else if (ir_uses_var(inst) && !e->declared_vars[inst->var->id]) {
        e->declared_vars[inst->var->id] = true;
        emit_var(e, e->dialect->array, inst->var);
    }
}

/* ---- Functions ---- */

/* Returns the name of the function's result type, having declared it if need be, or NULL. */
static const char *write_result_type(emitter *e, const ir_func *func) {
    const ir_region *body = func->body;
    if (body->yield_count < 2) return body->yield_count ? type_of(e, body->yields[0]) : NULL;
    LINE(e, "struct zs_results%u {", func->id);
    e->indent++;
    for (uint32_t i = 0; i < MIN(body->yield_count, MAX_PASSED); i++)
        STATEMENT(e, member, type_of(e, body->yields[i]), numbered(e, "m", i));
    e->indent--;
    LINE(e, "%s", "};");
    return numbered(e, "zs_results", func->id);
}

static const char *parameter_list(emitter *e, const ir_region *body) {
    text list = {.arena = e->arena};
    text_append(&list, "", 0);
    for (uint32_t i = 0; i < MIN(body->param_count, MAX_PASSED); i++) {
        const ir_value *param = &body->params[i];
        text_printf(&list, i ? ", %s" : "%s",
                    FILL(e->arena, e->dialect->parameter, type_of(e, param), numbered(e, "v", param->id)));
    }
    return list.chars;
}

static void declare_spilled(emitter *e, const ir_func *func) {
    const ir_region *body = func->body;
    for (uint32_t i = MAX_PASSED; i < body->param_count; i++)
        STATEMENT(e, global, type_of(e, &body->params[i]), spilled(e, func, "argument", i));
    for (uint32_t i = MAX_PASSED; i < body->yield_count; i++)
        STATEMENT(e, global, type_of(e, body->yields[i]), spilled(e, func, "result", i));
}

static void note_local(ir_inst *inst, void *data) {
    bool *locals = data;
    if (ir_uses_var(inst) && inst->var->local) locals[inst->var->id] = true;
}

/* A function zeroes its local variables, and the kernel, which is written last, all the others too. */
static void clear_vars(emitter *e, const ir_func *func, bool is_kernel) {
    bool *locals = NEW_ARRAY(e->arena, bool, e->module->vars.count);
    ir_walk(func->body, note_local, locals);
    for (size_t i = 0; i < e->module->vars.count; i++) {
        const ir_var *var = e->module->vars.items[i];
        bool is_ours = var->local ? locals[i] : is_kernel && e->declared_vars[i];
        if (is_ours && !var->cleared) emit_var(e, e->dialect->clear, var);
    }
}

static const char kernel_name[] = "zs_kernel";

static void write_function(emitter *e, const ir_func *func, const char *name) {
    const ir_region *body = func->body;
    ir_walk(body, declare_needs, e);
    declare_spilled(e, func);

    const char *type = write_result_type(e, func);
    LINE(e, "%s",
         FILL(e->arena, type ? e->dialect->function : e->dialect->procedure, type, name, parameter_list(e, body)));
    e->indent++;
    clear_vars(e, func, name == kernel_name);
    emit_body(e, func, type);
    e->indent--;
    LINE(e, "%s", "}");
}

static void note_calls(const ir_region *region, uint32_t depth, uint32_t *call_depths) {
    IR_EACH (inst, region) {
        if (inst->op == IR_CALL) call_depths[inst->callee->id] = MAX(call_depths[inst->callee->id], depth);
        for (uint32_t i = 0; i < ir_region_count(inst); i++) note_calls(inst->regions[i], depth + 1, call_depths);
    }
}

void emit_kernel(text *out, ir_module *m, ir_func *kernel, emit_params params) {
    emitter e = {.arena = m->arena,
                 .out = out,
                 .module = m,
                 .params = params,
                 .dialect = dialect_of(params.language),
                 .declared_vars = NEW_ARRAY(m->arena, bool, m->vars.count),
                 .declared_tables = NEW_ARRAY(m->arena, bool, m->tables.count)};
    text_printf(out, "%s", e.dialect->preamble);
    ir_func_list funcs = ir_reachable(m, &kernel, 1);
    uint32_t *call_depths = NEW_ARRAY(m->arena, uint32_t, m->func_count);
    for (size_t i = funcs.count; i--;) note_calls(funcs.items[i]->body, call_depths[funcs.items[i]->id], call_depths);
    for (size_t i = 0; i < funcs.count; i++) {
        const ir_func *func = funcs.items[i];
        e.call_depth = call_depths[func->id];
        write_function(&e, func, func == kernel ? kernel_name : numbered(&e, "zs_function", func->id));
    }
}
