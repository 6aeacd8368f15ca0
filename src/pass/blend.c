/* Finds smooth minimums and maximums. */
#include "pass/blend.h"

#include <math.h>

enum {
    REACH = 40, /* a blend's steps lie within this many instructions of the difference of its operands */
    TRIAL_STEPS = 4 * REACH + BLEND_MOST_GIVEN,
};

typedef struct trial {
    const ir_value *values[TRIAL_STEPS];
    ir_word words[TRIAL_STEPS];
    int count;
    uint32_t seed;
} trial;

static ir_word try_value(trial *t, const ir_value *v, int depth) {
    if (ir_is_const(v)) return v->def->bits;
    for (int i = 0; i < t->count; i++)
        if (t->values[i] == v) return t->words[i];
    if (ir_is_op(v, IR_IF) && depth < REACH) {
        const ir_region *arm = v->def->regions[!try_value(t, v->def->args[0], depth + 1).u];
        return try_value(t, arm->yields[v - v->def->results], depth + 1);
    }
    if (!v->def || !ir_is_arithmetic(v->def->op) || depth == REACH || t->count == TRIAL_STEPS) {
        uint32_t hash = (v->id + 977 * t->seed) * 0x9E3779B1U >> 24;
        return v->type == IR_F32 ? (ir_word){.f = 0.05F + (float)hash / 256} : (ir_word){.u = hash & 1};
    }
    ir_word args[IR_MAX_OPERANDS] = {0};
    for (uint32_t i = 0; i < v->def->arg_count; i++) args[i] = try_value(t, v->def->args[i], depth + 1);
    ir_word word = ir_eval(v->def->op, args);
    if (t->count < TRIAL_STEPS) {
        t->values[t->count] = v;
        t->words[t->count++] = word;
    }
    return word;
}

ir_word blend_trial(const ir_value *v, const ir_value *const *given, const ir_word *words, int count, uint32_t seed) {
    trial t = {.count = count, .seed = seed};
    for (int i = 0; i < count; i++) {
        t.values[i] = given[i];
        t.words[i] = words[i];
    }
    return try_value(&t, v, 0);
}

/* Whether `result` moves by between 0 and `weight` for each unit of the first operand, over all differences. */
static bool has_gentle_slope(const blend *b, const ir_value *result, float weight) {
    enum { SIDE = 60 };
    for (uint32_t seed = 0; seed < 2; seed++) {
        float last_x = 0, last_y = 0;
        for (int i = -SIDE; i <= SIDE; i++) {
            float x = copysignf(exp2f(0.4F * fabsf((float)i) - 14), (float)i);
            float y = weight * blend_trial(result, b->operands, (ir_word[]){{.f = x}, {0}}, 2, seed).f;
            float slack = 1e-6F * (fabsf(x) + fabsf(y));
            if (i > -SIDE && !(y - last_y >= -slack && y - last_y <= x - last_x + slack)) return false;
            last_x = x;
            last_y = y;
        }
    }
    return true;
}

typedef struct finder {
    arena *arena;
    const uint8_t *varies;
    const blend **found;
    /* By id: how far a value moves when the operands move together by 1. It counts if `stamps` is `stamp`. */
    float *weights;
    uint32_t *stamps, stamp;
} finder;

static void set_weight(finder *f, const ir_value *v, float weight) {
    f->weights[v->id] = weight;
    f->stamps[v->id] = f->stamp;
}

static float scaled_weight(const ir_inst *inst, const float *w) {
    if (w[0] == 0 && w[1] == 0) return 0;
    return ir_is_const(inst->args[1]) ? w[0] * inst->args[1]->def->bits.f : NAN;
}

