/* Writes a kernel's functions as text, in any dialect.
 *
 * A name never changes its value while it is in scope as an operand: a loop keeps what it carries in variables of its
 * own, and copies them at the top of each trip. So an expression may be written later than it stands in the IR, and
 * one that is used once goes inside its user, which halves what a driver has to read. */
#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "emit/dialect.h"
#include "ir/build.h"

enum { MAX_NESTING = 5 };

typedef struct value_text {
    const char *spelling; /* a name, or a bracketed expression */
    uint32_t uses;
    uint32_t nesting;
    bool needs_name;
} value_text;

typedef struct emitter {
    arena *arena;
    text *out;
    ir_module *module;
    emit_params params;
    const dialect *dialect;
    bool *declared_vars, *declared_tables;
    const char *operations[IR_OP_COUNT]; /* templates, once known */
    value_text *values;                  /* of the function being written */
    int indent, loop_count;
} emitter;

static void write_region(emitter *e, const ir_region *region);
static void write_function(emitter *e, const ir_func *func, const char *name);

#define LINE(e, format, ...) text_printf((e)->out, "%*s" format "\n", 2 * (e)->indent, "", __VA_ARGS__)
#define STATEMENT(e, template, ...) LINE(e, "%s", FILL((e)->arena, (e)->dialect->template, __VA_ARGS__))

static const char *numbered(emitter *e, const char *prefix, uint32_t n) {
    return arena_printf(e->arena, "%s%u", prefix, n);
}

static const char *type_of(emitter *e, const ir_value *v) { return e->dialect->types[v->type]; }

static const char *operand(emitter *e, const ir_value *v) {
    if (ir_is_const(v)) return emit_literal(e->arena, e->params.language, v->type, v->def->bits);
    return e->values[v->id].spelling ? e->values[v->id].spelling : numbered(e, "v", v->id);
}

static const char *operand_list(emitter *e, ir_value *const *values, uint32_t count) {
    text list = {.arena = e->arena};
    text_append(&list, "", 0);
    for (uint32_t i = 0; i < count; i++) text_printf(&list, i ? ", %s" : "%s", operand(e, values[i]));
    return list.chars;
}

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

static void write_table(emitter *e, const ir_table *table) {
    text entries = {.arena = e->arena};
    for (uint32_t i = 0; i < table->length; i++) {
        const char *separator = i % 8 ? ", " : ",\n  ";
        text_printf(&entries, "%s%s", i ? separator : "",
                    emit_literal(e->arena, e->params.language, IR_I32, table->words[i]));
    }
    STATEMENT(e, table, entries.chars, numbered(e, "zs_table", table->id), numbered(e, "", table->length));
}

static void write_var(emitter *e, const char *template, const ir_var *var) {
    const char *name = numbered(e, "zs_var", var->id), *length = numbered(e, "", var->length);
    LINE(e, "%s", FILL(e->arena, template, e->dialect->types[var->type], name, length));
}

static void declare_needs(ir_inst *inst, void *data) {
    emitter *e = data;
    if (ir_is_arithmetic(inst->op) && !e->operations[inst->op]) {
        const char *template = dialect_operation(&e->params, inst->op);
        e->operations[inst->op] = template ? template : write_operation(e, inst->op);
    } else if (inst->op == IR_TABLE && !e->declared_tables[inst->table->id]) {
        e->declared_tables[inst->table->id] = true;
        write_table(e, inst->table);
    } else if (ir_uses_var(inst) && !e->declared_vars[inst->var->id]) {
        e->declared_vars[inst->var->id] = true;
        write_var(e, e->dialect->array, inst->var);
    }
}

/* ---- Which values get a name ---- */

static void count_use(emitter *e, const ir_value *v, bool needs_name) {
    e->values[v->id].uses++;
    e->values[v->id].needs_name |= needs_name;
}

