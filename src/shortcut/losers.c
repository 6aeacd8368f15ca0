/* Checks that a field's materials do not depend on the parts that lose its union. They do in a floor that takes its
 * colour from the nearest ball, and in a glow.
 *
 * For each leaf, the field is copied as it runs when that leaf wins, with an unknown in place of the other parts. */
#include "pass/spread.h"
#include "shortcut/anatomy.h"

typedef struct contest {
    const anatomy *an;
    uint64_t winner;
    uint32_t bit;
    ir_value *unknown;
} contest;

static bool wins(const contest *c, const branch *b) { return b->leaves & c->winner; }

/* NULL unless it compares the winner with a loser. */
static ir_value *verdict(ir_rewriter *r, const ir_inst *inst) {
    const contest *c = r->data;
    if (inst->op != IR_FLT && inst->op != IR_FLE && inst->op != IR_FEQ) return NULL;
    const branch *left = c->an->branches[inst->args[0]->id], *right = c->an->branches[inst->args[1]->id];
    if (!left || !right || left->frame != right->frame || wins(c, left) == wins(c, right)) return NULL;
    return ir_bool(r->b, inst->op != IR_FEQ && wins(c, left));
}

static bool is_lost(const contest *c, const ir_inst *inst, const ir_value *v) {
    const anatomy *an = c->an;
    uint32_t owners = an->needed_by[v->id] >> SHORTCUT_FIRST_PART << SHORTCUT_FIRST_PART;
    if (field_union_at(an, inst)) return owners && !(owners & c->bit);
    uint32_t bit = field_leaf_bit(an, v);
    return bit != c->bit && bit >> SHORTCUT_FIRST_PART;
}

/* Each is a different value, or comparing two would fold. */
static ir_value *unknown_for(ir_builder *b, const contest *c, const ir_value *v) {
    ir_value *own = IR(b, IXOR, c->unknown, ir_int(b, (int32_t)v->id));
    return v->type == IR_F32 ? IR(b, I2F, own) : v->type == IR_I32 ? own : IR(b, ILT, own, ir_int(b, 0));
}

static bool copy_as_won(ir_rewriter *r, const ir_inst *inst) {
    const contest *c = r->data;
    if (!inst->result_count) return false;
    const branch *b = c->an->branches[inst->results->id];
    ir_value **result = &r->map[inst->results->id];
    if ((*result = verdict(r, inst))) return true;
    if (b && b->sides[1] && wins(c, b)) {
        *result = ir_mapped(r, b->sides[!wins(c, b->sides[0])]->value);
    } else if (inst->op == IR_IF && ir_is_const(ir_mapped(r, inst->args[0]))) {
        const ir_region *arm = inst->regions[!ir_mapped(r, inst->args[0])->def->bits.u];
        ir_map_list(r, inst->results, ir_copy_region(r, arm), inst->result_count);
    } else {
        ir_copy_inst(r, inst);
    }
    for (uint32_t i = 0; i < inst->result_count; i++) {
        const ir_value *v = &inst->results[i];
        if (is_lost(c, inst, v)) r->map[v->id] = unknown_for(r->b, c, v);
    }
    return true;
}

static bool is_certain(const anatomy *an, size_t winner) {
    static const ir_type types[] = {IR_I32, IR_F32, IR_F32, IR_F32};
    ir_module *m = an->module;
    ir_builder b;
    contest c = {an, (uint64_t)1 << winner, an->leaves.items[winner].bit,
                 ir_begin(&b, m, ir_func_new(m, "contest"), types, COUNT_OF(types))};
    ir_rewriter r = field_copy(&b, an, ir_list(m->arena, c.unknown + 1, 3), copy_as_won, &c);
    const ir_region *body = an->field->body;
    ir_finish(&b, ir_mapped_all(&r, body->yields, body->yield_count), body->yield_count);

    spread s = {.values = NEW_ARRAY(m->arena, uint8_t, b.func->value_count), .control = true};
    s.values[c.unknown->id] = 1;
    spread_marks(&s, b.func);
    for (uint32_t i = 0; i < body->yield_count; i++)
        if (s.values[b.func->body->yields[i]->id]) return false;
    return true;
}

bool field_ignores_losers(const anatomy *an) {
    for (size_t i = 0; i < an->leaves.count; i++)
        if (an->varies[an->leaves.items[i].value->id] && !is_certain(an, i)) return false;
    return true;
}
