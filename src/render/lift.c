/* Builds the lifted function. The rehearsal runs once, after the globals' initialisers, and what it found is put back
 * before each evaluation. So the result is a function of the point, even if the shader's own keeps counters. */
#include "render/lift.h"

#include <string.h>

#include "ir/rewrite.h"

/* A value kept from the rehearsal. */
typedef struct kept {
    ir_var *copy;
    ir_var *global; /* that it belongs in, or NULL for an argument */
} kept;

typedef struct lifter {
    ir_module *module;
    LIST(kept) kept; /* the arguments come first */
} lifter;

route lift_route(const ir_module *m, const front_symbols *symbols, lift_plan plan) {
    const ir_func *entry = NULL;
    for (size_t i = 0; i < symbols->functions.count; i++) {
        const front_function *f = &symbols->functions.items[i];
        bool named = !strcmp(f->name, "mainImage") || !strcmp(f->name, "zsMainImage");
        if (named && !strcmp(f->signature, "void(out vec4,vec2)")) entry = f->func;
    }
    return route_to(m, entry, symbols->functions.items[plan.function].func, plan.call);
}

static void keep_if_written(ir_inst *inst, void *data) {
    lifter *l = data;
    if ((inst->op != IR_SET && inst->op != IR_CLEAR) || inst->var->local) return;
    for (size_t i = 0; i < l->kept.count; i++)
        if (l->kept.items[i].global == inst->var) return;
    ir_var *copy = ir_add_var(l->module, "kept", inst->var->type, inst->var->length, false);
    PUSH(l->module->arena, l->kept, (kept){copy, inst->var});
}

static void copy_var(ir_builder *b, ir_var *to, ir_var *from) {
    for (int32_t i = 0; i < (int32_t)to->length; i++) ir_set(b, to, ir_int(b, i), ir_get(b, from, ir_int(b, i)));
}

static void extend_initialiser(const lifter *l, ir_func *initialiser, const route *way) {
    ir_rewriter r = {0};
    ir_copy_region(&r, ir_restart(&r, l->module, initialiser, NULL, 0));
    ir_builder *b = r.b;
    ir_value **args = rehearse(b, way, (ir_value *[]){ir_float(b, 0), ir_float(b, 0)}, false);
    for (size_t i = 0; i < l->kept.count; i++) {
        kept k = l->kept.items[i];
        if (k.global) copy_var(b, k.copy, k.global);
        else if (args) ir_set(b, k.copy, ir_int(b, 0), args[i]);
    }
    ir_finish(b, NULL, 0);
}

ir_func *lift_field(ir_module *m, const front_symbols *symbols, lift_plan plan) {
    ir_func *field = symbols->functions.items[plan.function].func;
    uint32_t arg_count = field->body->param_count;
    lifter l = {.module = m};
    for (uint32_t i = 0; i < arg_count; i++)
        PUSH(m->arena, l.kept, (kept){ir_add_var(m, "argument", field->body->params[i].type, 1, false), NULL});
    ir_func_list reached = ir_reachable(m, &field, 1);
    for (size_t i = 0; i < reached.count; i++) ir_walk(reached.items[i]->body, keep_if_written, &l);
    route way = lift_route(m, symbols, plan);
    extend_initialiser(&l, symbols->initialiser, &way);

    ir_builder b;
    ir_func *lifted = ir_func_new(m, field->name);
    ir_value *point = ir_begin(&b, m, lifted, (const ir_type[]){IR_F32, IR_F32, IR_F32}, 3);
    b.loc = symbols->functions.items[plan.function].loc;
    ir_value **args = NEW_ARRAY(m->arena, ir_value *, arg_count);
    for (size_t i = 0; i < l.kept.count; i++) {
        kept k = l.kept.items[i];
        if (k.global) copy_var(&b, k.global, k.copy);
        else args[i] = i - plan.position < 3 ? &point[i - plan.position] : ir_get(&b, k.copy, ir_int(&b, 0));
    }
    ir_finish(&b, (ir_value *[]){&ir_call(&b, field, args)[plan.distance]}, 1);
    return lifted;
}