/* Operands go inside a template that spells each once and has no branch, which they would turn into a real one. */
static bool takes_expressions(const char *template, uint32_t operand_count) {
    uint32_t blanks = 0;
    for (const char *c = template; *c; c++) blanks += *c == '$';
    return blanks == operand_count && !strchr(template, '?') && !strstr(template, "&&") && !strstr(template, "||");
}

static void count_yields(emitter *e, const ir_region *region) {
    for (uint32_t i = 0; i < region->yield_count; i++) count_use(e, region->yields[i], true);
}

static void count_operands(ir_inst *inst, void *data) {
    emitter *e = data;
    bool open = ir_is_arithmetic(inst->op) && takes_expressions(e->operations[inst->op], inst->arg_count);
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        const ir_value *arg = inst->args[i];
        bool nests = open && arg->region == inst->results->region;
        count_use(e, arg, !nests);
    }
    for (uint32_t i = 0; i < ir_region_count(inst); i++) count_yields(e, inst->regions[i]);
}

/* ---- Statements ---- */

static void define(emitter *e, const ir_value *v, const char *expression) {
    STATEMENT(e, constant, type_of(e, v), operand(e, v), expression);
}

static bool is_negation_of(const ir_value *v, const ir_value *of) {
    return ir_is_op(v, IR_ISUB) && ir_is_const(v->def->args[0]) && !v->def->args[0]->def->bits.u &&
           v->def->args[1] == of;
}

/* NVIDIA's compiler loses the sign in max(max(s, -s), t) where s is a sum, and keeps it with abs(). */
static const char *template_for(const emitter *e, const ir_inst *inst) {
    bool is_abs = (inst->op == IR_IMAX || inst->op == IR_IMIN) && is_negation_of(inst->args[1], inst->args[0]);
    return !is_abs ? e->operations[inst->op] : inst->op == IR_IMAX ? "abs($0)" : "-abs($0)";
}

static void write_arithmetic(emitter *e, const ir_inst *inst) {
    const char *args[IR_MAX_OPERANDS] = {0}, *template = template_for(e, inst);
    const ir_value *result = inst->results;
    uint32_t nesting = 1;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        args[i] = operand(e, inst->args[i]);
        nesting = MAX(nesting, e->values[inst->args[i]->id].nesting + 1);
    }
    const char *expression = dialect_fill(e->arena, template, args);
    value_text *v = &e->values[result->id];
    if (v->uses == 1 && !v->needs_name && nesting < MAX_NESTING) {
        v->spelling = arena_printf(e->arena, "(%s)", expression);
        v->nesting = nesting;
    } else {
        define(e, result, expression);
    }
}

static void declare_all(emitter *e, const char *prefix, const ir_value *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        STATEMENT(e, variable, type_of(e, &values[i]), numbered(e, prefix, values[i].id));
}

static void assign_all(emitter *e, const char *prefix, const ir_value *to, ir_value *const *from, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) LINE(e, "%s%u = %s;", prefix, to[i].id, operand(e, from[i]));
}

static void write_arm(emitter *e, const ir_inst *inst, const ir_region *arm) {
    e->indent++;
    write_region(e, arm);
    assign_all(e, "v", inst->results, arm->yields, inst->result_count);
    e->indent--;
}

static void write_if(emitter *e, const ir_inst *inst) {
    declare_all(e, "v", inst->results, inst->result_count);
    LINE(e, "if (%s) {", operand(e, inst->args[0]));
    write_arm(e, inst, inst->regions[0]);
    if (inst->regions[1]->first || inst->result_count) LINE(e, "%s", "} else {");
    write_arm(e, inst, inst->regions[1]);
    LINE(e, "%s", "}");
}

/* A compiler drops an exit that gives no results, or whose condition an outer loop has already tested. */
static void write_loop_head(emitter *e, const ir_inst *inst, bool metered) {
    for (uint32_t i = 0; (metered || e->params.hidden_bit) && i < inst->result_count; i++)
        LINE(e, "v%u = %s(0);", inst->results[i].id, type_of(e, &inst->results[i]));
    if (e->params.hidden_bit) LINE(e, "while (%s < %d) {", e->params.hidden_bit, 2 + e->loop_count++);
    else LINE(e, "%s", "while (true) {");
}

