/* Splits the union that ends a field into planes, and parts that can be evaluated apart. */
#include "pass/spread.h"
#include "shortcut/anatomy.h"

enum {
    MOST_LEAVES = 64,
    SHARED_WORK = 80, /* leaves that have this much in common stay together; less is done again for each */
};

/* --- The union --- */

static bool is_comparison(const ir_value *v) { return ir_is_op(v, IR_FLT) || ir_is_op(v, IR_FLE); }

/* The two operands, if `v` is the lesser of them. */
static ir_value *const *lesser_of(const ir_value *v) {
    if (ir_is_op(v, IR_MIN)) return v->def->args;
    if (!ir_is_op(v, IR_SELECT) || !is_comparison(v->def->args[0])) return NULL;
    ir_value *const *compared = v->def->args[0]->def->args;
    return compared[0] == v->def->args[1] && compared[1] == v->def->args[2] ? compared : NULL;
}

static bool is_adjusted_union(const ir_value *v) {
    if (!(ir_is_op(v, IR_FADD) || ir_is_op(v, IR_FMUL)) || !ir_is_const(v->def->args[1])) return false;
    const ir_value *inner = v->def->args[0];
    return (v->def->op == IR_FADD || v->def->args[1]->def->bits.f > 0) &&
           (lesser_of(inner) || is_adjusted_union(inner));
}

/* `waiting` leaves, at least, are still to come. */
static const branch *grow(anatomy *an, const ir_value *v, const branch *frame, size_t waiting) {
    branch *b = NEW(an->module->arena, branch);
    *b = (branch){.value = v, .frame = frame};
    ir_value *const *sides = lesser_of(v);
    if (sides && an->leaves.count + waiting + 2 <= MOST_LEAVES) {
        b->sides[0] = grow(an, sides[0], frame, waiting + 1);
        b->sides[1] = grow(an, sides[1], frame, waiting);
        b->leaves = b->sides[0]->leaves | b->sides[1]->leaves;
    } else if (is_adjusted_union(v)) {
        b->sides[0] = grow(an, v->def->args[0], b, waiting);
        b->leaves = b->sides[0]->leaves;
    } else {
        b->leaves = (uint64_t)1 << an->leaves.count;
        PUSH(an->module->arena, an->leaves, (leaf){.value = v});
    }
    return an->branches[v->id] = b;
}

static ir_value *join(ir_rewriter *r, const branch *b, uint64_t leaves) {
    if (!(b->leaves & leaves)) return NULL;
    if (!b->sides[0]) return ir_mapped(r, b->value);
    ir_value *first = join(r, b->sides[0], leaves);
    const ir_inst *inst = b->value->def;
    if (!b->sides[1]) return ir_apply(r->b, inst->op, (ir_value *[]){first, ir_mapped(r, inst->args[1])});
    ir_value *second = join(r, b->sides[1], leaves);
    if (!first || !second) return first ? first : second;
    return IR(r->b, MIN, first, second);
}

uint32_t field_leaf_bit(const anatomy *an, const ir_value *v) {
    const branch *b = an->branches[v->id];
    return b && !b->sides[0] ? an->leaves.items[__builtin_ctzll(b->leaves)].bit : 0;
}

ir_value *field_join(ir_rewriter *r, const anatomy *an, uint32_t mask) {
    uint64_t leaves = 0;
    for (size_t i = 0; i < an->leaves.count; i++) leaves |= (uint64_t)((an->leaves.items[i].bit & mask) != 0) << i;
    return join(r, an->root, leaves);
}

/* --- Planes --- */

/* By id, whether a value is a linear function of the point, plus a constant. */
static const bool *find_linear(const anatomy *an) {
    const ir_region *body = an->field->body;
    bool *linear = NEW_ARRAY(an->module->arena, bool, an->field->value_count);
    for (uint32_t i = 0; i < body->param_count; i++) linear[body->params[i].id] = true;
    IR_EACH (inst, body) {
        ir_op op = inst->op;
        bool multiplies = op == IR_FMUL || op == IR_FMA;
        if (!multiplies && op != IR_FADD && op != IR_FSUB && op != IR_FNEG && op != IR_FDIV) continue;
        bool holds = an->varies[inst->results->id];
        for (uint32_t i = 0; i < inst->arg_count; i++)
            holds &= linear[inst->args[i]->id] || !an->varies[inst->args[i]->id];
        if (multiplies) holds &= !an->varies[inst->args[0]->id] || !an->varies[inst->args[1]->id];
        if (op == IR_FDIV) holds &= !an->varies[inst->args[1]->id];
        linear[inst->results->id] = holds;
    }
    return linear;
}

/* --- Parts --- */

typedef struct need {
    uint64_t *by_id, leaves;
} need;

static void add_need(const ir_value *v, void *data) {
    const need *n = data;
    n->by_id[v->id] |= n->leaves;
}

