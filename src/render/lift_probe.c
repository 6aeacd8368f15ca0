/* Builds and examines probes, each in a module of its own. */
#include "render/lift_probe.h"

#include <string.h>

#include "pass/pass.h"

typedef struct probe probe;
struct probe {
    arena *answer_arena;
    const front_unit *unit;
    lift_plan plan;
    field_input input;
    void (*build)(probe *p);
    mark_set live;

    arena *scratch;
    ir_module *module;
    front_symbols symbols;
    ir_func *field;
    route way;
    ir_builder b;
    ir_resource *marks, *output;
};

static ir_value *from_word(ir_builder *b, ir_type type, ir_value *word) {
    return type == IR_F32 ? IR(b, AS_FLOAT, word) : type == IR_BOOL ? IR(b, ILT, word, ir_int(b, 0)) : word;
}

static ir_value *mark(const probe *p, ir_builder *b, ir_type type, uint32_t number) {
    return from_word(b, type, ir_load(b, p->marks, ir_int(b, (int32_t)number)));
}

static void observe(const probe *p, ir_builder *b, ir_value *v) {
    if (v->type == IR_F32) v = IR(b, AS_INT, v);
    if (v->type == IR_BOOL) v = IR(b, SELECT, v, ir_int(b, 1), ir_int(b, 0));
    ir_store(b, p->output, v, v);
}

static void fill(ir_builder *b, ir_var *var, ir_value *value) {
    for (int32_t i = 0; i < (int32_t)var->length; i++) ir_set(b, var, ir_int(b, i), value);
}

static void begin_pixel(probe *p, ir_value *pixel) {
    for (size_t i = 0; i < p->module->vars.count; i++)
        if (!strcmp(p->module->vars.items[i]->name, FRONT_FRAG_COORD)) fill(&p->b, p->module->vars.items[i], pixel);
    ir_call(&p->b, p->symbols.initialiser, (ir_value *[]){NULL});
}

/* Gives the call's arguments. The pixel is mark 0, and so are arguments that no call supplies. */
static ir_value **rehearse_marked(probe *p) {
    ir_builder *b = &p->b;
    ir_value *pixel = mark(p, b, IR_F32, 0);
    begin_pixel(p, pixel);
    ir_value **args = rehearse(b, &p->way, (ir_value *[]){pixel, pixel}, false);
    if (args) return args;
    const ir_region *body = p->field->body;
    args = NEW_ARRAY(p->module->arena, ir_value *, body->param_count);
    for (uint32_t i = 0; i < body->param_count; i++) args[i] = mark(p, b, body->params[i].type, 0);
    return args;
}

/* Something that varies, and is no mark. */
static ir_value *any_float(probe *p, uint32_t axis) {
    return ir_read_uniform(&p->b, IR_F32,
                           ir_int(&p->b, (int32_t)(ir_add_uniform(p->module, "zsAny", 3)->offset + axis)));
}

static void observe_distance(probe *p, ir_value **args) {
    for (uint32_t axis = 0; axis < 3; axis++) args[p->plan.position + axis] = any_float(p, axis);
    observe(p, &p->b, &ir_call(&p->b, p->field, args)[p->plan.distance]);
}

static void build_distance(probe *p) { observe_distance(p, rehearse_marked(p)); }

static void build_input(probe *p) {
    ir_value **args = rehearse_marked(p);
    uint32_t arg_count = p->field->body->param_count;
    if (p->input < arg_count) {
        observe(p, &p->b, args[p->input]);
        return;
    }
    ir_var *var = p->module->vars.items[p->input - arg_count];
    for (int32_t i = 0; i < (int32_t)var->length; i++) observe(p, &p->b, ir_get(&p->b, var, ir_int(&p->b, i)));
}

static void build_inputs(probe *p) {
    const ir_region *body = p->field->body;
    ir_value **args = NEW_ARRAY(p->module->arena, ir_value *, body->param_count);
    for (uint32_t i = 0; i < body->param_count; i++) args[i] = mark(p, &p->b, body->params[i].type, i);
    for (uint32_t i = 0; i < p->module->vars.count; i++) {
        ir_var *var = p->module->vars.items[i];
        if (!var->local) fill(&p->b, var, mark(p, &p->b, var->type, body->param_count + i));
    }
    observe_distance(p, args);
}

