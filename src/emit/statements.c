/* Writes a function's statements, in any dialect.
 *
 * A name never changes its value while it is in scope as an operand: a loop keeps what it carries in variables of its
 * own, and copies them at the top of each trip. So an expression may be written later than it stands in the IR, and
 * one that is used once goes inside its user, which halves what a driver has to read. */
#include <assert.h>
#include <string.h>

#include "emit/emitter.h"

/* WGSL may refuse more than 63 levels of `if`, and Mesa's software driver silently ignores those past 80. */
enum { MAX_NESTING = 5, MAX_DEPTH = 32 };

static void write_region(emitter *e, const ir_region *region);
static void write_instruction(emitter *e, const ir_inst *inst, const ir_region *region);

static const char *operand(emitter *e, const ir_value *v) {
    if (ir_is_const(v)) return emit_literal(e->arena, e->params.language, v->type, v->def->bits);
    return e->values[v->id].spelling ? e->values[v->id].spelling : numbered(e, "v", v->id);
}

/* Gives the list of a function's arguments or results, having assigned those that do not fit in it. */
static const char *pass_values(emitter *e, const ir_func *func, const char *kind, ir_value *const *values,
                               uint32_t count) {
    text list = {.arena = e->arena};
    text_append(&list, "", 0);
    for (uint32_t i = 0; i < count; i++) {
        if (i < MAX_PASSED) text_printf(&list, i ? ", %s" : "%s", operand(e, values[i]));
        else LINE(e, "%s = %s;", spilled(e, func, kind, i), operand(e, values[i]));
    }
    return list.chars;
}

void emit_var(emitter *e, const char *template, const ir_var *var) {
    const char *name = numbered(e, "zs_var", var->id), *length = numbered(e, "", var->length);
    LINE(e, "%s", FILL(e->arena, template, e->dialect->types[var->type], name, length));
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
    if (e->values[v->id].declared) LINE(e, "%s = %s;", operand(e, v), expression);
    else STATEMENT(e, constant, type_of(e, v), operand(e, v), expression);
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

static void declare_results(emitter *e, const ir_inst *inst) {
    for (const ir_value *v = inst->results; v < inst->results + inst->result_count; v++) {
        if (!e->values[v->id].declared) STATEMENT(e, variable, type_of(e, v), operand(e, v));
        e->values[v->id].declared = true;
    }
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

static void write_flat_if(emitter *e, const ir_inst *inst, const char *outer_guard);

/* Each run of instructions between the arm's own IFs is one `if (guard)`, and its values outlive that. */
static void write_flat_arm(emitter *e, const ir_region *arm, const char *guard) {
    for (const ir_inst *first = arm->first, *end = NULL;; first = end->next) {
        for (end = first; end && end->op != IR_IF; end = end->next) declare_results(e, end);
        LINE(e, "if (%s) {", guard);
        e->indent++;
        for (const ir_inst *inst = first; inst != end; inst = inst->next) write_instruction(e, inst, arm);
        if (!end) assign_all(e, "v", arm->owner->results, arm->yields, arm->yield_count);
        e->indent--;
        LINE(e, "%s", "}");
        if (!end) return;
        write_flat_if(e, end, guard);
    }
}

/* The IF and all those in it stand side by side, and each arm has a Boolean that says whether it runs. */
static void write_flat_if(emitter *e, const ir_inst *inst, const char *outer_guard) {
    declare_results(e, inst);
    const char *condition = operand(e, inst->args[0]);
    for (int i = 0; i < 2; i++) {
        const char *guard = numbered(e, "guard", (uint32_t)e->guard_count++);
        STATEMENT(e, constant, "bool", guard,
                  arena_printf(e->arena, "%s && %s%s", outer_guard, i ? "!" : "", condition));
        write_flat_arm(e, inst->regions[i], guard);
    }
}

static void write_if(emitter *e, const ir_inst *inst) {
    declare_results(e, inst);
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
    declare_results(e, inst);
    for (uint32_t i = 0; i < body->param_count; i++)
        STATEMENT(e, variable, type_of(e, &body->params[i]), numbered(e, "next", body->params[i].id));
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
    const char *args = pass_values(e, inst->callee, "argument", inst->args, inst->arg_count);
    const char *call = arena_printf(e->arena, "zs_function%u(%s)", inst->callee->id, args);
    if (inst->result_count == 0) {
        LINE(e, "%s;", call);
    } else if (inst->result_count == 1) {
        define(e, inst->results, call);
    } else {
        const char *name = numbered(e, "results", inst->results->id);
        STATEMENT(e, constant, numbered(e, "zs_results", inst->callee->id), name, call);
        for (uint32_t i = 0; i < inst->result_count; i++)
            define(e, &inst->results[i],
                   i < MAX_PASSED ? arena_printf(e->arena, "%s.m%u", name, i) : spilled(e, inst->callee, "result", i));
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
    case IR_CLEAR: emit_var(e, e->dialect->clear, inst->var); break;
    case IR_LOAD: define(e, result, arena_printf(a, "zs_load%u(%s)", inst->resource->id, first)); break;
    case IR_STORE: LINE(e, "zs_store%u(%s, %s);", inst->resource->id, first, second); break;
    case IR_ATOMIC_ADD:
        define(e, result, arena_printf(a, "zs_add%u(%s, %s)", inst->resource->id, first, second));
        break;
    case IR_DDX: define(e, result, arena_printf(a, "zs_ddx(%s)", first)); break;
    case IR_DDY: define(e, result, arena_printf(a, "zs_ddy(%s)", first)); break;
    case IR_GREATEST: define(e, result, first); break;
    case IR_IF:
        if (e->call_depth + region->depth < MAX_DEPTH) write_if(e, inst);
        else write_flat_if(e, inst, "true");
        break;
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

void emit_body(emitter *e, const ir_func *func, const char *result_type) {
    const ir_region *body = func->body;
    e->values = NEW_ARRAY(e->arena, value_text, func->value_count);
    ir_walk(body, count_operands, e);
    count_yields(e, body);
    for (uint32_t i = MAX_PASSED; i < body->param_count; i++)
        define(e, &body->params[i], spilled(e, func, "argument", i));
    write_region(e, body);
    const char *results = pass_values(e, func, "result", body->yields, body->yield_count);
    if (body->yield_count == 1) LINE(e, "return %s;", results);
    if (body->yield_count > 1) LINE(e, "return %s(%s);", result_type, results);
}