/* By id, the leaves that depend on a value. The results of one instruction count as one. */
static const uint64_t *find_needs(const anatomy *an) {
    arena *a = an->module->arena;
    uint64_t *needs = NEW_ARRAY(a, uint64_t, an->field->value_count);
    for (size_t i = 0; i < an->leaves.count; i++) needs[an->leaves.items[i].value->id] |= (uint64_t)1 << i;
    LIST(const ir_inst *) insts = {0};
    IR_EACH (inst, an->field->body) PUSH(a, insts, inst);
    while (insts.count) {
        const ir_inst *inst = insts.items[--insts.count];
        need n = {needs, 0};
        for (uint32_t i = 0; i < inst->result_count; i++) n.leaves |= needs[inst->results[i].id];
        for (uint32_t i = 0; i < inst->result_count; i++) needs[inst->results[i].id] = n.leaves;
        field_each_operand(inst, add_need, &n);
    }
    return needs;
}

/* Each group is a set of leaves. */
typedef struct grouping {
    uint64_t groups[MOST_LEAVES];
    int count;
} grouping;

static void keep_together(grouping *g, uint64_t leaves) {
    int kept = 0;
    uint64_t joined = 0;
    for (int i = 0; i < g->count; i++) {
        if (g->groups[i] & leaves) joined |= g->groups[i];
        else g->groups[kept++] = g->groups[i];
    }
    g->groups[kept] = joined;
    g->count = kept + (joined != 0);
}

static void group_by_work(const anatomy *an, const uint64_t *needs, grouping *g) {
    typedef struct share {
        uint64_t leaves;
        double work;
    } share;
    LIST(share) shares = {0};
    IR_EACH (inst, an->field->body) {
        if (!inst->result_count || !spread_within(&(spread){.values = an->varies}, inst)) continue;
        size_t i = 0;
        while (i < shares.count && shares.items[i].leaves != needs[inst->results->id]) i++;
        if (i == shares.count) PUSH(an->module->arena, shares, (share){needs[inst->results->id], 0});
        shares.items[i].work += field_work(an->module->arena, inst);
    }
    for (size_t i = 0; i < shares.count; i++)
        if (shares.items[i].work >= SHARED_WORK) keep_together(g, shares.items[i].leaves);
}

/* Shapes that are written together tend to stand together. */
static void limit_groups(grouping *g) {
    while (g->count > SHORTCUT_MOST_PARTS) keep_together(g, g->groups[0] | g->groups[1]);
}

void field_split(anatomy *an) {
    arena *a = an->module->arena;
    an->branches = NEW_ARRAY(a, const branch *, an->field->value_count);
    an->root = grow(an, an->field->body->yields[0], NULL, 0);

    const bool *linear = find_linear(an);
    grouping g = {0};
    uint64_t steady = 0;
    for (size_t i = 0; i < an->leaves.count; i++) {
        leaf *l = &an->leaves.items[i];
        if (linear[l->value->id] && an->plane_count < SHORTCUT_MOST_PLANES) l->bit = 1U << an->plane_count++;
        else if (ir_is_const(l->value) && l->value->def->bits.f > 0) l->bit = CAPS;
        else if (an->varies[l->value->id]) g.groups[g.count++] = (uint64_t)1 << i;
        else steady |= (uint64_t)1 << i;
    }
    const uint64_t *needs = find_needs(an);
    group_by_work(an, needs, &g);
    limit_groups(&g);
    /* What does not vary has no place, and needs no part of its own. */
    g.groups[0] |= steady;
    an->part_count = (uint32_t)MAX(g.count, 1);

    an->needed_by = NEW_ARRAY(a, uint32_t, an->field->value_count);
    for (size_t i = 0; i < an->leaves.count; i++) {
        leaf *l = &an->leaves.items[i];
        for (uint32_t n = 0; n < an->part_count; n++)
            if (g.groups[n] >> i & 1) l->bit = shortcut_part_bit(n);
        for (uint32_t id = 0; id < an->field->value_count; id++) an->needed_by[id] |= needs[id] >> i & 1 ? l->bit : 0;
    }
}

typedef struct origins {
    const anatomy *an;
    bool *seen;
    uint32_t parts;
} origins;

static void add_origin(const ir_value *v, void *data) {
    origins *o = data;
    if (v->region->depth || o->seen[v->id] || !o->an->varies[v->id]) return;
    o->seen[v->id] = true;
    o->parts |= o->an->needed_by[v->id];
    if (v->def && !o->an->needed_by[v->id]) field_each_operand(v->def, add_origin, o);
}

uint32_t field_parts_behind(const anatomy *an, ir_value *const *values, uint32_t count) {
    origins o = {an, NEW_ARRAY(an->module->arena, bool, an->field->value_count), 0};
    for (uint32_t i = 0; i < count; i++) add_origin(values[i], &o);
    return o.parts;
}
