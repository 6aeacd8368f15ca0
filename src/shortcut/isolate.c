/* Copies a field out of its program, so that it can be optimised and studied on its own. */
#include "pass/pass.h"
#include "shortcut/anatomy.h"

enum {
    LARGEST = 30000, /* fully inlined */
    READ = 1,
    WRITTEN = 2,
};

typedef struct accesses {
    uint8_t *vars;
    bool *seen;
} accesses;

static void note_access(ir_inst *inst, void *data) {
    accesses *found = data;
    if (ir_uses_var(inst) && !inst->var->local) found->vars[inst->var->id] |= inst->op == IR_GET ? READ : WRITTEN;
    if (inst->op != IR_CALL || found->seen[inst->callee->id]) return;
    found->seen[inst->callee->id] = true;
    ir_walk(inst->callee->body, note_access, found);
}

/* What `funcs` do to globals, other than through `apart`. */
static const uint8_t *find_accesses(const ir_module *m, ir_func_list funcs, const ir_func *apart) {
    accesses found = {NEW_ARRAY(m->arena, uint8_t, m->vars.count), NEW_ARRAY(m->arena, bool, m->func_count)};
    if (apart) found.seen[apart->id] = true;
    for (size_t i = 0; i < funcs.count; i++) ir_walk(funcs.items[i]->body, note_access, &found);
    return found.vars;
}

bool field_shares_globals(const ir_module *m, ir_func *field, ir_func_list around) {
    const uint8_t *inside = find_accesses(m, (ir_func_list){&field, 1, 1}, NULL),
                  *outside = find_accesses(m, around, field);
    for (size_t i = 0; i < m->vars.count; i++)
        if ((inside[i] & READ && outside[i] & WRITTEN) || (inside[i] & WRITTEN && outside[i] & READ)) return true;
    return false;
}

typedef struct clones {
    ir_func **funcs;
    ir_var **vars;
} clones;

static bool use_clones(ir_rewriter *r, const ir_inst *inst) {
    const clones *c = r->data;
    ir_inst like = *inst;
    if (inst->op == IR_CALL) {
        like.callee = c->funcs[inst->callee->id];
    } else if (ir_uses_var(inst)) {
        const ir_var *old = inst->var;
        if (!c->vars[old->id])
            c->vars[old->id] = ir_add_var(r->b->module, old->name, old->type, old->length, old->local);
        like.var = c->vars[old->id];
    } else {
        return false;
    }
    ir_copy_inst(r, &like);
    return true;
}

static ir_func *clone_with_initialiser(ir_module *m, ir_func *field, ir_func *initialiser) {
    ir_func_list funcs = ir_reachable(m, (ir_func *[]){field, initialiser}, initialiser ? 2 : 1);
    clones c = {NEW_ARRAY(m->arena, ir_func *, m->func_count), NEW_ARRAY(m->arena, ir_var *, m->vars.count)};
    for (size_t i = 0; i < funcs.count; i++) {
        ir_func *clone = c.funcs[funcs.items[i]->id] = ir_func_alias(m, funcs.items[i]);
        ir_rewrite(m, clone, use_clones, &c);
    }
    ir_builder b;
    ir_value *p = ir_begin(&b, m, ir_func_new(m, field->name), (ir_type[]){IR_F32, IR_F32, IR_F32}, 3);
    ir_value **point = ir_list(m->arena, p, 3);
    if (initialiser) ir_call(&b, c.funcs[initialiser->id], point);
    uint32_t count = field->body->yield_count;
    ir_finish(&b, ir_list(m->arena, ir_call(&b, c.funcs[field->id], point), count), count);
    return b.func;
}

ir_func *field_isolate(ir_module *m, ir_func *field, ir_func *initialiser) {
    ir_func *alone = pass_optimise_alone(m, clone_with_initialiser(m, field, initialiser), LARGEST);
    const ir_region *body = alone->body;
    bool unfit = !alone->pure || ir_find_op(body, IR_CALL) || ir_find_op(body, IR_DDX) || ir_find_op(body, IR_DDY);
    return unfit ? NULL : alone;
}