/* Runs the loop around the call, with the function replaced by one that shows its point and returns marks. */
static void build_march(probe *p, bool marks_results) {
    ir_builder *b = &p->b;
    ir_rewriter r = {0};
    const ir_region *old = ir_restart(&r, p->module, p->field, NULL, 0);
    for (uint32_t axis = 0; axis < 3; axis++) observe(p, r.b, &p->field->body->params[p->plan.position + axis]);
    ir_value **results = NEW_ARRAY(p->module->arena, ir_value *, old->yield_count);
    for (uint32_t i = 0; i < old->yield_count; i++)
        results[i] = mark(p, r.b, old->yields[i]->type, marks_results ? i : 1);
    ir_finish(r.b, results, old->yield_count);
    /* Its callers were built as if it had no effects. */
    for (size_t i = 0; i < p->symbols.functions.count; i++) p->symbols.functions.items[i].func->pure = false;
    ir_value *pixel = marks_results ? any_float(p, 0) : mark(p, b, IR_F32, 0);
    begin_pixel(p, pixel);
    rehearse(b, &p->way, (ir_value *[]){pixel, pixel}, true);
}

static void build_steering(probe *p) { build_march(p, true); }
static void build_following(probe *p) { build_march(p, false); }

static void note_mark(ir_inst *inst, void *data) {
    probe *p = data;
    if (inst->op == IR_LOAD && inst->resource == p->marks) p->live.has[inst->args[0]->def->bits.u] = true;
}

static void run(void *data) {
    probe *p = data;
    ir_module *m = p->module = ir_module_new(p->scratch);
    p->symbols = front_read(m, p->unit);
    p->field = p->symbols.functions.items[p->plan.function].func;
    p->way = lift_route(m, &p->symbols, p->plan);
    p->marks = ir_add_resource(m, "zsMarks");
    p->output = ir_add_resource(m, "zsObserved");
    p->live.count = p->field->body->param_count + p->field->body->yield_count + (uint32_t)m->vars.count;
    p->live.has = NEW_ARRAY(m->arena, bool, p->live.count);

    ir_func *kernel = ir_func_new(m, "probe");
    ir_begin(&p->b, m, kernel, (const ir_type[]){IR_I32, IR_I32}, 2);
    p->build(p);
    ir_finish(&p->b, NULL, 0);
    PUSH(m->arena, m->kernels, kernel);
    /* An array that stays in memory dies a round after its last reader. */
    for (int round = 0; round < 3; round++) {
        pass_promote(m);
        pass_simplify(m, pass_plan_inlining(m, 0));
        pass_remove_dead(m);
    }
    ir_func_list funcs = pass_functions(m);
    for (size_t i = 0; i < funcs.count; i++) ir_walk(funcs.items[i]->body, note_mark, p);
    p->live.has = arena_copy(p->answer_arena, p->live.has, p->live.count, sizeof(bool));
}

static mark_set ask(probe p) {
    zs_error error;
    arena *scratch = p.scratch = arena_create(&error);
    bool answered = scratch && arena_try(scratch, run, &p, &error);
    if (scratch) arena_destroy(scratch);
    if (!answered) arena_fail_with(p.answer_arena, &error);
    return p.live;
}

bool probe_distance_is_unknown(arena *a, const front_unit *unit, lift_plan plan) {
    return ask((probe){a, unit, plan, .build = build_distance}).has[0];
}

bool probe_input_is_unknown(arena *a, const front_unit *unit, lift_plan plan, field_input input) {
    return ask((probe){a, unit, plan, input, .build = build_input}).has[0];
}

mark_set probe_inputs(arena *a, const front_unit *unit, lift_plan plan) {
    return ask((probe){a, unit, plan, .build = build_inputs});
}

mark_set probe_steering(arena *a, const front_unit *unit, lift_plan plan) {
    return ask((probe){a, unit, plan, .build = build_steering});
}

bool probe_march_follows_pixel(arena *a, const front_unit *unit, lift_plan plan) {
    return ask((probe){a, unit, plan, .build = build_following}).has[0];
}