static void write_loop(emitter *e, const ir_inst *inst) {
    const ir_region *body = inst->regions[0];
    declare_all(e, "v", inst->results, inst->result_count);
    declare_all(e, "next", body->params, body->param_count);
    assign_all(e, "next", body->params, inst->args, body->param_count);
    const meter *m = meter_find(&e->params.meters, inst);
    int number = m ? (int)(m - e->params.meters.items) + 1 : 0;
    if (m) LINE(e, "uint start%d = zs_loop_start(%s);", number, m->outermost ? "true" : "false");
    write_loop_head(e, inst, m != NULL);
    e->indent++;
    if (m) LINE(e, "if (zs_loop_stops(%uu)) break;", m->charge);
    for (uint32_t i = 0; i < body->param_count; i++)
        define(e, &body->params[i], numbered(e, "next", body->params[i].id));
    write_region(e, body);
    assign_all(e, "next", body->params, body->yields, body->param_count);
    e->indent--;
    LINE(e, "%s", "}");
    /* Telling which loop is to blame takes registers, which the renderer's own are spared. */
    if (m && !m->is_ours) LINE(e, "zs_loop_end(%d, start%d);", number, number);
}

static void write_exit(emitter *e, const ir_inst *inst, const ir_inst *loop) {
    LINE(e, "if (%s) {", operand(e, inst->args[0]));
    e->indent++;
    assign_all(e, "v", loop->results, inst->args + 1, loop->result_count);
    LINE(e, "%s", "break;");
    e->indent--;
    LINE(e, "%s", "}");
}

/* Several results come back as a struct. */
static void write_call(emitter *e, const ir_inst *inst) {
    const char *args = operand_list(e, inst->args, inst->arg_count);
    const char *call = arena_printf(e->arena, "zs_function%u(%s)", inst->callee->id, args);
    if (inst->result_count == 0) {
        LINE(e, "%s;", call);
    } else if (inst->result_count == 1) {
        define(e, inst->results, call);
    } else {
        const char *name = numbered(e, "results", inst->results->id);
        STATEMENT(e, constant, numbered(e, "zs_results", inst->callee->id), name, call);
        for (uint32_t i = 0; i < inst->result_count; i++)
            define(e, &inst->results[i], arena_printf(e->arena, "%s.m%u", name, i));
    }
}

static void define_from_word(emitter *e, const ir_value *v, const char *word) {
    define(e, v, FILL(e->arena, e->dialect->from_word[v->type], word));
}

static void write_uniform(emitter *e, const ir_value *v, const ir_value *index) {
    const emit_word *word = e->params.words && ir_is_const(index) ? &e->params.words[index->def->bits.u] : NULL;
    uint32_t place = ir_is_const(index) ? index->def->bits.u : UINT32_MAX;
    if (place / 4 < e->params.uniform_vectors)
        define_from_word(e, v, arena_printf(e->arena, "zs_uniforms[%u][%u]", place / 4, place % 4));
    else if (!word) define_from_word(e, v, arena_printf(e->arena, "zs_uniform(%s)", operand(e, index)));
    else if (word->type == v->type) define(e, v, word->spelling);
    else define_from_word(e, v, emit_word_bits(e->arena, e->params.language, *word));
}