/* NaN if the result does not simply move, or depends on something else that varies. */
static float weight_of(const finder *f, const ir_inst *inst) {
    float w[IR_MAX_OPERANDS] = {0};
    bool still = true;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        uint32_t id = inst->args[i]->id;
        if (f->varies[id] && f->stamps[id] != f->stamp) return NAN;
        w[i] = f->varies[id] ? f->weights[id] : 0;
        still &= w[i] == 0;
    }
    ir_op op = inst->op;
    if (still) return 0;
    if (op == IR_FADD || op == IR_FSUB) return op == IR_FADD ? w[0] + w[1] : w[0] - w[1];
    if (op == IR_FNEG) return -w[0];
    if (op == IR_FMUL || op == IR_FMA) return scaled_weight(inst, w) + w[2];
    if (op == IR_MIN || op == IR_MAX || op == IR_MIX) return w[0] == w[1] && w[2] == 0 ? w[0] : NAN;
    if (op == IR_FLT || op == IR_FLE) return w[0] == w[1] ? 0 : NAN;
    return op == IR_SELECT && w[1] == w[2] ? w[1] : NAN;
}

/* Follows the operands of one difference through the instructions around it. */
static void follow(finder *f, const ir_inst *difference, const ir_inst *const *around, size_t count) {
    blend b = {.operands = {difference->args[0], difference->args[1]}};
    float second_weight = difference->op == IR_FSUB ? 1 : -1;
    f->stamp++;
    set_weight(f, b.operands[0], 1);
    set_weight(f, b.operands[1], second_weight);
    bool passed = false;
    for (size_t i = 0; i < count; i++) {
        const ir_inst *inst = around[i];
        const ir_value *v = inst->results;
        if (!ir_is_arithmetic(inst->op) || !f->varies[v->id] || f->stamps[v->id] == f->stamp) continue;
        float weight = weight_of(f, inst);
        if (isnan(weight)) continue;
        set_weight(f, v, weight);
        PUSH(f->arena, b.steps, inst);
        passed |= inst == difference;
        bool is_plain = inst->op == IR_MIN || inst->op == IR_MAX || inst->op == IR_FNEG;
        if (!passed || is_plain || fabsf(weight) != 1 || !has_gentle_slope(&b, v, weight)) continue;
        b.rises[0] = weight > 0;
        b.rises[1] = weight * second_weight > 0;
        f->found[v->id] = arena_copy(f->arena, &b, 1, sizeof b);
    }
}

static void search(finder *f, const ir_region *region) {
    LIST(const ir_inst *) insts = {0};
    IR_EACH (inst, region) {
        PUSH(f->arena, insts, inst);
        for (uint32_t i = 0; i < ir_region_count(inst); i++) search(f, inst->regions[i]);
    }
    for (size_t i = 0; i < insts.count; i++) {
        const ir_inst *inst = insts.items[i];
        if (inst->op != IR_FSUB && inst->op != IR_FADD) continue;
        if (!f->varies[inst->args[0]->id] || !f->varies[inst->args[1]->id] || inst->args[0] == inst->args[1]) continue;
        size_t first = i - MIN(i, REACH);
        follow(f, inst, insts.items + first, MIN(i + REACH, insts.count) - first);
    }
}

const blend **blend_find_all(arena *a, const ir_func *func, const uint8_t *varies) {
    finder f = {.arena = a,
                .varies = varies,
                .found = NEW_ARRAY(a, const blend *, func->value_count),
                .weights = NEW_ARRAY(a, float, func->value_count),
                .stamps = NEW_ARRAY(a, uint32_t, func->value_count)};
    search(&f, func->body);
    return f.found;
}

ir_value *blend_apply(ir_rewriter *r, const blend *b, ir_value *first, ir_value *second) {
    ir_value *built[2 * REACH] = {0};
    for (size_t s = 0; s < b->steps.count; s++) {
        const ir_inst *inst = b->steps.items[s];
        ir_value *args[IR_MAX_OPERANDS] = {0};
        for (uint32_t i = 0; i < inst->arg_count; i++) {
            const ir_value *arg = inst->args[i];
            args[i] = arg == b->operands[0] ? first : arg == b->operands[1] ? second : NULL;
            for (size_t earlier = 0; earlier < s && !args[i]; earlier++)
                if (b->steps.items[earlier]->results == arg) args[i] = built[earlier];
            if (!args[i]) args[i] = ir_mapped(r, arg);
        }
        built[s] = ir_apply(r->b, inst->op, args);
    }
    return built[b->steps.count - 1];
}
