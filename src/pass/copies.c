/* Turns the copy of a long array, which the front end spells entry by entry, into a loop. A GPU's compiler takes
 * minutes over a few thousand stores to one array. */
#include "pass/pass.h"

enum { SHORTEST = 256 };

typedef struct copier {
    uint32_t *written;  /* by variable: the first new id after its last write */
    uint32_t *to_skip;  /* by variable: stores that a loop has already made */
    uint32_t last_call; /* the first new id after it */
} copier;

static bool is_at(const ir_inst *access, uint32_t index) {
    return ir_is_const(access->args[0]) && access->args[0]->def->bits.u == index;
}

static bool may_start_copy(const ir_inst *inst, const void *unused) {
    (void)unused;
    return inst->op == IR_SET && inst->var->length >= SHORTEST && is_at(inst, 0) && ir_is_op(inst->args[1], IR_GET);
}

/* Whether a value is what an entry of `source` still holds. */
static bool is_entry(ir_rewriter *r, const ir_value *v, const ir_var *source, uint32_t index) {
    const copier *c = r->data;
    if (!ir_is_op(v, IR_GET) || v->def->var != source || !is_at(v->def, index)) return false;
    const ir_value *now = ir_mapped(r, v);
    return now->region == r->b->region && now->id >= MAX(c->written[source->id], c->last_call);
}

/* The members of an array of structs are variables of their own, whose stores take turns. */
static bool copies_all(ir_rewriter *r, const ir_inst *first, const ir_var *source) {
    uint32_t count = 0;
    for (const ir_inst *inst = first; count < first->var->length; inst = inst->next) {
        if (!inst || inst->op != IR_SET || inst->var == source) return false;
        if (inst->var != first->var) continue;
        if (!is_at(inst, count) || !is_entry(r, inst->args[1], source, count)) return false;
        count++;
    }
    return true;
}

static bool roll(ir_rewriter *r, const ir_inst *inst) {
    copier *c = r->data;
    ir_builder *b = r->b;
    if (inst->op == IR_CALL && !inst->callee->pure) c->last_call = b->func->value_count;
    if (inst->op != IR_SET && inst->op != IR_CLEAR) return false;
    uint32_t id = inst->var->id;
    c->written[id] = b->func->value_count;
    if (!c->to_skip[id]) {
        if (!may_start_copy(inst, NULL) || !copies_all(r, inst, inst->args[1]->def->var)) return false;
        ir_value *index = ir_loop(b, (ir_value *[]){ir_int(b, 0)}, 1);
        ir_exit_if(b, IR(b, IEQ, index, ir_int(b, (int32_t)inst->var->length)), &index, 0);
        ir_set(b, inst->var, index, ir_get(b, inst->args[1]->def->var, index));
        ir_end_loop(b, (ir_value *[]){IR(b, IADD, index, ir_int(b, 1))});
        c->to_skip[id] = inst->var->length;
    }
    c->to_skip[id]--;
    return true;
}

bool pass_roll_copies(ir_module *m) {
    ir_func_list funcs = pass_functions(m);
    bool any = false;
    for (size_t i = 0; i < funcs.count; i++) {
        if (!ir_find(funcs.items[i]->body, may_start_copy, NULL)) continue;
        copier c = {NEW_ARRAY(m->arena, uint32_t, m->vars.count), NEW_ARRAY(m->arena, uint32_t, m->vars.count), 0};
        ir_rewrite(m, funcs.items[i], roll, &c);
        any = true;
    }
    return any;
}