static void write_instruction(emitter *e, const ir_inst *inst, const ir_region *region) {
    arena *a = e->arena;
    const ir_value *result = inst->results;
    const char *first = inst->arg_count ? operand(e, inst->args[0]) : "";
    const char *second = inst->arg_count > 1 ? operand(e, inst->args[1]) : "";
    switch (inst->op) {
#define ARITHMETIC(name, ...) case IR_##name:
#define SPECIAL(...)
#include "ir/ops.def"
        write_arithmetic(e, inst);
        break;
    case IR_UNIFORM: write_uniform(e, result, inst->args[0]); break;
    case IR_TABLE: define_from_word(e, result, arena_printf(a, "zs_table%u[%s]", inst->table->id, first)); break;
    case IR_GET: define(e, result, arena_printf(a, "zs_var%u[%s]", inst->var->id, first)); break;
    case IR_SET: LINE(e, "zs_var%u[%s] = %s;", inst->var->id, first, second); break;
    case IR_CLEAR: write_var(e, e->dialect->clear, inst->var); break;
    case IR_LOAD: define(e, result, arena_printf(a, "zs_load%u(%s)", inst->resource->id, first)); break;
    case IR_STORE: LINE(e, "zs_store%u(%s, %s);", inst->resource->id, first, second); break;
    case IR_ATOMIC_ADD:
        define(e, result, arena_printf(a, "zs_add%u(%s, %s)", inst->resource->id, first, second));
        break;
    case IR_DDX: define(e, result, arena_printf(a, "zs_ddx(%s)", first)); break;
    case IR_DDY: define(e, result, arena_printf(a, "zs_ddy(%s)", first)); break;
    case IR_GREATEST: define(e, result, first); break;
    case IR_IF: write_if(e, inst); break;
    case IR_LOOP: write_loop(e, inst); break;
    case IR_EXIT_IF: write_exit(e, inst, region->owner); break;
    case IR_CALL: write_call(e, inst); break;
    case IR_CONST:
    case IR_SEED:
    case IR_GRADIENT:
    case IR_SERIES:
    case IR_SPAN:
    case IR_BOUNDS: assert(!"an opcode that no finished module lists");
    }
}

static void write_region(emitter *e, const ir_region *region) {
    IR_EACH (inst, region) write_instruction(e, inst, region);
}

/* ---- Functions ---- */

/* Returns the name of the function's result type, having declared it if need be, or NULL. */
static const char *write_result_type(emitter *e, const ir_func *func) {
    const ir_region *body = func->body;
    if (body->yield_count < 2) return body->yield_count ? type_of(e, body->yields[0]) : NULL;
    LINE(e, "struct zs_results%u {", func->id);
    e->indent++;
    for (uint32_t i = 0; i < body->yield_count; i++)
        STATEMENT(e, member, type_of(e, body->yields[i]), numbered(e, "m", i));
    e->indent--;
    LINE(e, "%s", "};");
    return numbered(e, "zs_results", func->id);
}

static const char *parameter_list(emitter *e, const ir_region *body) {
    text list = {.arena = e->arena};
    text_append(&list, "", 0);
    for (uint32_t i = 0; i < body->param_count; i++) {
        const ir_value *param = &body->params[i];
        text_printf(&list, i ? ", %s" : "%s",
                    FILL(e->arena, e->dialect->parameter, type_of(e, param), operand(e, param)));
    }
    return list.chars;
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
        if (var->local ? locals[i] : is_kernel && e->declared_vars[i]) write_var(e, e->dialect->clear, var);
    }
}

static const char kernel_name[] = "zs_kernel";

static void write_function(emitter *e, const ir_func *func, const char *name) {
    const ir_region *body = func->body;
    ir_walk(body, declare_needs, e);
    e->values = NEW_ARRAY(e->arena, value_text, func->value_count);
    ir_walk(body, count_operands, e);
    count_yields(e, body);

    const char *type = write_result_type(e, func);
    LINE(e, "%s",
         FILL(e->arena, type ? e->dialect->function : e->dialect->procedure, type, name, parameter_list(e, body)));
    e->indent++;
    clear_vars(e, func, name == kernel_name);
    write_region(e, body);
    const char *results = operand_list(e, body->yields, body->yield_count);
    if (body->yield_count == 1) LINE(e, "return %s;", results);
    if (body->yield_count > 1) LINE(e, "return %s(%s);", type, results);
    e->indent--;
    LINE(e, "%s", "}");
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
    for (size_t i = 0; i < funcs.count; i++) {
        const ir_func *func = funcs.items[i];
        write_function(&e, func, func == kernel ? kernel_name : numbered(&e, "zs_function", func->id));
    }
}
