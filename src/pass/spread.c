/* Spreads marks forward until nothing changes. */
#include "pass/spread.h"

#include "ir/rewrite.h"

typedef struct spreader {
    spread *s;
    bool again; /* something that was already passed has changed */
} spreader;

static bool add_marks(const spread *s, const ir_value *v, uint8_t marks) {
    if (!s->control && v->type != IR_F32) return false;
    bool news = marks & ~s->values[v->id];
    s->values[v->id] |= marks;
    return news;
}

static bool pass_on(const spread *s, const ir_value *targets, ir_value *const *sources, uint32_t count, uint8_t more) {
    bool news = false;
    for (uint32_t i = 0; i < count; i++) news |= add_marks(s, &targets[i], s->values[sources[i]->id] | more);
    return news;
}

static void spread_plain(spreader *p, const ir_inst *inst, uint8_t control) {
    const spread *s = p->s;
    uint8_t marks = 0;
    for (uint32_t i = 0; i < inst->arg_count; i++) marks |= s->values[inst->args[i]->id];
    if (ir_uses_var(inst)) {
        uint8_t *var = &s->vars[inst->var->id];
        p->again |= inst->op != IR_GET && ((marks | control) & ~*var);
        if (inst->op == IR_GET) marks |= *var;
        else *var |= marks | control;
    }
    if (s->rule) marks = s->rule(inst, marks);
    for (uint32_t i = 0; i < inst->result_count; i++) add_marks(s, &inst->results[i], marks);
}

/* `control` marks the conditions under which the region runs. */
static void spread_region(spreader *p, const ir_region *region, uint8_t control) {
    const spread *s = p->s;
    uint8_t exits = 0;
    IR_EACH (inst, region)
        if (inst->op == IR_EXIT_IF) exits |= s->values[inst->args[0]->id];

    IR_EACH (inst, region) {
        if (inst->op == IR_IF) {
            uint8_t condition = s->values[inst->args[0]->id];
            for (int arm = 0; arm < 2; arm++) {
                spread_region(p, inst->regions[arm], control | exits | condition);
                pass_on(s, inst->results, inst->regions[arm]->yields, inst->result_count, condition);
            }
        } else if (inst->op == IR_LOOP) {
            const ir_region *body = inst->regions[0];
            pass_on(s, body->params, inst->args, body->param_count, 0);
            spread_region(p, body, control | exits);
            p->again |= pass_on(s, body->params, body->yields, body->param_count, 0);
        } else if (inst->op == IR_EXIT_IF) {
            p->again |= (s->values[inst->args[0]->id] & ~exits) != 0;
            pass_on(s, region->owner->results, inst->args + 1, inst->arg_count - 1, exits);
        } else {
            spread_plain(p, inst, control | exits);
        }
    }
}

void spread_marks(spread *s, const ir_func *func) {
    for (spreader p = {s, true}; p.again;) {
        p.again = false;
        spread_region(&p, func->body, 0);
    }
}

uint8_t spread_within(const spread *s, const ir_inst *inst) {
    uint8_t marks = ir_uses_var(inst) ? s->vars[inst->var->id] : 0;
    for (uint32_t i = 0; i < inst->arg_count; i++) marks |= s->values[inst->args[i]->id];
    for (uint32_t i = 0; i < inst->result_count; i++) marks |= s->values[inst->results[i].id];
    for (uint32_t i = 0; i < ir_region_count(inst); i++)
        IR_EACH (inner, inst->regions[i]) marks |= spread_within(s, inner);
    return marks;
}

/* A kernel holds several copies of a field, and their derivatives. */
enum { MOST_INLINED = 100000, MOST_COPIES = 20 };

typedef struct inliner {
    const spread *s;
    bool vars_marked, inside;
    uint32_t written;
} inliner;

static bool is_entered(const ir_inst *inst, const void *data) {
    const inliner *in = data;
    return inst->op == IR_CALL && (spread_within(in->s, inst) || (in->vars_marked && !inst->callee->pure));
}

static bool inline_entered(ir_rewriter *r, const ir_inst *inst) {
    inliner *in = r->data;
    bool was_inside = in->inside;
    if (was_inside && (++in->written > MOST_INLINED || r->b->func->value_count > MOST_COPIES * MOST_INLINED))
        ir_fail_at(r->b->module, inst->loc,
                   "with its calls written out, the field has more operations than the limit of 100,000");
    if (inst->op != IR_CALL || (!was_inside && !is_entered(inst, in))) return false;
    in->inside = true;
    ir_value **results = ir_copy_call(r, inst->callee, ir_mapped_all(r, inst->args, inst->arg_count));
    ir_map_list(r, inst->results, results, inst->result_count);
    in->inside = was_inside;
    return true;
}

void spread_through_calls(spread *s, ir_module *m, ir_func *func, void (*sources)(ir_inst *, void *), void *data) {
    for (;;) {
        s->values = NEW_ARRAY(m->arena, uint8_t, func->value_count);
        s->vars = NEW_ARRAY(m->arena, uint8_t, m->vars.count);
        ir_walk(func->body, sources, data);
        spread_marks(s, func);
        inliner in = {.s = s};
        for (size_t i = 0; i < m->vars.count; i++) in.vars_marked |= s->vars[i] != 0;
        if (!ir_find(func->body, is_entered, &in)) return;
        ir_rewrite(m, func, inline_entered, &in);
    }
}
